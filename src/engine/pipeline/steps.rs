//! Taking the steps of a pipeline, as rayon tasks or on the calling thread.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rayon::Scope;

use super::flow::{Chunks, Flow, SerialTime, Step, Supply};
use super::in_pool;
use super::pool::pool_size;
use crate::input::Stitch;

/// [`ordered_map`](super::ordered_map) with a parallel `scan` and an ordered `stitch` before the work.
///
/// No thread is started if `threads` is one, or if there is only one chunk and it makes one job.
pub(crate) fn run<C, S: Stitch, W: Send, R: Send, E: Send>(
    threads: usize,
    chunks: impl Iterator<Item = C> + Send,
    scan: impl Fn(C) -> S::Scan + Sync,
    stitch: &mut S,
    new_worker: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, S::Job) -> R + Sync,
    mut sink: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<SerialTime, E> {
    let threads = pool_size(threads);
    let mut chunks = chunks.fuse();
    let look_ahead = if threads > 1 { 2 } else { 0 };
    let first_scans = Vec::from_iter(chunks.by_ref().take(look_ahead).map(&scan));
    let has_many_chunks = first_scans.len() > 1;

    let mut flow = Flow::new(threads, &mut chunks, stitch, &mut sink);
    for scan in first_scans {
        let ticket = flow.scans.reserve();
        flow.scans.fill(ticket, Some(scan));
    }
    let mut steps = Vec::from_iter(flow.ready_steps().into_iter().flatten());
    let pipeline = Pipeline {
        scan: &scan,
        new_worker: &new_worker,
        work: &work,
        workers: Vec::from_iter((0..threads).map(|_| Mutex::new(None))),
        flow: Mutex::new(flow),
    };
    let mut may_share = threads > 1;
    loop {
        if may_share && (has_many_chunks || steps.iter().any(Step::begins_further_job)) {
            may_share = false;
            // If the system grants no threads, the steps are left, and are taken here instead.
            _ = in_pool(threads, || {
                rayon::scope(|scope| steps.drain(..).for_each(|step| pipeline.spawn(scope, step)));
            });
        }
        let Some(step) = steps.pop() else { break };
        pipeline.take(step, 0, &mut |next| steps.push(next));
    }
    let mut flow = pipeline.flow();
    match flow.error.take() {
        Some(error) => Err(error),
        None => Ok(flow.serial_time),
    }
}

struct Pipeline<'a, C, S: Stitch, W, R, E> {
    scan: &'a (dyn Fn(C) -> S::Scan + Sync),
    new_worker: &'a (dyn Fn() -> W + Sync),
    work: &'a (dyn Fn(&mut W, S::Job) -> R + Sync),
    /// Each thread's state, by its index in the pool. It is made for the thread's first job.
    workers: Vec<Mutex<Option<W>>>,
    flow: Mutex<Flow<'a, C, S, R, E>>,
}

/// Where a step goes once it is ready: to rayon, or onto the calling thread's stack of steps.
type Submit<'s, 'a, C, S, R, E> = &'s mut dyn FnMut(Step<'a, C, S, R, E>);

impl<'a, C, S: Stitch, W: Send, R: Send, E: Send> Pipeline<'a, C, S, W, R, E> {
    /// Makes a rayon task of `step`, which does the same for the steps that follow from it.
    /// The scope ends when no step is left, and then passes on any panic.
    fn spawn<'scope>(&'scope self, scope: &Scope<'scope>, step: Step<'a, C, S, R, E>) {
        scope.spawn(move |scope| {
            let thread = rayon::current_thread_index().expect("a task runs in its pool");
            let take = || self.take(step, thread, &mut |next| self.spawn(scope, next));
            if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(take)) {
                self.flow().is_stopped = true;
                panic::resume_unwind(panic);
            }
        });
    }

    fn take(&self, step: Step<'a, C, S, R, E>, thread: usize, submit: Submit<'_, 'a, C, S, R, E>) {
        if self.flow().is_stopped {
            return;
        }
        match step {
            Step::Read { chunks, ticket } => self.read(chunks, ticket, submit),
            Step::Stitch { stitch, supply } => self.stitch(stitch, supply, submit),
            Step::Work { job, weight, ticket } => {
                let result = self.work(job, thread);
                self.update(submit, |flow| flow.results.fill(ticket, (result, weight)));
            }
            Step::Sink { sink, result, weight } => {
                let (outcome, time) = timed(|| sink(result));
                self.update(submit, |flow| {
                    flow.serial_time.sink += time;
                    flow.weight -= weight;
                    match outcome {
                        Ok(()) => flow.sink = Some(sink),
                        Err(error) => {
                            flow.error = Some(error);
                            flow.is_stopped = true;
                        }
                    }
                });
            }
        }
    }

    fn read(&self, chunks: Chunks<'a, C>, ticket: usize, submit: Submit<'_, 'a, C, S, R, E>) {
        if !self.flow().wants_chunks {
            return;
        }
        let (chunk, time) = timed(|| chunks.next());
        if chunk.is_some() {
            // The next chunk can be read while this one is scanned.
            self.update(submit, |flow| {
                flow.serial_time.source += time;
                flow.chunks = Some(chunks);
            });
        }
        let scan = chunk.map(self.scan);
        self.update(submit, |flow| flow.scans.fill(ticket, scan));
    }

    fn stitch(&self, stitch: &'a mut S, supply: Supply<S>, submit: Submit<'_, 'a, C, S, R, E>) {
        let start = Instant::now();
        let is_last_scan = matches!(supply, Supply::Scan(None));
        let job = match supply {
            Supply::Job(job, weight) => Some((job, weight)),
            Supply::Scan(scan) => {
                stitch.push(scan);
                stitch.pop()
            }
        };
        let next_job = if job.is_some() { stitch.pop() } else { None };
        let wants_chunks = !is_last_scan && !stitch.is_done();
        let work_step = self.update(submit, |flow| {
            flow.serial_time.stitch += start.elapsed();
            flow.wants_chunks &= wants_chunks;
            flow.next_job = next_job;
            flow.stitch = Some(stitch);
            job.map(|(job, weight)| flow.work_step(job, weight))
        });
        // It is submitted last, so that this thread takes it next.
        if let Some(step) = work_step {
            submit(step);
        }
    }

    fn work(&self, job: S::Job, thread: usize) -> R {
        // The state is moved out and not borrowed. A job that waits for another pool lets rayon
        // run a second job on its thread meanwhile, and that one must not wait for the state.
        let kept = lock(&self.workers[thread]).take();
        let mut worker = kept.unwrap_or_else(self.new_worker);
        let result = (self.work)(&mut worker, job);
        *lock(&self.workers[thread]) = Some(worker);
        result
    }

    /// Changes the flow, and submits the steps that are then ready.
    fn update<T>(
        &self,
        submit: Submit<'_, 'a, C, S, R, E>,
        change: impl FnOnce(&mut Flow<'a, C, S, R, E>) -> T,
    ) -> T {
        let mut flow = self.flow();
        let value = change(&mut flow);
        let ready = flow.ready_steps();
        drop(flow);
        ready.into_iter().flatten().for_each(submit);
        value
    }

    fn flow(&self) -> MutexGuard<'_, Flow<'a, C, S, R, E>> {
        lock(&self.flow)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no stage runs under a lock, so no panic poisons one")
}

fn timed<T>(stage: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    let value = stage();
    (value, start.elapsed())
}
