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

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Jobs that may be unfinished at once, per thread. The slack absorbs uneven jobs.
const JOBS_PER_THREAD: usize = 6;
/// What the unfinished jobs may weigh together, give or take the last one.
const WEIGHT_BUDGET: usize = 384 << 20;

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

/// [`ordered_map`] with a parallel `scan` and an ordered `stitch` before the work.
pub(crate) fn run<C, S: Stitch, W, R: Send, E: Send>(
    threads: usize,
    chunks: impl Iterator<Item = C> + Send,
    scan: impl Fn(C) -> S::Scan + Sync,
    stitch: &mut S,
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, S::Job) -> R + Sync,
    sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<SerialTime, E> {
    let shared = Shared {
        threads: threads.max(1),
        wake: Condvar::new(),
        state: Mutex::new(State {
            chunks: Some(chunks),
            stitch: Some(stitch),
            sink: Some(sink),
            scans: Ordered::default(),
            results: Ordered::default(),
            may_pop: true,
            all_scans_taken: false,
            all_stitched: false,
            weight: 0,
            sleepers: 0,
            serial: SerialTime::default(),
            end: None,
        }),
    };
    let serve = || shared.serve(&scan, &mut new_worker(), &work);
    let others = shared.threads - 1;
    let pool = (others > 0).then(|| rayon::ThreadPoolBuilder::new().num_threads(others).build());
    match pool {
        Some(Ok(pool)) => pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| serve());
            serve();
        }),
        // Results do not depend on the threads, so a system that grants none costs only time.
        Some(Err(_)) | None => serve(),
    }
    let state = shared.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    state.end.expect("workers return only at the end").map(|()| state.serial)
}

struct Shared<'a, I, S: Stitch, K, R, E> {
    threads: usize,
    wake: Condvar,
    state: Mutex<State<'a, I, S, K, R, E>>,
}

/// A worker takes a serial stage out of its `Option` while it runs it, unlocked.
struct State<'a, I, S: Stitch, K, R, E> {
    chunks: Option<I>,
    stitch: Option<&'a mut S>,
    sink: Option<K>,
    scans: Ordered<Option<S::Scan>>,
    results: Ordered<(R, usize)>,
    may_pop: bool,
    all_scans_taken: bool,
    all_stitched: bool,
    weight: usize,
    sleepers: usize,
    serial: SerialTime,
    end: Option<Result<(), E>>,
}

impl<'a, I, S, K, R, E> Shared<'a, I, S, K, R, E>
where
    I: Iterator,
    S: Stitch,
    K: FnMut(R) -> Result<(), E>,
{
    fn serve<W>(
        &self,
        scan: &impl Fn(I::Item) -> S::Scan,
        worker: &mut W,
        work: &impl Fn(&mut W, S::Job) -> R,
    ) {
        let _release_others = OnDrop(|| {
            self.lock().end.get_or_insert(Ok(()));
            self.wake.notify_all();
        });
        let mut state = self.lock();
        while state.end.is_none() {
            let has_room = state.results.len() < self.threads * JOBS_PER_THREAD
                && state.weight < WEIGHT_BUDGET;
            let can_stitch = !state.all_stitched && (state.may_pop || state.scans.is_ready());

            if state.results.is_ready()
                && let Some(mut sink) = state.sink.take()
            {
                let (result, weight) = state.results.pop();
                self.unlock(state);
                let (sunk, time) = timed(|| sink(result));
                state = self.lock();
                state.serial.sink += time;
                state.weight -= weight;
                state.sink = Some(sink);
                if sunk.is_err() {
                    state.end = Some(sunk);
                }
            } else if can_stitch
                && has_room
                && let Some(stitch) = state.stitch.take()
            {
                let next_scan = (!state.may_pop).then(|| state.scans.pop());
                state.all_scans_taken |= matches!(next_scan, Some(None));
                self.unlock(state);
                let (job, time) = timed(|| {
                    if let Some(scan) = next_scan {
                        stitch.push(scan);
                    }
                    stitch.pop()
                });
                state = self.lock();
                state.serial.stitch += time;
                state.may_pop = job.is_some();
                state.all_stitched = job.is_none() && (state.all_scans_taken || stitch.is_done());
                state.stitch = Some(stitch);
                if let Some((job, weight)) = job {
                    let ticket = state.results.reserve();
                    state.weight += weight;
                    self.unlock(state);
                    let result = work(worker, job);
                    state = self.lock();
                    state.results.fill(ticket, (result, weight));
                }
            } else if !state.all_stitched
                && state.scans.len() < self.threads + 1
                && let Some(mut chunks) = state.chunks.take()
            {
                let ticket = state.scans.reserve();
                self.unlock(state);
                let (chunk, time) = timed(|| chunks.next());
                if chunk.is_some() {
                    let mut state = self.lock();
                    state.serial.source += time;
                    state.chunks = Some(chunks);
                    self.unlock(state);
                }
                let scanned = chunk.map(scan);
                state = self.lock();
                state.scans.fill(ticket, scanned);
            } else if state.all_stitched && state.results.len() == 0 && state.sink.is_some() {
                state.end = Some(Ok(()));
            } else {
                state.sleepers += 1;
                state = self.wake.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.sleepers -= 1;
            }
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<'a, I, S, K, R, E>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Passes on what else may be ready. The worker that wakes does the same in its turn.
    fn unlock(&self, state: MutexGuard<'_, State<'a, I, S, K, R, E>>) {
        let anyone_sleeps = state.sleepers > 0;
        drop(state);
        if anyone_sleeps {
            self.wake.notify_one();
        }
    }
}

/// Values that arrive in any order and leave in the order of their tickets.
struct Ordered<T> {
    slots: VecDeque<Option<T>>,
    first_ticket: usize,
}

impl<T> Default for Ordered<T> {
    fn default() -> Self {
        Self { slots: VecDeque::new(), first_ticket: 0 }
    }
}

impl<T> Ordered<T> {
    fn len(&self) -> usize {
        self.slots.len()
    }

    fn reserve(&mut self) -> usize {
        self.slots.push_back(None);
        self.first_ticket + self.slots.len() - 1
    }

    fn fill(&mut self, ticket: usize, value: T) {
        self.slots[ticket - self.first_ticket] = Some(value);
    }

    fn is_ready(&self) -> bool {
        matches!(self.slots.front(), Some(Some(_)))
    }

    fn pop(&mut self) -> T {
        self.first_ticket += 1;
        self.slots.pop_front().flatten().expect("checked by is_ready")
    }
}

fn timed<T>(stage: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (stage(), start.elapsed())
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    use std::time::Duration;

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
    fn a_slow_sink_holds_the_source_back_and_its_error_ends_the_run() {
        let taken = AtomicUsize::new(0);
        let items = (0..).inspect(|_: &u64| _ = taken.fetch_add(1, Relaxed));
        let sink = |_| {
            std::thread::sleep(Duration::from_millis(50));
            Err("full")
        };
        assert_eq!(ordered_map(3, items, || (), |(), item| item, sink), Err("full"));
        assert!(taken.into_inner() <= 3 * JOBS_PER_THREAD + 6);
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
