//! What the coach says beside a board, and the cells that it speaks of.

use super::comment::move_name;
use super::tactics::cell_of;
use super::threat;
use super::{Motif, Note};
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

    /// All that `note` says of its move.
    pub fn on(note: &Note) -> Self {
        match &note.explanation {
            Some(it) => Self {
                text: it.text(),
                cells: it.pattern.cells.clone(),
            },
            None => Self::brief(note),
        }
    }

    /// What the move of `note` is worth and why, where `after` is the position that it led to.
    pub fn reason(note: &Note, after: &Game) -> Self {
        let cells = match (
            &note.explanation,
            note.better.as_ref().filter(|_| note.is_error()),
        ) {
            (Some(it), _) => it
                .cause
                .iter()
                .map(|cause| cause.cell)
                .chain(it.pattern.cells.iter().copied())
                .collect(),
            (None, Some(better)) if !after.shape().has_pops() => {
                Vec::from_iter(cell_of(after, better.subject))
            }
            (None, _) => note.played.cells.clone(),
        };
        Self {
            text: note.reason(),
            cells,
        }
    }

    /// What `note` says of its move, with nothing that points at a better one.
    pub fn without_answer(note: &Note) -> Self {
        let Some(explanation) = &note.explanation else {
            return Self::brief(note);
        };
        // The cells of a line that was missed would show where to play, and so would a cell to block.
        let is_safe = explanation.line.first().copied() == note.played.subject.column()
            && explanation.pattern.motif != Motif::WinInOne;
        Self {
            text: explanation.text_without_answer(),
            cells: if is_safe {
                explanation.pattern.cells.clone()
            } else {
                Vec::new()
            },
        }
    }

    /// The words on a move that has no explanation.
    fn brief(note: &Note) -> Self {
        Self {
            text: note.followed(&note.played),
            cells: note.played.cells.clone(),
        }
    }

    /// Its text with `letter(0)` for the first of its cells that it names, and so on; and those cells, in that order.
    pub fn lettered(&self, letter: impl Fn(usize) -> char) -> (String, Vec<Cell>) {
        let (mut text, mut rest, mut named) = (String::new(), self.text.as_str(), Vec::new());
        while let Some(first) = rest.chars().next() {
            let Some((cell, after)) = self
                .cells
                .iter()
                .find_map(|&cell| Some((cell, after_name(rest, cell)?)))
            else {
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

/// What follows the name of `cell`, if `text` starts with it.
fn after_name(text: &str, cell: Cell) -> Option<&str> {
    let rest = text
        .strip_prefix(['c', 'C'])?
        .strip_prefix(&threat::name(cell)[1..])?;
    (!rest.starts_with(|next: char| next.is_ascii_digit())).then_some(rest)
}
