//! The answers between all pieces, in pieces² / 2 bytes; a pair is then a look-up.
//!
//! Two kernels fill it: `table`, by breadth-first searches, and `sweep`.
//!
//! Read `answers.rs` first, which holds the table. `bfs.rs` and `sweep.rs` are the two kernels.

mod answers;
mod bfs;
mod sweep;

pub(in crate::solve) use bfs::TableByBfs;
pub(in crate::solve) use sweep::Sweep;
