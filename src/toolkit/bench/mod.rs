//! Measuring contenders with checked answers, and reporting on what was stored.
//!
//! ```text
//! Plan ─► measure ─► folder (store) ─► Results ─► Summary ─► text, summary.csv, report.html
//!                                                    └─► BaselineComparison, with a baseline's
//! ```

// Measuring.
mod attempt;
mod breakdown;
mod contender;
mod counter;
mod histogram;
mod input;
mod machine;
mod measure;
mod standard;

// Shared by both.
mod gate;
mod metric;
pub(crate) mod store;

// Reporting.
mod baseline;
mod chart;
mod comparisons;
#[cfg(test)]
mod example;
mod load;
mod presentation;
pub(crate) mod report;
mod standing;
mod summary;

pub(crate) use baseline::BaselineComparison;
pub(crate) use contender::Contender;
pub(crate) use counter::Counter;
pub(crate) use gate::Finding;
pub(crate) use input::given_inputs;
pub(crate) use measure::{PLAIN_SOLVERS, Plan, Progress, measure};
pub(crate) use metric::Metric;
pub(crate) use standard::standard_inputs;
pub(crate) use summary::Summary;
