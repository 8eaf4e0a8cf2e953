//! Everything that is written: judge text, tables and timings. They are sinks of the engine.

mod buffer;
#[cfg(feature = "cli")]
pub(crate) mod file;
pub(crate) mod judge_text;
mod printer;
pub(crate) mod problem;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod timings;
#[cfg(feature = "cli")]
pub(crate) mod wording;

pub(crate) use printer::{Format, Layout, Printer};
