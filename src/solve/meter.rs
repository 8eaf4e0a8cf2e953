//! Where a board's time went. No clock is read unless that was asked for.

use std::time::Instant;

use super::Kernel;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    None,
    Boards,
    Pairs,
}

/// Consecutive pairs that one kernel answered together.
pub(crate) struct Step {
    pub kernel: Kernel,
    pub pairs: usize,
    /// Meaningful only if the detail is [`Detail::Pairs`].
    pub ns: u64,
}

pub(crate) struct Meter {
    detail: Detail,
    /// The end of the last lap, while running.
    lap_start: Option<Instant>,
    prepare_ns: u64,
    solve_ns: u64,
    /// How much of `solve_ns` has been given to steps.
    stepped_ns: u64,
    steps: Vec<Step>,
}

impl Meter {
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
            lap_start: None,
            prepare_ns: 0,
            solve_ns: 0,
            stepped_ns: 0,
            steps: Vec::new(),
        }
    }

    #[inline]
    pub fn start(&mut self) {
        if self.detail != Detail::None {
            self.steps.clear();
            (self.prepare_ns, self.solve_ns, self.stepped_ns) = (0, 0, 0);
            self.lap_start = Some(Instant::now());
        }
    }

    /// The time now, if the meter runs.
    #[inline]
    pub fn stop(&mut self) -> Option<Instant> {
        self.lap_start?;
        self.solve_ns += self.lap();
        self.lap_start.take()
    }

    /// Counts the time of `work` as preparation.
    #[inline(always)]
    pub(super) fn prepare<T>(&mut self, work: impl FnOnce() -> T) -> T {
        if self.lap_start.is_some() {
            self.solve_ns += self.lap();
        }
        let prepared = work();
        if self.lap_start.is_some() {
            self.prepare_ns += self.lap();
        }
        prepared
    }

    /// Notes that `kernel` has answered the next `pairs` pairs.
    #[inline(always)]
    pub(super) fn solved(&mut self, kernel: Kernel, pairs: usize) {
        if self.lap_start.is_some() {
            self.record(kernel, pairs);
        }
    }

    #[inline(never)]
    fn record(&mut self, kernel: Kernel, pairs: usize) {
        match self.steps.last_mut() {
            Some(last) if self.detail == Detail::Boards && last.kernel == kernel => {
                last.pairs += pairs
            }
            _ => {
                if self.detail == Detail::Pairs {
                    self.solve_ns += self.lap();
                }
                let ns = self.solve_ns - std::mem::replace(&mut self.stepped_ns, self.solve_ns);
                self.steps.push(Step { kernel, pairs, ns });
            }
        }
    }

    fn lap(&mut self) -> u64 {
        let now = Instant::now();
        self.lap_start.replace(now).map_or(0, |start| (now - start).as_nanos() as u64)
    }

    pub fn prepare_ns(&self) -> u64 {
        self.prepare_ns
    }

    pub fn solve_ns(&self) -> u64 {
        self.solve_ns
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The kernel that answered the most pairs, and how many.
    pub fn main_kernel(&self) -> Option<(Kernel, usize)> {
        let runs = self.steps.chunk_by(|step, next| step.kernel == next.kernel);
        let totals = runs.map(|run| (run[0].kernel, run.iter().map(|step| step.pairs).sum()));
        totals.max_by_key(|&(_, pairs)| pairs)
    }
}
