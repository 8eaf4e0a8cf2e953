//! Everything that is written: inputs, and the engine's sinks for judge text, tables and timings.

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
