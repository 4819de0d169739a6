//! What a board shows, apart from how large it is drawn.

use std::time::Duration;

use crate::app::BoardInput;
use crate::coach::Evaluation;
use crate::rules::{Cell, Column, Disc, Game};

/// A position, and the marks and movement on it.
#[derive(Clone)]
pub struct Scene<'a> {
    pub game: &'a Game,
    /// The cursor's column and the disc shown above it, which also gets a preview of where it would land.
    pub cursor: Option<(Column, Disc)>,
    /// How far the last disc has fallen, from 0 to 1, while it falls.
    pub fallen: Option<f32>,
    /// Cells to highlight, such as a winning line.
    pub highlighted: Vec<Cell>,
    /// The columns to keep in view when the board scrolls, the more important first.
    pub watched: [Column; 2],
    /// Whether the discs are `O` and `X`.
    pub classic: bool,
    /// Each column's assessment, for a row above the numbers.
    pub evaluation: Option<&'a Evaluation>,
}

/// What is in one hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hole {
    Empty,
    /// Empty, but the cursor's disc would land here.
    Preview(Disc),
    Disc(Disc),
    /// The disc that was played last.
    Last(Disc),
}

impl<'a> Scene<'a> {
    /// The position with no cursor or animation, with any winning lines highlighted.
    pub fn still(game: &'a Game) -> Self {
        let last = game.moves().last().copied();
        Self {
            game,
            cursor: None,
            fallen: None,
            highlighted: game.winning_lines().concat(),
            watched: [last.unwrap_or(game.shape().centre()); 2],
            classic: false,
            evaluation: None,
        }
    }

    /// The position with the input state of `input` at `now`. The cursor shows if the player is `to_move`.
    pub fn in_play(game: &'a Game, input: &BoardInput, now: Duration, to_move: bool) -> Self {
        let mut scene = Self::still(game);
        scene.watched = input.watched();
        scene.fallen = input.fallen(now);
        match scene.fallen {
            Some(_) => scene.highlighted.clear(),
            None => scene.cursor = to_move.then(|| (input.cursor(), game.turn())),
        }
        scene
    }

    /// What `cell` holds; a falling disc is not in its hole yet.
    pub(super) fn hole(&self, cell: Cell) -> Hole {
        let grid = self.game.grid();
        match (grid.get(cell), self.cursor) {
            (Some(disc), _) if self.game.last_cell() != Some(cell) => Hole::Disc(disc),
            (Some(disc), _) if self.fallen.is_none() => Hole::Last(disc),
            (None, Some((column, disc))) if grid.landing(column) == Some(cell) => {
                Hole::Preview(disc)
            }
            _ => Hole::Empty,
        }
    }

    /// The falling disc: where it will land, its colour, and the share of the way it has come.
    pub(super) fn falling(&self) -> Option<(Cell, Disc, f32)> {
        Some((
            self.game.last_cell()?,
            self.game.turn().other(),
            self.fallen?,
        ))
    }
}
