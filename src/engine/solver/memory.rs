//! The memory of the solver's transposition table: its size, and the cache lines that hold it.

use std::sync::atomic::AtomicU64;
use std::{fmt, io};

use memmap2::{MmapOptions, MmapRaw};

/// The most memory that a solver's table may take. It is touched only as a search needs it.
///
/// The default is 256 MiB. The threads' own small tables, at most 16 MiB in all, come on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Memory {
    pub(in crate::engine) bytes: usize,
}

/// A number of mebibytes that no table can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a table has 1 to {max} MiB, not {0}", max = Memory::MAX_MIB)]
pub struct MemoryError(usize);

impl Memory {
    /// 256 MiB.
    pub(crate) const DEFAULT: Self = Self { bytes: 256 << 20 };
    /// 512 KiB, which is quick to set up for one small search.
    pub(crate) const SCRATCH: Self = Self { bytes: 512 << 10 };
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

/// The words in a cache line.
pub const LINE_WORDS: usize = 8;

/// One cache line of a table.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct CacheLine(pub [AtomicU64; LINE_WORDS]);

/// Starts to load `value` into the cache, so that other work overlaps the wait.
#[allow(unsafe_code)]
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(value).cast(), _MM_HINT_T0);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect that a program can see, and every AArch64 has it.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{address}]",
            address = in(reg) std::ptr::from_ref(value),
            options(nostack, readonly, preserves_flags),
        );
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = value;
}

/// Zeroed cache lines that threads may share. The system commits a page only once it is touched.
///
/// A `Vec` would write every line at once, and abort where the memory cannot be had.
#[derive(Debug)]
pub struct CacheLines(MmapRaw);

impl CacheLines {
    /// Reserves `bytes`, or one line if that is more.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let length = bytes.max(size_of::<CacheLine>());
        let map = MmapRaw::from(MmapOptions::new().len(length).map_anon()?);
        // Huge pages spare most probes a walk of the page table; without them we are only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }

    /// All of the memory.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub fn as_slice(&self) -> &[CacheLine] {
        let count = self.0.len() / size_of::<CacheLine>();
        // SAFETY: the map is private, page-aligned, zeroed and alive as long as `self`; any bits
        // are a valid atomic, and nothing reaches the memory except through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}
