//! How a cost grows: a power law fitted to the largest samples, and whether it can be believed.
//!
//! The model is `y = fixed + c·xᵇ`. Without the fixed part, such as clearing an array for each
//! board, the exponent `b` would come out too low.

use crate::toolkit::output::statistics::Line;

/// Growth is about large inputs, so only this many of the last samples are fitted.
pub(super) const FITTED_SAMPLES: usize = 6;
/// A line through fewer points shows no error.
const FEWEST_SAMPLES: usize = 3;
const CONFIDENCE: f64 = 0.95;
/// The widest margin of a believable exponent, or else that share of the exponent.
const WIDEST_MARGIN: f64 = 0.3;
const WIDEST_SHARE: f64 = 0.2;
/// Growth is exponential if it is steeper than this exponent over a rise of this many times. No
/// polynomial method for this problem comes near: Floyd and Warshall's is cubic.
const STEEP: f64 = 4.0;
const LEAST_RISE: f64 = 100.0;
/// The runs that reached their end must show this much of it, or an endless loop would pass for it.
const LEAST_STEEP: f64 = 2.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub x: f64,
    pub y: f64,
    /// Whether `y` stands clear of the noise.
    pub is_clear: bool,
    /// Whether `y` is a mean over several boards, and so not the luck of one.
    pub is_typical: bool,
    /// Only the last sample can be one.
    pub is_lower_bound: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Growth {
    /// Too few samples were taken.
    Unmeasured,
    /// The cost grows too little to fit, or is lost in the noise.
    Flat,
    /// The samples scatter too widely about the fit.
    Noisy,
    /// The cost leaps past what we wait for, with too few samples before that.
    Abrupt,
    Power,
    Exponential,
}

pub(super) struct Trend {
    pub samples: Vec<Sample>,
    pub growth: Growth,
    /// Of `ln(y - fixed)` against `ln(x)`, so its slope is the exponent.
    pub line: Option<Line>,
    fixed: f64,
}

impl Trend {
    /// `samples` rise in `x`.
    pub fn of(samples: impl Iterator<Item = Sample>) -> Self {
        let samples = Vec::from_iter(samples);
        let mut trend = Self { samples, growth: Growth::Unmeasured, line: None, fixed: 0.0 };
        let Some(&first) = trend.samples.first() else { return trend };
        let first_y = if first.is_clear { first.y } else { 0.0 };
        // The fixed part is what the fit leaves unexplained of the first sample. Each improves the other.
        for _ in 0..20 {
            let Some(line) = trend.fit(f64::ln) else { break };
            trend.fixed = (first_y - line.at(first.x.ln()).exp()).max(0.0);
        }
        trend.line = trend.fit(f64::ln);
        trend.growth = trend.classify();
        trend
    }

    pub fn with_flat_as_unmeasured(self) -> Self {
        let growth = if self.growth == Growth::Flat { Growth::Unmeasured } else { self.growth };
        Self { growth, ..self }
    }

    /// The line of `ln(y - fixed)` against `scale(x)`.
    fn fit(&self, scale: fn(f64) -> f64) -> Option<Line> {
        let counts = |it: &&Sample| it.is_clear && !it.is_lower_bound && it.y > 1.5 * self.fixed;
        let last = self.samples.iter().rev().filter(counts).take(FITTED_SAMPLES);
        let points = last.map(|sample| (scale(sample.x), (sample.y - self.fixed).ln()));
        Line::through(&Vec::from_iter(points), CONFIDENCE)
    }

    fn classify(&self) -> Growth {
        let last = self.samples[self.samples.len() - 1];
        // An exponential is straighter against a board's side, the square root of its cells.
        let is_straight = self.line.zip(self.fit(f64::sqrt)).is_some_and(|(line, by_side)| {
            line.error < by_side.error
                && line.margin < line.slope / 20.0
                && line.slope > STEEP - 0.5
        });
        let mut clear = self.samples.iter().filter(|sample| sample.is_clear);
        let has_risen = clear.next().is_some_and(|first| clear.any(|it| it.y > 2.0 * first.y));
        let is_cut = last.is_lower_bound && last.is_clear && self.samples.len() > 1;
        match self.line.filter(|_| has_risen) {
            _ if self.steep_rise().is_some() && !is_straight => Growth::Exponential,
            None if is_cut => Growth::Abrupt,
            _ if is_cut && self.last_exponent() > Some(STEEP) => Growth::Abrupt,
            None if has_risen || self.samples.len() < FEWEST_SAMPLES => Growth::Unmeasured,
            None => Growth::Flat,
            Some(line)
                if line.margin > WIDEST_MARGIN.min(line.slope).max(WIDEST_SHARE * line.slope) =>
            {
                Growth::Noisy
            }
            Some(_) => Growth::Power,
        }
    }

    /// The ends of the steepest stretch that shows exponential growth, if one does. It ends with the last sample.
    pub fn steep_rise(&self) -> Option<[Sample; 2]> {
        let [earlier @ .., _, last] = &self.samples[..] else { return None };
        let last_whole = self.samples.iter().rfind(|sample| !sample.is_lower_bound)?;
        let starts = earlier.iter().filter(|start| {
            (start.is_clear && start.is_typical)
                && last.y > LEAST_RISE * start.y
                && exponent(start, last) > STEEP
                && exponent(start, last_whole) > LEAST_STEEP
        });
        let start = starts.max_by(|a, b| exponent(a, last).total_cmp(&exponent(b, last)))?;
        Some([*start, *last])
    }

