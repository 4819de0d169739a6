//! What the coach says beside a board, and the cells that it speaks of.

use super::tactics::cell_of;
use super::threat;
use crate::rules::{Cell, Game, Move};
use crate::util::text::sentence;

/// Sentences that name cells by column and row, and every cell that they are about.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Remark {
    pub text: String,
    pub cells: Vec<Cell>,
}

impl Remark {
    /// Words that are about no cell.
    pub fn plain(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            cells: Vec::new(),
        }
    }

    /// Tells the learner to make a move in `game`.
    pub fn to_play(game: &Game, answer: Move) -> Self {
        Self {
            text: sentence(&format!("{} is right. Play it.", move_name(answer))),
            cells: Vec::from_iter(cell_of(game, answer)),
        }
    }

    /// These words, and then `more`.
    #[must_use]
    pub fn then(mut self, more: &str) -> Self {
        self.text = format!("{} {more}", self.text).trim().to_owned();
        self
    }

    /// These words, with their last sentence called an estimate if it `is_estimate`.
    #[must_use]
    pub(super) fn hedged(mut self, is_estimate: bool) -> Self {
        if is_estimate && !self.text.contains("(estimate)") {
            self.text = format!("{} (estimate).", self.text.trim_end_matches('.'));
        }
        self
    }

    /// A sentence about `played` in `game`, which `words` makes of the move's name. A drop's name is its cell.
    pub fn about(game: &Game, played: Move, words: impl FnOnce(String) -> String) -> Self {
        let cell = cell_of(game, played).filter(|_| matches!(played, Move::Drop(_)));
        Self {
            text: sentence(&words(cell.map_or_else(|| move_name(played), threat::name))),
            cells: Vec::from_iter(cell),
        }
    }

    /// How many words it has once its cells are letters.
    pub(super) fn words(&self) -> usize {
        self.with_letters().0.split_whitespace().count()
    }

    /// Its text with `A` for the first of its cells that it names, and so on; and those cells, in that order.
    pub fn with_letters(&self) -> (String, Vec<Cell>) {
        self.lettered(|index| char::from(b'A' + (index % 26) as u8))
    }

    /// Its text with `letter(0)` for the first of its cells that it names, and so on; and those cells, in that order.
    pub fn lettered(&self, letter: impl Fn(usize) -> char) -> (String, Vec<Cell>) {
        let (mut text, mut rest, mut named) = (String::new(), self.text.as_str(), Vec::new());
        while let Some(first) = rest.chars().next() {
            let named_next = |&cell: &Cell| Some((cell, after_name(rest, cell)?));
            let Some((cell, after)) = self.cells.iter().find_map(named_next) else {
                text.push(first);
                rest = &rest[first.len_utf8()..];
                continue;
            };
            named.extend((!named.contains(&cell)).then_some(cell));
            text.push(letter(named.iter().take_while(|&&it| it != cell).count()));
            rest = after;
        }
        (text, named)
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

/// What follows the name of `cell`, if `text` starts with it.
fn after_name(text: &str, cell: Cell) -> Option<&str> {
    let rest = text.strip_prefix(['c', 'C'])?;
    let rest = rest.strip_prefix(&threat::name(cell)[1..])?;
    (!rest.starts_with(|next: char| next.is_ascii_digit())).then_some(rest)
}
