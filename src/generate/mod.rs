//! The programs that make the data in `assets/`. None of this is part of the public API.

pub mod book;
pub mod lessons;
pub mod model;
pub mod move_order;
pub mod puzzles;
pub mod repertoire;
