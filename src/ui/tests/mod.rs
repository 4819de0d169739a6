//! The state machine, driven by keys as a player drives it.

mod analysis;
mod clocks;
mod coach;
mod drawing;
mod driver;
mod ending;
mod lessons;
mod menu;
mod network;
mod pop_out;
mod programs;
mod puzzles;
mod saving;
mod snapshots;

use super::screens::{
    AnalysisScreen, ExerciseScreen, GameScreen, Menu, ProgressScreen, ReviewScreen,
};
use super::*;
use crate::engine::Level;
use crate::rules::Shape;
use crate::session::{Player, Turn};
use crate::testing::{column, shape};
use crate::util::rng::SeededRng;
use driver::{BARE, Driver, launch};
pub use driver::{COLOUR, choices};

fn standard() -> Driver {
    Driver::two_players(Shape::STANDARD)
}

#[test]
fn the_screens_follow_in_order() {
    let mut game = Driver::menu();
    assert_eq!(game.keys("\n").phase(), "WhoGoesFirst");
    assert_eq!(game.keys("\n").phase(), "Playing");
    assert_eq!(game.keys("xy").phase(), "GameOver");
    assert_eq!(game.settle().phase(), "ReplayPrompt");
    assert_eq!(game.keys("y").phase(), "WhoGoesFirst");
    assert_eq!(game.keys("n").settle().moves().len(), 1);
    assert!(game.keys("xyn").shows::<Menu>() && !game.has_quit());
    assert!(standard().keys("4xyn").has_quit());
}

#[test]
fn the_menu_sets_up_the_game() {
    let mut game = Driver::menu();
    game.select("Options/Columns")
        .keys("12")
        .select("Rows")
        .keys("←");
    game.select("Connect")
        .keys("→\n")
        .choose("Two players/Play here");
    let setup = game.session().setup();
    assert_eq!(*setup.opponent(), Player::Person);
    assert_eq!(setup.start.shape(), shape(12, 5, 5));
    assert!(
        game.keys("⎋")
            .select("Options/Columns")
            .keys("0")
            .notice()
            .contains("1 to 99 columns, not 0")
    );
}

#[test]
fn the_classic_seed_field_takes_letters_and_refuses_them() {
    let mut game = Driver::menu();
    game.choose("Options/Classic game").keys("↓q\n");
    assert!(!game.has_quit());
    assert!(game.notice().starts_with("\"q\" is not a seed"));
    assert_eq!(
        game.keys("⌫1\n4").settle().keys("4").settle().moves(),
        "4245"
    );
    assert!(game.keys("u").notice().contains("no undo"));
    game.keys("xy").settle().wait(600).keys("\n");
    assert!(game.shows::<Menu>());
}

#[test]
fn every_way_to_drop_works() {
    assert_eq!(standard().keys("\n← hh↓⇲\n⇱←\nl\n5").moves(), "4317125");
}

#[test]
fn an_enter_out_of_habit_is_ignored_for_half_a_second() {
    assert_eq!(standard().keys("3").wait(450).keys("\n").moves(), "3");
    assert_eq!(standard().keys("3").wait(550).keys("\n").moves(), "33");
    assert_eq!(standard().keys("3→\n").moves(), "34");
}

#[test]
fn a_bad_column_gets_a_message_and_the_same_player_moves() {
    for columns in [7, 12] {
        for (keys, cause) in [
            ("Cat\n", "\"Cat\" is not a column"),
            ("-4\n", "Column -4 is off the board"),
            ("0\n", "Column 0 is off the board"),
        ] {
            let mut game = Driver::two_players(shape(columns, 6, 4));
            assert!(game.keys(keys).notice().starts_with(cause), "{keys}");
            assert_eq!(game.keys("2\n").moves(), "2");
        }
    }
    assert_eq!(standard().keys("4444444").notice(), "Column 4 is full.");
    assert_eq!(standard().keys("8").moves(), "-");
}

#[test]
fn numbers_wait_for_enter_on_wide_boards_and_with_confirm() {
    let mut wide = Driver::two_players(shape(20, 6, 4));
    assert_eq!(wide.keys("12").wait(5000).moves(), "-");
    assert_eq!(wide.cursor(), column(12));
    assert_eq!(wide.keys("\n19⌫3\n7⎋5\n1.5\n-12\n").moves(), "12,13,5");
    let mut launch = launch(Player::Person, Shape::STANDARD);
    launch.confirm = true;
    let mut confirm = Driver::new(launch);
    assert!(confirm.keys("142\n").notice().contains("142"));
    assert_eq!(confirm.keys("4\n").moves(), "4");
}

#[test]
fn pasted_text_is_one_entry() {
    let mut game = standard();
    for pasted in ["142", "q", "4\n5", "\x1b[2J"] {
        game.send(Event::Paste(pasted.to_owned()));
        assert!(game.notice().contains("1 to 7") && !game.notice().contains('\x1b'));
    }
    assert_eq!(game.send(Event::Paste("6\n".to_owned())).moves(), "6");
    assert!(!game.has_quit());
}

