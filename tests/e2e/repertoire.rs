//! The `repertoire` command: its list, line mode, the full screen and the saved progress.

use std::collections::HashMap;
use std::fs;

use anyhow::Result;
use connect_four::notation;
use connect_four::rules::{Cell, Column, Disc, Game, Outcome, Shape};
use serde_json::Value;

use crate::full_screen::{game, open, quit};
use crate::pipe::{Program, dialogue};

const SAMPLE: &str = include_str!("../formats/1/repertoire.jsonl");

fn column(number: usize) -> Column {
    Column::new(number).unwrap()
}

fn after(game: &Game, column: Column) -> Game {
    let mut next = game.clone();
    next.play(column).unwrap();
    next
}

/// The columns in which the side to move wins at once.
fn wins(game: &Game) -> Vec<Column> {
    let wins = |&it: &Column| matches!(after(game, it).outcome(), Some(Outcome::Win(_)));
    game.open_columns().filter(wins).collect()
}

/// The columns in which the other side would win, found by letting the side to move play elsewhere.
fn threatened(game: &Game) -> Vec<Column> {
    let is_open = |&it: &Column| {
        game.open_columns()
            .any(|other| other != it && wins(&after(game, other)).contains(&it))
    };
    game.open_columns().filter(is_open).collect()
}

fn forces(game: &Game, first: Column, discs: usize) -> bool {
    let next = after(game, first);
    let loses = |reply| {
        let game = after(&next, reply);
        game.open_columns().any(|it| forces(&game, it, discs - 1))
    };
    wins(game).contains(&first)
        || discs > 1 && !threatened(&next).is_empty() && next.open_columns().all(loses)
}

/// The published cards by their grids, each with its column and the rows of its plan.
type Cards = HashMap<connect_four::rules::Grid, (Option<usize>, Option<Vec<Vec<u8>>>)>;

fn cards() -> Cards {
    let list: Value = serde_json::from_str(&dialogue("repertoire --list --json", "")).unwrap();
    let mut cards = Cards::new();
    for (card, is_turned) in list["cards"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|it| [(it, true), (it, false)])
    {
        let turned = |number: usize| if is_turned { 8 - number } else { number };
        let moves = card["moves"]
            .as_str()
            .unwrap()
            .bytes()
            .map(|it| turned(usize::from(it - b'0')).to_string());
        let row = |row: &Value| match card["mirrored"] == is_turned {
            true => row.as_str().unwrap().bytes().collect(),
            false => row.as_str().unwrap().bytes().rev().collect(),
        };
        let plan = card["plan"].as_u64().map(|it| {
            list["plans"][it as usize]
                .as_array()
                .unwrap()
                .iter()
                .map(row)
                .collect()
        });
        let game = notation::parse(&String::from_iter(moves), Shape::STANDARD).unwrap();
        cards.insert(
            game.grid().clone(),
            (card["column"].as_u64().map(|it| turned(it as usize)), plan),
        );
    }
    cards
}

/// Red's move by the rule as the manual gives it.
fn by_rule(cards: &Cards, plan: &mut Option<Vec<Vec<u8>>>, game: &Game) -> Option<Column> {
    if let Some(win) =
        (1..=3).find_map(|discs| game.open_columns().find(|&it| forces(game, it, discs)))
    {
        return Some(win);
    }
    let card = cards.get(game.grid());
    *plan = card.map_or(plan.take(), |it| it.1.clone());
    let number =
        |Cell { column, row }| plan.as_ref().map_or(b'0', |it| it[5 - row][column.index()]);
    let open = game
        .open_columns()
        .filter(|&it| !wins(&after(game, it)).contains(&it));
    let open = Vec::from_iter(open.map(|it| (number(game.grid().landing(it).unwrap()), it)));
    let is_alone = |it: &&(u8, Column)| {
        it.0 != b'0' && open.iter().filter(|other| other.0 == it.0).count() == 1
    };
    let only =
        Some(Vec::from_iter(game.open_columns())).filter(|it| it.len() == 1 && !open.is_empty());
    let picked = open
        .iter()
        .filter(is_alone)
        .min()
        .map(|it| it.1)
        .or(only.map(|it| it[0]));
    card.and_then(|it| it.0.map(column))
        .or(threatened(game).pop())
        .or(picked)
}

#[test]
fn the_published_list_wins_by_the_published_rule() {
    let (cards, mut seed) = (cards(), 1_u64);
    for _ in 0..150 {
        let (mut game, mut plan) = (Game::new(Shape::STANDARD), None);
        while game
            .play(by_rule(&cards, &mut plan, &game).unwrap())
            .is_ok()
            && game.outcome().is_none()
        {
            let safe = Vec::from_iter(
                game.open_columns()
                    .filter(|&it| wins(&after(&game, it)).is_empty()),
            );
            seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let reply = safe.get((seed >> 33) as usize % safe.len().max(1)).copied();
            let reply = wins(&game).pop().or(reply).or(game.open_columns().next());
            game.play(reply.unwrap()).unwrap();
            assert_eq!(game.outcome(), None, "{}", notation::format(&game));
        }
        assert_eq!(
            game.outcome(),
            Some(Outcome::Win(Disc::Red)),
            "{}",
            notation::format(&game)
        );
    }
}

#[test]
fn line_mode_shows_a_plan_and_a_new_card_and_saves_the_try() -> Result<()> {
    let mut program = Program::new(["repertoire"]);
    let output = program.feed("next\nnext\n1\n4\n").clean();
    for words in [
        "plan row 6:",
        "Remember this move: column 4.",
        "Column 1 gives the win away.",
    ] {
        assert!(output.contains(words), "{words}: {output}");
    }
    let saved: Value = serde_json::from_str(&fs::read_to_string(
        program.home.path().join("repertoire.jsonl"),
    )?)?;
    let sample: Value = serde_json::from_str(SAMPLE.lines().next().unwrap())?;
    assert!(
        ["format", "id", "solved"]
            .iter()
            .all(|it| saved[it] == sample[it])
            && saved["day"].is_u64()
    );
    Ok(())
}

#[test]
fn the_sample_is_read() -> Result<()> {
    let mut program = Program::new(["stats"]);
    fs::write(program.home.path().join("repertoire.jsonl"), SAMPLE)?;
    assert!(
        program
            .feed("")
            .clean()
            .contains("Win as Red: You know 1 card.")
    );
    Ok(())
}

#[test]
fn a_review_says_where_the_repertoire_was_left_and_one_key_drills_it() -> Result<()> {
    assert!(
        dialogue("review 441", "").contains("Column 4 wins at move 3: Win as Red teaches how.")
    );
    assert!(!dialogue("review 414", "").contains("repertoire"));
    let mut pty = open(game("2 7 6"))?;
    for (keys, shown) in [("441v", "wins at move 3"), ("D", "Remember this move")] {
        pty.send(keys)?;
        pty.wait_for(shown)?;
    }
    quit(pty)
}
