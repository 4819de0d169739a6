//! The `solve` command: its formats, its limits and its progress line.

use crate::arguments::assert_refused;
use crate::pipe::run;

#[test]
fn it_prints_the_moves_and_the_score() {
    for (arguments, line) in [
        ("4455", "4455 18\n"),
        ("4,4,5,5,3 --no-book --threads 3", "44553 -18\n"),
        ("44553 --weak", "44553 -1\n"),
        ("- --size 4x4 --memory 1", "- 0\n"),
        ("- --size 99x99 --connect 100", "- 0\n"),
        ("50,50,51,51 --size 99x99", "50,50,51,51 4898\n"),
        ("50,50,51,51 --size 99x99 --weak", "50,50,51,51 1\n"),
    ] {
        assert_eq!(run(&format!("solve {arguments}"), "").clean(), line);
    }
}

#[test]
fn an_analysis_scores_each_column_and_marks_the_full_ones() {
    let analyse = |options| run(&format!("solve --size 6x1 --connect 2 {options}"), "1").clean();
    assert_eq!(analyse("--analyse"), "1 x 0 -2 -2 -2 -2\n");
    assert_eq!(analyse("--analyze --weak"), "1 x 0 -1 -1 -1 -1\n");
}

#[test]
fn stats_append_nodes_and_microseconds() {
    let line = run("solve - --size 4x4 --stats", "").clean();
    let fields: Vec<&str> = line.split_whitespace().collect();
    assert_eq!((&fields[..2], fields.len()), (&["-", "0"][..], 4));
    let counted = |field: &&str| field.parse::<u64>().unwrap() > 0;
    assert!(fields[2..].iter().all(counted), "{line}");
}

#[test]
fn a_bad_line_is_reported_and_the_others_are_answered() {
    let ended = run("solve", "4455\n1212121\n# note\n8\n44553\n");
    assert_eq!(ended.stdout, "4455 18\n44553 -18\n");
    let expected = "\
line 2: the game is already over
line 4: move 1: column 8 is off the board: choose 1 to 7
";
    assert_eq!((ended.code, ended.stderr.as_str()), (Some(1), expected));
}

#[test]
fn each_position_gets_its_own_time_and_no_guess() {
    let ended = run("solve --size 9x7 --time 0.7", "-\n4455\n");
    assert_eq!(ended.clean(), "- ?\n4455 29\n");
}

#[test]
fn an_analysis_out_of_time_keeps_the_columns_that_it_proved() {
    let line = run("solve 121212 --size 9x7 --analyse --time 0.7", "").clean();
    assert_eq!(line, "121212 29 ? -28 -28 -28 -28 -28 -28 -28\n");
}

#[test]
fn bad_values_are_refused() {
    for (arguments, parts) in [
        ("--threads 0", ["--threads", "'0'", "too small"]),
        ("--threads 99999", ["--threads", "'99999'", "too large"]),
        ("--memory 0", ["--memory", "'0'", "too small"]),
        ("--memory -5", ["--memory", "'-5'", "negative"]),
        ("--time -1", ["--time", "'-1'", "negative"]),
        ("--time soon", ["--time", "'soon'", "not a number"]),
        ("48", ["MOVES", "move 2", "off the board"]),
        ("1212121", ["MOVES", "'1212121'", "already over"]),
    ] {
        assert_refused(&run(&format!("solve {arguments}"), ""), &parts);
    }
}

#[test]
fn memory_that_cannot_be_had_is_an_error_even_with_no_positions() {
    let most = isize::MAX >> 20;
    let ended = run(&format!("solve --memory {most}"), "");
    assert_eq!((ended.code, ended.stdout.as_str()), (Some(1), ""));
    let message = format!("cannot reserve {most} MiB");
    assert!(ended.stderr.contains(&message), "{ended:?}");
}

#[cfg(unix)]
mod on_a_terminal {
    use anyhow::Result;

    use crate::full_screen::{BINARY, game};
    use crate::pty::Program;

    /// A search that no test could wait for.
    const ENDLESS: &str = "solve - --size 9x7 --threads 1 --memory 16";

    #[test]
    fn progress_shows_and_is_wiped_before_the_answer() -> Result<()> {
        let mut pty = game(&format!("{ENDLESS} --time 1.5")).start()?;
        assert_eq!(pty.wait_for_exit()?, 0);
        let written = String::from_utf8_lossy(pty.bytes());
        for part in ["score -", " M nodes", " M/s"] {
            assert!(written.contains(part), "{written}");
        }
        assert_eq!(pty.screen().contents().trim_end(), "- ?");
        Ok(())
    }

    #[test]
    fn ctrl_c_stops_a_search() -> Result<()> {
        let script = format!(r#"trap : INT; "$0" {ENDLESS}; echo " ended with $?""#);
        let mut pty = Program::new("/bin/sh", ["-c", &script, BINARY]).start()?;
        pty.wait_for("M nodes")?;
        pty.send("\x03")?;
        pty.wait_for("ended with 130").map(drop)
    }
}

#[test]
fn pop_out_has_values_of_its_own() {
    for (arguments, line) in [
        ("4455", "4455 W2"),
        ("44553 --weak", "44553 -1"),
        ("01p0p13344 --zero-based", "01p0p13344 W2"),
        ("- --size 3x3 --connect 4", "- draw"),
        ("- --size 12x10 --time 0.05", "- ?"),
        ("13 --size 3x1 --connect 2 --analyse", "13 x W1 x L1 x x"),
        (
            "13 --size 3x1 --connect 2 --analyse --weak",
            "13 x 1 x -1 x x",
        ),
        (
            "4455 --json",
            r#"{"moves":"4455","score":null,"rules":"popout","value":"W2"}"#,
        ),
        (
            "- --size 1x1 --json --analyse --weak",
            r#"{"moves":"-","score":0,"scores":[0,null],"rules":"popout","value":"draw","values":["draw",null]}"#,
        ),
    ] {
        assert_eq!(
            run(&format!("solve --rules popout {arguments}"), "")
                .clean()
                .trim_end(),
            line
        );
    }
}

#[test]
fn a_header_changes_the_rules_within_a_stream() {
    let input = "4455\n# 7x6 connect 4 popout\n4455\n# 7x6 connect 4\n4455\n";
    assert_eq!(run("solve", input).clean(), "4455 18\n4455 W2\n4455 18\n");
}
