//! The review screen: steps through a game while the coach's verdicts come in.

use super::context::Context;
use super::event::Input;
use super::keys::{self, KeyHint};
use super::{Command, Screen, Step, Table, Target};
use crate::coach::{CoachReply, CoachRequest, Note, Review, TurningPoint};
use crate::rules::{Disc, Game};

/// A review, the move on show, and the screen that it was opened from.
#[derive(Clone, Debug)]
pub struct Reviewing {
    review: Review,
    /// The number of the move on show; 0 for the empty board.
    ply: usize,
    /// How many moves of the lesson's line are played out after it.
    punished: usize,
    pub(super) back: Box<Screen>,
}

impl Screen {
    /// Opens the review of `game` at its last move. Esc leads to `back`, as it was left.
    pub(super) fn review(game: Game, resigned: Option<Disc>, back: Self) -> Self {
        Self::Review(Reviewing {
            ply: game.moves().len(),
            review: Review::new(game, resigned),
            punished: 0,
            back: Box::new(back),
        })
    }
}

impl Reviewing {
    /// The game, and the verdicts so far.
    pub const fn review(&self) -> &Review {
        &self.review
    }

    /// The number of the move on show; 0 for the empty board.
    pub const fn ply(&self) -> usize {
        self.ply
    }

    /// The verdict on that move, once it is known.
    pub fn note(&self) -> Option<&Note> {
        self.review.note(self.ply)
    }

    /// The lesson, while its move is the one on show.
    pub fn lesson(&self) -> Option<&TurningPoint> {
        self.review.lesson().filter(|lesson| lesson.ply == self.ply)
    }

    /// How many moves of the lesson's line are on the board.
    pub const fn punished(&self) -> usize {
        self.punished
    }

    /// What the board shows: the game up to this move, and as much of the line as is played out.
    pub fn position(&self) -> Game {
        let mut game = self.review.position(self.ply);
        let line = self.lesson().into_iter().flat_map(|lesson| &lesson.line);
        line.take(self.punished)
            .for_each(|&column| _ = game.play(column));
        game
    }

    /// What the coach should be working on.
    pub(super) fn ask(&self) -> Option<CoachRequest> {
        (!self.review.is_finished()).then(|| self.review.ask())
    }

    /// Takes in a part of the answer to [`Self::ask`].
    pub(super) fn learn(&mut self, finding: CoachReply) {
        self.review.learn(finding);
    }

    /// Serves one input.
    pub(super) fn handle(mut self, input: &Input, context: &mut Context) -> Screen {
        use Command as C;
        let last = self.review.game().moves().len();
        match *input {
            Input::Command(C::Back | C::Review) => return *self.back,
            Input::Command(C::Replay) => {
                let start = self.review.position(self.ply.saturating_sub(1));
                return Table::retry(start, Screen::Review(self), context);
            }
            Input::Command(C::Left | C::Previous) => {
                self.show(Step::Back.within(self.ply, 0, last))
            }
            Input::Command(C::Right | C::Down | C::Next) => {
                self.show(Step::Forward.within(self.ply, 0, last))
            }
            Input::Command(C::Home) => self.show(0),
            Input::Command(C::End) => self.show(last),
            Input::Command(C::Blunder) => self.teach(context),
            Input::Click(Target::Entry(index)) => self.show(last.min(index + 1)),
            Input::Hover(_) | Input::Click(_) => {}
            _ => context.refuse(keys::STRAY),
        }
        Screen::Review(self)
    }

    /// The keys that matter in a review.
    pub(super) fn key_hints(&self) -> Vec<KeyHint> {
        use Command as C;
        let blunder = if self.lesson().is_some() {
            "play it out"
        } else {
            "losing move"
        };
        vec![
            (C::Back, "back"),
            (C::Blunder, blunder),
            (C::Replay, "try again"),
            (C::Right, "step"),
            (C::Help, "help"),
            (C::Quit, "quit"),
        ]
    }

    /// Goes to a move of the game itself.
    const fn show(&mut self, ply: usize) {
        (self.ply, self.punished) = (ply, 0);
    }

    /// Goes to the move that turned the game, and from there plays its line out, a move at a time.
    fn teach(&mut self, context: &mut Context) {
        match self.review.lesson() {
            Some(lesson) if lesson.ply == self.ply => {
                self.punished = Step::Forward.around(self.punished, lesson.line.len() + 1);
            }
            Some(lesson) => self.show(lesson.ply),
            None if self.review.is_finished() => context.refuse(self.review.summary()),
            None => context.refuse("the review is not finished yet"),
        }
    }
}
