//! The fast prover, for boards that fit a 64-bit or a 128-bit word.

mod kernel;
mod lanes;
mod layout;
mod node;
mod order;
mod outlook;
mod pairing;
mod prover;
mod search;
mod table;
mod team;
mod weights;
mod windows;

use super::Prover;
use super::arena::Arena;
use crate::rules::Shape;
use kernel::Kernel;
use lanes::Word;
use layout::Layout;
use prover::Bitboards;
use table::{Compact, Format, Table, Wide};

/// The prover for `shape` with its table in `arena`; the arena comes back if the board is too large.
pub fn prover(shape: Shape, arena: Arena) -> Result<Box<dyn Prover>, Arena> {
    if let Some(layout) = Layout::<u64>::new(shape) {
        let kernel = kernel::available(&layout)[0];
        return Ok(narrow(layout, kernel, arena));
    }
    match Layout::<u128>::new(shape) {
        Some(layout) => Ok(assemble(kernel::portable(&layout), layout, arena, Wide)),
        None => Err(arena),
    }
}

/// A prover on 64-bit words, with the compact table if the keys fit it.
fn narrow(layout: Layout<u64>, kernel: Kernel<u64>, arena: Arena) -> Box<dyn Prover> {
    let key_bits = layout.shape.columns() * (layout.shape.rows() + 1);
    match Compact::new(key_bits as u32, table::first_bits(&arena)) {
        Some(compact) => assemble(kernel, layout, arena, compact),
        None => assemble(kernel, layout, arena, Wide),
    }
}

/// Puts a prover together from its parts.
fn assemble<W: Word>(
    kernel: Kernel<W>,
    layout: Layout<W>,
    arena: Arena,
    format: impl Format,
) -> Box<dyn Prover> {
    let table = Table::new(arena, format);
    Box::new(Bitboards {
        layout,
        kernel,
        table,
        nodes: 0,
    })
}