    fn last_exponent(&self) -> Option<f64> {
        let [before, last] = self.samples.last_chunk()?;
        before.is_clear.then(|| exponent(before, last))
    }

    /// The exponent with which the cost is taken to go on beyond the last sample, if one can be believed.
    fn onward_exponent(&self) -> Option<f64> {
        match self.growth {
            Growth::Power => self.line.map(|line| line.slope),
            Growth::Exponential => self.steep_rise().map(|[start, end]| exponent(&start, &end)),
            Growth::Abrupt => self.last_exponent().filter(|&exponent| exponent > STEEP),
            _ => None,
        }
    }

    /// A guess at the cost at `x`, which no sample lies beyond. Without a fit, growth is taken as linear.
    pub fn at(&self, x: f64) -> f64 {
        let exponent = self.onward_exponent().unwrap_or(1.0);
        let last_two = self.samples.iter().rev().take(2);
        let guesses = last_two.map(|sample| sample.y * (x / sample.x).powf(exponent));
        match self.samples.last() {
            Some(last) if last.x == x && !last.is_lower_bound => last.y,
            _ => guesses.fold(0.0, f64::max),
        }
    }

    /// The `x` at which the cost first reaches `y`: between two samples, or else by the fit.
    pub fn reaches(&self, y: f64) -> Option<f64> {
        let Some(above) = self.samples.iter().position(|sample| sample.y >= y) else {
            let (last, exponent) = (self.samples.last()?, self.onward_exponent()?);
            let from = |sample: &Sample| sample.x * (y / sample.y).powf(1.0 / exponent);
            let last_whole = self.samples.iter().rfind(|sample| !sample.is_lower_bound)?;
            return (exponent > 0.0).then(|| from(last).min(from(last_whole)));
        };
        let (a, b) = (self.samples[above.saturating_sub(1)], self.samples[above]);
        let share = if a.is_clear && above > 0 { (y / a.y).ln() / (b.y / a.y).ln() } else { 1.0 };
        Some(a.x * (b.x / a.x).powf(share))
    }
}

/// That of the power law through two samples.
fn exponent(a: &Sample, b: &Sample) -> f64 {
    (b.y / a.y).ln() / (b.x / a.x).ln()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::generate::Rng;

    const CELLS: [f64; 11] = [6., 12., 20., 42., 90., 182., 361., 702., 1406., 2809., 5625.];

    /// Samples of `cost` that are each off by up to `noise` times, and stop at a cost of 1e12.
    fn trend(cost: impl Fn(f64) -> f64, noise: f64) -> Trend {
        let mut rng = Rng::new(1, &[]);
        let count = CELLS.iter().position(|&x| cost(x) > 1e12).map_or(CELLS.len(), |at| at + 1);
        Trend::of(CELLS[..count].iter().map(|&x| {
            let y = cost(x) * noise.powf(rng.below(201) as f64 / 100.0 - 1.0);
            Sample {
                x,
                y: y.min(1e12),
                is_clear: y > 1.0,
                is_typical: true,
                is_lower_bound: cost(x) > 1e12,
            }
        }))
    }

    #[test]
    fn an_exponent_is_found_beneath_a_fixed_cost_and_some_noise() {
        for exponent in [0.5, 1.0, 2.0, 3.0] {
            for fixed in [0.0, 200f64.powf(exponent)] {
                let trend = trend(|x| fixed + x.powf(exponent), 1.05);
                let Line { slope, margin, .. } = trend.line.unwrap();
                assert_eq!(trend.growth, Growth::Power, "{exponent} {fixed}");
                assert!((slope - exponent).abs() < 0.1 && margin < 0.15, "{slope} ± {margin}");
            }
        }
    }

    #[test]
    fn exponentials_are_told_from_steep_powers() {
        assert_eq!(trend(|x| 1.5f64.powf(x), 2.0).growth, Growth::Exponential);
        assert_eq!(trend(|x| 3f64.powf(x.sqrt()), 2.0).growth, Growth::Exponential);
        assert_eq!(trend(|x| 1.2f64.powf(x.sqrt()), 1.05).growth, Growth::Exponential);
        assert_eq!(trend(|x| x.powi(4), 1.05).growth, Growth::Power);
    }

    #[test]
    fn what_cannot_be_told_is_not() {
        assert_eq!(trend(|_| 50.0, 1.2).growth, Growth::Flat);
        assert_eq!(trend(|x| x / 1e4, 1.0).growth, Growth::Flat);
        assert_eq!(trend(|x| x, 6.0).growth, Growth::Noisy);
        assert_eq!(trend(|x| if x < 50.0 { 0.5 } else { 1e13 }, 1.0).growth, Growth::Abrupt);
        assert_eq!(trend(|x| if x < 500.0 { x } else { 1e13 }, 1.0).growth, Growth::Abrupt);
        assert_eq!(Trend::of(std::iter::empty()).growth, Growth::Unmeasured);
    }

    #[test]
    fn a_cost_is_reached_between_the_samples_or_beyond_them() {
        let square = trend(|x| x * x, 1.0);
        assert_eq!([1e6, 1e8].map(|y| square.reaches(y).unwrap().round()), [1e3, 1e4]);
        assert_eq!(trend(|_| 50.0, 1.0).reaches(100.0), None);
    }
}
