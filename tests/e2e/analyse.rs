//! The `analyse` command, in line mode.

use crate::pipe::{Program, after, dialogue, run};

#[test]
fn the_tree_outlasts_a_run_and_another_position_joins_it() {
    let home = tempfile::tempdir().unwrap();
    let last_line = |arguments: &str, answers: &str| {
        let mut program = Program::new(arguments.split(' ').chain(["--size", "5x4"]));
        program.command.env("CONNECT_FOUR_HOME", home.path());
        let output = program.feed(answers).clean();
        let is_line =
            |line: &&str| line.starts_with("Main line:") || line.starts_with("Variation:");
        output.lines().rfind(is_line).unwrap().to_owned()
    };
    assert_eq!(
        last_line("analyse 332", "back\n4\n"),
        "Variation: 3 3 4* (or 2)"
    );
    assert_eq!(last_line("analyze 31", ""), "Variation: 3 1* (or 3)");
    assert_eq!(
        last_line("analyse", "variation\nend\nvariation\nmain\n"),
        "Main line: 3 3 (or 1) 4* (or 2)"
    );
    assert_eq!(last_line("analyse", "back\ndelete\ny\n"), "Main line: 3* 1");
}

#[test]
fn each_column_is_assessed_and_explained_and_play_goes_on() {
    let output = dialogue("analyse 33221 --size 5x4", "");
    assert!(
        output.contains("After column 5: right replies 1 of 5."),
        "{output}"
    );
    assert!(after("Best line: ", &output)[0].starts_with("4 "));
    let output = run("analyse 33221 --size 5x4", "why 5\nagainst hard red\n").clean();
    assert_eq!(after("Column 5 loses in 1.", &output).len(), 2, "{output}");
    assert!(output.contains("Computer plays column 4"), "{output}");
}

#[test]
fn a_wrong_position_is_a_bad_argument() {
    let ended = run("analyse 448", "");
    assert!(ended.code == Some(2) && ended.stderr.contains("column 8"));
}

#[test]
fn pop_out_is_analysed_with_its_pops() {
    let arguments = "analyse 31122334 --size 4x4 --connect 3 --rules popout";
    let output = run(arguments, "threats\nwhy pop 3\np3\nback\n4\n").clean();
    let said = after("Popping column 3 ", &output);
    let line = "a line in row 2, columns 1 to 3";
    assert_eq!(said[0], "wins in 1.");
    assert!(said[1].starts_with(&format!("wins now: the falling discs make {line}.")));
    assert!(after("Threats of Red: ", &output)[0].contains(line));
    assert!(output.contains("Red has won.") && output.contains(" 4* (or p3)"));
}
