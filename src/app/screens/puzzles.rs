//! The puzzle screen: a run of puzzles, paced so that each move can be seen.

use std::time::Duration;

use crate::app::board_input::Gesture;
use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::habit::LATE_KEYS;
use crate::app::keys::{self, KeyHint};
use crate::app::mistake_list::MistakeList;
use crate::app::navigation::{Handler, Transition};
use crate::app::popups::Section;
use crate::app::study::REPLY_PAUSE;
use crate::app::{BoardInput, Command};
use crate::coach::puzzle::{Phase, PuzzleRun, Refutation};
use crate::coach::{CoachReply, CoachRequest};
use crate::rules::{Column, Game, Move};
use crate::store::request::{StoreReply, StoreRequest};

/// The current puzzle, and the interface state around it.
#[derive(Clone, Debug)]
pub struct PuzzleScreen {
    run: PuzzleRun,
    board: BoardInput,
    /// Brings a run of mistakes those of the games that are judged meanwhile.
    mistakes: MistakeList,
    /// The judgement of a wrong move, until it is shown.
    refutation: Option<Refutation>,
    /// When the next move that is not the player's may fall.
    due: Duration,
    /// Until when an Enter is taken for a second press of the one that dropped.
    enter_from: Duration,
}

impl PuzzleScreen {
    /// The screen as it opens, on the first puzzle of a run.
    pub(in crate::app) fn open(run: PuzzleRun, context: &Context) -> Self {
        Self {
            board: BoardInput::new(run.attempt.game().shape(), context.choices.confirm),
            run,
            mistakes: MistakeList::default(),
            refutation: None,
            due: context.now,
            enter_from: context.now,
        }
    }

    /// The puzzle, and the attempt at it.
    pub const fn run(&self) -> &PuzzleRun {
        &self.run
    }

    /// The cursor and the falling disc.
    pub const fn board(&self) -> &BoardInput {
        &self.board
    }

    /// What Enter stands for while there is no disc to drop.
    const fn enter_command(&self) -> Option<Command> {
        match self.run.attempt.phase() {
            Phase::Judging(_) | Phase::Refuted(..) => Some(Command::Replay),
            Phase::Solved | Phase::Showing | Phase::Shown => Some(Command::No),
            Phase::Solving | Phase::Defending => None,
        }
    }

    /// Whether something waits only for its time to come.
    const fn is_pending(&self) -> bool {
        self.run.attempt.has_step() || self.refutation.is_some()
    }

    /// Plays the player's disc, or says why not.
    fn drop_in(&mut self, column: Column, context: &mut Context) {
        if let Err(cause) = self.run.attempt.play(column) {
            return context.refuse(cause);
        }
        self.show_move(context);
        self.enter_from = context.now + LATE_KEYS;
    }

    /// Handles the keys that set the board anew.
    fn command(&mut self, command: Command, context: &mut Context) {
        let awaits_verdict = self.run.attempt.awaits_verdict() && self.refutation.is_none();
        let shape = self.run.attempt.game().shape();
        match command {
            Command::Replay | Command::Undo | Command::No | Command::Daily if awaits_verdict => {
                return context.refuse("wait for the verdict on that move");
            }
            Command::Replay | Command::Undo => self.run.attempt.retry(),
            Command::Solution => self.run.attempt.reveal(),
            Command::No => self.run.set_next(&context.progress),
            Command::Daily => self.run.set_daily(),
            Command::Analyse => return context.refuse("finish the puzzle first, or press s"),
            _ => return context.refuse(keys::STRAY),
        }
        if self.run.attempt.game().shape() != shape {
            self.board = BoardInput::new(self.run.attempt.game().shape(), context.choices.confirm);
        }
        self.refutation = None;
        self.due = context.now + REPLY_PAUSE;
    }

    /// Lets the last disc fall, and holds the next one back.
    fn show_move(&mut self, context: &Context) {
        self.board.let_fall(self.run.attempt.game(), context);
        self.due = context.now + REPLY_PAUSE;
    }
}

impl Handler for PuzzleScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        let enter = matches!(input, Input::Command(Command::Enter | Command::Space));
        let gesture = (self.board).handle(input, self.run.attempt.game(), context);
        match (gesture, self.enter_command().filter(|_| enter)) {
            (Some(Gesture::Play(_)), Some(_)) if context.now < self.enter_from => {}
            (Some(Gesture::Play(_)), Some(command)) => self.command(command, context),
            (Some(Gesture::Play(Move::Drop(column))), None) => self.drop_in(column, context),
            (Some(Gesture::Command(Command::Back)), _) => return Transition::Back,
            (Some(Gesture::Command(command)), _) => self.command(command, context),
            (Some(Gesture::Play(_)) | None, _) => {}
        }
        Transition::Stay
    }

    fn help_section(&self) -> Section {
        Section::Puzzle
    }

    fn has_coach_text(&self) -> bool {
        true
    }

    fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let (retry, solution) = ((C::Replay, "retry"), (C::Solution, "solution"));
        let next = (C::No, "next");
        let mut hints = match self.enter_command() {
            Some(C::Replay) => vec![retry, solution, next],
            Some(_) => vec![next, retry, solution],
            None => vec![solution, next, (C::Right, "move"), (C::Enter, "drop")],
        };
        hints.extend(self.analysable().map(|_| (C::Analyse, "analyse")));
        hints.extend((!self.run.is_daily()).then_some((C::Daily, "daily")));
        hints.push((C::Back, "back"));
        hints
    }

    /// Saves a result, lands a falling disc, and plays a defence, a refutation or a shown move once it is due.
    fn advance(&mut self, context: &mut Context) -> Transition {
        let result = self.run.settle(&mut context.progress);
        context.send(result.map(StoreRequest::Puzzle));
        if self.run.has_mistakes()
            && let Some(mistakes) = self.mistakes.poll(context)
        {
            self.run.renew_mistakes(mistakes);
        }
        self.board.advance(context.now);
        if self.is_pending() && self.due <= context.now {
            let attempt = &mut self.run.attempt;
            let discs = attempt.game().ply();
            match self.refutation.take() {
                Some(refutation) => attempt.refute(refutation),
                None => attempt.step(),
            }
            if attempt.game().ply() > discs {
                self.show_move(context);
            }
            context.notice = None;
        }
        Transition::Stay
    }

    fn wake_at(&self, now: Duration) -> Option<Duration> {
        let due = self.is_pending().then_some(self.due);
        self.board.next_frame(now).or(due)
    }

    fn coach_request(&self) -> Option<CoachRequest> {
        let attempt = &self.run.attempt;
        let wrong_move = attempt.wrong_move().filter(|_| self.refutation.is_none());
        let judge = || {
            attempt
                .unexplained()
                .map(|(game, column)| CoachRequest::Judge(game, Move::Drop(column)))
        };
        wrong_move.map(CoachRequest::Refutation).or_else(judge)
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        match reply {
            CoachReply::Refutation(refutation) => {
                self.run.attempt.count(refutation);
                self.refutation = Some(refutation);
            }
            CoachReply::Note(note) => self.run.attempt.explain(&note),
            _ => {}
        }
    }

    fn receive_store(&mut self, reply: &StoreReply) {
        self.mistakes.receive(reply);
    }

    fn analysable(&self) -> Option<Game> {
        let attempt = &self.run.attempt;
        let is_finished = matches!(
            attempt.phase(),
            Phase::Solved | Phase::Showing | Phase::Shown | Phase::Refuted(..)
        );
        is_finished.then(|| attempt.game().clone())
    }

    fn board_input(&mut self) -> Option<&mut BoardInput> {
        Some(&mut self.board)
    }
}
