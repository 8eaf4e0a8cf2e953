//! Tests that break wrong programs: the known flaws, the boards that catch them, and shrinking.
//!
//! Read `suite.rs` first. It lists the tests, and draws their boards from `category.rs`, which
//! `stress` uses too.
//!
//! | To add | Go to |
//! |---|---|
//! | A known wrong method | `flaw/catalogue.rs` |
//! | A kind of test board | `category.rs` |
//! | A test of the suite | `suite.rs` |
//! | A way to make a failing file smaller | `shrink/edits.rs` |

pub(crate) mod audit;
pub(crate) mod category;
mod counterexamples;
pub(crate) mod exhaustive;
pub(crate) mod file_limits;
pub(crate) mod flaw;
pub(crate) mod kattis;
pub(crate) mod memory;
pub(crate) mod orientation;
mod pockets;
pub(crate) mod shrink;
pub(crate) mod suite;
