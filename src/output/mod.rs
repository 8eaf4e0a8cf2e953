//! Everything that is written: judge text, tables, and files that appear whole.

pub(crate) mod file;
pub(crate) mod problem;
