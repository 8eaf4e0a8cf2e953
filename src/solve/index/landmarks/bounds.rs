//! Lower bounds on the segments between cells, from their levels.
//!
//! One segment changes a cell's level from any landmark by at most one. So two cells are at least
//! as many segments apart as their levels differ.

use super::levels::Levels;
use super::seeds::LANDMARKS;
use crate::simd::{Lanes, Simd, Vector};
use crate::solve::search::Fragment;

/// The levels that some cells span. Lane `i` has the least level from landmark `i`, and lane
/// `LANDMARKS + i` has [`TOP`] less the greatest. Both kinds of lane then fall as the span widens.
type Span = Lanes;

/// Above any level, and small enough for a number of segments to be added.
const TOP: u16 = 1 << 15;

pub(super) struct Bounds {
    tiles: Vec<TileBounds>,
    /// The landmarks that reach most of the board. The others would leave too few cells bounded.
    useful: Vec<usize>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct TileBounds {
    span: Span,
    /// The cells that every useful landmark reaches, for which alone the span holds. No path leads
    /// from one of these to a cell that is not.
    bounded: Lanes,
}

/// Where a search is heading: the bounded cells that are one segment from the pair's other end.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    span: Span,
    /// Per lane, the value of the span's other extreme. A cell whose lane is above this by n is at
    /// least n segments from every cell of the goal.
    far_side: Lanes,
}

impl Bounds {
    pub const BYTES_PER_TILE: usize = size_of::<TileBounds>();

    #[inline(always)]
    pub fn new(simd: impl Simd, landmarks: &[&Levels], free_cells: u64) -> Self {
        let mut useful = Vec::new();
        let blank = TileBounds { span: Lanes::ZERO, bounded: Lanes::FULL };
        let mut tiles = vec![blank; landmarks[0].tiles.len()];
        for (landmark, levels) in landmarks.iter().enumerate() {
            let rows = levels.tiles.iter().flat_map(|tile| tile.reached.0);
            if 2 * rows.map(|row| u64::from(row.count_ones())).sum::<u64>() <= free_cells {
                continue;
            }
            useful.push(landmark);
            for (tile, levels) in tiles.iter_mut().zip(&levels.tiles) {
                tile.bounded = (simd.load(&tile.bounded) & simd.load(&levels.reached)).lanes();
                tile.span.0[landmark] = levels.first;
                tile.span.0[LANDMARKS + landmark] = TOP - levels.last;
            }
        }
        Self { tiles, useful }
    }

    /// The goal for an end that reaches `cells` in one segment, unless none of those is bounded.
    #[inline(always)]
    pub fn goal(&self, simd: impl Simd, landmarks: &[&Levels], cells: &[Fragment]) -> Option<Goal> {
        let mut goal = Goal { span: Lanes::ZERO, far_side: Lanes::ZERO };
        for &landmark in &self.useful {
            let mut least = TOP;
            let mut greatest = 0;
            for fragment in cells {
                let tile = fragment.tile as usize;
                let cells = simd.load(&fragment.cells) & simd.load(&self.tiles[tile].bounded);
                least = least.min(landmarks[landmark].least(simd, tile, cells).unwrap_or(TOP));
                greatest =
                    greatest.max(landmarks[landmark].greatest(simd, tile, cells).unwrap_or(0));
            }
            if least > greatest {
                return None;
            }
            goal.span.0[landmark] = least;
            goal.span.0[LANDMARKS + landmark] = TOP - greatest;
            goal.far_side.0[landmark] = greatest;
            goal.far_side.0[LANDMARKS + landmark] = TOP - least;
        }
        Some(goal)
    }

    /// Those cells of `fragment` that may be within `segments` of a cell of `goal`.
    #[inline(always)]
    pub fn within<S: Simd>(
        &self,
        simd: S,
        fragment: &Fragment,
        goal: &Goal,
        segments: u16,
    ) -> S::Vector {
        let TileBounds { span, bounded } = &self.tiles[fragment.tile as usize];
        let allowed = simd.load(&goal.far_side).saturating_add(simd.splat(segments));
        let is_too_far = !(simd.load(span).max(allowed) ^ allowed).is_zero();
        let if_too_far = simd.splat(u16::from(is_too_far).wrapping_neg());
        simd.load(&fragment.cells).without(simd.load(bounded) & if_too_far)
    }
}

impl Goal {
    /// The fewest segments that there can be between a cell of this goal and one of `other`.
    #[inline(always)]
    pub fn least_segments_to(&self, other: &Self) -> u16 {
        let lanes = self.span.0.iter().zip(other.far_side.0);
        lanes.map(|(own, theirs)| own.saturating_sub(theirs)).max().unwrap_or(0)
    }
}
