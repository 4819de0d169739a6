//! One move put into words.

use std::cmp::Ordering;
use std::fmt;

use super::consequence::Consequence;
use super::timed_solver::Best;
use super::{Assessment, Remark, move_name};
use crate::engine::Score;
use crate::rules::{Cell, Disc, Game, Move};
use crate::util::text::sentence;

/// A move, what it is worth to the side that plays it, and why. It displays as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// The move that it speaks of.
    pub subject: Move,
    pub assessment: Assessment,
    /// The cells that the sentence speaks of.
    pub cells: Vec<Cell>,
    pub(super) consequence: Option<Consequence>,
    opponent: Disc,
    /// The worth in words.
    result: String,
}

impl Comment {
    /// Speaks of `subject` in `game`, for this `consequence` or for none.
    pub(super) fn new(
        game: &Game,
        subject: Move,
        assessment: Assessment,
        consequence: Option<Consequence>,
    ) -> Self {
        Self {
            subject,
            assessment,
            cells: consequence.map_or_else(Vec::new, |consequence| consequence.cells(game)),
            consequence,
            opponent: game.turn().other(),
            result: assessment.words(game),
        }
    }

    /// Speaks of `subject` by what it does at once.
    pub(super) fn tactical(game: &Game, subject: Move, assessment: Assessment) -> Self {
        Self::new(game, subject, assessment, Consequence::of(game, subject))
    }

    /// Speaks of the one of the `best` moves that is easiest to explain.
    pub(super) fn on_best(game: &Game, best: &Best) -> Option<Self> {
        let assessment = Assessment::Exact(best.score);
        let comment = |&subject: &Move| Self::tactical(game, subject, assessment);
        let explained = |comment: &Self| comment.consequence.is_some();
        if let Some(comment) = best.moves.iter().map(comment).find(explained) {
            return Some(comment);
        }
        let alone = best.moves.len() == 1 && game.legal_moves().count() > 1;
        let consequence = (alone && best.score == Score::DRAW).then_some(Consequence::OnlyDraw);
        let subject = *best.moves.first()?;
        Some(Self::new(game, subject, assessment, consequence))
    }

    /// Its sentence, with the cells that it speaks of.
    pub fn remark(&self) -> Remark {
        Remark {
            text: self.to_string(),
            cells: self.cells.clone(),
        }
    }

    /// That no question finds its move in `game`, and what the move is worth.
    pub(super) fn too_deep(&self, game: &Game) -> Remark {
        let lead = match game.legal_moves().nth(1) {
            Some(_) => "no rule finds this one",
            None => "there is only one move",
        };
        Remark::about(game, self.subject, |name| {
            format!("{lead}: {name} {}", self.result)
        })
    }

    /// The move and its worth without the consequence, as in `column 4 wins in 9`.
    pub fn brief(&self) -> String {
        format!("{} {}", move_name(self.subject), self.result)
    }
}

impl fmt::Display for Comment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_behind = self.assessment.lead() == Ordering::Less;
        let and = if is_behind { "but" } else { "and" };
        let predicate = match self.consequence {
            Some(consequence) => &consequence.predicate(self.opponent, and, &self.result),
            None => &self.result,
        };
        let name = move_name(self.subject);
        f.write_str(&sentence(&format!("{name} {predicate}")))
    }
}

/// What a player chooses in `game`: a `column`, or in Pop Out a `move`.
pub const fn choice_word(game: &Game) -> &'static str {
    match game.shape().has_pops() {
        true => "move",
        false => "column",
    }
}
