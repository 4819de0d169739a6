//! The `puzzle` command: its lists, line mode and the full screen.

use anyhow::Result;
use connect_four::notation;
use connect_four::rules::{Outcome, Shape};
use serde_json::Value;

use crate::full_screen::{game, open, quit};
use crate::pipe::{after, dialogue, grids, run};

fn solution(puzzle: &Value) -> Vec<String> {
    let columns = puzzle["solution"].as_array().unwrap().iter();
    columns.map(|it| it.as_u64().unwrap().to_string()).collect()
}

/// Yellow wins by `3 (3) 2 (5) 1`, and gives the win away by 6 at the second turn.
const ID: &str = "0150067f";

fn listed(options: &str) -> Vec<Value> {
    serde_json::from_str(&dialogue(&format!("puzzle {options} --list --json"), "")).unwrap()
}

#[test]
fn each_listed_solution_wins_for_the_side_to_move() {
    let (list, table) = (listed(""), dialogue("puzzle --list", ""));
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
    for options in [
        "--json",
        "--plain --list",
        "--plain --json",
        "--motif fork",
        "--length 8",
        "--id 313152",
        "--id 00000000",
        "--id 00000000 --list",
        "--mine --length 2",
        "--mine --id 0150067f",
        "--motif defence --length 3",
    ] {
        let ended = run(&format!("puzzle {options}"), "");
        assert_eq!((ended.code, ended.stdout.as_str()), (Some(2), ""));
    }
}

#[test]
fn line_mode_rewards_a_solution_and_only_then_names_its_motif() {
    let own: Vec<_> = solution(&listed(&format!("--id {ID}"))[0])
        .into_iter()
        .step_by(2)
        .collect();
    let output = dialogue(
        &format!("puzzle --plain --id {ID}"),
        &format!("9 cat {} 4 daily", own.join(" ")),
    );
    assert!(output.contains("Puzzle of the day: "));
    assert_eq!(after("Idea: ", &output).len(), 1);
    assert_eq!(after("Error: ", &output).len(), 3, "{output}");
    assert!(output.contains("Solved without a slip!") && output.contains("1 of 1 solved"));
    assert!(!output.contains("wins!") && !output.contains("win!"));
}

#[test]
fn line_mode_explains_a_wrong_move_and_offers_a_retry_and_the_solution() {
    let output = dialogue(&format!("puzzle --id {ID}"), "3 6 retry solution");
    assert_eq!(after("Column 6 lets", &output).len(), 1, "{output}");
    assert_eq!(grids(&output)[1], grids(&output)[3]);
    assert!(after("Solution, replies in brackets: ", &output)[0].starts_with('3'));
    assert!(output.contains("0 of 1 solved"));
}

#[test]
fn the_full_screen_judges_a_wrong_move_and_takes_the_right_one() -> Result<()> {
    let mut pty = open(game(&format!("puzzle --id {ID}")))?;
    pty.wait_for("win in 3")?;
    pty.send("3")?;
    pty.wait_for("answers")?;
    pty.send("6")?;
    pty.wait_for("lets")?;
    pty.send("r")?;
    pty.wait_for("answers")?;
    pty.wait_for("0 of 1 solved")?;
    quit(pty)
}

#[test]
fn the_list_obeys_the_filters_and_has_defences_only_by_their_motif() {
    let (defences, all) = (listed("--motif defence"), listed(""));
    assert!(defences.len() >= 80);
    for defence in &defences {
        assert_eq!(defence["accepted"].as_array().unwrap().len(), 1);
        assert!(all.iter().all(|it| it["id"] != defence["id"]));
    }
    let even = listed("--motif even-threat --length 4");
    let fits =
        |it: &Value| solution(it).len() == 7 && it["theme"] == "zugzwang" && all.contains(it);
    assert!(!even.is_empty() && even.iter().all(fits));
    assert!(listed("--mine").is_empty());
}

#[test]
fn line_mode_takes_another_column_after_a_slower_win() {
    let output = dialogue(&format!("puzzle --id {ID}"), "7 3 2 1");
    assert!(output.contains("more slowly") && output.contains("1 of 1 solved"));
}

#[test]
fn line_mode_opens_on_the_days_puzzle() {
    assert!(dialogue("puzzle", "").contains("Puzzle of the day: "));
}
