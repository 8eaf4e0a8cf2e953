//! Breaking wrong solutions: campaigns against a program, shrinking, known flaws and test suites.

pub(crate) mod audit;
pub(crate) mod campaign;
pub(crate) mod cases;
mod category;
mod edits;
mod exhaustive;
pub(crate) mod flaw;
mod judge_size;
pub(crate) mod kattis;
mod orientation;
mod schedule;
pub(crate) mod shrink;
pub(crate) mod suite;
pub(crate) mod test_file;
