//! Everything that is written: judge text, tables, and files that appear whole.

pub(crate) mod answers;
pub(crate) mod file;
pub(crate) mod problem;
pub(crate) mod table;
pub(crate) mod timings;
pub(crate) mod wording;
