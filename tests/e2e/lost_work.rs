//! Games that must be kept however they began or were left, and what a killed copy leaves behind.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::bots::eventually;
use crate::full_screen::{game, open, quit};
use crate::pipe::{Program, run};

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).collect()
}

/// The one saved game in `home`.
fn saved(home: &Path) -> Value {
    let [path] = &files(&home.join("games"))[..] else {
        panic!("not one game")
    };
    fs::read_to_string(path).unwrap().parse::<Value>().unwrap()["game"].take()
}

/// Gives line mode these `answers`, and sends `signal` this long after it has printed `text`.
fn interrupted(
    arguments: &str,
    answers: &str,
    text: &str,
    wait: Duration,
    signal: Signal,
) -> TempDir {
    let mut program = Program::new(arguments.split(' '));
    let mut child = program.start();
    let mut input = child.stdin.take().unwrap();
    input.write_all(answers.as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(text)));
    std::thread::sleep(wait);
    if signal == Signal::KILL {
        eventually("nothing is claimed", || {
            !files(&program.home.path().join("games")).is_empty()
        });
    }
    kill_process(Pid::from_child(&child), signal).unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    program.home
}

#[test]
fn a_game_from_the_analysis_board_or_a_review_is_saved_as_given_and_assisted() -> Result<()> {
    for (arguments, keys, ready, given) in [
        ("analyse 4453", "P\r", "Your turn", 4),
        ("2 7 6 --moves 44535", "v\x1b[DP", "Your turn", 3),
    ] {
        let home = TempDir::new()?;
        let mut pty =
            open(game(arguments).env("CONNECT_FOUR_HOME", &home.path().to_string_lossy()))?;
        pty.send(keys)?;
        pty.wait_for(ready)?;
        pty.send("1")?;
        pty.wait_for("Computer plays")?;
        quit(pty)?;
        let game = saved(home.path());
        assert_eq!(
            (&game["given"], &game["assisted"]),
            (&json!(given), &json!(true))
        );
        assert_eq!(game["moves"].as_str().map(str::len), Some(given + 2));
    }
    Ok(())
}

#[test]
fn ctrl_c_keeps_a_game_that_began_on_the_analysis_board() {
    for _ in 0..5 {
        let home = interrupted(
            "analyse 445",
            "against easy\n3\n",
            "Computer plays",
            Duration::ZERO,
            Signal::INT,
        );
        assert_eq!(saved(home.path())["moves"].as_str().map(str::len), Some(5));
    }
}

#[test]
fn a_signal_keeps_the_time_that_the_turn_has_taken() {
    for signal in [Signal::INT, Signal::TERM] {
        let wait = Duration::from_millis(700);
        let home = interrupted(
            "2 7 6 --clock 1+0",
            "4\n4\nmoves\n",
            "Moves: 44",
            wait,
            signal,
        );
        assert!(saved(home.path())["clock"]["red"].as_u64() < Some(59_400));
    }
}

#[test]
fn the_moves_that_reach_a_pasted_board_are_exported_as_given_and_never_judged() -> Result<()> {
    let home = TempDir::new()?;
    let mut pty = open(game("").env("CONNECT_FOUR_HOME", &home.path().to_string_lossy()))?;
    pty.select("Two players")?;
    pty.paste(&(".......\n".repeat(4) + "YY.....\nRR....."))?;
    pty.wait_for("Red's turn")?;
    pty.send("3mw")?;
    pty.wait_for("Saved as")?;
    quit(pty)?;
    let text = fs::read_to_string(&files(&home.path().join("exports"))[0])?;
    assert!(text.starts_with("# 7x6 connect 4 given 4\n"), "{text}");
    let review: Value = run("review --json", text).clean().parse()?;
    let plies = Vec::from_iter(
        review["moves"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["ply"]),
    );
    assert_eq!((&review["given"], plies), (&json!(4), vec![&json!(5)]));
    Ok(())
}

#[test]
fn what_a_killed_copy_left_is_tidied_away_by_the_next() {
    let home = interrupted(
        "2 7 6",
        "4\nmoves\n",
        "Moves: 4",
        Duration::ZERO,
        Signal::KILL,
    );
    let drafts = ["games/.draft-1", "games/.draft-2"].map(|name| home.path().join(name));
    let [old, _] = drafts
        .each_ref()
        .map(|path| fs::File::create(path).unwrap());
    old.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(files(&home.path().join("in-use")).len(), 1);
    let mut next = Program::new(["2", "7", "6"]);
    next.command.env("CONNECT_FOUR_HOME", home.path());
    next.feed("1\n").clean();
    assert_eq!(
        files(&home.path().join("in-use")),
        [""; 0].map(PathBuf::from)
    );
    assert_eq!(drafts.map(|path| path.exists()), [false, true]);
}
