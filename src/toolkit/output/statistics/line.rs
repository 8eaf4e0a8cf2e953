//! A straight line through points, by least squares.

use statrs::statistics::Statistics;

use super::standard_errors;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub intercept: f64,
    pub slope: f64,
    /// Half the width of the slope's confidence interval.
    pub margin: f64,
    /// The standard deviation of the points about the line.
    pub error: f64,
}

impl Line {
    /// `None` for fewer than three points, which show no error. Their `x` must differ.
    pub fn through(points: &[(f64, f64)], confidence: f64) -> Option<Self> {
        let degrees_of_freedom = points.len().checked_sub(2).filter(|&degrees| degrees > 0)?;
        let (xs, ys): (Vec<f64>, Vec<f64>) = points.iter().copied().unzip();
        let variance = xs.iter().variance();
        let slope = xs.iter().covariance(ys.iter()) / variance;
        let intercept = ys.mean() - slope * xs.mean();
        let squares: f64 = points.iter().map(|(x, y)| (y - intercept - slope * x).powi(2)).sum();
        let error = (squares / degrees_of_freedom as f64).sqrt();
        let slope_error = error / (variance * (points.len() - 1) as f64).sqrt();
        Some(Self {
            intercept,
            slope,
            margin: slope_error * standard_errors(confidence, degrees_of_freedom),
            error,
        })
    }

    pub fn at(&self, x: f64) -> f64 {
        self.intercept + self.slope * x
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_that_of_students_t() {
        // The residuals' squares add up to 1.8, and t is 4.303 with two degrees of freedom.
        let line = Line::through(&[(0.0, 0.0), (1.0, 2.0), (2.0, 1.0), (3.0, 3.0)], 0.95).unwrap();
        let Line { intercept, slope, margin, .. } = line;
        assert_eq!(format!("{intercept:.3} {slope:.3} {margin:.3}"), "0.300 0.800 1.825");
        assert!(Line::through(&[(0.0, 0.0), (1.0, 2.0)], 0.95).is_none());
    }
}
