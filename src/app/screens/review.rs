//! The review screen: steps through a game while the coach's verdicts come in.

use crate::app::context::Context;
use crate::app::event::Input;
use crate::app::keys::{self, KeyHint};
use crate::app::navigation::{Handler, Route, Transition};
use crate::app::{Command, Step, Target};
use crate::coach::{CoachReply, CoachRequest, Explanation, Note, Review};
use crate::engine::Level;
use crate::rules::{Disc, Game};
use crate::session::{First, Player, Setup};

/// A review, and the move on show.
#[derive(Clone, Debug)]
pub struct ReviewScreen {
    review: Review,
    /// The number of the move on show; 0 for the empty board.
    ply: usize,
    /// How many moves of the lesson's line are played out after it.
    punished: usize,
    /// The level at which the computer played the game, if it did.
    level: Option<Level>,
}

impl ReviewScreen {
    /// Opens the review of `game` at its last move.
    pub(in crate::app) fn new(game: Game, resigned: Option<Disc>, level: Option<Level>) -> Self {
        Self {
            ply: game.moves().len(),
            review: Review::new(game, resigned),
            punished: 0,
            level,
        }
    }

    /// A game from before the move on show, against the level of the reviewed game or else the menu's.
    fn retry(&self, context: &Context) -> Setup {
        let level = self.level.unwrap_or(context.choices.level());
        Setup {
            players: [Player::Person, Player::Computer(level)],
            start: self.review.position(self.ply.saturating_sub(1)),
            first: Some(First::You),
            seed: context.clock(),
            time: context.choices.setup().time,
        }
    }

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
    pub fn lesson(&self) -> Option<&Explanation> {
        self.note()?.explanation.as_ref()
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

    /// Goes to a move of the game itself.
    const fn show(&mut self, ply: usize) {
        (self.ply, self.punished) = (ply, 0);
    }

    /// Goes to the move that turned the game, and from there plays its line out, a move at a time.
    fn show_turning_point(&mut self, context: &mut Context) {
        match self.review.key_moments(None).first() {
            Some(lesson) if lesson.ply == self.ply => {
                self.punished = Step::Forward.around(self.punished, 1);
            }
            Some(lesson) => self.show(lesson.ply),
            None if self.review.is_finished() => context.refuse(self.review.summary()),
            None => context.refuse("the review is not finished yet"),
        }
    }
}

impl Handler for ReviewScreen {
    fn handle(&mut self, input: Input, context: &mut Context) -> Transition {
        use Command as C;
        let last = self.review.game().moves().len();
        match input {
            Input::Command(C::Back | C::Review) => return Transition::Back,
            Input::Command(C::Replay) => {
                return Transition::Push(Route::Retry(self.retry(context)));
            }
            Input::Command(C::Left | C::Previous) => {
                self.show(Step::Back.within(self.ply, 0, last))
            }
            Input::Command(C::Right | C::Down | C::Next) => {
                self.show(Step::Forward.within(self.ply, 0, last))
            }
            Input::Command(C::Home) => self.show(0),
            Input::Command(C::End) => self.show(last),
            Input::Command(C::Blunder) => self.show_turning_point(context),
            Input::Click(Target::Entry(index)) => self.show(last.min(index + 1)),
            Input::Hover(_) | Input::Click(_) => {}
            _ => context.refuse(keys::STRAY),
        }
        Transition::Stay
    }

    fn key_hints(&self) -> Vec<KeyHint> {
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

    fn coach_request(&self) -> Option<CoachRequest> {
        (!self.review.is_finished()).then(|| self.review.ask())
    }

    fn receive_coach(&mut self, reply: CoachReply) {
        self.review.learn(reply);
    }

    fn game(&self) -> Option<&Game> {
        Some(self.review.game())
    }
}
