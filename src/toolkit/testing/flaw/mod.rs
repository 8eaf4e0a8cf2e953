//! Known wrong methods, for trying out tests. Nothing here may serve as a solver.

mod catalogue;
mod cell_bfs;
mod field;
mod fifo;
mod memo_dfs;
mod method;
mod misreading;
mod ray_bfs;
mod sliding;
mod state_bfs;

pub(crate) use method::{Flaw, FlawedSolver};
