//! The `stress` command: a search for an input on which a program fails.
//!
//! Read `campaign.rs` first. It runs the files that `schedule.rs` lists, and `coverage.rs` counts
//! what they tried.

pub(crate) mod campaign;
pub(crate) mod coverage;
mod schedule;
