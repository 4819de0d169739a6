//! The fast prover, for boards that fit a 64-bit or a 128-bit word.

mod children;
mod dispatch;
mod kernel;
mod lanes;
mod layout;
mod node;
mod order;
mod outlook;
mod pairing;
mod prover;
mod recall;
mod search;
mod table;
mod team;
mod windows;

use std::sync::Arc;

use super::Prover;
use super::archive::Archive;
use super::arena::Arena;
use crate::rules::Shape;
use dispatch::Kernel;
use layout::Layout;
use prover::Bitboards;
use table::{Compact, Table, Wide};

/// The prover for `shape` with its table in `arena`; the arena comes back if the board is too large.
///
/// An archive is consulted on the standard board alone.
pub fn prover(
    shape: Shape,
    arena: Arena,
    archive: Option<Arc<dyn Archive>>,
) -> Result<Box<dyn Prover>, Arena> {
    if let Some(layout) = Layout::<u64>::new(shape) {
        let kernel = Kernel::available(&layout)[0];
        return Ok(narrow(
            layout,
            kernel,
            arena,
            archive.filter(|_| shape == Shape::STANDARD),
        ));
    }
    match Layout::<u128>::new(shape) {
        Some(layout) => Ok(Box::new(Bitboards::new(
            layout,
            Kernel::portable(),
            Table::new(arena, Wide),
            None,
        ))),
        None => Err(arena),
    }
}

/// A prover on 64-bit words, with the compact table if the keys fit it.
fn narrow(
    layout: Layout<u64>,
    kernel: Kernel<u64>,
    arena: Arena,
    archive: Option<Arc<dyn Archive>>,
) -> Box<dyn Prover> {
    let key_bits = layout.shape.columns() * (layout.shape.rows() + 1);
    match Compact::new(key_bits as u32, table::first_bits(&arena)) {
        Some(compact) => Box::new(Bitboards::new(
            layout,
            kernel,
            Table::new(arena, compact),
            archive,
        )),
        None => Box::new(Bitboards::new(
            layout,
            kernel,
            Table::new(arena, Wide),
            archive,
        )),
    }
}

#[cfg(test)]
mod tests;
