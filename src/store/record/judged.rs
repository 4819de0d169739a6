//! The saved form of what was proven of a person's moves in a finished game.

use serde::{Deserialize, Serialize};

use super::format::{Record, Unreadable, as_text};
use super::game::{GameId, GameRecord};
use crate::coach::{Mistake, Scorecard, Tally};
use crate::notation;
use crate::rules::{Column, Game, Move};

/// The most mistakes of one game that are kept, so that its line stays short on any board.
const MAX_MISTAKES: usize = 100;

/// One line of the judgements.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judged {
    #[serde(with = "as_text")]
    pub id: GameId,
    /// Tells this ending from another of the same game, after an undo.
    moves: String,
    #[serde(flatten)]
    tally: Tally,
    mistakes: Vec<WrittenMistake>,
}

/// A [`Mistake`] as the file spells it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct WrittenMistake {
    /// The move's number, counted from 1.
    ply: usize,
    accepted: Vec<usize>,
    depth: usize,
    was_winning: bool,
}

impl Judged {
    /// The line for the `judgement` of a game.
    pub fn new(record: &GameRecord, judgement: &Scorecard) -> Self {
        let mistakes = judgement.mistakes.iter().take(MAX_MISTAKES);
        Self {
            id: record.stamp.id,
            moves: notation::format(&record.game),
            tally: judgement.tally.clone(),
            mistakes: mistakes.map(WrittenMistake::of).collect(),
        }
    }

    /// The judgement, if it is of this ending of `game` and its mistakes fit that.
    pub fn scorecard_of(&self, game: &Game) -> Option<Scorecard> {
        (self.moves == notation::format(game)).then_some(())?;
        let mistakes = self.mistakes.iter().map(|mistake| mistake.in_game(game));
        Some(Scorecard {
            tally: self.tally.clone(),
            mistakes: mistakes.collect::<Option<_>>()?,
        })
    }
}

impl Record for Judged {
    /// No count may pass what its moves allow.
    fn check(&self) -> Result<(), Unreadable> {
        let counts = self.tally.errors.values().chain([&self.tally.choices]);
        let fits = counts.max() <= Some(&(self.moves.len() as u32));
        match fits && self.tally.kept <= self.tally.choices {
            true => Ok(()),
            false => Err(Unreadable::damaged("the counts do not fit the moves")),
        }
    }
}

impl WrittenMistake {
    /// The form to save.
    fn of(mistake: &Mistake) -> Self {
        let columns = mistake.accepted.iter().filter_map(|it| it.column());
        Self {
            ply: mistake.game.ply() + 1,
            accepted: columns.map(Column::number).collect(),
            depth: mistake.depth,
            was_winning: mistake.was_winning,
        }
    }

    /// The mistake, if `whole` has that move, and there are other legal columns that it accepts.
    fn in_game(&self, whole: &Game) -> Option<Mistake> {
        let played = whole.moves().get(self.ply.checked_sub(1)?)?.column()?;
        let game = whole.opening(self.ply - 1);
        let is_accepted = |it: &Column| *it != played && self.accepted.contains(&it.number());
        let accepted = Vec::from_iter(game.open_columns().filter(is_accepted).map(Move::Drop));
        (accepted.len() == self.accepted.len().max(1)).then_some(Mistake {
            game,
            played: played.into(),
            accepted,
            depth: self.depth,
            was_winning: self.was_winning,
        })
    }
}
