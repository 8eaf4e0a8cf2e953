//! Where the time went. No clock is read unless that was asked for.

use std::ops::Range;
use std::time::Instant;

#[derive(Clone, Copy, PartialEq, Default)]
pub(crate) enum Detail {
    #[default]
    None,
    Boards,
    Pairs,
}

/// How one pair was answered.
#[derive(Clone, Copy, Default)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the toolkit reports timings"))]
pub(crate) struct PairTime {
    pub kernel: &'static str,
    /// How many pairs were answered together, and their time.
    pub batch: u64,
    pub batch_ns: u64,
}

/// The time from a meter's start to its stop.
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the toolkit reports timings"))]
pub(crate) struct Lap {
    /// The kernel that answered the most pairs, and how many.
    pub kernel: &'static str,
    pub its_pairs: usize,
    pub prepare_ns: u64,
    pub solve_ns: u64,
}

#[derive(Default)]
pub(crate) struct Meter {
    detail: Detail,
    /// When the clock was last read, while running.
    last_reading: Option<Instant>,
    prepare_ns: u64,
    solve_ns: u64,
    /// How much of `solve_ns` has been given to pairs.
    charged_ns: u64,
    /// The kernel at work, and then the others of this lap, each with the pairs that it has answered.
    kernels: Vec<(&'static str, usize)>,
    pair_times: Vec<PairTime>,
    /// Where this lap's pairs start among those.
    first_pair: usize,
}

impl Meter {
    pub fn new(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.last_reading.is_some()
    }

    /// Starts a lap, which is put down to `kernel` if it has no pairs.
    #[inline]
    pub fn start(&mut self, kernel: &'static str) {
        if self.detail != Detail::None {
            (self.prepare_ns, self.solve_ns, self.charged_ns) = (0, 0, 0);
            self.first_pair = self.pair_times.len();
            self.kernels.clear();
            self.kernels.push((kernel, 0));
            self.last_reading = Some(Instant::now());
        }
    }

    /// The lap, if the meter runs.
    #[inline]
    pub fn stop(&mut self) -> Option<Lap> {
        self.last_reading?;
        self.solve_ns += self.read_clock();
        self.last_reading = None;
        let &(kernel, its_pairs) = self.kernels.iter().max_by_key(|&&(_, pairs)| pairs)?;
        Some(Lap { kernel, its_pairs, prepare_ns: self.prepare_ns, solve_ns: self.solve_ns })
    }

    /// Replaces `times` with those of the pairs since the last call. Only [`Detail::Pairs`] records any.
    pub fn move_pair_times_to(&mut self, times: &mut Vec<PairTime>) {
        times.clear();
        std::mem::swap(times, &mut self.pair_times);
    }

    /// Names the kernel that answers from now on.
    #[inline]
    pub(in crate::solve) fn switch_to(&mut self, kernel: &'static str) {
        if self.is_running() {
            let place = self.kernels.iter().position(|&(name, _)| name == kernel);
            let entry = place.map_or((kernel, 0), |place| self.kernels.remove(place));
            self.kernels.insert(0, entry);
        }
    }

    /// Counts the time of `work` as preparation.
    #[inline(always)]
    pub(in crate::solve) fn prepare<T>(&mut self, work: impl FnOnce() -> T) -> T {
        if self.is_running() {
            self.solve_ns += self.read_clock();
        }
        let prepared = work();
        if self.is_running() {
            self.prepare_ns += self.read_clock();
        }
        prepared
    }

    /// Notes that these pairs of the lap have been answered together.
    #[inline(always)]
    pub(in crate::solve) fn solved(&mut self, pairs: Range<usize>) {
        if self.is_running() {
            self.record(pairs);
        }
    }

    #[inline(never)]
    fn record(&mut self, pairs: Range<usize>) {
        self.kernels[0].1 += pairs.len();
        if self.detail == Detail::Pairs {
            self.solve_ns += self.read_clock();
            let batch_ns = self.solve_ns - std::mem::replace(&mut self.charged_ns, self.solve_ns);
            let time = PairTime { kernel: self.kernels[0].0, batch: pairs.len() as u64, batch_ns };
            let length = self.pair_times.len().max(self.first_pair + pairs.end);
            self.pair_times.resize(length, time);
            self.pair_times[self.first_pair..][pairs].fill(time);
        }
    }

    /// The nanoseconds since the last reading.
    fn read_clock(&mut self) -> u64 {
        let now = Instant::now();
        self.last_reading.replace(now).map_or(0, |last| (now - last).as_nanos() as u64)
    }
}
