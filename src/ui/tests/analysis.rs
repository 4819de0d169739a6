//! The analysis board, and the ways to it.

use std::sync::Arc;

use super::*;
use crate::learn::Day;
use crate::notation;
use crate::session::{Tree, TreeAction};
use crate::store::record::tests::played;
use crate::store::{GameRecord, OpeningResults, StoreReply, StoreRequest};
use crate::testing::{game, game_on, pop_out};

/// The board before its saved tree has come.
fn opened(shape: Shape) -> Driver {
    let mut launch = launch(Player::Person, shape);
    launch.start = Start::Analysis(notation::reader::Options::for_paste(shape), None);
    Driver::new(launch)
}

fn loaded(shape: Shape) -> Driver {
    let mut board = opened(shape);
    board.send(Event::Stored(StoreReply::Tree(Box::new(Tree::new(shape)))));
    board
}

/// A small board with a variation, a game in the history, and all of the coach's answers.
pub fn with_variations() -> Driver {
    let (small, mut openings) = (shape(5, 4, 4), OpeningResults::default());
    let game = game_on(small, "3322114");
    openings.count(&GameRecord {
        game,
        ..played(Level::Easy, 'w')
    });
    let mut board = loaded(small);
    board.send(Event::Stored(StoreReply::Openings(
        small,
        Arc::new(openings),
    )));
    board.keys("3344[[[5[322←").settle().coach();
    board
}

/// A small board of Pop Out on which a pop wins, with the cursor over it and the coach's answers.
pub fn with_a_winning_pop() -> Driver {
    let mut board = loaded(pop_out(4, 4, 3));
    board.keys("3112233p1[4←").settle().coach();
    board
}

fn position(board: &Driver) -> String {
    if board.shows::<AnalysisScreen>() {
        board.shown()
    } else {
        "another screen".to_owned()
    }
}

#[test]
fn keys_and_clicks_move_through_the_tree() {
    let mut board = loaded(Shape::STANDARD);
    for (keys, expected) in [
        ("4453[[3", "443"),
        ("\t", "445"),
        ("}", "4453"),
        ("\tM{}", "443"),
        ("d}", "4453"),
        ("[dn}", "4453"),
        ("[dy}", "44"),
    ] {
        assert_eq!(position(board.keys(keys)), expected, "{keys}");
    }
    board.keys("[1").send(Event::Click(Target::Variation(1, 0)));
    assert_eq!(position(&board), "44");
}

#[test]
fn pops_and_the_tie_are_played_pasted_and_played_on_from() {
    let mut board = loaded(pop_out(2, 2, 3));
    for (keys, expected) in [
        ("1212=", "1212="),
        ("[p1", "1212p1"),
        ("→↑", "1212p1p2"),
        ("\t", "1212="),
    ] {
        assert_eq!(position(board.keys(keys).settle()), expected, "{keys}");
    }
    assert_eq!(position(board.send(Event::Paste("12p1".into()))), "12p1");
    assert_eq!(board.keys("P\np2").moves().get(..6), Some("12p1p2"));
    let mut standard = loaded(Shape::STANDARD);
    let pasted = Event::Paste("# 7x6 connect 4 popout\n43p4".into());
    assert_eq!(position(standard.send(pasted)), "43p4");
}

#[test]
fn moves_made_before_the_saved_tree_comes_join_it_here_and_in_the_store() {
    let (mut board, mut saved) = (opened(Shape::STANDARD), Tree::new(Shape::STANDARD));
    saved.act(TreeAction::Open(game("4453"), 0)).unwrap();
    board
        .keys("41")
        .send(Event::Stored(StoreReply::Tree(Box::new(saved.clone()))));
    assert_eq!(
        (position(&board), position(board.keys("\t}"))),
        ("41".into(), "4453".into())
    );
    for request in &board.requests {
        if let StoreRequest::EditTree(_, edits) = request {
            edits.iter().for_each(|edit| saved.repeat(edit).unwrap());
        }
    }
    assert!(board.app.on_show::<AnalysisScreen>().unwrap().tree == saved);
}

#[test]
fn a_position_is_typed_or_pasted_and_a_wrong_one_can_be_corrected() {
    let mut board = loaded(Shape::STANDARD);
    assert!(board.keys("g448\n").notice().contains("column 8"));
    assert_eq!(position(board.keys("⌫5\n")), "445");
    assert_eq!(position(board.send(Event::Paste("a1 b1".into()))), "12");
    assert_eq!(board.keys("mc").copied, ["12"]);
}

#[test]
fn play_goes_on_as_either_colour_and_leads_back() {
    let mut board = loaded(Shape::STANDARD);
    assert_eq!(board.keys("44P\n").session().turn(), Turn::Person);
    assert_eq!(position(board.keys("⎋")), "44");
    assert_eq!(board.keys("P←↓→\n").settle().moves().len(), 3);
}

#[test]
fn a_opens_the_position_on_show_but_gives_no_game_or_puzzle_away() {
    let mut review = Driver::two_players(Shape::STANDARD);
    assert_eq!(position(&Driver::chosen("Analyse")), "-");
    assert_eq!(position(review.keys("4453a")), "another screen");
    assert_eq!(position(review.keys("v←a")), "445");
    assert!(review.keys("⎋").shows::<ReviewScreen>());
    let mut puzzle = Driver::puzzles(Day(0));
    assert_eq!(position(puzzle.keys("a")), "another screen");
    assert!(position(puzzle.keys("s").settle().keys("a")).starts_with(char::is_numeric));
    assert!(position(saving::history().keys("↓a")).starts_with(char::is_numeric));
}
