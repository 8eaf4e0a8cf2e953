//! Judging: whether an input is in the exact format, and whether an output is right.

pub(crate) mod answer_key;
pub(crate) mod check;
pub(crate) mod compare;
pub(crate) mod comparison;
pub(crate) mod failure;
pub(crate) mod hint;
mod one_word;
pub(crate) mod printed;
pub(crate) mod start;
pub(crate) mod stored_test;
pub(crate) mod submission;
pub(crate) mod test_file;
pub(crate) mod validate;
pub(crate) mod verdict;
pub(crate) mod words;
