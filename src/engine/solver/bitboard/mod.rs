//! The fast prover, for boards that fit a 64-bit or a 128-bit word.

mod child_features;
mod children;
mod claimeven;
mod follow_up;
mod guide;
mod halves;
mod history;
mod kernel;
mod lanes;
mod layout;
mod move_order;
mod node;
mod prover;
mod search;
mod tables;
mod threads;
pub mod weights;
mod windows;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::Arc;

use super::memory::CacheLines;
use super::prover::NullWindow;
use crate::engine::book::OpeningStore;
use crate::rules::Shape;
use halves::VectorWord;
use kernel::Kernel;
use layout::Layout;
use prover::BitboardProver;
use tables::compact::Compact;
use tables::shared;
use tables::wide::Wide;
use weights::Weights;
use windows::{ANY_SHAPE, TUNED_LENGTH};

/// The prover for `shape` with its table in `lines`, which come back if the board is too large.
///
/// `openings` is used on the standard board alone.
pub fn prover(
    shape: Shape,
    lines: CacheLines,
    openings: Option<Arc<dyn OpeningStore>>,
    weights: &Weights,
) -> Result<Box<dyn NullWindow>, CacheLines> {
    if let Some(layout) = Layout::<u64>::new(shape, weights) {
        let kernel = kernels(&layout)[0];
        let openings = openings.filter(|_| shape == Shape::STANDARD);
        Ok(prover_64(layout, kernel, lines, openings))
    } else if let Some(layout) = Layout::<u128>::new(shape, weights) {
        let kernel = kernels(&layout)[0];
        Ok(BitboardProver::boxed(layout, kernel, lines, Wide, None))
    } else {
        Err(lines)
    }
}

/// A prover on 64-bit words, with the compact table if the keys fit it.
fn prover_64(
    layout: Layout<u64>,
    kernel: Kernel<u64>,
    lines: CacheLines,
    openings: Option<Arc<dyn OpeningStore>>,
) -> Box<dyn NullWindow> {
    let key_bits = layout.shape.columns() * (layout.shape.rows() + 1);
    match Compact::new(key_bits as u32, shared::first_bits(&lines)) {
        Some(compact) => BitboardProver::boxed(layout, kernel, lines, compact, openings),
        None => BitboardProver::boxed(layout, kernel, lines, Wide, openings),
    }
}

/// Every build of the kernel for this board that the processor can run, the fastest first.
fn kernels<W: VectorWord>(layout: &Layout<W>) -> Vec<Kernel<W>> {
    let mut directions = layout.directions.iter();
    let all_fit = directions.all(|direction| direction.step != 0);
    match layout.stride {
        _ if layout.connect != TUNED_LENGTH || !all_fit => kernels_for::<W, ANY_SHAPE>(),
        6 if const { W::BITS == 64 } => kernels_for::<W, 6>(),
        7 if const { W::BITS == 64 } => kernels_for::<W, 7>(),
        8 => kernels_for::<W, 8>(),
        9 if const { W::BITS == 128 } => kernels_for::<W, 9>(),
        _ => kernels_for::<W, ANY_SHAPE>(),
    }
}

/// The builds for the stride `S` that the processor can run, the fastest first.
fn kernels_for<W: VectorWord, const S: u64>() -> Vec<Kernel<W>> {
    let kernels = [Kernel::scalar::<S>()].into_iter();
    #[cfg(target_arch = "x86_64")]
    let kernels = x86::kernels::<W, S>().chain(kernels);
    kernels.collect()
}

#[cfg(test)]
mod tests;
