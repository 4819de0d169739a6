//! One move put into words.

use std::cmp::Ordering;
use std::fmt;

use super::Assessment;
use super::effect::Effect;
use super::timed_solver::Best;
use crate::engine::Score;
use crate::rules::{Cell, Disc, Game, Move};
use crate::util::text::sentence;

/// What a hint says when its move is an estimate, and what it then advises.
pub(super) const UNPROVEN: &str = "No move is proven to be best.";
pub(super) const GENERAL_ADVICE: &str = "Look for a cell that lies in many possible lines.";

/// A move, what it is worth to the side that plays it, and why. It displays as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// The move that it speaks of.
    pub subject: Move,
    pub assessment: Assessment,
    /// The cells that the sentence speaks of.
    pub cells: Vec<Cell>,
    pub(super) effect: Option<Effect>,
    opponent: Disc,
    /// The worth in words.
    result: String,
}

impl Comment {
    /// Speaks of `subject` in `game`, for this `effect` or for none.
    pub(super) fn new(
        game: &Game,
        subject: Move,
        assessment: Assessment,
        effect: Option<Effect>,
    ) -> Self {
        Self {
            subject,
            assessment,
            cells: effect.map_or_else(Vec::new, |effect| effect.cells(game)),
            effect,
            opponent: game.turn().other(),
            result: assessment.words(game),
        }
    }

    /// Speaks of `subject` by what it does at once.
    pub(super) fn tactical(game: &Game, subject: Move, assessment: Assessment) -> Self {
        Self::new(game, subject, assessment, Effect::of(game, subject))
    }

    /// Speaks of the one of the `best` moves that is easiest to explain.
    pub(super) fn on_best(game: &Game, best: &Best) -> Option<Self> {
        let assessment = Assessment::Exact(best.score);
        let comment = |&subject: &Move| Self::tactical(game, subject, assessment);
        let explained = |comment: &Self| comment.effect.is_some();
        if let Some(comment) = best.moves.iter().map(comment).find(explained) {
            return Some(comment);
        }
        let alone = best.moves.len() == 1 && game.legal_moves().count() > 1;
        let effect = (alone && best.score == Score::DRAW).then_some(Effect::OnlyDraw);
        Some(Self::new(game, *best.moves.first()?, assessment, effect))
    }

    /// The move and its worth without the effect, as in `column 4 wins in 9`.
    pub fn brief(&self) -> String {
        format!("{} {}", move_name(self.subject), self.result)
    }

    /// Whether it says what a move of Pop Out threatens.
    pub(super) const fn names_own_threat(&self) -> bool {
        matches!(self.effect, Some(Effect::Threatens(_) | Effect::Forks(_)))
    }
}

impl fmt::Display for Comment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let and = if self.assessment.lead() == Ordering::Less {
            "but"
        } else {
            "and"
        };
        let predicate = self
            .effect
            .map(|effect| effect.predicate(self.opponent, and, &self.result));
        let predicate = predicate.as_ref().unwrap_or(&self.result);
        f.write_str(&sentence(&format!(
            "{} {predicate}",
            move_name(self.subject)
        )))
    }
}

/// A move as the subject of a sentence: `column 3`, `popping column 3` or `taking the tie`.
pub fn move_name(played: Move) -> String {
    match played {
        Move::Drop(column) => format!("column {column}"),
        Move::Pop(column) => format!("popping column {column}"),
        Move::Tie => "taking the tie".to_owned(),
    }
}

/// What a player chooses in `game`: a `column`, or in Pop Out a `move`.
pub const fn choice_word(game: &Game) -> &'static str {
    match game.shape().has_pops() {
        true => "move",
        false => "column",
    }
}
