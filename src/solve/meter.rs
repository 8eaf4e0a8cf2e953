//! Where the time went. No clock is read unless that was asked for.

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
    pub ns: u64,
}

/// The time from a meter's start to its stop.
pub(crate) struct Lap {
    /// The kernel that answered the most pairs, and how many.
    pub kernel: Kernel,
    pub its_pairs: usize,
    pub prepare_ns: u64,
    pub solve_ns: u64,
}

pub(crate) struct Meter {
    detail: Detail,
    /// When the clock was last read, while running.
    last_reading: Option<Instant>,
    prepare_ns: u64,
    solve_ns: u64,
    /// How much of `solve_ns` has been given to steps.
    stepped_ns: u64,
    pairs_by_kernel: [usize; Kernel::ALL.len()],
    steps: Vec<Step>,
}

impl Meter {
    pub fn new(detail: Detail) -> Self {
        Self {
            detail,
            last_reading: None,
            prepare_ns: 0,
            solve_ns: 0,
            stepped_ns: 0,
            pairs_by_kernel: [0; _],
            steps: Vec::new(),
        }
    }

    #[inline]
    pub fn start(&mut self) {
        if self.detail != Detail::None {
            (self.prepare_ns, self.solve_ns, self.stepped_ns) = (0, 0, 0);
            self.pairs_by_kernel.fill(0);
            self.last_reading = Some(Instant::now());
        }
    }

    /// The lap, if the meter runs. One without pairs is put down to `kernel`.
    #[inline]
    pub fn stop(&mut self, kernel: Kernel) -> Option<Lap> {
        self.last_reading?;
        self.solve_ns += self.read_clock();
        self.last_reading = None;
        let counts = Kernel::ALL.into_iter().zip(self.pairs_by_kernel).chain([(kernel, 0)]);
        let (kernel, its_pairs) = counts.max_by_key(|&(_, pairs)| pairs)?;
        Some(Lap { kernel, its_pairs, prepare_ns: self.prepare_ns, solve_ns: self.solve_ns })
    }

    /// Replaces `steps` with those since the last call. Only [`Detail::Pairs`] records any.
    pub fn move_steps_to(&mut self, steps: &mut Vec<Step>) {
        steps.clear();
        std::mem::swap(steps, &mut self.steps);
    }

    /// Counts the time of `work` as preparation.
    #[inline(always)]
    pub(super) fn prepare<T>(&mut self, work: impl FnOnce() -> T) -> T {
        if self.last_reading.is_some() {
            self.solve_ns += self.read_clock();
        }
        let prepared = work();
        if self.last_reading.is_some() {
            self.prepare_ns += self.read_clock();
        }
        prepared
    }

    /// Notes that `kernel` has answered the next `pairs` pairs.
    #[inline(always)]
    pub(super) fn solved(&mut self, kernel: Kernel, pairs: usize) {
        if self.last_reading.is_some() && pairs > 0 {
            self.record(kernel, pairs);
        }
    }

    #[inline(never)]
    fn record(&mut self, kernel: Kernel, pairs: usize) {
        self.pairs_by_kernel[kernel as usize] += pairs;
        if self.detail == Detail::Pairs {
            self.solve_ns += self.read_clock();
            let ns = self.solve_ns - std::mem::replace(&mut self.stepped_ns, self.solve_ns);
            self.steps.push(Step { kernel, pairs, ns });
        }
    }

    /// The nanoseconds since the last reading.
    fn read_clock(&mut self) -> u64 {
        let now = Instant::now();
        self.last_reading.replace(now).map_or(0, |last| (now - last).as_nanos() as u64)
    }
}
