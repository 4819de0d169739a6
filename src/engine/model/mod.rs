//! The learned evaluation: a small neural network that estimates who will win, on any board.
//!
//! Nothing here is a proof. `generate::model` trains the weights in `assets/model.bin`.

mod evaluator;
pub(crate) mod features;
pub(crate) mod network;
mod position;
mod search;

pub(crate) use evaluator::{Evaluator, Logit};
pub(crate) use position::ModelPosition;
pub(crate) use search::{Focus, rate};

#[cfg(test)]
mod tests;
