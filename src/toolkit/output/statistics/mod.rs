//! What repeated measurements show, and how surely.
//!
//! A [`Spread`] describes a few timings, an [`Interval`] bounds their true mean, and a [`Line`] is
//! fitted through timings of growing inputs. Each has a file of its own. Read `spread.rs` first.

mod interval;
mod line;
mod spread;

use statrs::distribution::{ContinuousCDF, StudentsT};

pub(crate) use interval::Interval;
pub(crate) use line::Line;
pub(crate) use spread::Spread;

/// How many standard errors a two-sided interval of this `confidence` reaches to each side, by Student's t.
fn standard_errors(confidence: f64, degrees_of_freedom: usize) -> f64 {
    let distribution = StudentsT::new(0.0, 1.0, degrees_of_freedom as f64).expect("at least one");
    distribution.inverse_cdf(confidence.midpoint(1.0))
}
