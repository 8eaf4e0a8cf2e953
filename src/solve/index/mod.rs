//! The kernels that prepare a board once, for many pairs.
//!
//! Each file or folder is one kernel, except that `table` holds two, and `bfs_cost.rs` holds an
//! estimate that two kernels share. Read `climb.rs` first, as an example.

mod bfs_cost;
mod chords;
mod climb;
mod labels;
mod landmarks;
mod many_source;
mod table;

pub(super) use chords::Chords;
pub(super) use climb::Climb;
pub(super) use labels::Labels;
pub(super) use landmarks::Landmarks;
pub(super) use many_source::ManySource;
pub(super) use table::{Sweep, TableByBfs};
