//! The coach in line mode: a hint, the worth of each column, and a review.

use anyhow::Context;

use super::review::review;
use crate::coach::{Coach, report};
use crate::engine::Cancel;
use crate::rules::Game;
use crate::session::{Session, Topic};

/// Waits for what the coach says of the current game.
pub fn answer(topic: Topic, session: &Session, coach: &mut Coach) -> anyhow::Result<String> {
    let game = session.game();
    let words = match topic {
        Topic::Hint => coach
            .hint(game, &Cancel::new())
            .map(|hint| format!("Hint: {}", hint.comment)),
        Topic::Evaluation => evaluation(coach, game),
        Topic::Review => Some(report::text(&review(coach, game, session.resigned())?)),
    };
    words.context("the coach found no move")
}

/// A sentence for each column that has room.
fn evaluation(coach: &mut Coach, game: &Game) -> Option<String> {
    let known = coach.evaluate(game, &Cancel::new(), |_| {})?;
    let lines = game
        .legal_moves()
        .filter_map(|column| known.sentence(game, column));
    Some(lines.collect::<Vec<_>>().join("\n"))
}
