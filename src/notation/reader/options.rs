//! What the reader is told besides the text.

use crate::notation::Numbering;
use crate::rules::{Rules, Shape};

/// How to read a position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The columns and rows that the user named. They outrank a header in the text.
    pub size: Option<(usize, usize)>,
    /// The winning length that the user named. It outranks a header too.
    pub connect: Option<usize>,
    /// The rules that the user named. They outrank a header too.
    pub rules: Option<Rules>,
    /// The board where neither the user nor a header names one.
    pub usual: Shape,
    pub numbering: Numbering,
    /// Whether each line ends in a score or a label.
    pub labelled: bool,
    /// Who moved first in a grid of `X` and `O`.
    pub started: Option<Started>,
    pub boards: Boards,
}

impl Options {
    /// For text pasted into a screen that shows the board `usual`.
    pub fn for_paste(usual: Shape) -> Self {
        Self {
            usual,
            boards: Boards::QuickSearch,
            ..Self::default()
        }
    }
}

/// The side that moved first in a grid of `X` and `O`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Started {
    X,
    O,
}

/// What to do with a board, which shows the discs but not their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Boards {
    /// Refuse it, since the real order is needed.
    Refuse,
    /// Search for moves that reach it, for no longer than a screen may pause.
    QuickSearch,
    /// Search for moves that reach it, for well under two seconds.
    #[default]
    Search,
}
