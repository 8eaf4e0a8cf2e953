//! `minlink bench` and `minlink report`: timing programs, with every answer checked.
//!
//! A *contender* is one of our solvers or an outside program. Measuring runs each on each input,
//! and stores the runs in a folder. All else is worked out from that folder alone, so a report
//! can be made again, or compared with another, long afterwards.
//!
//! ```text
//! Benchmark ─► measure ─► folder (store) ─► Results ─► Summary ─► text, summary.csv, report.html
//!                                                         └─► BaselineComparison
//! ```
//!
//! Read `measure.rs` first for the measuring, and `summary.rs` for the reporting. A column of
//! `summary.csv` is added in `summary_csv.rs`, and one of the printed tables in `presentation.rs`.

// Measuring.
mod attempt;
mod breakdown;
mod command_text;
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
mod summary_csv;

pub(crate) use baseline::BaselineComparison;
pub(crate) use contender::{Contender, ProgramFolder};
pub(crate) use counter::Counter;
pub(crate) use gate::GateFinding;
pub(crate) use input::given_inputs;
pub(crate) use measure::{Benchmark, PLAIN_SOLVERS, Progress};
pub(crate) use metric::Metric;
pub(crate) use standard::standard_inputs;
pub(crate) use summary::Summary;
