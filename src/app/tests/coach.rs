//! The hint, the evaluation and the review, driven by keys.

use super::driver::{Driver, launch};
use super::{Event, Phase, Screen, Target, Task};
use crate::app::screens::{game::Hint, review::ReviewScreen};
use crate::engine::Level;
use crate::notation;
use crate::rules::Shape;
use crate::session::Player;
use crate::testing::{column, shape};
use crate::util::classic_rng::ClassicSeed;

/// Two players on a board that is solved at once, after these keys.
fn small(keys: &str) -> Driver {
    let mut game = Driver::two_players(shape(5, 4, 4));
    game.keys(keys).settle();
    game
}

fn reviewing(game: &Driver) -> &ReviewScreen {
    match game.app.screen() {
        Screen::Review(review) => review,
        other => panic!("{other:?}"),
    }
}

fn shown(game: &Driver) -> String {
    notation::format(&reviewing(game).position())
}

fn assisted(game: &Driver) -> bool {
    game.game().unwrap().session().is_assisted()
}

#[test]
fn a_game_without_help_asks_nothing_of_the_coach() {
    let game = small("1122334");
    assert!(game.tasks.is_empty() && !assisted(&game));
}

#[test]
fn a_hint_takes_the_cursor_to_its_column_and_goes_with_the_next_move() {
    let mut game = small("11223i");
    assert!(matches!(game.game().unwrap().hint(), Some(Hint::Awaited)));
    assert_eq!(game.coach().game().unwrap().board().cursor(), column(4));
    assert!(game.keys("\n").game().unwrap().hint().is_none());
    assert_eq!(game.moves(), "112234");
}

#[test]
fn an_answer_about_an_earlier_position_is_dropped() {
    let mut game = small("11223i5");
    assert_eq!(game.tasks.last(), Some(&Task::CancelCoach));
    assert!(game.coach().game().unwrap().hint().is_none());
}

#[test]
fn the_evaluation_follows_the_game_until_it_is_switched_off() {
    let mut game = small("1122e3");
    let known = game.coach().game().unwrap().evaluation().unwrap().clone();
    let position = game.game().unwrap().session().game();
    assert_eq!(
        known.sentence(position, column(5)).unwrap(),
        "Column 5 loses in 1."
    );
    assert!(known.is_finished() && game.app.wake_at().is_none());
    game.tasks.clear();
    assert!(game.keys("e4").game().unwrap().evaluation().is_none());
    assert_eq!(game.tasks, []);
}

#[test]
fn help_marks_this_game_alone() {
    for keys in ["1i", "1e", "1v⎋", "1u", "1xyu"] {
        let mut game = small(keys);
        assert!(assisted(&game), "{keys}");
        assert!(!assisted(game.keys("ry")), "{keys}");
    }
    assert!(!assisted(&small("1122334v⎋")) && !assisted(&small("v")));
}

#[test]
fn the_classic_game_has_no_coach() {
    let opponent = Player::Classic(ClassicSeed::from_clock(1));
    let mut game = Driver::new(launch(opponent, Shape::STANDARD));
    game.keys("4").settle();
    for key in ["i", "e", "v"] {
        assert_eq!(game.keys(key).notice(), "The classic game has no coach.");
    }
}

#[test]
fn a_review_steps_and_finds_the_losing_move() {
    let mut game = small("1122334v");
    assert_eq!(game.keys("b").notice(), "The review is not finished yet.");
    assert_eq!(shown(game.coach().keys("→←←")), "11223");
    assert_eq!(shown(game.keys("⇱←")), "-");
    assert_eq!(shown(game.send(Event::Click(Target::Entry(1)))), "11");
    assert_eq!(shown(game.keys("b")), "112233");
    assert_eq!(shown(game.keys("b")), "1122334");
    assert_eq!(shown(game.keys("b")), "112233");
    assert!(matches!(
        game.keys("⎋").phase(),
        Some(Phase::ReplayPrompt(_))
    ));
}

#[test]
fn trying_again_leaves_the_original_game_whole() {
    let mut game = small("1122334v");
    assert_eq!(game.coach().keys("br").moves(), "11223");
    assert_eq!(game.keys("4").settle().moves().len(), 7);
    assert!(game.game().unwrap().is_retry());
    assert_eq!(game.keys("ry").moves(), "11223");
    assert_eq!(shown(game.keys("5").settle().keys("n")), "112233");
    assert!(!game.has_quit());
    assert_eq!(game.keys("⎋").moves(), "1122334");
}

#[test]
fn leaving_a_review_stops_it_and_the_computer_then_moves() {
    let mut game = Driver::against(Level::Random);
    assert!(game.keys("4v").tasks.contains(&Task::CancelSearch));
    game.tasks.clear();
    assert!(game.keys("⎋").tasks.contains(&Task::CancelCoach));
    assert_eq!(game.settle().moves().len(), 2);
}

#[test]
fn a_second_try_is_against_the_level_of_the_reviewed_game() {
    let mut game = super::saving::history();
    let usual = Player::Computer(game.app.choices().level());
    let opponent = game
        .keys("\nr")
        .game()
        .unwrap()
        .session()
        .setup()
        .opponent();
    assert!(opponent.level().is_some() && opponent != usual);
}
