//! One attempt at one exercise: each move is judged, and the other side answers.

use super::exercise::{Exercise, Goal, any_of};
use crate::coach::{Basis, CoachReply, CoachRequest, HintSteps, Line, Note, Question, Remark};
use crate::engine::Score;
use crate::rules::{Game, Move, MoveError};

/// How far an attempt has got.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The learner is to move.
    Asking,
    /// The learner's move is on the board, and the coach is judging it.
    Judging,
    /// The move was right, and the other side is to answer.
    Replying,
    /// The move on the board does not meet the goal.
    Wrong(Box<Note>),
    Solved,
    /// The solution is being played out.
    Showing,
    Shown,
}

/// Why a move was refused. It does not count against the learner.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] MoveError),
    #[error("wait for the reply")]
    NotYourTurn,
    #[error("there is no move to make now")]
    Over,
    #[error("the plan plays column {0} here, not {1}")]
    OffPlan(String, Move),
}

/// How the first try ended, or that the solution was shown after it had failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FirstTry {
    /// Whether it was solved with no wrong move and no help.
    pub solved: bool,
    /// Whether the solution was shown.
    pub seen: bool,
}

/// A look at the solution.
const SEEN: FirstTry = FirstTry {
    solved: false,
    seen: true,
};

/// An exercise, and the game in which it is being tried.
#[derive(Clone, Debug)]
pub struct Attempt {
    /// What is being attempted.
    pub exercise: Exercise,
    /// The position, with any wrong move.
    pub game: Game,
    /// What the attempt waits for.
    pub phase: Phase,
    /// The next move that the learner does not make, once it is known.
    reply: Option<Move>,
    /// The coach's note on the last right move, once there is one.
    note: Option<Box<Note>>,
    hint: HintSteps,
    /// Whether the first try solved it, once that try has ended.
    pub first_try: Option<bool>,
    /// That result, or a later look at the solution, until it is taken.
    unreported: Option<FirstTry>,
}

impl Attempt {
    /// At the start of `exercise`.
    pub fn new(exercise: Exercise) -> Self {
        let mut attempt = Self {
            game: exercise.start.clone(),
            exercise,
            phase: Phase::Asking,
            reply: None,
            note: None,
            hint: HintSteps::default(),
            first_try: None,
            unreported: None,
        };
        attempt.restart();
        attempt
    }

    /// The coach's note on the last right move, once there is one.
    pub fn note(&self) -> Option<&Note> {
        self.note.as_deref()
    }

    /// How many moves have been made since the start.
    pub fn moves_made(&self) -> usize {
        self.game.ply() - self.exercise.start.ply()
    }

    /// Whether a move may be made: at the learner's turn, or in place of a wrong one.
    pub const fn takes_move(&self) -> bool {
        matches!(self.phase, Phase::Asking | Phase::Wrong(_))
    }

