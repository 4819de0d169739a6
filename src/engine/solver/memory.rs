//! The size of the solver's table.

use std::fmt;

/// The most memory that a solver's table may take. It is touched only as a search needs it.
///
/// The default is 256 MiB. The threads' own small tables, at most 16 MiB in all, come on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Memory {
    pub(super) bytes: usize,
}

/// A number of mebibytes that no table can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a table has 1 to {max} MiB, not {0}", max = Memory::MAX_MIB)]
pub struct MemoryError(usize);

impl Memory {
    /// 256 MiB.
    pub(crate) const DEFAULT: Self = Self { bytes: 256 << 20 };
    /// The most mebibytes that an address can span; a machine will have fewer.
    pub(crate) const MAX_MIB: usize = isize::MAX as usize >> 20;

    /// Checks that `mib` is 1 or more, and that an address can span it.
    pub fn from_mib(mib: usize) -> Result<Self, MemoryError> {
        if (1..=Self::MAX_MIB).contains(&mib) {
            Ok(Self { bytes: mib << 20 })
        } else {
            Err(MemoryError(mib))
        }
    }

    /// The size in mebibytes.
    pub const fn mib(self) -> usize {
        self.bytes >> 20
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// Writes `256 MiB`.
impl fmt::Display for Memory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} MiB", self.mib())
    }
}