#[test]
fn a_double_click_against_the_computer_drops_one_disc() {
    let mut game = Driver::against(Level::Random);
    let click = Event::Click(Target::Column(column(2)));
    game.send(click.clone()).answer().wait(150).send(click);
    assert_eq!(game.notice(), "It is not your turn.");
    assert_eq!(game.wait(249).moves(), "2");
    assert_eq!(game.wait(1).moves().len(), 2);
    assert_eq!(game.settle().moves().len(), 2);
}

#[test]
fn an_answer_that_comes_after_an_undo_is_dropped() {
    let mut game = Driver::against(Level::Random);
    game.keys("4u");
    assert!(game.tasks.contains(&Task::CancelSearch));
    let stale = std::mem::take(&mut game.tasks);
    game.keys("5").tasks = stale;
    assert_eq!(game.settle().wait(1000).moves(), "5");
}

#[test]
fn undo_works_after_the_game_and_takes_the_point_back() {
    let mut game = standard();
    let score = |game: &Driver| game.session().score().to_string();
    assert_eq!(
        score(game.keys("1212121").settle()),
        "Red 1, Yellow 0, ties 0"
    );
    assert_eq!(score(game.keys("u")), "Red 0, Yellow 0, ties 0");
    assert_eq!(game.keys("U").settle().phase(), "ReplayPrompt");
}

#[test]
fn a_key_meant_for_the_game_does_not_sweep_the_result_away() {
    assert_eq!(standard().keys("1212121\n").settle().moves(), "1212121");
    assert_eq!(
        standard().keys("121212←\n\n\n ↓").settle().moves(),
        "1212121"
    );
    let mut game = standard();
    game.keys("1212121←").wait(400);
    assert_eq!(game.phase(), "ReplayPrompt");
    assert_eq!(game.keys("\n").moves(), "1212121");
}

#[test]
fn the_classic_result_outlasts_a_second_enter() {
    let mut game = Driver::menu();
    game.choose("Options/Classic game").keys("1\nx\n\n\n");
    assert_eq!(game.phase(), "GameOver");
    assert!(game.settle().keys("\n").shows::<Menu>());
}

#[test]
fn the_engine_is_stopped_on_every_way_out_of_a_game() {
    for keys in ["u", "xy", "ry", "v", "⎋", "i"] {
        let mut game = Driver::against(Level::Random);
        assert!(game.keys("4").settle().keys("←?⎋").tasks.is_empty());
        assert!(
            game.keys(keys).tasks.contains(&Task::CancelSearch),
            "{keys}"
        );
    }
}

#[test]
fn digits_in_the_options_make_one_number_until_it_is_refused_or_left() {
    let columns = |keys| {
        Driver::menu()
            .select("Options/Columns")
            .keys(keys)
            .app
            .choices()
            .shape()
            .columns()
    };
    assert_eq!(["89", "8↓↑9", "1239", "12⌫"].map(columns), [89, 9, 9, 1]);
}

#[test]
fn restart_and_resign_ask_first() {
    assert_eq!(standard().keys("4rn5x⎋6").moves(), "456");
    assert_eq!(standard().keys("4ry").moves(), "-");
}

#[test]
fn the_game_waits_behind_a_window_that_is_too_small() {
    let mut game = Driver::against(Level::Random);
    game.keys("4").resize(5, 2).settle().wait(1000).keys("u");
    assert_eq!(game.moves(), "4");
    assert_eq!(game.resize(40, 12).moves().len(), 2);
    assert!(game.resize(1, 1).keys("q").has_quit());
}

#[test]
fn random_keys_never_wedge_the_game() {
    let keys: Vec<char> = "←→↑↓⇱⇲\n\n\n\t⎋⌫ 0112233445679-ynuUrx?téievzoP+msda[]{}Mg"
        .chars()
        .collect();
    let mut rng = SeededRng::new(5);
    let mut endings = 0;
    for _ in 0..150 {
        let opponent = [Player::Person, Player::Computer(Level::Random)][rng.below(2)].clone();
        let shape = shape(1 + rng.below(12), 1 + rng.below(5), 2 + rng.below(3));
        let mut game = Driver::new(launch(opponent, shape));
        for _ in 0..200 {
            game.keys(&rng.pick(&keys).unwrap().to_string());
            game.wait(rng.below(300) as u64);
            if game.app.choices().settings.level > Level::Easy && !game.has_game() {
                break;
            }
            if rng.below(3) == 0 {
                endings += usize::from(check_at_rest(game.settle()));
            }
        }
    }
    assert!(endings > 100, "{endings}");
}

/// Checks that the screen fits the game's state, and says whether the game is over.
fn check_at_rest(game: &Driver) -> bool {
    if !game.has_game() {
        return false;
    }
    let (session, over) = (game.session(), game.session().is_over());
    assert!(
        game.scene()
            .cursor
            .is_none_or(|it| it.0.index() < session.game().shape().columns())
    );
    assert_eq!(over, game.phase() != "Playing");
    assert!(session.turn() != Turn::Computer || game.words().contains(" Yes "));
    over
}
