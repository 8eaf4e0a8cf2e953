//! The threads, and the steps that they take.

use std::collections::VecDeque;
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use super::ordered::Ordered;
use super::schedule::{Status, Step, next_step};
use crate::input::Stitch;

/// Threads beyond this many for each core would only take turns, and memory.
const MAX_THREADS_PER_CORE: usize = 8;

/// Threads for every core.
pub(crate) fn all_cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// The time spent in each stage that only one thread can be in. It bounds what more cores can give.
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct SerialTime {
    pub source: Duration,
    pub stitch: Duration,
    pub sink: Duration,
}

/// [`ordered_map`](super::ordered_map) with a parallel `scan` and an ordered `stitch` before the work.
pub(crate) fn run<C, S: Stitch, W, R: Send, E: Send>(
    threads: usize,
    mut chunks: impl Iterator<Item = C> + Send,
    scan: impl Fn(C) -> S::Scan + Sync,
    stitch: &mut S,
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, S::Job) -> R + Sync,
    mut sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<SerialTime, E> {
    let state = State {
        threads: threads.clamp(1, MAX_THREADS_PER_CORE * all_cores()),
        started: 1,
        is_starting: true,
        sleepers: 0,
        chunks: Some(&mut chunks),
        stitch: Some(stitch),
        sink: Some(&mut sink),
        scans: Ordered::default(),
        results: Ordered::default(),
        set_aside: VecDeque::new(),
        last_group: None,
        may_pop: true,
        all_scans_taken: false,
        all_stitched: false,
        weight: 0,
        serial: SerialTime::default(),
        end: None,
    };
    let (scan, new_worker, work) = (&scan, &new_worker, &work);
    let pipeline = Pipeline { scan, new_worker, work, wake: Condvar::new(), state: state.into() };
    thread::scope(|scope| pipeline.serve(scope));
    let state = pipeline.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    state.end.expect("workers return only at the end").map(|()| state.serial)
}

struct Pipeline<'a, C, S: Stitch, W, R, E> {
    scan: &'a (dyn Fn(C) -> S::Scan + Sync),
    new_worker: &'a (dyn Fn() -> W + Sync),
    work: &'a (dyn Fn(&mut W, S::Job) -> R + Sync),
    wake: Condvar,
    state: Mutex<State<'a, C, S, R, E>>,
}

/// A worker takes a serial stage out of its `Option` while it runs it, unlocked.
struct State<'a, C, S: Stitch, R, E> {
    threads: usize,
    started: usize,
    /// Whether a thread has been started and has not yet looked for work.
    is_starting: bool,
    sleepers: usize,
    chunks: Option<&'a mut (dyn Iterator<Item = C> + Send)>,
    stitch: Option<&'a mut S>,
    sink: Option<Sink<'a, R, E>>,
    scans: Ordered<Option<S::Scan>>,
    results: Ordered<(R, usize)>,
    /// Jobs left for the thread that took the first of their group.
    set_aside: VecDeque<Ticketed<S::Job>>,
    last_group: Option<u64>,
    may_pop: bool,
    all_scans_taken: bool,
    all_stitched: bool,
    weight: usize,
    serial: SerialTime,
    end: Option<Result<(), E>>,
}

type Sink<'a, R, E> = &'a mut (dyn FnMut(R) -> Result<(), E> + Send);

/// A job that has its place among the results.
struct Ticketed<J> {
    job: J,
    ticket: usize,
    weight: usize,
}

impl<C, S: Stitch, R, E> State<'_, C, S, R, E> {
    fn status(&self, own_group: Option<u64>) -> Status {
        Status {
            threads: self.threads,
            can_read: self.chunks.is_some(),
            can_stitch: self.stitch.is_some(),
            can_sink: self.sink.is_some(),
            chunks: self.scans.len(),
            is_scan_ready: self.may_pop || self.scans.is_ready(),
            all_stitched: self.all_stitched,
            jobs: self.results.len(),
            weight: self.weight,
            is_result_ready: self.results.is_ready(),
            set_aside: self.set_aside.len(),
            own_job: self.set_aside.iter().position(|next| S::group(&next.job) == own_group),
        }
    }

    /// Gives a new job its place, and returns it unless another worker has begun its group.
    fn admit(
        &mut self,
        job: S::Job,
        weight: usize,
        own_group: Option<u64>,
    ) -> Option<Ticketed<S::Job>> {
        let (group, job) =
            (S::group(&job), Ticketed { job, ticket: self.results.reserve(), weight });
        self.weight += weight;
        let is_begun = std::mem::replace(&mut self.last_group, group) == group;
        if group.is_some() && is_begun && group != own_group {
            self.set_aside.push_back(job);
            return None;
        }
        Some(job)
    }
}

