//! When the clocks run and stop, at one keyboard and over a link.

use std::time::Duration;

use super::network::{pair_with_clock, play};
use super::*;
use crate::net::protocol::LinkEvent;
use crate::rules::{Disc, Ending};
use crate::session::First;
use crate::store::StoreRequest;

/// A game against `opponent` with this `clock`, in which the person moves first.
pub fn timed(opponent: Player, clock: &str) -> Driver {
    let mut launch = launch(opponent, Shape::STANDARD);
    (launch.setup.clock, launch.setup.first) = (clock.parse().ok(), Some(First::You));
    Driver::new(launch)
}

/// Red's and Yellow's milliseconds.
fn millis(game: &Driver) -> [u128; 2] {
    let reading = game.session().clocks().unwrap();
    [reading.red.as_millis(), reading.yellow.as_millis()]
}

fn ending(game: &Driver) -> Option<Ending> {
    game.session().ending()
}

#[test]
fn they_start_after_both_first_moves_and_a_falling_disc_is_free() {
    let mut game = timed(Player::Person, "1+2");
    game.wait(5000).keys("4").wait(5000);
    assert_eq!(game.app.wake_at(), None);
    game.keys("4").wait(200).wait(3000);
    assert_eq!(millis(&game), [57_000, 60_000]);
    game.keys("3").wait(200).wait(1000);
    assert_eq!(millis(&game), [59_000, 59_000]);
    assert_eq!(millis(game.keys("u")), [60_000, 60_000]);
    assert_eq!(millis(game.keys("U")), [59_000, 60_000]);
}

#[test]
fn the_computer_pays_for_its_search_and_not_for_its_pause() {
    let mut game = timed(Player::Computer(Level::Random), "1+0");
    game.keys("4").answer().wait(400).wait(200);
    game.keys("4")
        .wait(200)
        .wait(50)
        .answer()
        .wait(150)
        .wait(200);
    assert_eq!((game.moves().len(), millis(&game)), (4, [60_000, 59_950]));
}

#[test]
fn a_move_after_the_time_has_run_out_is_too_late() {
    let mut game = timed(Player::Person, "0.05+0");
    game.keys("44").wait(200);
    assert_eq!(
        game.app.wake_at(),
        Some(game.now + Duration::from_millis(100))
    );
    game.now += Duration::from_secs(3);
    game.keys("5").settle();
    assert_eq!(
        (game.moves().as_str(), ending(&game)),
        ("44", Some(Ending::Timeout(Disc::Red)))
    );
    assert_eq!(
        (millis(game.keys("u")), ending(&game)),
        ([3000, 3000], None)
    );
}

#[test]
fn they_stop_for_whatever_hides_the_board_and_are_saved_on_leaving() {
    let mut game = timed(Player::Person, "1+0");
    game.keys("44").wait(200).wait(1000);
    for (open, close) in [("?", "⎋"), ("m", "⎋"), ("x", "n"), ("v", "⎋"), ("⎋", "\n")] {
        game.keys(open).wait(100_000).keys(close);
        assert_eq!(millis(&game), [59_000, 60_000], "{open}");
    }
    for leave in [Event::Key(Key::Char('q')), Event::Interrupt] {
        let mut game = timed(Player::Person, "1+0");
        game.keys("44").wait(200).now += Duration::from_secs(7);
        let Some(StoreRequest::Save(save)) = game.send(leave).requests.pop() else {
            panic!("nothing was saved");
        };
        assert_eq!(save.record.clocks.unwrap().red.as_secs(), 53);
    }
}

#[test]
fn the_menu_takes_a_preset_or_a_typed_clock() {
    let chosen = |keys| {
        let mut menu = Driver::menu();
        menu.select("Options/Clock").keys(keys);
        let clock = menu.app.choices().terms().clock;
        (clock.map(|it| it.to_string()), menu.shows::<Menu>())
    };
    assert_eq!(chosen("→→"), (Some("3+2".to_owned()), false));
    assert_eq!(chosen("2+15⌫\n"), (Some("2+1".to_owned()), true));
    assert_eq!(chosen("2+\n"), (Some("2+0".to_owned()), false));
    assert_eq!(chosen("2⌫\n"), (None, true));
}

#[test]
fn only_the_host_ends_a_game_on_time_and_no_clock_runs_without_the_link() {
    let mut ends = pair_with_clock("0.1+0", "4 4 5");
    ends[0].0.wait(1200);
    ends[0].hear(LinkEvent::Down(None)).wait(60_000);
    assert_eq!(millis(&ends[0].0), [6000, 5000]);
    ends[1].0.wait(60_000);
    assert_eq!((ending(&ends[1].0), ends[1].0.app.wake_at()), (None, None));
    ends[0].hear(LinkEvent::Up(None));
    play(&mut ends, "");
    assert_eq!(millis(&ends[1].0), [6000, 5000]);
    ends[0].0.keys("?").wait(5200);
    // The guest's move crosses the news of its loss.
    ends[1].0.keys("6");
    play(&mut ends, "");
    for end in &ends {
        let result = (end.0.moves(), ending(&end.0));
        assert_eq!(
            result,
            ("445".to_owned(), Some(Ending::Timeout(Disc::Yellow)))
        );
    }
    ends.iter_mut()
        .for_each(|end| _ = end.0.keys("y").wait(500));
    play(&mut ends, "y");
    assert_eq!(
        (ends[1].0.moves().as_str(), millis(&ends[1].0)),
        ("-", [6000; 2])
    );
}
