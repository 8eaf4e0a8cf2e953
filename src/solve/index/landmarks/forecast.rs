//! Guesses at what landmarks cost and save, from what `tiles` has cost.

use super::levels::{ALLOCATING, NOTING};
use super::query::LOOK_UP_TILES;
use crate::board::Grid;
use crate::solve::interface::{BoardContext, Cost, Operation, PendingPairs, Sample};
use crate::solve::search::{LEVEL_TILES, tile_count};

/// The share of the work of `tiles` that is usually left, if the ring is free and if it is blocked.
const SEARCHED_WITH_RING: f64 = 0.15;
const SEARCHED_INSIDE: f64 = 0.35;
/// With fewer levels than this to a pair, a tile spans too much of a path for its bounds to tell.
const LEAST_LEVELS: f64 = 20.0;
/// A tile is on a flood's frontier for about as many levels as a search takes to cross so many cells.
const FRONTIER_CELLS: f64 = 48.0;

/// `None` if landmarks would save nothing.
pub(super) fn per_pair(board: BoardContext, pending: &PendingPairs) -> Option<Cost> {
    let plain_search = pending.tiles_per_level? * pending.sample.levels_for(1.0);
    let is_too_shallow = board.rules.inside && pending.sample.typical_levels() < LEAST_LEVELS;
    if is_too_shallow || is_walled_in(board.grid) {
        return None;
    }
    let searched = if board.rules.inside {
        SEARCHED_INSIDE * plain_search
    } else {
        (SEARCHED_WITH_RING * plain_search).min(search_off_the_ring(board.grid, &pending.sample))
    };
    Some(Operation::Tile.times(LOOK_UP_TILES) + searched)
}

/// The most that is left of a search once the ring is a look-up. A level then reaches about as far
/// as the board is narrow, where on a long strip the ring's own rays were nearly all of the cost.
fn search_off_the_ring(grid: Grid, sample: &Sample) -> Cost {
    let tiles_across = grid.width().min(grid.height()) as f64 / 16.0 + 1.0;
    Operation::Tile.times(sample.levels_for(1.0) * (LEVEL_TILES + tiles_across.powi(2)))
}

pub(super) fn per_flood(grid: Grid, sample: &Sample) -> Cost {
    let levels_per_cell = sample.typical_levels() / (grid.cells() as f64).sqrt();
    let visits = 2.0 + FRONTIER_CELLS * levels_per_cell;
    Operation::Tile.times((ALLOCATING + (1.0 + NOTING) * visits) * tile_count(grid))
}

/// Whether the top and bottom rows are nearly all pieces, as a map's are. Floods from the ring then reach little.
fn is_walled_in(grid: Grid) -> bool {
    let words = grid.row(1).iter().chain(grid.row(grid.height()));
    let pieces: usize = words.map(|word| word.count_ones() as usize).sum();
    10 * pieces > 9 * 2 * grid.width()
}
