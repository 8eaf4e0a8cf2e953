//! A mean, and where the true mean lies.

use statrs::statistics::Statistics;

use super::standard_errors;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Interval {
    pub low: f64,
    pub mean: f64,
    pub high: f64,
}

impl Interval {
    /// The confidence interval for the geometric mean of positive `samples`. It takes two or more.
    pub fn geometric(samples: &[f64], confidence: f64) -> Option<Self> {
        let degrees_of_freedom = samples.len().checked_sub(1).filter(|&degrees| degrees > 0)?;
        let logarithms = || samples.iter().map(|sample| sample.ln());
        let error = logarithms().std_dev() / (samples.len() as f64).sqrt();
        let mean = logarithms().mean();
        let margin = error * standard_errors(confidence, degrees_of_freedom);
        Some(Self { low: (mean - margin).exp(), mean: mean.exp(), high: (mean + margin).exp() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_that_of_students_t() {
        // The logarithms have a standard deviation of 1, and t is 4.303 with two degrees of freedom.
        let Interval { low, mean, high } =
            Interval::geometric(&[1f64, 2., 3.].map(f64::exp), 0.95).unwrap();
        assert_eq!(format!("{:.3?}", [low, mean, high].map(f64::ln)), "[-0.484, 2.000, 4.484]");
        assert!(Interval::geometric(&[1.0], 0.95).is_none());
    }
}
