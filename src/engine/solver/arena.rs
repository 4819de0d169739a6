//! The table's memory: reserved whole, but taken from the system only as it is touched.

#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapOptions, MmapRaw};

/// The words in a cache line.
pub const LINE_WORDS: usize = 8;

/// One cache line of a table.
#[derive(Debug)]
#[repr(C, align(64))]
pub struct Line(pub [AtomicU64; LINE_WORDS]);

/// Starts to load `value` into the cache, so that other work can fill the wait.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see, and every x86-64 has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch(std::ptr::from_ref(value).cast(), _MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Zeroed cache lines that threads may share.
///
/// A `Vec` would write every line at once, and abort where the memory cannot be had.
#[derive(Debug)]
pub struct Arena(MmapRaw);

impl Arena {
    /// Reserves `bytes`, or one line if that is more.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let length = bytes.max(size_of::<Line>());
        let map = MmapRaw::from(MmapOptions::new().len(length).map_anon()?);
        // Huge pages spare most probes a walk of the page table; without them we are only slower.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map))
    }

    /// All of the memory.
    #[inline(always)]
    pub fn lines(&self) -> &[Line] {
        let count = self.0.len() / size_of::<Line>();
        // SAFETY: the map is private, page-aligned, zeroed and alive as long as `self`; any bits
        // are a valid atomic, and nothing reaches the memory except through these atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}
