//! Judging: whether an input is in the exact format, and whether a program's output is right.
//!
//! Read `submission.rs` first. It runs one program on one test, and gives the run a verdict.
//!
//! | For | Read |
//! |---|---|
//! | A test, in memory or on disk | `test_file.rs`, `stored_test.rs`, `answer_key.rs` |
//! | Comparing an output with the right one | `compare/`, and `comparison.rs` for its result |
//! | A run that was not accepted, and its likely cause | `failure.rs`, `hint.rs` |
//! | Which of a project's files is the program | `start.rs` |
//! | Verdicts in a report | `grid.rs` |
//! | `minlink check` and `minlink validate` | `check.rs`, `validate/` |

pub(crate) mod answer_key;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod comparison;
pub(crate) mod failure;
pub(crate) mod grid;
pub(crate) mod hint;
mod line;
mod one_word;
pub(crate) mod printed;
pub(crate) mod start;
pub(crate) mod stored_test;
pub(crate) mod submission;
pub(crate) mod test_file;
pub(crate) mod validate;
pub(crate) mod verdict;
pub(crate) mod words;
