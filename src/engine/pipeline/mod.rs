//! An ordered, bounded parallel map on rayon, with state for each thread.
//!
//! ```text
//! chunks ─► scan ─► stitch ─► work ─► sink
//! serial  parallel  ordered  parallel  ordered
//! ```
//!
//! Each step of each stage is a rayon task, which is spawned as soon as what it needs is there.
//! Rayon chooses the thread and the moment. No thread is tied to a stage, so a pipe that pauses or
//! a long job holds up nothing else, and a slow sink stalls the source instead of growing a queue.
//!
//! Read `flow.rs` first: it says when a step is ready. `steps.rs` takes the steps, and `pool.rs`
//! makes the threads.

mod flow;
mod ordered;
mod pool;
mod steps;
#[cfg(test)]
mod tests;

pub(crate) use flow::SerialTime;
pub(crate) use pool::{all_cores, in_pool};
pub(crate) use steps::run;

/// Applies `work` to `items` on up to `threads` threads, and hands the results to `sink`
/// in order. Each thread makes its own state with `new_worker`.
///
/// The first error from `sink` stops the rest. A panic stops it too, and is passed on.
#[cfg(any(test, feature = "cli"))]
pub(crate) fn ordered_map<T: Send, W: Send, R: Send, E: Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, T) -> R + Sync,
    sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let most_items = items.size_hint().1.unwrap_or(usize::MAX);
    let threads = threads.min(most_items);
    let weightless = |item| (item, 0);
    let mut stitch = crate::input::Unchanged::default();
    run(threads, items, weightless, &mut stitch, new_worker, work, sink)?;
    Ok(())
}
