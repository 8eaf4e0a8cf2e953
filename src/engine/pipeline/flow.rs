//! What waits between the stages of a pipeline, and which steps that makes ready.

use std::time::Duration;

use super::ordered::Ordered;
use crate::input::Stitch;

/// How many jobs may be unfinished at once. The slack absorbs uneven jobs.
pub(super) const fn job_limit(threads: usize) -> usize {
    2 * threads + 8
}

/// The bytes that the unfinished jobs may need together, give or take the last job.
const WEIGHT_BUDGET: usize = 384 << 20;

/// The time spent in each stage that only one thread can be in. It bounds what more cores can give.
#[derive(Clone, Copy, Default, Debug)]
pub(crate) struct SerialTime {
    pub source: Duration,
    pub stitch: Duration,
    pub sink: Duration,
}

pub(super) type Chunks<'a, C> = &'a mut (dyn Iterator<Item = C> + Send);
pub(super) type Sink<'a, R, E> = &'a mut (dyn FnMut(R) -> Result<(), E> + Send);

/// One step, with all that it needs.
///
/// A step of a serial stage carries that stage, and gives it back to the [`Flow`] when it is done.
/// So no two steps of such a stage can exist at once.
pub(super) enum Step<'a, C, S: Stitch, R, E> {
    /// Read a chunk, and scan it. The ticket is the scan's place among the scans.
    Read { chunks: Chunks<'a, C>, ticket: usize },
    /// Take a job from the stitch, and give it a place among the results.
    Stitch { stitch: &'a mut S, supply: Supply<S> },
    /// Do a job. The ticket is its place among the results.
    Work { job: S::Job, weight: usize, ticket: usize },
    /// Give the oldest result to the sink.
    Sink { sink: Sink<'a, R, E>, result: R, weight: usize },
}

impl<C, S: Stitch, R, E> Step<'_, C, S, R, E> {
    /// Whether it begins a job that follows another from the same scan.
    pub fn begins_further_job(&self) -> bool {
        matches!(self, Self::Stitch { supply: Supply::Job(..), .. })
    }
}

/// Where the next job comes from.
pub(super) enum Supply<S: Stitch> {
    /// It has been made already, and has this weight.
    Job(S::Job, usize),
    /// The stitch has run dry, and takes this scan. `None` follows the last scan.
    Scan(Option<S::Scan>),
}

/// The state that the steps share. A serial stage is `None` while a step has it.
pub(super) struct Flow<'a, C, S: Stitch, R, E> {
    threads: usize,
    pub chunks: Option<Chunks<'a, C>>,
    pub stitch: Option<&'a mut S>,
    pub sink: Option<Sink<'a, R, E>>,
    /// The scans that the stitch has yet to take. `None` follows the last.
    pub scans: Ordered<Option<S::Scan>>,
    /// The next job and its weight, unless the stitch needs a scan first. It is made in advance,
    /// so that no step is spawned only to find that there is none.
    pub next_job: Option<(S::Job, usize)>,
    /// The jobs that have been begun and that the sink has yet to take, each with its weight.
    pub results: Ordered<(R, usize)>,
    /// The weight of those jobs, and of the one that the sink has.
    pub weight: usize,
    /// Whether later chunks could still make jobs.
    pub wants_chunks: bool,
    /// Whether an error or a panic has ended the run.
    pub is_stopped: bool,
    pub error: Option<E>,
    pub serial_time: SerialTime,
}

impl<'a, C, S: Stitch, R, E> Flow<'a, C, S, R, E> {
    pub fn new(
        threads: usize,
        chunks: Chunks<'a, C>,
        stitch: &'a mut S,
        sink: Sink<'a, R, E>,
    ) -> Self {
        Self {
            threads,
            chunks: Some(chunks),
            stitch: Some(stitch),
            sink: Some(sink),
            scans: Ordered::default(),
            next_job: None,
            results: Ordered::default(),
            weight: 0,
            wants_chunks: true,
            is_stopped: false,
            error: None,
            serial_time: SerialTime::default(),
        }
    }

    /// Takes out the steps that can be taken now, with the latest stage last.
    ///
    /// A rayon thread takes the task that it spawned last, and other threads steal its oldest.
    /// So a thread follows its own data to the sink while that is in its cache, and frees its
    /// memory soonest. The others go on with the source.
    pub fn ready_steps(&mut self) -> [Option<Step<'a, C, S, R, E>>; 3] {
        [self.read_step(), self.stitch_step(), self.sink_step()]
    }

    fn read_step(&mut self) -> Option<Step<'a, C, S, R, E>> {
        if !self.wants_chunks || self.scans.len() > self.threads {
            return None;
        }
        Some(Step::Read { chunks: self.chunks.take()?, ticket: self.scans.reserve() })
    }

    fn stitch_step(&mut self) -> Option<Step<'a, C, S, R, E>> {
        let has_room = self.results.len() < job_limit(self.threads) && self.weight < WEIGHT_BUDGET;
        if !has_room || self.stitch.is_none() {
            return None;
        }
        let supply = match self.next_job.take() {
            Some((job, weight)) => Supply::Job(job, weight),
            None if self.wants_chunks => Supply::Scan(self.scans.pop()?),
            None => return None,
        };
        Some(Step::Stitch { stitch: self.stitch.take()?, supply })
    }

    /// Counts a job as begun, and returns the step that does it.
    pub fn work_step(&mut self, job: S::Job, weight: usize) -> Step<'a, C, S, R, E> {
        self.weight += weight;
        Step::Work { job, weight, ticket: self.results.reserve() }
    }

    fn sink_step(&mut self) -> Option<Step<'a, C, S, R, E>> {
        // A result must stay in its queue while another step has the sink.
        self.sink.as_ref()?;
        let (result, weight) = self.results.pop()?;
        Some(Step::Sink { sink: self.sink.take()?, result, weight })
    }
}
