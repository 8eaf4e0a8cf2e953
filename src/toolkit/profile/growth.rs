//! How a cost grows: a power law fitted to the largest samples, and whether it can be believed.
//!
//! The model is `y = fixed + c·xᵇ`. Without the fixed part, such as clearing an array for each
//! board, the exponent `b` would come out too low.

use crate::toolkit::output::statistics::Line;

/// Growth is about large inputs, so only this many of the last samples are fitted.
pub(super) const FITTED_SAMPLES: usize = 6;
/// A line through fewer points shows no error.
const FEWEST_SAMPLES: usize = 3;
/// The exponent's *margin* is half the width of its confidence interval at this level.
const CONFIDENCE: f64 = 0.95;
/// An exponent is believed if its margin is within this, or within this share of the exponent.
const WIDEST_MARGIN: f64 = 0.3;
const WIDEST_SHARE: f64 = 0.2;
/// Growth is exponential if it is steeper than this exponent, while the cost rises by this factor.
/// No polynomial method for this problem comes near: Floyd and Warshall's is cubic.
const STEEP: f64 = 4.0;
const LEAST_RISE: f64 = 100.0;
/// The runs that reached their end must show this exponent, or an endless loop would pass for exponential.
const LEAST_STEEP_WITHOUT_STOPS: f64 = 2.3;
/// The fixed part and the fit depend on each other, so each is worked out from the other this often.
const FITTING_ROUNDS: usize = 20;

/// A cost `y` at the size or count `x`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub x: f64,
    pub y: f64,
    /// Whether `y` stands clear of the noise.
    pub is_clear: bool,
    /// Whether `y` is a mean over several boards, and so not the luck of one.
    pub is_typical: bool,
    /// Whether a run was stopped, so that the real cost is higher. Only the last sample can be one.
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
    /// The cost follows the fitted power law.
    Power,
    Exponential,
}

/// Samples, and the growth that they show.
pub(super) struct Trend {
    pub samples: Vec<Sample>,
    pub growth: Growth,
    /// The fit of `ln(y - fixed)` against `ln(x)`. Its slope is the exponent.
    pub line: Option<Line>,
    /// The part of the cost that does not grow.
    fixed: f64,
}

impl Trend {
    /// `samples` must rise in `x`.
    pub fn of(samples: impl Iterator<Item = Sample>) -> Self {
        let samples = Vec::from_iter(samples);
        let mut trend = Self { samples, growth: Growth::Unmeasured, line: None, fixed: 0.0 };
        let Some(&first) = trend.samples.first() else { return trend };
        let first_y = if first.is_clear { first.y } else { 0.0 };
        // The fixed part is what the fit leaves unexplained of the first sample.
        for _ in 0..FITTING_ROUNDS {
            let Some(line) = trend.fit(f64::ln) else { break };
            trend.fixed = (first_y - line.at(first.x.ln()).exp()).max(0.0);
        }
        trend.line = trend.fit(f64::ln);
        trend.growth = trend.classify();
        trend
    }

    /// For a curve that has had too few runs to be called flat.
    pub fn with_flat_as_unmeasured(self) -> Self {
        let growth = if self.growth == Growth::Flat { Growth::Unmeasured } else { self.growth };
        Self { growth, ..self }
    }

    /// The line of `ln(y - fixed)` against `scale(x)`, through the last samples that can be trusted.
    fn fit(&self, scale: fn(f64) -> f64) -> Option<Line> {
        // Where the fixed part is most of a sample, an error in it would swamp the rest.
        let is_trusted = |sample: &&Sample| {
            sample.is_clear && !sample.is_lower_bound && sample.y > 1.5 * self.fixed
        };
        let last = self.samples.iter().rev().filter(is_trusted).take(FITTED_SAMPLES);
        let points = last.map(|sample| (scale(sample.x), (sample.y - self.fixed).ln()));
        Line::through(&Vec::from_iter(points), CONFIDENCE)
    }

