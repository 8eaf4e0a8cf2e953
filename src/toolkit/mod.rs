//! Everything that the commands do besides solving.
//!
//! The folders form layers, and each uses only those listed before it: `system`, `output`,
//! `generate`, `judge` and `testing`. On top of them, `shard`, `stress`, `grade`, `profile` and
//! `bench` hold one command each, and none of those uses another.
//!
//! Read `judge/submission.rs` first. It runs one program on one test, which most commands build on.

pub(crate) mod bench;
pub(crate) mod generate;
pub(crate) mod grade;
pub(crate) mod judge;
pub(crate) mod output;
pub(crate) mod profile;
pub(crate) mod shard;
pub(crate) mod stress;
pub(crate) mod system;
pub(crate) mod testing;
