//! The distribution of any number of durations, in constant memory.

use super::store::profile::{Bin, Distribution};

/// Buckets per doubling. A bucket is 1.1% wide, which bounds the error of a percentile.
const BUCKETS_PER_OCTAVE: usize = 64;
/// Buckets that are merged into one stored bin.
const BUCKETS_PER_BIN: usize = 16;

pub(super) struct Histogram {
    counts: Vec<u64>,
    max_ns: u64,
}

impl Histogram {
    pub fn new() -> Self {
        Self { counts: vec![0; u64::BITS as usize * BUCKETS_PER_OCTAVE + 1], max_ns: 0 }
    }

    pub fn add(&mut self, ns: u64) {
        self.counts[((ns.max(1) as f64).log2() * BUCKETS_PER_OCTAVE as f64) as usize] += 1;
        self.max_ns = self.max_ns.max(ns);
    }

    pub fn distribution(&self) -> Distribution {
        let bins = self.counts.chunks(BUCKETS_PER_BIN).enumerate().map(|(index, counts)| Bin {
            from_ns: least_ns(index * BUCKETS_PER_BIN),
            to_ns: least_ns((index + 1) * BUCKETS_PER_BIN),
            boards: counts.iter().sum(),
        });
        Distribution {
            p50_ns: self.percentile(50),
            p99_ns: self.percentile(99),
            max_ns: self.max_ns,
            bins: bins.filter(|bin| bin.boards > 0).collect(),
        }
    }

    /// By nearest rank, rounded up to the end of its bucket.
    fn percentile(&self, percent: u64) -> u64 {
        let rank = (self.counts.iter().sum::<u64>() * percent).div_ceil(100);
        let mut seen = 0;
        let buckets_below = self.counts.iter().take_while(|&count| {
            seen += count;
            seen < rank
        });
        (least_ns(buckets_below.count() + 1) - 1).min(self.max_ns)
    }
}

fn least_ns(bucket: usize) -> u64 {
    (bucket as f64 / BUCKETS_PER_OCTAVE as f64).exp2().ceil() as u64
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
        assert!(bins.contains(&Bin { from_ns: 1024, to_ns: 1218, boards: 194 }));
    }

    #[test]
    fn one_duration_is_every_percentile() {
        for ns in [0, 1, 777, 1 << 40] {
            let Distribution { p50_ns, p99_ns, max_ns, .. } = distribution([ns]);
            assert_eq!([p50_ns, p99_ns, max_ns], [ns; 3]);
        }
    }
}