    fn classify(&self) -> Growth {
        if self.steep_rise().is_some() && !self.is_a_steep_power() {
            return Growth::Exponential;
        }
        let has_risen = self.has_doubled();
        let line = if has_risen { self.line } else { None };
        let ends_in_a_stop =
            matches!(&self.samples[..], [_, .., last] if last.is_lower_bound && last.is_clear);
        let ends_steeply = self.last_exponent().is_some_and(|exponent| exponent > STEEP);
        if ends_in_a_stop && (line.is_none() || ends_steeply) {
            return Growth::Abrupt;
        }
        let Some(line) = line else {
            let lacks_samples = has_risen || self.samples.len() < FEWEST_SAMPLES;
            return if lacks_samples { Growth::Unmeasured } else { Growth::Flat };
        };
        // A small exponent's interval must not reach below 0 either.
        let widest_margin = WIDEST_MARGIN.min(line.slope).max(WIDEST_SHARE * line.slope);
        if line.margin > widest_margin { Growth::Noisy } else { Growth::Power }
    }

    /// Whether a clear sample costs over twice what the first clear one does.
    fn has_doubled(&self) -> bool {
        let mut clear = self.samples.iter().filter(|sample| sample.is_clear);
        let Some(first) = clear.next() else { return false };
        clear.any(|later| later.y > 2.0 * first.y)
    }

    /// Whether a high power fits closely, and better than an exponential does. The logarithm of an
    /// exponential is a straight line against a board's side, which is the root of its cells.
    fn is_a_steep_power(&self) -> bool {
        let (Some(power), Some(exponential)) = (self.line, self.fit(f64::sqrt)) else {
            return false;
        };
        power.error < exponential.error
            && power.margin < power.slope / 20.0
            && power.slope > STEEP - 0.5
    }

    /// The ends of the steepest stretch that looks exponential, if one does. Such a stretch has
    /// three samples or more, and ends with the last.
    pub fn steep_rise(&self) -> Option<[Sample; 2]> {
        let [possible_starts @ .., _, last] = &self.samples[..] else { return None };
        let last_exact = self.last_exact_sample()?;
        let is_steep_from = |start: &&Sample| {
            start.is_clear
                && start.is_typical
                && last.y > LEAST_RISE * start.y
                && exponent(start, last) > STEEP
                && exponent(start, last_exact) > LEAST_STEEP_WITHOUT_STOPS
        };
        let starts = possible_starts.iter().filter(is_steep_from);
        let start =
            starts.max_by(|one, other| exponent(one, last).total_cmp(&exponent(other, last)))?;
        Some([*start, *last])
    }

    /// The last sample that is no lower bound.
    fn last_exact_sample(&self) -> Option<&Sample> {
        self.samples.iter().rfind(|sample| !sample.is_lower_bound)
    }

    /// The exponent between the last two samples.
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
            Growth::Unmeasured | Growth::Flat | Growth::Noisy => None,
        }
    }

    /// A guess at the cost at `x`, which no sample may lie beyond. It goes on from whichever of the
    /// last two samples gives more. Without a fit, growth is taken to be linear.
    pub fn at(&self, x: f64) -> f64 {
        if let Some(last) = self.samples.last()
            && last.x == x
            && !last.is_lower_bound
        {
            return last.y;
        }
        let exponent = self.onward_exponent().unwrap_or(1.0);
        let last_two = self.samples.iter().rev().take(2);
        last_two.map(|sample| sample.y * (x / sample.x).powf(exponent)).fold(0.0, f64::max)
    }

    /// The `x` at which the cost first reaches `y`: between two samples, or else beyond them by the fit.
    pub fn reaches(&self, y: f64) -> Option<f64> {
        let Some(index) = self.samples.iter().position(|sample| sample.y >= y) else {
            return self.reaches_beyond_the_samples(y);
        };
        let above = self.samples[index];
        match self.samples[..index].last() {
            Some(below) if below.is_clear => Some(x_at(y, below, exponent(below, &above))),
            _ => Some(above.x),
        }
    }

    fn reaches_beyond_the_samples(&self, y: f64) -> Option<f64> {
        let exponent = self.onward_exponent().filter(|&exponent| exponent > 0.0)?;
        let from_the_last = x_at(y, self.samples.last()?, exponent);
        let from_the_last_exact = x_at(y, self.last_exact_sample()?, exponent);
        Some(from_the_last.min(from_the_last_exact))
    }
}

/// The exponent of the power law through two samples.
fn exponent(from: &Sample, to: &Sample) -> f64 {
    (to.y / from.y).ln() / (to.x / from.x).ln()
}

/// Where the power law with this `exponent` through `sample` has the cost `y`.
fn x_at(y: f64, sample: &Sample, exponent: f64) -> f64 {
    sample.x * (y / sample.y).powf(1.0 / exponent)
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
