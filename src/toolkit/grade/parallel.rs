//! A parallel map for few jobs of very unequal length.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Result;

/// The results in order. After an error no more jobs begin.
///
/// Unlike `pipeline::ordered_map` it holds any number of results, so that no thread waits for a
/// program that is running out its time limits.
pub(super) fn map<'a, T: Sync, U: Send>(
    threads: usize,
    items: &'a [T],
    job: impl Fn(&'a T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let next = AtomicUsize::new(0);
    let work = || {
        let mut done = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { return done };
            let result = job(item).inspect_err(|_| next.store(items.len(), Ordering::Relaxed));
            done.push((index, result));
        }
    };
    let mut done = std::thread::scope(|scope| {
        let workers = Vec::from_iter((0..threads.min(items.len())).map(|_| scope.spawn(work)));
        Vec::from_iter(workers.into_iter().flat_map(|worker| worker.join().expect("no job panics")))
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
