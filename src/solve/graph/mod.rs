//! The run graph, which most indexes are built on.
//!
//! Its nodes are the maximal horizontal and vertical runs of free cells, and two are joined
//! where they cross. A piece has up to four ports, the runs that touch it end-on. The answer is
//! the fewest nodes on a path from a port of one end to a port of the other.
//!
//! A run of one cell can only start or end a path. So it is no node, and a port into it names
//! the run that crosses it, one turn away. That leaves a third of a maze's nodes.
//!
//! Read `run_graph.rs` first, and then `build.rs`, which makes the graph from a board.

mod adjacency;
mod build;
mod components;
pub(super) mod counting_sort;
pub(super) mod elimination;
mod free_cells;
mod multi_source_bfs;
mod on_demand;
mod routes;
mod run_graph;

pub(super) use adjacency::{Adjacency, BfsPort};
pub(super) use components::Components;
pub(super) use free_cells::Shape;
pub(super) use multi_source_bfs::{MultiSourceBfs, SOURCES};
pub(super) use routes::Routes;
pub(super) use run_graph::{Port, RunGraph, close_answer};
