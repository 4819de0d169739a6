//! The puzzle screen: a sitting, paced so that each move can be seen.

use std::time::Duration;

use super::context::Context;
use super::event::Input;
use super::keys::{self, KeyHint};
use super::table::Gesture;
use super::{Command, Effect, Hand, Job, Screen};
use crate::coach::puzzle::{Phase, Refutation, Sitting};
use crate::record::Errand;
use crate::rules::Column;

/// The least time between one move and another that the player does not make.
const PAUSE: Duration = Duration::from_millis(600);

/// How far the solver has got with a wrong move.
#[derive(Clone, Copy, Debug, Default)]
enum Judging {
    #[default]
    Idle,
    Asked(Job),
    Answered(Refutation),
}

/// The puzzle in hand, and the interface state around it.
#[derive(Clone, Debug)]
pub struct Puzzles {
    sitting: Sitting,
    hand: Hand,
    judging: Judging,
    /// When the next move that is not the player's may fall.
    due: Duration,
}

impl Puzzles {
    /// The screen as it opens, on the first puzzle of a sitting.
    pub(super) fn open(context: &Context) -> Screen {
        let sitting = Sitting::new(context.day, &context.standing);
        Screen::Puzzles(Self {
            hand: Hand::new(sitting.attempt.game().shape(), context.choices.confirm),
            sitting,
            judging: Judging::Idle,
            due: context.now,
        })
    }

    /// The puzzle, and the attempt at it.
    pub const fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    /// The cursor and the falling disc.
    pub const fn hand(&self) -> &Hand {
        &self.hand
    }

    /// Serves one input. This is the one place where a result reaches the player's standing.
    pub(super) fn handle(mut self, input: Input, context: &mut Context) -> Screen {
        if !matches!(input, Input::Hover(_)) {
            self.hand.land();
        }
        let enter = matches!(input, Input::Command(Command::Enter | Command::Space));
        let gesture = (self.hand).handle(input, self.sitting.attempt.game(), context);
        match (gesture, self.way_on()) {
            (Some(Gesture::Drop(_)), Some(command)) if enter => self.command(command, context),
            (Some(Gesture::Drop(column)), _) => self.drop_in(column, context),
            (Some(Gesture::Command(Command::Back)), _) => {
                self.stop_judging(context);
                return Screen::default();
            }
            (Some(Gesture::Command(command)), _) => self.command(command, context),
            (None, _) => {}
        }
        if let Some(result) = self.sitting.attempt.take_result() {
            context.standing.apply(result);
            context.send(Errand::Puzzle(result));
        }
        Screen::Puzzles(self)
    }

    /// Lands a falling disc, and plays a defence, a refutation or a shown move once it is due.
    pub(super) fn advance(mut self, context: &mut Context) -> Screen {
        self.hand.advance(context.now);
        if self.is_pending() && self.due <= context.now {
            let attempt = &mut self.sitting.attempt;
            let discs = attempt.game().moves().len();
            match std::mem::take(&mut self.judging) {
                Judging::Answered(refutation) => attempt.refute(refutation),
                Judging::Idle | Judging::Asked(_) => attempt.step(),
            }
            if attempt.game().moves().len() > discs {
                self.show_move(context);
            }
            context.notice = None;
        }
        Screen::Puzzles(self)
    }

    /// When the next frame of a drop, or the next move, is due.
    pub(super) fn wake_at(&self, now: Duration) -> Option<Duration> {
        let due = self.is_pending().then_some(self.due);
        self.hand.next_frame(now).or(due)
    }

    /// Keeps the solver's answer, unless its move has been taken back.
    pub(super) fn receive(&mut self, answered: Job, refutation: Refutation) {
        if matches!(self.judging, Judging::Asked(job) if job == answered) {
            self.judging = Judging::Answered(refutation);
        }
    }

    /// The keys that matter now, the most useful first.
    pub(super) fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let (retry, solution) = ((C::Replay, "retry"), (C::Solution, "solution"));
        let next = (C::No, "next");
        let mut hints = match self.way_on() {
            Some(C::Replay) => vec![retry, solution, next],
            Some(_) => vec![next, retry, solution],
            None => vec![solution, next, (C::Right, "move"), (C::Enter, "drop")],
        };
        hints.extend((!self.sitting.is_daily()).then_some((C::Daily, "daily")));
        hints.extend([(C::Back, "menu"), (C::Help, "help"), (C::Quit, "quit")]);
        hints
    }

    /// What Enter stands for while there is no disc to drop.
    const fn way_on(&self) -> Option<Command> {
        match self.sitting.attempt.phase() {
            Phase::Judging(_) | Phase::Refuted(..) => Some(Command::Replay),
            Phase::Solved | Phase::Showing | Phase::Shown => Some(Command::No),
            Phase::Solving | Phase::Defending => None,
        }
    }

    /// Whether something waits only for its time to come.
    const fn is_pending(&self) -> bool {
        self.sitting.attempt.has_step() || matches!(self.judging, Judging::Answered(_))
    }

    /// Plays the player's disc, and sends a wrong one off to be judged.
    fn drop_in(&mut self, column: Column, context: &mut Context) {
        if let Err(cause) = self.sitting.attempt.play(column) {
            return context.refuse(cause);
        }
        self.show_move(context);
        if let Some(slip) = self.sitting.attempt.slip() {
            let job = context.new_job();
            context.effects.push(Effect::Judge { job, slip });
            self.judging = Judging::Asked(job);
        }
    }

    /// Serves the keys that set the board anew.
    fn command(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Replay | Command::Undo => self.sitting.attempt.retry(),
            Command::Solution => self.sitting.attempt.reveal(),
            Command::No => self.sitting.set_next(&context.standing),
            Command::Daily => self.sitting.set_daily(),
            _ => return context.refuse(keys::STRAY),
        }
        self.stop_judging(context);
        self.due = context.now + PAUSE;
    }

    /// Lets the last disc fall, and holds the next one back.
    fn show_move(&mut self, context: &Context) {
        self.hand.let_fall(self.sitting.attempt.game(), context);
        self.due = context.now + PAUSE;
    }

    /// Forgets the judgement in the making.
    fn stop_judging(&mut self, context: &mut Context) {
        if let Judging::Asked(_) = std::mem::take(&mut self.judging) {
            context.effects.push(Effect::CancelJudge);
        }
    }
}

#[cfg(test)]
mod tests;
