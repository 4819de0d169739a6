//! The `learn` command: its lists, line mode, the full screen and the saved progress.

use std::fs;

use anyhow::Result;
use serde_json::{Value, json};

use crate::full_screen::{game, open, quit};
use crate::pipe::{Program, dialogue, run};

const SAMPLE: &str = include_str!("../formats/1/lessons.jsonl");

#[test]
fn the_list_has_the_published_form() {
    let list: Value = serde_json::from_str(&dialogue("learn --list --json", "")).unwrap();
    let (lesson, exercise) = (&list[3], &list[3]["exercises"][0]);
    assert_eq!(
        [&lesson["id"], &lesson["title"]],
        ["open-pair", "The open pair"]
    );
    assert_eq!(
        [&exercise["moves"], &exercise["accepted"]],
        [&json!("4455"), &json!([3, 6])]
    );
}

#[test]
fn an_unknown_lesson_is_refused_with_the_choices() {
    for name in ["0", "99", "forks"] {
        let ended = run(&format!("learn {name}"), "");
        assert!(
            ended.code == Some(2) && ended.stderr.contains("open-pair"),
            "{ended:?}"
        );
    }
}

#[test]
fn line_mode_explains_a_wrong_move_and_writes_the_sample() -> Result<()> {
    let mut program = Program::new(["learn"]);
    let answers = "next 4 next 4 next 6 next 4 next 2 next next next 7 4";
    let output = program.feed(answers.replace(' ', "\n")).clean();
    assert!(
        output.contains("Lesson done!") && output.contains("Red can now win."),
        "{output}"
    );
    assert_eq!(
        fs::read_to_string(program.home.path().join("lessons.jsonl"))?,
        SAMPLE
    );
    Ok(())
}

#[test]
fn the_sample_is_read_and_the_course_goes_on_from_it() -> Result<()> {
    let mut program = Program::new(["learn"]);
    fs::write(program.home.path().join("lessons.jsonl"), SAMPLE)?;
    assert!(
        program
            .feed("next")
            .clean()
            .contains("Lesson 2: Blocking. Exercise 2 of 5.")
    );
    Ok(())
}

#[test]
fn the_text_review_names_the_lesson() {
    assert!(
        dialogue("review 1122374", "").contains("Lesson: Blocking (connect_four learn blocking).")
    );
}

#[test]
fn the_full_screen_plays_an_exercise_out() -> Result<()> {
    let mut pty = open(game("learn open-pair"))?;
    pty.wait_for("The idea")?;
    pty.send("\r")?;
    pty.wait_for("Win in 2 moves.")?;
    pty.send("6")?;
    pty.wait_for("Yellow answered")?;
    pty.send("7")?;
    pty.wait_for("Four in a row.")?;
    quit(pty)
}
