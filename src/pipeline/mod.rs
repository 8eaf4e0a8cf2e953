//! An ordered, bounded parallel map on rayon, with per-worker state.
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
mod schedule;

use std::time::Duration;

pub(crate) use schedule::run;

/// The time spent in each stage that only one thread can be in. It bounds what more cores can give.
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct SerialTime {
    pub source: Duration,
    pub stitch: Duration,
    pub sink: Duration,
}

/// Threads for every core.
pub(crate) fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The ordered stage in the middle, which turns each scan into any number of jobs.
pub(crate) trait Stitch: Send {
    type Scan: Send;
    type Job: Send;

    /// Takes the next scan, once `pop` has drained the one before. `None` ends them.
    fn push(&mut self, scan: Option<Self::Scan>);
    /// The next job and the bytes of memory that it may need.
    fn pop(&mut self) -> Option<(Self::Job, usize)>;
    /// Consecutive jobs of one group share memory, and so are faster on one thread. The others
    /// look for work beyond them, and help only when there is none.
    fn group(_job: &Self::Job) -> Option<u64> {
        None
    }
    /// Whether later chunks no longer matter.
    fn is_done(&self) -> bool {
        false
    }
}

/// Applies `work` to `items` on `threads` threads, and hands the results to `sink`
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
    struct Unchanged<T>(Option<T>);
    impl<T: Send> Stitch for Unchanged<T> {
        type Scan = T;
        type Job = T;
        fn push(&mut self, scan: Option<T>) {
            self.0 = scan;
        }
        fn pop(&mut self) -> Option<(T, usize)> {
            Some((self.0.take()?, 0))
        }
    }
    run(threads, items, |item| item, &mut Unchanged(None), new_worker, work, sink).map(drop)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::schedule::job_limit;
    use super::*;

    #[test]
    fn uneven_work_keeps_its_order_and_its_workers() {
        for threads in [1, 2, 7] {
            let (mut seen, workers) = (Vec::new(), AtomicUsize::new(0));
            let work = |_: &mut usize, item: u64| {
                std::thread::sleep(Duration::from_micros(item * 7 % 5 * 100));
                item
            };
            let sink = |item| -> Result<(), ()> {
                seen.push(item);
                Ok(())
            };
            ordered_map(threads, 0..200, || workers.fetch_add(1, Relaxed), work, sink).unwrap();
            assert_eq!(seen, Vec::from_iter(0..200));
            assert_eq!(workers.into_inner(), threads);
        }
    }

    #[test]
    fn groups_keep_their_order_and_are_shared_when_nothing_else_is_left() {
        struct Grouped(Option<u64>);
        impl Stitch for Grouped {
            type Scan = u64;
            type Job = u64;
            fn push(&mut self, scan: Option<u64>) {
                self.0 = scan;
            }
            fn pop(&mut self) -> Option<(u64, usize)> {
                Some((self.0.take()?, 0))
            }
            fn group(&job: &u64) -> Option<u64> {
                (!(100..120).contains(&job)).then_some(job.min(300) / 7)
            }
        }
        for threads in [1, 2, 5] {
            // The last two jobs are of one group, and end only if they run at once.
            let (mut seen, last_two) = (Vec::new(), std::sync::Barrier::new(threads.min(2)));
            let work = |(): &mut (), job: u64| {
                if job >= 399 {
                    last_two.wait();
                }
                job
            };
            let sink = |job| -> Result<(), ()> {
                seen.push(job);
                Ok(())
            };
            run(threads, 0..=400, |item| item, &mut Grouped(None), || (), work, sink).unwrap();
            assert_eq!(seen, Vec::from_iter(0..=400));
        }
    }

    #[test]
    fn a_slow_sink_holds_the_source_back_and_its_error_ends_the_run() {
        let taken = AtomicUsize::new(0);
        let items = (0..).inspect(|_: &u64| _ = taken.fetch_add(1, Relaxed));
        let sink = |_| {
            std::thread::sleep(Duration::from_millis(50));
            Err("full")
        };
        assert_eq!(ordered_map(3, items, || (), |(), item| item, sink), Err("full"));
        assert!(taken.into_inner() <= job_limit(3) + 6);
    }

    #[test]
    fn a_panicking_worker_ends_an_endless_run() {
        for threads in [1, 4] {
            let work = |(): &mut (), item: u64| assert_ne!(item, 20);
            let run = || ordered_map(threads, 0.., || (), work, Ok::<(), ()>);
            assert!(std::panic::catch_unwind(run).is_err());
        }
    }
}
