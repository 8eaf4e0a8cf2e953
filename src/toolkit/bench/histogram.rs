//! The distribution of any number of durations, in constant memory.

use super::store::breakdown::{Bin, Distribution};

/// With two significant digits, a percentile is off by less than 1%.
const SIGNIFICANT_DIGITS: u8 = 2;
/// How many stored bins cover one doubling of the time.
const BINS_PER_DOUBLING: u32 = 4;

pub(super) struct Histogram {
    counts: hdrhistogram::Histogram<u64>,
    /// Exact, unlike the maximum of `counts`.
    max_ns: u64,
}

impl Histogram {
    pub fn new() -> Self {
        let counts = hdrhistogram::Histogram::new_with_max(u64::MAX, SIGNIFICANT_DIGITS);
        Self { counts: counts.expect("a valid precision"), max_ns: 0 }
    }

    pub fn add(&mut self, ns: u64) {
        // The chart's scale is logarithmic, so it has no place for zero.
        self.counts.saturating_record(ns.max(1));
        self.max_ns = self.max_ns.max(ns);
    }

    pub fn distribution(&self) -> Distribution {
        // Each edge is moved to the start of its bucket, so that no bucket is counted twice.
        let edge = |bin: u32| {
            let ns = (f64::from(bin) / f64::from(BINS_PER_DOUBLING)).exp2().ceil();
            self.counts.lowest_equivalent(ns as u64)
        };
        let bins = (0..u64::BITS * BINS_PER_DOUBLING).filter_map(|bin| {
            let from_ns = edge(bin);
            let to_ns = edge(bin + 1);
            let boards = self.counts.count_between(from_ns, to_ns - 1);
            (boards > 0).then_some(Bin { from_ns, to_ns, boards })
        });
        let quantile = |share| self.counts.value_at_quantile(share).min(self.max_ns);
        Distribution {
            p50_ns: quantile(0.5),
            p99_ns: quantile(0.99),
            max_ns: self.max_ns,
            bins: bins.collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn distribution(durations: impl IntoIterator<Item = u64>) -> Distribution {
        let mut histogram = Histogram::new();
        durations.into_iter().for_each(|ns| histogram.add(ns));
        histogram.distribution()
    }

    #[test]
    fn a_million_durations_fit_a_few_bins() {
        let Distribution { p50_ns, p99_ns, max_ns, bins } = distribution(1..=1_000_000);
        assert!((500_000..505_500).contains(&p50_ns), "{p50_ns}");
        assert!((990_000..=1_000_000).contains(&p99_ns), "{p99_ns}");
        assert_eq!(max_ns, 1_000_000);
        assert!(bins.len() <= 80);
        assert_eq!(bins.iter().map(|bin| bin.boards).sum::<u64>(), 1_000_000);
        assert!(bins.contains(&Bin { from_ns: 1024, to_ns: 1216, boards: 192 }));
    }

    #[test]
    fn one_duration_is_every_percentile() {
        for ns in [0, 1, 777, 1 << 40] {
            let Distribution { p50_ns, p99_ns, max_ns, .. } = distribution([ns]);
            assert_eq!([p50_ns, p99_ns, max_ns], [ns; 3]);
        }
    }
}
