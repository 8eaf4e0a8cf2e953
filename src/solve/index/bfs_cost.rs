//! What a search of the run graph from 256 sources takes, for the two kernels that make one.

use crate::simd::Lanes;
use crate::solve::graph::Shape;
use crate::solve::interface::{BoardContext, cache_slowdown};

/// Past this, such a search leaves the cache and loses to `tiles`, and on a deep board takes minutes.
const MAX_CELLS: usize = 1 << 18;
/// What a level costs however small the graph is.
const LEVEL_EDGES: f64 = 200.0;

pub(super) fn limit(board: BoardContext) -> Option<&'static str> {
    (board.grid.cells() > MAX_CELLS).then_some("takes up to 2^18 cells")
}

/// The [`BfsEdge`](crate::solve::interface::Operation::BfsEdge)s of one level, after which the
/// four ports of `watched` ends are read.
pub(super) fn level(runs: f64, crossings: f64, watched: f64) -> f64 {
    (LEVEL_EDGES + runs + crossings + 4.0 * watched)
        * cache_slowdown(2.0 * runs * size_of::<Lanes>() as f64)
}

/// The [`GraphEdge`](crate::solve::interface::Operation::GraphEdge)s of listing the neighbours.
pub(super) fn adjacency(Shape { runs, crossings, .. }: Shape) -> f64 {
    let bytes = 24.0 * crossings as f64;
    1.5 * (LEVEL_EDGES + (runs + crossings) as f64) * cache_slowdown(bytes)
}
