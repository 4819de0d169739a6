//! Picks, at run time, the build of the kernel that suits the processor and the board.

#![allow(unsafe_code)]

use std::ops::ControlFlow::{self, Continue};

use super::children::Children;
use super::kernel;
use super::lanes::Word;
use super::layout::Layout;
use super::node::Node;
use super::windows::{ANY_SHAPE, TUNED_LENGTH};

/// One build of [`kernel::expand`]. It is a call of its own: inlined into a loop, its constants
/// are hoisted out and spilled.
type Expand<W> = unsafe fn(&Layout<W>, &Node<W>, i32, usize, &mut Children<W>) -> ControlFlow<i32>;

/// A build of the kernel that this processor can run.
#[derive(Clone, Copy)]
pub struct Kernel<W> {
    expand: Expand<W>,
    lanes: usize,
}

impl<W: Word> Kernel<W> {
    /// The build that runs anywhere and on any board, one child at a time.
    pub fn portable() -> Self {
        Self {
            expand: kernel::expand::<W, ANY_SHAPE>,
            lanes: 1,
        }
    }

    /// Fills in all of a node's children, or breaks with a score that meets the target.
    #[inline(always)]
    pub fn expand(
        self,
        layout: &Layout<W>,
        node: &Node<W>,
        target: i32,
        children: &mut Children<W>,
    ) -> ControlFlow<i32> {
        // SAFETY: a kernel is made only after its instructions were detected.
        let from = |first, children: &mut _| unsafe {
            (self.expand)(layout, node, target, first, children)
        };
        if layout.shape.columns() <= self.lanes {
            return from(0, children);
        }
        children.clear(layout);
        let mut pending = node.safe;
        while pending != W::ZERO {
            let first = layout.column_of(pending);
            from(first, children)?;
            pending = pending & layout.onwards[first + self.lanes];
        }
        Continue(())
    }
}

impl Kernel<u64> {
    /// Every build for this board that the processor can run, the fastest first.
    pub fn available(layout: &Layout<u64>) -> Vec<Self> {
        let every_way_fits = layout.ways.iter().all(|way| way.step != 0);
        match layout.stride {
            _ if layout.connect != TUNED_LENGTH || !every_way_fits => Self::builds::<ANY_SHAPE>(),
            6 => Self::builds::<6>(),
            7 => Self::builds::<7>(),
            8 => Self::builds::<8>(),
            _ => Self::builds::<ANY_SHAPE>(),
        }
    }

    /// The builds for one stride that the processor can run, the fastest first.
    fn builds<const S: u64>() -> Vec<Self> {
        let mut builds = Vec::new();
        #[cfg(target_arch = "x86_64")]
        {
            if is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw") {
                builds.push(Self {
                    expand: x86::avx512::<S>,
                    lanes: 8,
                });
            }
            if is_x86_feature_detected!("avx2") {
                builds.push(Self {
                    expand: x86::avx2::<S>,
                    lanes: 4,
                });
            }
        }
        builds.push(Self {
            expand: kernel::expand::<u64, S>,
            lanes: 1,
        });
        builds
    }
}

/// The builds that switch wider instructions on.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::super::lanes::x86::{Avx2, Avx512};
    use super::{Children, ControlFlow, Layout, Node, kernel};

    /// The kernel in eight lanes.
    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn avx512<const S: u64>(
        layout: &Layout<u64>,
        node: &Node<u64>,
        target: i32,
        first: usize,
        children: &mut Children<u64>,
    ) -> ControlFlow<i32> {
        kernel::expand::<Avx512, S>(layout, node, target, first, children)
    }

    /// The kernel in four lanes.
    #[target_feature(enable = "avx2")]
    pub fn avx2<const S: u64>(
        layout: &Layout<u64>,
        node: &Node<u64>,
        target: i32,
        first: usize,
        children: &mut Children<u64>,
    ) -> ControlFlow<i32> {
        kernel::expand::<Avx2, S>(layout, node, target, first, children)
    }
}
