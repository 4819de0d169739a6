//! Outside programs that behave badly, as small shell scripts.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

use crate::full_screen::{BINARY, open, quit};
use crate::pipe::{Program, after};
use crate::pty;

/// The PLAYER that runs `script` in the shell.
fn bot(script: &str) -> String {
    format!("cmd:sh -c '{script}'")
}

/// The report of two games of `script` against `random`.
fn report(script: &str, move_time: &str) -> String {
    let options = [
        "--games",
        "2",
        "--jobs",
        "2",
        "--size",
        "5x4",
        "--move-time",
        move_time,
    ];
    let player = bot(script);
    Program::new(["match", &player, "random"].into_iter().chain(options))
        .feed("")
        .clean()
}

#[test]
fn each_fault_forfeits_and_is_reported_with_the_end_of_stderr() {
    for (script, words) in [
        (
            "read m; echo no luck >&2; exit 3",
            "(exit status: 3).\n      The end of its stderr:\n        no luck",
        ),
        (
            "read m; echo 0; read m",
            "it answered \"0\", but column 0 is off the board",
        ),
        (
            "read m; printf \"\\033[2J\\n\"; printf \"\\033c\" >&2; read m",
            "it answered \"?[2J\", but the columns are 1 to 5",
        ),
        (
            "read m; exec >&-; sleep 600",
            "it closed its output without an answer.",
        ),
        ("yes 1", "more than one line"),
        ("cat /dev/zero", "longer than 65536 bytes"),
        (
            "read m; yes | head -c 3000000 >&2; echo $CONNECT_FOUR_SIZE $CONNECT_FOUR_CONNECT $CONNECT_FOUR_RULES",
            "\"5x4 4 standard\"",
        ),
    ] {
        let report = report(script, "30");
        assert!(report.contains(words) && report.len() < 3000, "{report}");
        assert!(
            report.contains("Forfeits: 2\n    Game 1, in position "),
            "{report}"
        );
    }
}

#[test]
fn a_program_that_never_answers_is_told_to_flush() {
    let report = report("sleep 600", "0.1");
    assert!(
        report.contains("no answer within 3.2 s. If it prints one, it must flush"),
        "{report}"
    );
}

#[test]
fn a_suspension_costs_a_program_no_time() {
    let pause = "kill -STOP $PPID; sleep 3.1; kill -CONT $PPID; sleep 0.1";
    let player = bot(&format!("read m; echo 4; read m; {pause}; echo 5; read m"));
    let arguments = [
        "--first",
        "human",
        "--move-time",
        "3",
        "--opponent",
        &player,
    ];
    let output = Program::new(arguments).feed("1\n2\n").clean();
    assert_eq!(after("Computer plays column ", &output), ["4.", "5."]);
}

#[test]
fn line_mode_waits_for_a_program_only_until_its_clock_runs_out() {
    let player = bot("read m; echo 4; sleep 600");
    let options = "--first human --clock 0.02+0 --move-time 600 --opponent".split(' ');
    let mut program = Program::new(options.chain([player.as_str()]));
    let output = program.feed("1\n2\nn\n").clean();
    assert!(output.contains("Computer lost on time."), "{output}");
}