    /// Whether it is solved, or its solution is on show.
    pub const fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Solved | Phase::Showing | Phase::Shown)
    }

    /// Whether the result of the first try depends on the verdict on the last move.
    pub const fn awaits_verdict(&self) -> bool {
        matches!(self.phase, Phase::Judging) && self.first_try.is_none()
    }

    /// The latest result, given once.
    pub(super) const fn take_result(&mut self) -> Option<FirstTry> {
        self.unreported.take()
    }

    /// The position in which the learner is to move, without any wrong move.
    pub fn position(&self) -> Result<Game, Refusal> {
        match self.phase {
            Phase::Asking => Ok(self.game.clone()),
            Phase::Wrong(_) => Ok(self.game.opening(self.game.ply() - 1)),
            Phase::Judging | Phase::Replying => Err(Refusal::NotYourTurn),
            Phase::Solved | Phase::Showing | Phase::Shown => Err(Refusal::Over),
        }
    }

    /// Makes the learner's move, in place of a wrong one if that is on the board.
    pub fn play(&mut self, played: Move) -> Result<(), Refusal> {
        let before = self.position()?;
        let after = before.after(played)?;
        let plan = self.exercise.plan.as_ref();
        let allowed = plan.map_or_else(Vec::new, |plan| plan.allowed(&before));
        if !allowed.is_empty() && !played.column().is_some_and(|it| allowed.contains(&it)) {
            return Err(Refusal::OffPlan(any_of(&allowed), played));
        }
        (self.game, self.note, self.hint) = (after, None, HintSteps::default());
        match self.exercise.knows(&before, played) {
            Some(true) => self.accept(),
            Some(false) if !self.exercise.goal.is_played_out() => self.conclude(Phase::Judging),
            _ => self.phase = Phase::Judging,
        }
        Ok(())
    }

    /// Whether [`Self::step`] has a move to play.
    pub const fn has_step(&self) -> bool {
        self.reply.is_some()
    }

    /// Plays the other side's answer, or the next move of a solution that is being shown.
    pub fn step(&mut self) {
        let answer = self.reply.take();
        if answer.is_none_or(|reply| self.game.play(reply).is_err()) {
            return;
        }
        if self.phase == Phase::Showing {
            self.reply = self.exercise.next_known(&self.game);
            self.phase = self.reply.map_or(Phase::Shown, |_| Phase::Showing);
        } else if self.game.outcome().is_some() {
            self.conclude(Phase::Solved);
        } else {
            self.phase = Phase::Asking;
        }
    }

    /// Takes back a wrong move, or where there is none, goes back to the start.
    pub fn retry(&mut self) {
        if !matches!(self.phase, Phase::Wrong(_) | Phase::Judging) {
            return self.restart();
        }
        self.game.undo();
        self.phase = Phase::Asking;
    }

    /// Asks for the next step of a hint, where a move is due. The first try then counts as failed.
    pub fn ask_for_hint(&mut self) -> Result<(), Refusal> {
        self.position()?;
        if matches!(self.phase, Phase::Wrong(_)) {
            self.retry();
        }
        self.hint.ask();
        self.end_first_try(false);
        self.unreported = self.unreported.or(self.hint.is_at_move().then_some(SEEN));
        Ok(())
    }

    /// Gives up: plays the solution out if it is known, and else names a right move for the learner to make.
    pub fn reveal(&mut self) {
        if !*self.first_try.get_or_insert(false) {
            self.unreported = Some(SEEN);
        }
        if !self.exercise.solution.is_empty() {
            self.restart();
            (self.phase, self.reply) = (Phase::Showing, self.exercise.next_known(&self.game));
        } else if self.phase != Phase::Replying {
            if self.phase != Phase::Asking {
                self.retry();
            }
            self.hint.ask_for_move();
        }
    }

    /// The move that the learner has asked to be told, once it is known.
    pub fn answer(&self) -> Option<Move> {
        let is_asked = self.hint.is_at_move();
        let known = is_asked.then(|| self.exercise.next_known(&self.game));
        let answer = known.flatten().or(self.hint.named_move());
        answer.filter(|_| self.phase == Phase::Asking)
    }

    /// What the coach must answer before the attempt can go on, or can say why its move is right.
    pub fn request(&self) -> Option<CoachRequest> {
        let last_move = || {
            let before = self.game.opening(self.game.ply() - 1);
            Some(CoachRequest::Judge(before, *self.game.moves().last()?))
        };
        let is_unexplained = self.note.is_none() && self.exercise.needs_reason();
        match self.phase {
            Phase::Judging => last_move(),
            Phase::Replying if self.reply.is_none() => last_move(),
            Phase::Solved | Phase::Shown if is_unexplained => {
                let first = *self.game.moves().get(self.exercise.start.ply())?;
                Some(CoachRequest::Judge(self.exercise.start.clone(), first))
            }
            Phase::Asking if self.answer().is_none() => {
                self.hint.request(&self.game, self.exercise.hint_score())
            }
            _ => None,
        }
    }

    /// Takes the answer to [`Self::request`].
    pub fn receive(&mut self, reply: CoachReply) {
        let CoachReply::Note(note) = reply else {
            return self.hint.receive(reply);
        };
        if self.phase == Phase::Judging && !self.exercise.is_met_by(&note) {
            // A win that is only slower costs nothing, and neither does a move of which nothing is proven.
            let is_failure = note.played.assessment.reaches(Score::WIN) == Some(false)
                || !matches!(self.exercise.goal, Goal::WinIn(_));
            if is_failure {
                self.end_first_try(false);
            }
            self.phase = Phase::Wrong(note);
            return;
        }
        self.note = Some(note);
        if matches!(self.phase, Phase::Judging | Phase::Replying) {
            self.accept();
        }
    }

    /// The task in words. A win counts down as its discs are played.
    pub fn task(&self) -> String {
        let left = self.discs_left().filter(|_| self.phase != Phase::Solved);
        let goal = left.map_or(self.exercise.goal, Goal::WinIn);
        goal.words(self.exercise.side())
    }

    /// The discs that the learner has left to win with, counting any wrong one on the board.
    pub fn discs_left(&self) -> Option<usize> {
        let Goal::WinIn(discs) = self.exercise.goal else {
            return None;
        };
        Some(discs.saturating_sub(self.moves_made() / 2))
    }

    /// What the coach says now: a hint, what is wrong with a move, or why one is right.
    ///
    /// A hint's first step is only the question to ask, since its words would point at the answer.
    pub fn remark(&self) -> Option<Remark> {
        let hint = self.hint.hint.as_deref();
        match (&self.phase, self.answer()) {
            (_, Some(answer)) => Some(match hint.filter(|it| it.moves[0] == answer) {
                Some(hint) => hint.remark.clone(),
                None => Remark::to_play(&self.game, answer),
            }),
            (Phase::Asking, None) => Some(Remark::plain(match hint?.basis {
                // A count of lines may happen to point at a quick win, but it does not find one.
                Basis::Question(it) if it < Question::CellAbove || self.discs_left().is_none() => {
                    format!("Ask yourself: {}", it.words())
                }
                _ => "No rule finds this one. Try each move in your head.".to_owned(),
            })),
            (Phase::Wrong(note), _) => Some(note.warning()),
            (Phase::Solved | Phase::Shown, _) => self.note().map(Note::remark),
            _ => None,
        }
    }

    /// The question that [`Self::remark`] is about, if there is one.
    pub fn question(&self) -> Option<Question> {
        match (&self.phase, self.hint.hint.as_deref().map(|it| it.basis)) {
            (Phase::Asking, Some(Basis::Question(question))) => Some(question),
            (Phase::Wrong(note), _) => note.cause(),
            _ => self.note()?.reason.as_ref()?.question,
        }
    }

    /// Whether a hint has been asked for at this move.
    pub const fn is_hinted(&self) -> bool {
        self.hint.is_asked()
    }

    /// How the other side wins after the wrong move on the board, if it does; or best play after a right one.
    pub fn line(&self) -> Option<&Line> {
        match &self.phase {
            Phase::Wrong(note) => note.line.as_ref().filter(|line| line.side != note.player()),
            _ => self.note().filter(|_| self.is_over())?.line.as_ref(),
        }
    }

    /// Goes back to the start, where the other side may have the first move.
    fn restart(&mut self) {
        (self.game, self.phase) = (self.exercise.start.clone(), Phase::Asking);
        (self.reply, self.note, self.hint) = Default::default();
        if self.game.turn() != self.exercise.side() {
            (self.phase, self.reply) = (Phase::Replying, self.exercise.next_known(&self.game));
        }
    }

    /// Goes on after a right move.
    fn accept(&mut self) {
        if self.game.outcome().is_some() || !self.exercise.goal.is_played_out() {
            return self.conclude(Phase::Solved);
        }
        self.phase = Phase::Replying;
        let known = self.exercise.next_known(&self.game);
        self.reply = known.or_else(|| self.note()?.reply);
    }

    /// Goes on to `phase`, with which the first try ends.
    fn conclude(&mut self, phase: Phase) {
        self.end_first_try(phase == Phase::Solved);
        self.phase = phase;
    }

    /// Ends the first try, unless it has ended already.
    fn end_first_try(&mut self, solved: bool) {
        if self.first_try.is_none() {
            self.first_try = Some(solved);
            let seen = self.hint.is_at_move();
            self.unreported = Some(FirstTry { solved, seen });
        }
    }
}
