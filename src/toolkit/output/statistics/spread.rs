//! The centre and spread of a few timings, by measures that one outlier does not move.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub count: usize,
    pub median: f64,
    /// The median absolute deviation from the median.
    pub mad: f64,
    pub min: f64,
    pub max: f64,
}

impl Spread {
    /// `None` if there are no samples.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Option<Self> {
        let samples = sorted(samples);
        let min = *samples.first()?;
        let max = *samples.last()?;
        let median = middle(&samples);
        let mad = middle(&sorted(samples.iter().map(|sample| (sample - median).abs())));
        Some(Self { count: samples.len(), median, mad, min, max })
    }
}

fn sorted(samples: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let mut samples = Vec::from_iter(samples);
    samples.sort_by(f64::total_cmp);
    samples
}

fn middle(sorted: &[f64]) -> f64 {
    sorted[(sorted.len() - 1) / 2].midpoint(sorted[sorted.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_moves_only_the_maximum() {
        let spread = Spread { count: 5, median: 3.0, mad: 1.0, min: 1.0, max: 90.0 };
        assert_eq!(Spread::of([4.0, 90.0, 1.0, 3.0, 2.0]), Some(spread));
    }

    #[test]
    fn an_even_count_takes_the_midpoint() {
        let spread = Spread { count: 4, median: 3.0, mad: 1.5, min: 1.0, max: 8.0 };
        assert_eq!(Spread::of([8.0, 1.0, 2.0, 4.0]), Some(spread));
        assert_eq!(Spread::of([]), None);
    }
}
