//! Turns, undo and the score, as the front ends rely on them.

use std::time::Duration;

use super::*;
use crate::engine::{Choice, Level};
use crate::notation;
use crate::rules::{Disc, Ending, Move, Shape};
use crate::testing::{column, game, pop_out};
use crate::util::rng::SeededRng;

fn session(opponent: Player, first: First) -> Session {
    Session::new(Setup::new(opponent, Shape::STANDARD, 1), first)
}

fn against_computer(first: First) -> Session {
    session(Player::Computer(Level::Easy), first)
}

fn play(session: &mut Session, moves: &str) {
    for digit in moves.bytes() {
        let column = column(usize::from(digit - b'0'));
        session
            .apply(session.game().turn(), Action::Play(Move::Drop(column)))
            .unwrap();
    }
}

fn act(session: &mut Session, action: Action) -> Result<Change, Refusal> {
    session.apply(session.keyboard_side(), action)
}

fn moves(session: &Session) -> String {
    notation::format(session.game())
}

#[test]
fn undo_and_redo_take_a_whole_turn_against_the_computer() {
    let mut session = against_computer(First::Opponent);
    play(&mut session, "1234");
    act(&mut session, Action::Undo).unwrap();
    assert_eq!(moves(&session), "123");
    act(&mut session, Action::Undo).unwrap();
    assert_eq!(moves(&session), "1");
    assert_eq!(act(&mut session, Action::Undo), Err(Refusal::NothingToUndo));
    act(&mut session, Action::Redo).unwrap();
    assert_eq!(moves(&session), "123");
    act(&mut session, Action::Redo).unwrap();
    assert_eq!(session.turn(), Turn::Computer);
    assert_eq!(act(&mut session, Action::Redo), Err(Refusal::NothingToRedo));
}

#[test]
fn a_new_move_ends_the_redo_list() {
    let mut session = session(Player::Person, First::You);
    play(&mut session, "12");
    act(&mut session, Action::Undo).unwrap();
    play(&mut session, "3");
    assert_eq!(act(&mut session, Action::Redo), Err(Refusal::NothingToRedo));
    assert_eq!(moves(&session), "13");
}

#[test]
fn a_move_out_of_turn_is_refused() {
    let mut session = against_computer(First::Opponent);
    assert_eq!(
        act(&mut session, Action::Play(Move::Drop(column(4)))),
        Err(Refusal::OutOfTurn)
    );
}

#[test]
fn the_score_follows_the_person_and_an_undo() {
    let mut session = against_computer(First::You);
    play(&mut session, "1212121");
    act(&mut session, Action::NewGame(First::Opponent)).unwrap();
    play(&mut session, "1212121");
    assert_eq!(session.score(), "You 1, Computer 1, ties 0");
    act(&mut session, Action::Undo).unwrap();
    act(&mut session, Action::NewGame(First::You)).unwrap();
    assert_eq!(session.score(), "You 1, Computer 0, ties 0");
}

#[test]
fn the_human_may_resign_while_the_computer_thinks() {
    let mut session = against_computer(First::You);
    play(&mut session, "4");
    act(&mut session, Action::Resign).unwrap();
    assert_eq!(session.turn(), Turn::Over(Ending::Resignation(Disc::Red)));
    act(&mut session, Action::Undo).unwrap();
    assert_eq!(session.turn(), Turn::Computer);
}

#[test]
fn a_starting_position_is_the_floor_of_undo() {
    let mut setup = Setup::new(Player::Computer(Level::Easy), Shape::STANDARD, 1);
    setup.start = game("445");
    let mut session = Session::new(setup, First::You);
    assert_eq!(session.name(Disc::Yellow), "You");
    assert_eq!(act(&mut session, Action::Undo), Err(Refusal::NothingToUndo));
}

#[test]
fn the_classic_computer_draws_again_on_a_full_column() {
    // Seed 1 draws the zero-based columns 1, 4, 2, ...
    let mut setup = Setup::classic("1".parse().unwrap());
    setup.start = game("222222");
    let mut session = Session::new(setup, First::You);
    play(&mut session, "1");
    let drawn = ComputerTurn::Drawn(Choice::new(column(5).into(), false));
    assert_eq!(ComputerTurn::of(&session), Some(drawn));
    assert_eq!(act(&mut session, Action::Undo), Err(Refusal::NoUndo));
}

