//! The rules, on a plain two-dimensional grid sized at run time.
//!
//! Every move of every front end goes through [`Game`], and the engine is tested against this
//! module. The public API has the standard rules only.
//!
//! ```
//! use connect_four::rules::{Column, Disc, Game, Outcome, Shape};
//!
//! let mut game = Game::new(Shape::new(5, 4, 3)?);
//! for number in [1, 1, 2, 2, 3] {
//!     game.play(Column::new(number)?)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(Disc::Red)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod disc;
mod ending;
mod game;
mod grid;
mod place;
mod shape;
mod variant;

pub use disc::Disc;
pub(crate) use ending::Ending;
pub use game::{Game, MoveError, Outcome};
pub use grid::Grid;
pub(crate) use place::Direction;
pub use place::{Cell, Column, ColumnError};
pub use shape::{Shape, ShapeError};
pub(crate) use variant::{Move, Rules};

#[cfg(test)]
mod pop_out_tests;
#[cfg(test)]
mod tests;
