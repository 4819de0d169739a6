//! Boards: who started, why one is refused, and the search for moves that reach it.

use std::collections::HashSet;

use super::*;
use crate::notation::reader::{Boards, Order, ReadError, Started};
use crate::testing::{game, random_game, shape};
use crate::util::rng::SeededRng;

/// A 7x6 grid with these lowest rows.
fn grid(lowest: &str) -> String {
    ".......\n".repeat(6 - lowest.split(' ').count()) + &lowest.replace(' ', "\n")
}

#[test]
fn frames_names_and_prompts_around_a_grid_are_passed_over() {
    for text in [
        "Computer plays column 2.\n\n 1 2 3\n . Y .\n . R .\n\nRed, choose a column (1-3):",
        "+---+---+---+\n|   |(Y)|   |\n+---+---+---+\n|   | R |   |\n+---+---+---+\n  a   b   c",
        "column  1  2  3\nrow 2   .  Y  .\nrow 1  [.] R  .",
        "1\u{fe0f}\u{20e3}2\u{fe0f}\u{20e3}3\u{fe0f}\u{20e3}\n⚪\u{fe0f}🟡⚪\n⚪🔴⚪",
        "⚫🔵⚫\n⚫🔴⚫",
        "🔵🟡🔵\n🔵🔴🔵",
        "- o -\n- x -",
        "[[0, 2, 0],\n [0, 1, 0]]",
    ] {
        assert_eq!(
            outcome(text, &on(shape(3, 2, 4))).as_deref(),
            Ok("22"),
            "{text}"
        );
    }
}

#[test]
fn the_side_with_more_discs_started_and_between_x_and_o_the_user_may_have_to_say() {
    let started = |started| Options {
        started,
        ..Options::default()
    };
    for (lowest, side, moves) in [
        ("...Y...", None, "4"),
        ("...O...", None, "4"),
        ("RY.....", None, "12"),
        (".......", None, "-"),
        ("X...... O......", None, "11"),
        ("XO.....", Some(Started::X), "12"),
        ("XO.....", Some(Started::O), "21"),
    ] {
        assert_eq!(outcome(&grid(lowest), &started(side)).as_deref(), Ok(moves));
    }
    assert_refused(&grid("XO....."), &started(None), "--started");
    assert_refused(&grid("X......"), &started(Some(Started::O)), "counts");
}

#[test]
fn a_board_that_no_game_reaches_says_why() {
    for (text, part) in [
        (grid("..R.... Y......"), "column 3, row 2 is floating"),
        (grid("RR....."), "has 2 and the second 0"),
        (grid("R...... Y......"), "no order of moves"),
        (grid("YYYY... RRRR..."), "already won"),
        (grid("YY..... RRRR.YY"), "already won"),
        (grid("RX....."), "mixes marks"),
        (grid("R....."), "differ in length"),
        (grid("R......") + "\n4453", "\"4453\" is not a row"),
        ("...\nR..".to_owned(), "--size 3x2"),
        ("0,".repeat(41) + "2", "counts"),
        ("0,".repeat(62) + "1", "63 cells"),
        ("[0,0,0,0,0,0],".repeat(7), "a row of 6 cells"),
        ("b,".repeat(41) + "win", "41 cells"),
        ("b,".repeat(42) + "x", "43 cells"),
    ] {
        assert_refused(&text, &Options::default(), part);
    }
    let for_review = Options {
        boards: Boards::Refuse,
        ..Options::default()
    };
    assert_refused(&uci(&game("44")), &for_review, "analyse");
}

#[test]
fn a_list_that_could_be_moves_or_cells_is_never_guessed() {
    let tiny = on(shape(2, 2, 4));
    assert_eq!(read("1,2,1,2", &tiny).unwrap().order, Order::Real);
    let from_zero = Options {
        numbering: Numbering::FromZero,
        ..on(shape(3, 1, 4))
    };
    assert_refused("0,1,2", &from_zero, "both a board and a game");
}

/// Adds the Kaggle list of every position that can follow `game`.
fn reachable(game: &Game, all: &mut HashSet<String>) {
    if all.insert(kaggle(game)) {
        game.open_columns()
            .for_each(|column| reachable(&game.after(column).unwrap(), all));
    }
}

#[test]
fn on_small_boards_exactly_the_reachable_positions_are_read() {
    for shape in [shape(3, 3, 3), shape(4, 2, 2), shape(3, 3, 4)] {
        let mut all = HashSet::new();
        reachable(&Game::new(shape), &mut all);
        for number in 0..3_usize.pow(shape.cells() as u32) {
            let cell = |place| (number / 3_usize.pow(place as u32) % 3).to_string();
            let list = format!(
                "[{}]",
                Vec::from_iter((0..shape.cells()).map(cell)).join(", ")
            );
            let found = read(&list, &on(shape)).ok().map(|it| kaggle(&it.game));
            assert_eq!(found.as_ref(), all.get(&list), "{list}");
        }
    }
}

#[test]
fn a_paste_finds_moves_for_any_size_of_board() {
    let mut rng = SeededRng::new(5);
    for (side, discs) in [(12, 140), (30, 800), (99, 3000)] {
        let game = random_game(shape(side, side, 9), discs, &mut rng);
        let found = read(&uci(&game), &Options::for_paste(game.shape())).unwrap();
        assert_eq!(found.game.grid(), game.grid());
    }
}

#[test]
fn the_search_gives_up_when_its_work_is_spent() {
    use crate::notation::reader::order::{Work, find};
    let stacks = [vec![Disc::Red, Disc::Yellow], vec![Disc::Red]];
    assert_eq!(find(&stacks, &mut Work(100)), Err(ReadError::GaveUp));
    assert_eq!(
        find(&stacks, &mut Work(1000)).map(|moves| moves.len()),
        Ok(3)
    );
}
