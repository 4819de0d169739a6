//! How many threads the machine can run at once.

use std::num::NonZeroUsize;

/// The number of cores, or 1 where the system does not tell.
pub fn count() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// The threads for each of so many `workers` that share out the cores.
pub fn share(workers: NonZeroUsize) -> NonZeroUsize {
    NonZeroUsize::new(count().get() / workers).unwrap_or(NonZeroUsize::MIN)
}
