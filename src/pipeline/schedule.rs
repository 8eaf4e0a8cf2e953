//! The loop that every thread runs: take the most advanced step that is ready, or sleep.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::ordered::Ordered;
use super::{SerialTime, Stitch};

/// How many jobs may be unfinished at once. The slack absorbs uneven jobs.
pub(super) const fn job_limit(threads: usize) -> usize {
    2 * threads + 8
}

/// A lower limit rises to this, in order to get past another thread's group. It does not grow
/// with the threads, since memory would.
const LOOK_AHEAD_JOBS: usize = 36;

/// What the unfinished jobs may weigh together, give or take the last one.
const WEIGHT_BUDGET: usize = 384 << 20;

/// [`ordered_map`](super::ordered_map) with a parallel `scan` and an ordered `stitch` before the work.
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
            set_aside: VecDeque::new(),
            last_group: None,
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
    /// Jobs left for the thread that took the first of their group.
    set_aside: VecDeque<Ticketed<S::Job>>,
    last_group: Option<u64>,
    may_pop: bool,
    all_scans_taken: bool,
    all_stitched: bool,
    weight: usize,
    sleepers: usize,
    serial: SerialTime,
    end: Option<Result<(), E>>,
}

/// A job that has its place among the results.
struct Ticketed<J> {
    job: J,
    ticket: usize,
    weight: usize,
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
        let mut finish = |state, Ticketed { job, ticket, weight }| {
            self.unlock(state);
            let result = work(worker, job);
            let mut state = self.lock();
            state.results.fill(ticket, (result, weight));
            state
        };
        let (mut state, mut own_group) = (self.lock(), None);
        while state.end.is_none() {
            let look_ahead = if state.set_aside.is_empty() { 0 } else { LOOK_AHEAD_JOBS };
            let limit = job_limit(self.threads).max(look_ahead);
            let has_room = state.results.len() < limit && state.weight < WEIGHT_BUDGET;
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
            } else if let Some(own) =
                state.set_aside.iter().position(|next| S::group(&next.job) == own_group)
            {
                let own = state.set_aside.remove(own).expect("just found");
                state = finish(state, own);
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
                    let (group, ticket) = (S::group(&job), state.results.reserve());
                    state.weight += weight;
                    let is_begun = std::mem::replace(&mut state.last_group, group) == group;
                    if group.is_some() && is_begun && group != own_group {
                        state.set_aside.push_back(Ticketed { job, ticket, weight });
                    } else {
                        own_group = group;
                        state = finish(state, Ticketed { job, ticket, weight });
                    }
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
            } else if let Some(oldest) = state.set_aside.pop_front() {
                state = finish(state, oldest);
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
