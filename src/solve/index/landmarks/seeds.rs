//! Where the landmarks are: the four sides of the ring, and the four corners of the board.

use crate::board::Grid;
use crate::simd::Lanes;
use crate::solve::search::{Fragment, Tiles};

pub(super) const LANDMARKS: usize = 8;
/// The first landmarks are the top, right, bottom and left sides, so that each touches the next.
pub(super) const SIDES: usize = 4;
/// A corner's square has about this share of the board's shorter side, so that it is unlikely to be all wall.
const CORNER_SHARE: usize = 16;

/// The cells that the flood fill of `landmark` starts from. They need not be free.
pub(super) fn seeds(search: &Tiles, grid: Grid, landmark: usize) -> Vec<Fragment> {
    let right = grid.width() + 1;
    let bottom = grid.height() + 1;
    let corner = right.min(bottom) / CORNER_SHARE + 1;
    let (columns, rows) = match landmark {
        0 => (0..=right, 0..=0),
        1 => (right..=right, 0..=bottom),
        2 => (0..=right, bottom..=bottom),
        3 => (0..=0, 0..=bottom),
        4 => (0..=corner, 0..=corner),
        5 => (right - corner..=right, 0..=corner),
        6 => (right - corner..=right, bottom - corner..=bottom),
        _ => (0..=corner, bottom - corner..=bottom),
    };
    let mut seeds = Vec::new();
    for top in (rows.start() / 16 * 16..=*rows.end()).step_by(16) {
        for left in (columns.start() / 16 * 16..=*columns.end()).step_by(16) {
            let row = (0..16).map(|x| u16::from(columns.contains(&(left + x))) << x).sum();
            let cells = std::array::from_fn(|y| if rows.contains(&(top + y)) { row } else { 0 });
            seeds.push(Fragment { cells: Lanes(cells), tile: search.tile_at(left, top) });
        }
    }
    seeds
}
