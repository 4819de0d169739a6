//! The column cursor, and the part of a large board that the player is watching.

use crate::app::Command;
use crate::app::Step;
use crate::rules::{Column, Game, Shape};

/// The column that Enter would drop in.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    column: Column,
    watched: [Column; 2],
}

impl Cursor {
    /// A cursor over the centre column.
    pub const fn new(shape: Shape) -> Self {
        let column = shape.centre();
        let watched = [column; 2];
        Self { column, watched }
    }

    /// Its column.
    pub const fn column(self) -> Column {
        self.column
    }

    /// What the player last looked at, and then the other of the cursor and the last move.
    pub const fn watched(self) -> [Column; 2] {
        self.watched
    }

    /// Moves by an arrow key, Home or End, and stops at the edges.
    pub fn steer(&mut self, command: Command, game: &Game) {
        let last = game.shape().columns() - 1;
        let index = match command {
            Command::Left => Step::Back.within(self.column.index(), 0, last),
            Command::Right => Step::Forward.within(self.column.index(), 0, last),
            Command::Home => 0,
            _ => last,
        };
        self.aim(Column::at(index), game);
    }

    /// Moves to `column`, and brings it into view.
    pub fn aim(&mut self, column: Column, game: &Game) {
        self.column = column;
        self.watched = [column, game.last_column().unwrap_or(column)];
    }

    /// Moves without scrolling, which would slide the board away under the mouse.
    pub const fn hover(&mut self, column: Column) {
        self.column = column;
    }

    /// Brings the last move into view.
    pub fn follow(&mut self, game: &Game) {
        let last = game.last_column();
        self.watched = [last.unwrap_or(self.column), self.column];
    }
}