type Locked<'p, 'a, C, S, R, E> = MutexGuard<'p, State<'a, C, S, R, E>>;

impl<'a, C, S: Stitch, W, R: Send, E: Send> Pipeline<'a, C, S, W, R, E> {
    /// The life of one thread.
    fn serve<'p>(&'p self, scope: &'p Scope<'p, '_>) {
        let _release_others = OnDrop(|| {
            self.lock().end.get_or_insert(Ok(()));
            self.wake.notify_all();
        });
        let (mut worker, mut own_group) = ((self.new_worker)(), None);
        let mut state = self.lock();
        state.is_starting = false;
        while state.end.is_none() {
            let mut job = None;
            match next_step(&state.status(own_group)) {
                Step::Sink => state = self.sink(state, scope),
                Step::TakeUp(place) => job = state.set_aside.remove(place),
                Step::Stitch => {
                    let made;
                    (state, made) = self.stitch(state, scope);
                    job = made.and_then(|(job, weight)| state.admit(job, weight, own_group));
                    own_group = job.as_ref().map_or(own_group, |own| S::group(&own.job));
                }
                Step::Read => state = self.read(state, scope),
                Step::Finish => state.end = Some(Ok(())),
                Step::Wait => {
                    state.sleepers += 1;
                    state = self.wake.wait(state).unwrap_or_else(PoisonError::into_inner);
                    state.sleepers -= 1;
                }
            }
            if let Some(Ticketed { job, ticket, weight }) = job {
                self.unlock(state, scope);
                let result = (self.work)(&mut worker, job);
                state = self.lock();
                state.results.fill(ticket, (result, weight));
            }
        }
    }

    fn read<'p>(
        &'p self,
        mut state: Locked<'p, 'a, C, S, R, E>,
        scope: &'p Scope<'p, '_>,
    ) -> Locked<'p, 'a, C, S, R, E> {
        let (chunks, ticket) = (state.chunks.take().expect("it is free"), state.scans.reserve());
        self.unlock(state, scope);
        let (chunk, time) = timed(|| chunks.next());
        if chunk.is_some() {
            let mut state = self.lock();
            state.serial.source += time;
            state.chunks = Some(chunks);
            self.unlock(state, scope);
        }
        let scanned = chunk.map(self.scan);
        state = self.lock();
        state.scans.fill(ticket, scanned);
        state
    }

    #[expect(clippy::type_complexity, reason = "the lock, and what `Stitch::pop` returns")]
    fn stitch<'p>(
        &'p self,
        mut state: Locked<'p, 'a, C, S, R, E>,
        scope: &'p Scope<'p, '_>,
    ) -> (Locked<'p, 'a, C, S, R, E>, Option<(S::Job, usize)>) {
        let stitch = state.stitch.take().expect("it is free");
        let next_scan = (!state.may_pop).then(|| state.scans.pop());
        state.all_scans_taken |= matches!(next_scan, Some(None));
        self.unlock(state, scope);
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
        (state, job)
    }

    fn sink<'p>(
        &'p self,
        mut state: Locked<'p, 'a, C, S, R, E>,
        scope: &'p Scope<'p, '_>,
    ) -> Locked<'p, 'a, C, S, R, E> {
        let (sink, (result, weight)) =
            (state.sink.take().expect("it is free"), state.results.pop());
        self.unlock(state, scope);
        let (outcome, time) = timed(|| sink(result));
        state = self.lock();
        state.serial.sink += time;
        state.weight -= weight;
        state.sink = Some(sink);
        if outcome.is_err() {
            state.end = Some(outcome);
        }
        state
    }

    fn lock(&self) -> Locked<'_, 'a, C, S, R, E> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// If a further step is ready, wakes a thread for it, or else starts one. That thread does
    /// the same in its turn, so there are never more threads than the work can use.
    fn unlock<'p>(&'p self, mut state: Locked<'p, 'a, C, S, R, E>, scope: &'p Scope<'p, '_>) {
        if next_step(&state.status(None)) == Step::Wait {
            return;
        }
        if state.sleepers > 0 {
            drop(state);
            self.wake.notify_one();
        } else if state.started < state.threads && !state.is_starting {
            (state.started, state.is_starting) = (state.started + 1, true);
            drop(state);
            // Results do not depend on the threads, so a system that grants none costs only time.
            _ = thread::Builder::new().spawn_scoped(scope, || self.serve(scope));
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
