//! What building the labels takes, in edges, and a guess at that before it has begun.

use super::cut::LANE;
use super::label::Row;
use super::subgraph::Subgraph;
use crate::solve::interface::{BoardContext, Cost, Operation, cache_slowdown};

/// What a node costs in a search, and a run in being numbered, in edges.
const NODE_EDGES: f64 = 6.0;
const RUN_EDGES: f64 = 20.0;
/// The searches that choosing and making a cut is worth.
pub(super) const CUT_SEARCHES: f64 = 4.0;
/// A cut halves the regions and shortens the next cuts by about √2. So the labels of a region and
/// of all below it take about this many times what its own do.
pub(super) const ALL_CUTS: f64 = 3.0;
/// Cuts take the long runs out first, so the regions below have few edges for each node.
const EDGES_BELOW: f64 = 3.0;

pub(super) struct Forecast {
    /// What is left to pay for the index.
    pub cost: Cost,
    /// The blocks of the first cut, and their size.
    pub first_blocks: f64,
    pub first_bytes: f64,
}

/// From the board's shape alone.
pub(super) fn guess(board: BoardContext) -> Forecast {
    let (shape, ringed) = (board.shape(), board.ringed());
    // Twins differ only where a wall has a corner, and merging them thins the crossings both ways.
    let distinct = (shape.corners as f64 / (shape.all_runs as f64 + 1.0)).min(1.0);
    let nodes = 2.0 + distinct * shape.all_runs as f64;
    let crossings = nodes.max(distinct * distinct * shape.free_cells(board.grid) as f64);
    let (across, down) = (shape.runs_across as f64, (shape.runs - shape.runs_across) as f64);
    let on_a_line = (across / ringed.rows() as f64).min(down / ringed.columns() as f64);
    // The best line has about half the usual chords, and fewer where obstacles are large enough to
    // make twins. In a tree one of them is enough.
    let chords = 1.0 + on_a_line / 2.0 * distinct * (crossings / nodes - 1.0).min(1.0);
    let search = search_edges_of(nodes, 2.0 * crossings);
    let first_stage = Operation::ChordEdge.times(numbering_edges(board) + CUT_SEARCHES * search);
    let first_blocks = (chords / LANE as f64).ceil();
    let first_bytes = first_blocks * nodes * size_of::<Row>() as f64;
    Forecast {
        cost: first_stage + cost_of_region(search, nodes, chords),
        first_blocks,
        first_bytes,
    }
}

/// Of a region and all below it, if a search of it takes `search` edges and its cut has so many `chords`.
pub(super) fn cost_of_region(search: f64, nodes: f64, chords: f64) -> Cost {
    let cuts = (nodes / (2 * LANE) as f64).log2().max(0.0) / 2.0;
    let in_the_last_region = (nodes / 2.0).min(LANE as f64) / 2.0;
    let search_below = search.min(search_edges_of(nodes, EDGES_BELOW * nodes));
    Operation::ChordEdge.times(
        search * ALL_CUTS * chords + search_below * (CUT_SEARCHES * cuts + in_the_last_region),
    )
}

pub(super) fn numbering_edges(board: BoardContext) -> f64 {
    board.grid.cells() as f64 / 4.0 + RUN_EDGES * board.shape().all_runs as f64
}

pub(super) fn search_edges(graph: &Subgraph) -> f64 {
    search_edges_of(graph.len() as f64, graph.edge_count() as f64)
}

fn search_edges_of(nodes: f64, edges: f64) -> f64 {
    edges + NODE_EDGES * nodes * cache_slowdown(nodes * 16.0)
}
