//! The `puzzle` command: its lists, line mode and the full screen.

use anyhow::Result;
use connect_four::notation;
use connect_four::rules::{Outcome, Shape};
use serde_json::Value;

use crate::full_screen::{game, open, quit};
use crate::pipe::{after, dialogue, grids, run};

fn list() -> Vec<Value> {
    serde_json::from_str(&dialogue("puzzle --list --json", "")).unwrap()
}

fn solution(puzzle: &Value) -> Vec<String> {
    let columns = puzzle["solution"].as_array().unwrap().iter();
    columns.map(|it| it.as_u64().unwrap().to_string()).collect()
}

/// The solution of the puzzle that `next` leads to at once, whatever the date.
fn second_solution() -> Vec<String> {
    let output = dialogue("puzzle", "next");
    let id = &after("Puzzle ", &output)[1][..8];
    solution(list().iter().find(|it| it["id"] == id).unwrap())
}

#[test]
fn each_listed_solution_wins_for_the_side_to_move() {
    let (list, table) = (list(), dialogue("puzzle --list", ""));
    assert!(list.len() >= 500 && table.lines().count() == list.len() + 1);
    for (puzzle, row) in list.iter().zip(table.lines().skip(1)) {
        let text = |field: &str| puzzle[field].as_str().unwrap();
        let play =
            |more: &str| notation::parse(&(text("moves").to_owned() + more), Shape::STANDARD);
        let end = play(&solution(puzzle).concat()).unwrap().outcome();
        assert_eq!(end, Some(Outcome::Win(play("").unwrap().turn())));
        assert!(row.starts_with(text("id")) && row.contains(text("theme")));
        assert!(puzzle["rating"].is_u64() && puzzle.as_object().unwrap().len() == 5);
    }
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    for options in ["--json", "--plain --list", "--plain --json"] {
        let ended = run(&format!("puzzle {options}"), "");
        assert_eq!((ended.code, ended.stdout.as_str()), (Some(2), ""));
    }
}

#[test]
fn line_mode_opens_on_the_days_puzzle_and_rewards_a_solution() {
    let own: Vec<_> = second_solution().into_iter().step_by(2).collect();
    let output = dialogue(
        "puzzle --plain",
        &format!("NEXT 9 cat {} 4 daily", own.join(" ")),
    );
    assert_eq!(after("Puzzle of the day: ", &output).len(), 2);
    assert_eq!(after("Error: ", &output).len(), 3, "{output}");
    assert!(output.contains("Solved without a slip!") && output.contains("1 of 1 solved"));
    assert!(!output.contains("wins!") && !output.contains("win!"));
}

#[test]
fn line_mode_explains_a_wrong_move_and_offers_a_retry_and_the_solution() {
    let key = second_solution().remove(0);
    // A full column is refused, and so is any number after the wrong move.
    let others: Vec<_> = (1..=7)
        .map(|n| n.to_string())
        .filter(|n| *n != key)
        .collect();
    let output = dialogue(
        "puzzle",
        &format!("next {} retry solution", others.join(" ")),
    );
    assert_eq!(after("Column ", &output).len(), 1, "{output}");
    assert_eq!(grids(&output)[1], grids(&output)[3]);
    assert!(after("Solution, replies in brackets: ", &output)[0].starts_with(&key));
    assert!(output.contains("0 of 1 solved"));
}

#[test]
fn the_full_screen_judges_a_wrong_move_and_takes_the_right_one() -> Result<()> {
    let solution = second_solution();
    let mut pty = open(game("puzzle"))?;
    pty.wait_for("Puzzle of the day")?;
    pty.send("n")?;
    (1..=7)
        .map(|n| n.to_string())
        .filter(|n| *n != solution[0])
        .try_for_each(|n| pty.send(&n))?;
    pty.wait_until("a refutation", |screen| {
        ["lets", "slowly", "does not win"]
            .iter()
            .any(|it| screen.contents().contains(it))
    })?;
    pty.send(&format!("r{}", solution[0]))?;
    pty.wait_for("answers")?;
    pty.wait_for("0 of 1 solved")?;
    quit(pty)
}
