//! The move that decided a game, and the line that punishes it.

use crate::rules::Column;

/// The error that changed a game's outcome, and how the opponent can punish it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TurningPoint {
    /// The move's number, counted from 1.
    pub ply: usize,
    /// Both sides' moves after it, the opponent's first.
    pub line: Vec<Column>,
    /// Whether the line is perfect play to the end, rather than an estimate of its start.
    pub proven: bool,
}

impl TurningPoint {
    /// The line in a sentence, cut short after `most` moves.
    pub fn sentence(&self, most: usize) -> String {
        let shown = self.line.iter().take(most).map(Column::to_string);
        let moves = shown.collect::<Vec<_>>().join(" ");
        let end = if self.line.len() > most { "..." } else { "." };
        let estimate = if self.proven { "" } else { " (estimate)" };
        format!("Punished{estimate} by {moves}{end}")
    }
}