/// Waits until `is_so`, which must not take long.
pub fn eventually(what: &str, is_so: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !is_so() {
        assert!(Instant::now() < deadline, "{what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Whether the process whose id is in the file at `path` is running.
fn is_running(path: &Path) -> bool {
    let id = fs::read_to_string(path).unwrap_or_default();
    let state = std::process::Command::new("sh")
        .args([
            "-c",
            r#"kill -0 "$0" && ! grep -qs ") Z" "/proc/$0/stat""#,
            id.trim(),
        ])
        .output();
    id.ends_with('\n') && state.unwrap().status.success()
}

#[test]
fn nothing_that_a_program_started_outlives_a_signal() {
    for (command, signal) in [
        ("match random", Signal::INT),
        ("match random", Signal::TERM),
        ("--first computer --opponent", Signal::TERM),
        ("match random", Signal::KILL),
        ("--first computer --opponent", Signal::KILL),
    ] {
        let folder = TempDir::new().unwrap();
        let id = folder.path().join("id");
        let player = bot(&format!(
            "read m; sleep 600 & echo $! > {}; wait",
            id.display()
        ));
        let mut program =
            Program::new(
                command
                    .split(' ')
                    .chain([player.as_str(), "--move-time", "600"]),
            );
        program
            .command
            .args(command.starts_with("match").then_some("--jobs=1"));
        let child = program.start();
        eventually("the program never started", || is_running(&id));
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
        assert_eq!(
            output.contains("Stopped after 0 of 20 games."),
            command.starts_with("match") && signal != Signal::KILL
        );
        eventually("the program is still running", || !is_running(&id));
    }
}

/// A program that always plays column 7, and notes each question in the file at `log`.
fn logging(log: &Path) -> String {
    bot(&format!(
        "while read m; do echo $m >> {}; echo 7; done",
        log.display()
    ))
}

#[test]
fn a_saved_game_starts_its_program_only_after_a_yes() -> Result<()> {
    let folder = TempDir::new()?;
    let log = folder.path().join("log");
    let mut first = Program::new(["--first", "human", "--opponent", &logging(&log)]);
    assert_eq!(
        after("Computer plays column ", &first.feed("1\n").clean()),
        ["7."]
    );
    let resume = |answers: &str| {
        let mut program = Program::new(["resume"]);
        program.command.env("CONNECT_FOUR_HOME", first.home.path());
        program.feed(answers).clean()
    };
    assert!(resume("2\nn\n").contains(&format!("against: {}\nRun this program?", logging(&log))));
    assert_eq!(fs::read_to_string(&log)?, "1\n");
    resume("y\n2\n");
    let home = first.home.path().to_string_lossy();
    let mut pty = open(pty::Program::new(BINARY, ["resume"]).env("CONNECT_FOUR_HOME", &home))?;
    pty.wait_for("Run this program?")?;
    pty.send("3\r")?;
    pty.wait_for("Continue")?;
    pty.send("\r")?;
    pty.wait_for("while read m")?;
    pty.send("y4")?;
    eventually("the program was not asked", || {
        fs::read_to_string(&log).unwrap().lines().count() == 3
    });
    assert_eq!(fs::read_to_string(&log)?, "1\n172\n17274\n");
    quit(pty)
}

#[test]
fn a_person_is_told_why_a_program_forfeits() -> Result<()> {
    let player = bot("read m; echo oops >&2; echo nine");
    let arguments = ["1", "7", "6", "--first", "computer", "--opponent", &player];
    let output = Program::new(arguments).feed("n\n").clean();
    assert!(
        output.contains("  oops\nThe program forfeits the game.\nYou win!"),
        "{output}"
    );
    let mut pty = open(pty::Program::new(BINARY, arguments))?;
    pty.wait_for("It answered \"nine\"")?;
    pty.wait_for("You win!")?;
    quit(pty)
}

/// The shell's words for an answer with the first column of a 5x4 board that has room.
const ANSWER: &str =
    r#"for c in 1 2 3 4 5; do case $m in *$c*$c*$c*$c*) ;; *) echo $c; break;; esac; done"#;

#[test]
fn a_late_line_after_each_answer_is_named_and_never_played() {
    let report = report(&format!("while read m; do {ANSWER}; echo 5; done"), "30");
    assert!(
        report.contains("Forfeits: 2") && report.contains("\"5\" was extra"),
        "{report}"
    );
}

#[test]
fn a_late_line_after_the_last_move_forfeits_that_game_and_no_other() {
    // No line fits, so every game has four moves. The program has the last in the even ones.
    let script = r#"while read m; do for c in 1 2 3 4; do case $m in *$c*) ;; *) echo $c; break;; esac; done
        case $m in ???) sleep 0.01; echo 9;; esac; done"#;
    let player = bot(&script.replace('\n', ";"));
    let options =
        "random --size 4x1 --connect 5 --openings none --games 6 --jobs 1 --out /dev/stdout";
    let output = Program::new(["match", &player].into_iter().chain(options.split(' ')))
        .feed("")
        .clean();
    let games = output.lines().filter(|line| line.contains("# game"));
    let forfeited = Vec::from_iter(games.map(|line| line.contains("Red won by a forfeit")));
    assert_eq!(forfeited, [false, true].repeat(3), "{output}");
    assert!(output.contains("\"9\" was extra"), "{output}");
}

#[test]
fn a_program_that_cannot_start_or_never_moves_gets_no_rating() {
    for (command, script) in [
        ("rate", "echo first >&2; echo broken >&2; exit 1"),
        ("match easy", "echo first >&2; echo broken >&2; exit 1"),
        ("rate", "read m; echo first >&2; echo broken >&2; exit 1"),
    ] {
        let player = bot(script);
        let ended = Program::new(command.split(' ').chain([&player, "--games=2"])).feed("");
        assert_eq!(
            (ended.code, ended.stdout.as_str()),
            (Some(1), ""),
            "{script}"
        );
        assert!(
            ended.stderr.contains("  first\n") && ended.stderr.contains("  broken\n"),
            "{ended:?}"
        );
    }
}
