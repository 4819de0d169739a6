//! The rules, on a plain two-dimensional grid sized at run time.
//!
//! Every move of every front end goes through [`Game`], and the engine is tested against this
//! module. A [`Shape`] has the standard [`Rules`] unless it is given those of Pop Out.
//!
//! ```
//! use connect_four::rules::{Column, Disc, Game, Move, Outcome, Rules, Shape};
//!
//! let mut game = Game::new(Shape::new(5, 4, 3)?);
//! for number in [1, 1, 2, 2, 3] {
//!     game.play(Column::new(number)?)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(Disc::Red)));
//!
//! let mut game = Game::new(Shape::STANDARD.with_rules(Rules::PopOut));
//! let column = Column::new(4)?;
//! for played in [Move::Drop(column), Move::Drop(column), Move::Pop(column)] {
//!     game.play(played)?;
//! }
//! assert_eq!(game.undo(), Some(Move::Pop(column)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod game;
mod grid;
mod moves;
mod shape;

pub(crate) use cell::Direction;
pub use cell::{Cell, Column, ColumnError, Disc};
pub(crate) use game::Ending;
pub use game::{Game, MoveError, Outcome};
pub use grid::Grid;
pub use moves::{Move, Playable};
pub use shape::{Rules, RulesError, Shape, ShapeError};

#[cfg(test)]
mod pop_out_tests;
#[cfg(test)]
mod tests;
