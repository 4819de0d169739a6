//! The coach in the real program: the `review` command, line mode and the full screen.

use anyhow::Result;
use serde_json::{Value, json};

use crate::full_screen::{game, open, quit};
use crate::pipe::{Program, run};

/// A game that Yellow throws away with its last move, on a board that is solved at once.
const LOST: &str = "1122334 --size 5x4";

fn review(arguments: &str) -> Value {
    serde_json::from_str(&run(&format!("review {arguments} --json"), "").clean()).unwrap()
}

#[test]
fn the_json_has_every_field() {
    let mut report = review(LOST);
    let moves = report["moves"].take();
    let head = json!({"format": 1, "result": "red", "decisive_ply": 6, "given": 0, "moves": null,
        "accuracy": {"red": 2.0 / 3.0, "yellow": 0.0}, "key_moments": [6, 2]});
    assert_eq!((report, moves.as_array().unwrap().len()), (head, 7));
    let text = |cell| {
        format!("Red is one disc from a line along a row. You could have stopped that at {cell}.")
    };
    let blunder = json!({
        "ply": 6, "player": "yellow", "column": 3, "proven": true, "score": -7, "best_score": 0,
        "best_columns": [4], "verdict": "blunder",
        "reason": format!("Column 3 loses in 1. {}", text("column 4, row 1")), "oversight": "missed_defence",
        "explanation": {
            "motif": "win_in_one", "side": "red", "line": [3, 4], "shown_at": 1, "cells": [[4, 1]],
            "text": text("A"), "marks": [[4, 1]], "cause": "missed_block", "plan": null,
        },
    });
    assert_eq!(moves[5], blunder);
}

#[test]
fn the_first_hint_is_printed_as_json() {
    let hint = |arguments: &str| {
        serde_json::from_str::<Value>(&run(&format!("analyse {arguments} --json"), "").clean())
            .unwrap()
    };
    let text =
        "Block at A: Red is one disc from a line straight up. Still, Red wins with best play.";
    let block =
        json!({"idea": "block", "columns": [1], "marks": [[1, 4]], "text": text, "proven": true});
    assert_eq!(
        hint("17171"),
        json!({"format": 1, "moves": "17171", "hint": block})
    );
    assert_eq!(hint("")["hint"]["marks"], json!([[4, 1]]));
    assert_eq!(hint("1212121")["hint"], Value::Null);
    assert_eq!(
        hint("31122334 --size 4x4 --connect 3 --rules popout")["hint"]["moves"],
        json!(["1", "p3"])
    );
}

#[test]
fn pop_out_is_reviewed_from_a_header_and_line_by_line() {
    let text = "# 4x4 connect 3 popout\n31122334p3\n12p1p212p1p2\n";
    let output = run("review --each", text).clean();
    let parse = |line| serde_json::from_str::<Value>(line).unwrap();
    let reports = Vec::from_iter(output.lines().map(parse));
    let (pop, repeat) = (&reports[0]["moves"][8], &reports[1]["moves"][7]);
    assert!(reports[0]["rules"] == "popout" && reports[1]["result"] == "tie");
    assert!(pop["move"] == "p3" && pop["value"] == "W1" && pop.get("explanation").is_none());
    assert!(repeat["value"] == "draw" && repeat["reason"].to_string().contains("third time"));
    let report = run(
        "review 12p1p212p1p2 --size 4x4 --connect 3 --rules popout",
        "",
    )
    .clean();
    assert!(report.contains("tied by repetition"), "{report}");
}

#[test]
fn a_game_with_no_loser_has_no_decisive_move() {
    for (arguments, result) in [
        ("-", "unfinished"),
        ("112233 --size 5x4", "unfinished"),
        ("12 --size 2x1", "tie"),
    ] {
        let report = review(arguments);
        assert_eq!(report["result"], result);
        assert!(report["decisive_ply"].is_null());
    }
}

#[test]
fn an_unproven_move_has_no_scores() {
    let first = &review("50 --size 99x99")["moves"][0];
    assert_eq!(first["proven"], false);
    assert!(first["score"].is_null() && first["best_score"].is_null());
    assert!(first["reason"].as_str().unwrap().contains("(estimate)"));
}

#[test]
fn a_file_and_stdin_give_the_same_report_as_the_argument() {
    let report = run(&format!("review {LOST}"), "").clean();
    assert!(
        report.contains("Move 6 lost the game.")
            && report.contains("Yellow missed a block at move 6.")
            && !report.contains("Move 7,")
    );
    let saved = "\u{feff}# a game\r\n\"1122334\"\r\n";
    assert_eq!(run("review --size 5x4", saved).clean(), report);
    let mut program = Program::new(["review", "--size", "5x4", "--file"]);
    let path = program.home.path().join("game.txt");
    std::fs::write(&path, saved).unwrap();
    program.command.arg(path);
    assert_eq!(program.feed("").clean(), report);
}

#[test]
fn a_refusal_names_the_move_and_the_cause() {
    for (arguments, input, code, cause) in [
        ("4444444", "", 2, "move 7: column 4 is full"),
        ("12121212", "", 2, "move 8: the game is already over"),
        ("", "448", 1, "move 3: column 8 is off the board"),
        ("--file no-such-game.txt", "", 1, "'no-such-game.txt'"),
        ("44 --file game.txt", "", 2, "cannot be used with"),
    ] {
        let ended = run(&format!("review {arguments}"), input);
        assert_eq!((ended.code, ended.stdout.as_str()), (Some(code), ""));
        assert!(ended.stderr.contains(cause), "{ended:?}");
    }
}

#[test]
fn line_mode_has_the_whole_coach() {
    let output = run(
        "2 5 4 --moves 11223",
        "HINT\nthreats\nhint\neval\n3\n4\nhint\nreview\nn\n",
    )
    .clean();
    for line in [
        "Hint: Block at column 4, row 1: Red is one disc from a line along a row.",
        "row 1   R  R  R [.] .",
        "Hint: Column 4 blocks Red's line, and ties.",
        "Column 3 loses in 1.",
        "Error: the game is already over.",
        "Move 6 lost the game.",
    ] {
        assert!(output.lines().any(|said| said == line), "{line}: {output}");
    }
    assert_eq!(output.matches("Red wins!").count(), 1);
    assert_eq!(output.matches("Play again?").count(), 3);
    assert!(
        run("classic --seed 1", "hint\n")
            .clean()
            .contains("no coach")
    );
}

#[test]
fn the_full_screen_has_the_whole_coach() -> Result<()> {
    let mut pty = open(game("2 5 4 --moves 11223"))?;
    for (keys, shown) in [
        ("e", "L1"),
        ("t", "is a threat"),
        ("i", "Block at A"),
        ("i", "blocks"),
        ("34v", "missed a block at"),
        ("4", "Yes, column 4"),
        ("\x1b", "Key moments"),
        ("\t]", "Best play"),
        ("\x1b", "Review"),
        ("P", "Your turn"),
    ] {
        pty.send(keys)?;
        pty.wait_for(shown)?;
    }
    quit(pty)
}

#[test]
fn a_long_review_shows_progress_and_can_be_left() -> Result<()> {
    let mut pty = open(game("2 9 7 --moves 55"))?;
    pty.send("v")?;
    pty.wait_for("Reviewing: 0 of 2 moves")?;
    pty.send("v")?;
    pty.wait_for("Red's turn")?;
    quit(pty)
}
