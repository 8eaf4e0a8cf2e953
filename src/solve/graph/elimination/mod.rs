//! Eliminating the runs one by one, and joining each one's neighbours by weighted shortcuts.
//!
//! The neighbours that a run has when it goes are its ancestors in the elimination tree, and
//! some shortest path between two runs climbs from both to a common ancestor. Runs of low
//! degree go first, in independent rounds, which keeps the tree shallow. That is cheap only
//! while degrees stay small, as in mazes and on crowded boards, so it gives up when they grow.
//!
//! Read `rounds.rs` first, which drives the work, and then `tree.rs` for its result.

mod corridors;
mod forecast;
mod junctions;
mod log;
mod rounds;
mod tree;

pub(in crate::solve) use forecast::forecast;
pub(in crate::solve) use log::Shortcut;
pub(in crate::solve) use rounds::build_tree;
pub(in crate::solve) use tree::{Elimination, TreeSize};
