//! Thread pools, which last for one call.
//!
//! Rayon's global pool is never used. Its threads do not exist in the child of a fork, so work
//! that a forked Python process gave it would never be done.

use std::sync::LazyLock;
use std::thread;

use rayon::{ThreadBuilder, ThreadPoolBuildError, ThreadPoolBuilder};

/// Threads beyond this many for each core would only take turns, and memory.
const MAX_THREADS_PER_CORE: usize = 8;

/// The number of threads that keeps every core busy.
pub(crate) fn all_cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// How many threads to start for a caller who allows `threads`.
pub(super) fn pool_size(threads: usize) -> usize {
    threads.clamp(1, MAX_THREADS_PER_CORE * all_cores())
}

/// Runs `work` in a new pool of up to `threads` threads, which any rayon call inside it uses.
///
/// It fails, and does not run `work`, if the system refuses to start the threads.
pub(crate) fn in_pool<R: Send>(
    threads: usize,
    work: impl FnOnce() -> R + Send,
) -> Result<R, ThreadPoolBuildError> {
    let builder = ThreadPoolBuilder::new().num_threads(pool_size(threads));
    builder.build_scoped(ThreadBuilder::run, |pool| pool.install(work))
}
