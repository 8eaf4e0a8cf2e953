//! Everything that the commands write: answers, inputs, drawings and the parts of reports.
//!
//! Read `printer.rs` first. It takes the engine's answers and has them written as judge text, as
//! a table or as timings. `input_text.rs` writes boards as the input of a problem.

mod buffer;
pub(crate) mod draw;
pub(crate) mod input_text;
pub(crate) mod judge_input;
pub(crate) mod judge_text;
mod printer;
pub(crate) mod report;
pub(crate) mod statistics;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod timings;
pub(crate) mod wording;

pub(crate) use printer::{Format, Layout, Printer};
