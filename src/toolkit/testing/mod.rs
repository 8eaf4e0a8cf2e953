//! Tests that break wrong programs: known flaws, the suite that catches them, and shrinking.
//!
//! Read `suite.rs` first. It lists the tests, and draws its boards from `category.rs`.

pub(crate) mod audit;
pub(crate) mod category;
pub(crate) mod exhaustive;
pub(crate) mod flaw;
pub(crate) mod judge_size;
pub(crate) mod kattis;
pub(crate) mod orientation;
pub(crate) mod shrink;
pub(crate) mod suite;
mod telling;
