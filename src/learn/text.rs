//! A text of the course, which points at cells and says what each of them is.

use serde::Deserialize;

use crate::coach::Remark;
use crate::coach::threat::name;
use crate::rules::{Cell, Column};

/// Words in which each `{CLAIM COLUMN,ROW}` has become the name of that cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Text {
    pub words: String,
    /// Each cell with its claim, such as `Red odd`, which the tests check against the board.
    pub(super) claims: Vec<(Cell, String)>,
}

impl Text {
    /// Its words, with the cells that it points at.
    pub fn remark(&self) -> Remark {
        Remark {
            text: self.words.clone(),
            cells: self.claims.iter().map(|(cell, _)| *cell).collect(),
        }
    }

    /// Adds a `piece` that starts just after a `{`. `None` unless it names a cell and closes.
    fn add(&mut self, piece: &str) -> Option<()> {
        let (inside, rest) = piece.split_once('}')?;
        let (claim, place) = inside.rsplit_once(' ')?;
        let (column, row) = place.split_once(',')?;
        let cell = Cell {
            column: Column::new(column.parse().ok()?).ok()?,
            row: row.parse::<usize>().ok()?.checked_sub(1)?,
        };
        self.words.extend([name(cell).as_str(), rest]);
        self.claims.push((cell, claim.to_owned()));
        Some(())
    }
}

impl TryFrom<String> for Text {
    type Error = String;

    /// Reads the form that the course is written in.
    fn try_from(source: String) -> Result<Self, String> {
        let mut pieces = source.split('{');
        let mut text = Self {
            words: pieces.next().unwrap_or_default().to_owned(),
            claims: Vec::new(),
        };
        let read = pieces.try_for_each(|piece| text.add(piece));
        read.map(|()| text)
            .ok_or_else(|| format!("a cell is miswritten in: {source}"))
    }
}
