//! An ordered, bounded parallel map, with state for each worker.
//!
//! ```text
//! chunks ─► scan ─► stitch ─► work ─► sink
//! serial  parallel  ordered  parallel  ordered
//! ```
//!
//! No thread is tied to a stage. Each worker takes the most advanced step that
//! is ready, so one thread can run the whole, and a slow sink stalls the source
//! instead of growing a queue.

mod ordered;
mod run;
mod schedule;
#[cfg(test)]
mod tests;

use crate::input::Unchanged;
pub(crate) use run::{SerialTime, all_cores, run};

/// Applies `work` to `items` on up to `threads` threads, and hands the results to `sink`
/// in order. Each thread makes its own state with `new_worker`.
///
/// The first error from `sink` stops the rest. A panic stops it too, and is passed on.
pub(crate) fn ordered_map<T: Send, W, R: Send, E: Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, T) -> R + Sync,
    sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    run(threads, items, |item| (item, 0), &mut Unchanged::default(), new_worker, work, sink)
        .map(drop)
}