/// Both sides' seconds at the start of each turn, kept as a plain list.
struct NaiveClocks {
    turns: Vec<[u64; 2]>,
    now: [u64; 2],
}

impl NaiveClocks {
    fn follow(&mut self, action: Action, [before, after]: [usize; 2]) {
        let mover = &mut self.now[before % 2];
        match action {
            Action::Spend(time) if before >= 2 => *mover = mover.saturating_sub(time.as_secs()),
            Action::Spend(_) => {}
            Action::Play(_) => {
                *mover += if before >= 2 { 2 } else { 0 };
                self.turns.truncate(after);
                self.turns.push(self.now);
            }
            _ => self.now = self.turns[after],
        }
    }
}

#[test]
fn clocks_pops_and_repetitions_survive_undos_and_saves() {
    use crate::store::{autosave, record};
    let (mut rng, mut endings) = (SeededRng::new(4), Vec::new());
    for _ in 0..150 {
        let setup = Setup::new(Player::Person, pop_out(2, 2, 3), 1);
        let clock = Some("0.25+2".parse().unwrap());
        let mut session = Session::new(Setup { clock, ..setup }, First::You);
        let (turns, now) = (vec![[15; 2]], [15; 2]);
        let mut naive = NaiveClocks { turns, now };
        for _ in 0..40 {
            let played = rng.pick(&Vec::from_iter(session.game().legal_moves()));
            let action = match rng.below(7) {
                0 => Action::Undo,
                1 => Action::Redo,
                2 | 3 if !session.is_over() => {
                    Action::Spend(Duration::from_secs(rng.below(9) as u64))
                }
                _ => played.map_or(Action::Undo, Action::Play),
            };
            let before = session.game().ply();
            if act(&mut session, action).is_ok() {
                naive.follow(action, [before, session.game().ply()]);
            }
            let ClockReading { red, yellow, .. } = session.clocks().unwrap();
            assert_eq!([red.as_secs(), yellow.as_secs()], naive.now);
            let is_timeout = matches!(session.ending(), Some(Ending::Timeout(_)));
            assert_eq!(is_timeout, naive.now.contains(&0));
            let json = serde_json::to_string(&autosave::record_of(&session, None)).unwrap();
            let saved: record::GameRecord = serde_json::from_str(&json).unwrap();
            assert_eq!(autosave::restore(&saved).as_ref(), Ok(&session));
            endings.extend(session.ending());
        }
    }
    for ending in [
        Ending::Repetition,
        Ending::FullBoard,
        Ending::Timeout(Disc::Yellow),
    ] {
        assert!(endings.contains(&ending), "{ending:?}");
    }
}

#[test]
fn saved_times_that_no_game_could_have_never_reach_the_clocks() {
    use crate::store::autosave;
    let setup = Setup::new(Player::Person, Shape::STANDARD, 1);
    let clock = Some("1+0".parse().unwrap());
    let mut session = Session::new(Setup { clock, ..setup }, First::You);
    play(&mut session, "4455");
    for seconds in [0, 61, u64::MAX / 1000] {
        let mut saved = autosave::record_of(&session, None).unwrap();
        saved
            .series
            .as_mut()
            .unwrap()
            .times
            .fill(Duration::from_secs(seconds).into());
        let mut restored = autosave::restore(&saved).unwrap();
        act(&mut restored, Action::Undo).unwrap();
        assert_eq!(restored.clocks(), session.clocks(), "{seconds}");
    }
}

#[test]
fn a_save_with_parts_of_a_millisecond_reads_back_as_it_was() {
    let setup = Setup::new(Player::Person, Shape::STANDARD, 1);
    let clock = "1+1".parse().ok();
    let mut session = Session::new(Setup { clock, ..setup }, First::You);
    for column in ["4", "4", "5", "5"] {
        play(&mut session, column);
        act(&mut session, Action::Spend(Duration::from_nanos(1_234_567))).unwrap();
        let saved = crate::store::autosave::record_of(&session, None);
        let json = serde_json::to_string(&saved).unwrap();
        assert_eq!(saved, serde_json::from_str(&json).unwrap());
    }
}

#[test]
fn against_a_friend_the_coach_waits_whoever_is_to_move() {
    for first in [First::You, First::Opponent] {
        let refusal = act(
            &mut session(Player::Remote, first),
            Action::Consult(Topic::Hint),
        );
        assert_eq!(refusal, Err(Refusal::CoachWaits));
    }
}
