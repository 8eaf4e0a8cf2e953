//! One landmark's flood fill of the whole board, and the level at which it reached each cell.

use crate::simd::{Lanes, Simd, Vector};
use crate::solve::interface::{Budget, Cost, Operation};
use crate::solve::search::{Fragment, Tiles};

/// The greatest level. The sum of two, and a little more, must fit a lane.
const MAX_LEVEL: u16 = 30_000;
/// What noting a fragment's level costs, as a share of reaching it.
pub(super) const NOTING: f64 = 0.5;
/// What the fresh memory for a tile's levels costs, in the same unit.
pub(super) const ALLOCATING: f64 = 5.0;

/// Per tile and bit of the digit, the cells that have that bit.
type Digit = Vec<[Lanes; 4]>;

pub(super) struct Levels {
    pub tiles: Vec<TileLevels>,
    /// A cell's *offset* is its level less the first of its tile. This has the offsets' hexadecimal
    /// digits, from the lowest, and only as many as some tile needs. Most tiles need one.
    digits: Vec<Digit>,
    /// What the flood fill cost.
    pub cost: Cost,
}

#[derive(Clone, Copy, Default)]
pub(super) struct TileLevels {
    pub reached: Lanes,
    /// The first and the last level that reached any of its cells, or zero if none did.
    pub first: u16,
    pub last: u16,
}

impl Levels {
    pub const MOST_BYTES_PER_TILE: usize =
        size_of::<TileLevels>() + u16::BITS as usize * size_of::<Lanes>();

    /// Floods the board that `search` has loaded, from `seeds`. Returns `None` if that takes too many levels.
    #[inline(always)]
    pub fn flood<S: Simd>(
        simd: S,
        search: &mut Tiles,
        seeds: &[Fragment],
        budget: &mut Budget,
    ) -> Option<Self> {
        let spent_before = budget.spent();
        let mut tiles = vec![TileLevels::default(); search.tile_count()];
        let mut digits = Vec::<Digit>::new();
        budget.spend(Operation::Tile, ALLOCATING * search.tile_count() as f64);
        search.start_from([seeds, &[]]);
        for level in 1..=MAX_LEVEL {
            search.advance(simd, 0, budget);
            let frontier = search.frontier(0);
            if frontier.is_empty() {
                return Some(Self { tiles, digits, cost: budget.spent() - spent_before });
            }
            budget.spend(Operation::Tile, NOTING * frontier.len() as f64);
            for fragment in frontier {
                let cells = simd.load(&fragment.cells);
                let tile = &mut tiles[fragment.tile as usize];
                tile.reached = (simd.load(&tile.reached) | cells).lanes();
                tile.first = std::hint::select_unpredictable(tile.first == 0, level, tile.first);
                tile.last = level;
                let offset = level - tile.first;
                for place in 0..digit_count(offset) {
                    if place == digits.len() {
                        digits.push(vec![[Lanes::ZERO; 4]; tiles.len()]);
                    }
                    for (bit, set) in digits[place][fragment.tile as usize].iter_mut().enumerate() {
                        let if_set = simd.splat((offset >> (4 * place + bit) & 1).wrapping_neg());
                        *set = (simd.load(set) | (cells & if_set)).lanes();
                    }
                }
            }
        }
        None
    }

    /// The least level among those of `cells` in `tile` that were reached, if any were.
    #[inline(always)]
    pub fn least<S: Simd>(&self, simd: S, tile: usize, cells: S::Vector) -> Option<u16> {
        self.extreme::<S, false>(simd, tile, cells)
    }

    /// Likewise the greatest.
    #[inline(always)]
    pub fn greatest<S: Simd>(&self, simd: S, tile: usize, cells: S::Vector) -> Option<u16> {
        self.extreme::<S, true>(simd, tile, cells)
    }

    /// From the highest bit down, keeps the cells that have the `WANTED` value there, if any have.
    #[inline(always)]
    fn extreme<S: Simd, const WANTED: bool>(
        &self,
        simd: S,
        tile: usize,
        cells: S::Vector,
    ) -> Option<u16> {
        let TileLevels { reached, first, last } = &self.tiles[tile];
        let mut cells = cells & simd.load(reached);
        if cells.is_zero() {
            return None;
        }
        let mut offset = 0;
        for digit in self.digits[..digit_count(last - first)].iter().rev() {
            for set in digit[tile].iter().rev() {
                let unwanted =
                    if WANTED { cells.without(simd.load(set)) } else { cells & simd.load(set) };
                let has_wanted = !(cells ^ unwanted).is_zero();
                cells = cells.without(unwanted & simd.splat(u16::from(has_wanted).wrapping_neg()));
                offset = 2 * offset + u16::from(has_wanted == WANTED);
            }
        }
        Some(first + offset)
    }
}

#[inline(always)]
fn digit_count(offset: u16) -> usize {
    (offset | 1).ilog2() as usize / 4 + 1
}
