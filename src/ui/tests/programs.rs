//! Outside programs and watched matches, driven by keys.

use std::num::NonZeroUsize;

use super::driver::{Driver, launch};
use super::*;
use crate::referee::{Cause, Contestant, Failure, Forfeit, Match, MatchGame, Pairing};
use crate::rules::Disc;
use crate::session::First;
use crate::store::record::tests::GAME;
use crate::store::record::{self, Against, GameRecord};

/// At the question before a saved game starts this `command`.
pub fn resumed(command: &str) -> Driver {
    let mut saved: GameRecord = record::decode(GAME.as_bytes()).unwrap();
    let program = command.parse().unwrap();
    saved.against = Against::Program { program };
    let mut launch = launch(Player::Person, Shape::STANDARD);
    (launch.start, launch.saved) = (Start::Resume, Some(saved));
    Driver::new(launch)
}

/// Just after a program has lost by an illegal answer.
pub fn forfeited() -> Driver {
    let program = Player::Program("cmd:python3 bot.py".parse().unwrap());
    let mut launch = launch(program, Shape::STANDARD);
    launch.setup.first = Some(First::You);
    let mut game = Driver::new(launch);
    let Some(Task::AskProgram(job, _)) = game.keys("4").wait(200).tasks.pop() else {
        panic!("the program was not asked");
    };
    let answer = Err(Failure::Forfeit(Forfeit {
        joined_late: false,
        cause: Cause::Illegal("9".to_owned(), "the columns are 1 to 7".to_owned()),
        stderr: vec!["chose 9".to_owned()],
    }));
    game.send(Event::Answered(job, answer));
    game
}

/// A match that is paused in its first game.
pub fn watching() -> Driver {
    let mut launch = launch(Player::Person, Shape::STANDARD);
    launch.start = Start::Watch(Box::new(Match {
        first: Contestant::Computer(Level::Easy, None),
        second: Some(Contestant::Computer(Level::Medium, None)),
        shape: Shape::STANDARD,
        games: 2,
        seed: 1,
        move_time: None,
        has_openings: true,
        jobs: NonZeroUsize::MIN,
    }));
    let mut played = MatchGame::new(Pairing {
        number: 1,
        opening: crate::testing::game("24"),
        seat: Disc::Red,
        step: None,
        seed: 1,
    });
    played.game = crate::testing::game("2456225346637467526341");
    let mut game = Driver::new(launch);
    game.send(Event::Match(Box::new(played)));
    game.keys(" ").wait(200).coach();
    game
}

#[test]
fn a_command_runs_only_once_all_of_it_has_been_on_show() {
    let mut game = resumed(&format!("cmd:bot {}", "word ".repeat(60)));
    for keys in ["y", "←\n"] {
        game.resize(40, 12).keys(keys).wait(600);
        assert_eq!(game.phase(), "RunProgram");
        assert_eq!(
            (game.notice(), game.tasks.len()),
            ("Read the command first.", 0)
        );
    }
    assert_eq!(game.resize(80, 24).keys("y").phase(), "Playing");
}

#[test]
fn a_forfeit_outlasts_a_late_key_and_is_shown_with_what_the_program_said() {
    let mut game = forfeited();
    assert!(game.keys("\n").wait(600).words().contains("chose 9"));
    assert_eq!(game.phase(), "ReplayPrompt");
}
