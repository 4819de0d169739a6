//! The coach in line mode: a hint, the value of each move, the threats, and a review.

use anyhow::Context;

use super::{grid, report, waiting};
use crate::coach::{Coach, Hint, Review, Threat, choice_word};
use crate::engine::Cancel;
use crate::rules::{Cell, Disc, Ending, Game};
use crate::session::{Session, Topic};

/// The coach, and the hint whose idea has been given for the current position.
#[derive(Default)]
pub struct Coaching {
    coach: Coach,
    /// The hint that was given in this position, to be forgotten when that changes.
    pub hint: Option<Hint>,
}

impl Coaching {
    /// Waits for what the coach says of the current game.
    pub fn answer(
        &mut self,
        topic: Topic,
        session: &Session,
        cancel: &Cancel,
    ) -> anyhow::Result<String> {
        let (game, coach) = (session.game(), &mut self.coach);
        let words = match topic {
            Topic::Hint => self.hint(game, cancel),
            Topic::Evaluation => {
                let known = coach.evaluate(game, cancel, |_| {});
                known.map(|it| it.sentences(game).join("\n"))
            }
            Topic::Threats => Some(threats(game)),
            Topic::Review => {
                let loser = session.ending().and_then(Ending::loser_off_board);
                let empty = Review::new(game.clone(), loser, session.setup().found);
                let names = [Disc::Red, Disc::Yellow].map(|side| session.network_name(side));
                let reviewed = waiting::review(coach, empty, cancel)?;
                Some(report::text(&reviewed, names))
            }
        };
        words.context("the coach found no move")
    }

    /// The idea and its cells at the first asking, and after that the move.
    fn hint(&mut self, game: &Game, cancel: &Cancel) -> Option<String> {
        if let Some(hint) = &self.hint {
            return Some(format!("Hint: {}", hint.comment));
        }
        let hint = self.hint.insert(self.coach.hint(game, None, cancel)?);
        let idea = grid::illustrated(&hint.remark.text, game.grid(), &hint.remark.cells);
        let choice = choice_word(game);
        Some(format!("Hint: {idea}\nType hint again for the {choice}."))
    }
}

/// Both sides' threats in words, and their cells.
pub fn threats(game: &Game) -> String {
    let cells: Vec<Cell> = Threat::all(game).iter().map(|threat| threat.cell).collect();
    grid::illustrated(&Threat::summary(game), game.grid(), &cells)
}
