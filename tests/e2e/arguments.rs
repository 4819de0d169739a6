//! Bad arguments, help, and the ways that the program ends.

use crate::pipe::{Ended, Program, run};

#[track_caller]
pub fn assert_refused(ended: &Ended, parts: &[&str]) {
    assert_eq!(
        (ended.code, ended.stdout.as_str()),
        (Some(2), ""),
        "{ended:?}"
    );
    for part in parts {
        assert!(ended.stderr.contains(part), "no {part:?} in {ended:?}");
    }
}

#[test]
fn a_bad_number_is_named_with_its_value_its_fault_and_what_is_allowed() {
    let huge = "123456789012345678901234567890";
    for (arguments, parts) in [
        ("3 7 6", ["PLAYERS", "'3'", "too large", "1 or 2"]),
        ("-1 7 6", ["PLAYERS", "'-1'", "negative", "1 or 2"]),
        ("two 7 6", ["PLAYERS", "'two'", "not a number", "1 or 2"]),
        ("2 -7 6", ["COLUMNS", "'-7'", "negative", "1 to 99"]),
        ("2 7.5 6", ["COLUMNS", "'7.5'", "fraction", "1 to 99"]),
        (
            "2 seven 6",
            ["COLUMNS", "'seven'", "not a number", "1 to 99"],
        ),
        ("2 0 6", ["COLUMNS", "'0'", "too small", "1 to 99"]),
        ("2 100 6", ["COLUMNS", "'100'", "too large", "1 to 99"]),
        ("2 7 -6.5", ["ROWS", "'-6.5'", "negative", "1 to 99"]),
        (
            &format!("2 7 {huge}"),
            ["ROWS", huge, "too large", "1 to 99"],
        ),
        (
            "2 7 6 --connect 1",
            ["--connect", "'1'", "too small", "2 or more"],
        ),
        (
            "1 7 6 --seed -1",
            ["--seed", "'-1'", "negative", "from 0 to"],
        ),
        (
            "move --size 7x0",
            ["--size", "'7x0'", "ROWS: it is too small", "1 to 99"],
        ),
    ] {
        assert_refused(&run(arguments, ""), &parts);
    }
}

#[test]
fn a_game_takes_three_numbers_or_none() {
    let form = "PLAYERS COLUMNS ROWS";
    assert_refused(&run("2", ""), &["COLUMNS is missing", form]);
    assert_refused(&run("2 7", ""), &["ROWS is missing", "1 to 99", form]);
    assert_refused(&run("2 7 6 -5", ""), &["fourth argument '-5'", form]);
    assert_refused(&run("2 7 6 --size 5x5", ""), &["COLUMNS", "--size"]);
}

#[test]
fn a_bad_option_is_named_with_its_value_and_cause() {
    for (arguments, parts) in [
        (
            "--level best",
            ["--level", "'best'", "random, beginner, easy"],
        ),
        ("--first me", ["--first", "'me'", "human or computer"]),
        ("--moves 448", ["--moves", "'448'", "move 3: column 8"]),
        ("--moves -4,4", ["--moves", "'-4,4'", "minus sign"]),
        (
            "2 7 6 --moves 1212121",
            ["--moves", "'1212121'", "already over"],
        ),
        ("move 1212121", ["MOVES", "'1212121'", "already over"]),
        ("move -4", ["MOVES", "'-4'", "minus sign"]),
        ("move --size 7", ["--size", "'7'", "7x6"]),
        ("classic --seed 0", ["--seed", "'0'", "1 to 4294967295"]),
        ("classic --seed -3", ["--seed", "'-3'", "1 to 4294967295"]),
        (
            "classic --seed 4294967296",
            ["--seed", "'4294967296'", "1 to"],
        ),
    ] {
        assert_refused(&run(arguments, ""), &parts);
    }
}

#[test]
fn a_mistyped_or_misplaced_command_gets_a_tip() {
    assert_refused(&run("clasic", ""), &["did you mean the command 'classic'"]);
    assert_refused(&run("mvoe 44 --unknown", ""), &["the command 'move'"]);
    assert_refused(&run("--seed 1 move", ""), &["goes before any option"]);
    assert!(!run("seven 7 6", "").stderr.contains("tip"));
}

#[test]
fn an_echoed_argument_is_short_and_carries_no_control_codes() {
    let value = format!("a\x1b[2J\x07\r\u{9b}\u{202e}{}", "z".repeat(5000));
    let flag = format!("--{value}");
    let places = [
        "", "2", "2 7 6", "--moves", "--level", "move", "classic", "help",
    ];
    for (before, last) in places
        .iter()
        .flat_map(|place| [(place, &value), (place, &flag)])
    {
        let ended = Program::new(before.split_whitespace().chain([last.as_str()])).feed("");
        assert_refused(&ended, &["a?[2J????z"]);
        let plain = |c: char| c == '\n' || (' '..='~').contains(&c);
        assert!(
            ended.stderr.chars().all(plain) && ended.stderr.len() < 1000,
            "{ended:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn an_argument_that_is_not_utf8_is_named() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    for (before, name) in [("", "PLAYERS"), ("2 7", "ROWS"), ("move", "MOVES")] {
        let mut program = Program::new(before.split_whitespace());
        program.command.arg(OsStr::from_bytes(b"4\xff"));
        assert_refused(&program.feed(""), &[name, "not UTF-8"]);
    }
}

#[test]
fn help_and_version_go_to_stdout() {
    let help = run("--help", "").clean();
    assert!(help.contains("PLAYERS COLUMNS ROWS") && help.contains("Examples:"));
    let version = format!("connect_four {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(run("--version", "").clean(), version);
}

#[test]
fn the_examples_in_the_main_help_and_in_that_of_move_run() {
    let help = run("--help", "").clean() + &run("move --help", "").clean();
    let examples = crate::pipe::after("  connect_four", &help);
    assert!(examples.len() > 5, "{help}");
    for example in examples {
        let arguments = example.split("  ").next().unwrap();
        run(arguments.split('<').next().unwrap(), "").clean();
    }
}

#[test]
fn a_closed_stdout_ends_the_program_quietly() {
    for arguments in ["2 7 6", "classic", "move", "move 44", "--help"] {
        let mut program = Program::new(arguments.split(' ')).unread();
        assert_eq!(program.feed("4\n4\n").clean(), "", "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn any_other_write_error_is_a_failure() {
    for arguments in ["2 7 6", "move 44"] {
        let mut program = Program::new(arguments.split(' '));
        let full = std::fs::File::options().write(true).open("/dev/full");
        program.command.stdout(full.unwrap());
        let ended = program.feed("");
        assert_eq!(ended.code, Some(1));
        assert!(ended.stderr.starts_with("error: "), "{ended:?}");
    }
}

#[test]
fn an_unknown_option_in_the_place_of_a_number_names_that_number() {
    assert_refused(&run("2 -x 6", ""), &["'-x'", "COLUMNS goes here"]);
    assert_refused(&run("--plain 2 7 --six", ""), &["ROWS goes here"]);
    assert_refused(&run("-x 7 6", ""), &["PLAYERS goes here"]);
    for arguments in ["2 7 6 -x", "-x", "solve -x 4"] {
        assert!(!run(arguments, "").stderr.contains("goes here"));
    }
}
