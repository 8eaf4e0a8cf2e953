//! Answering one pair, by a look-up for the ring and a bounded search for the rest.

use super::bounds::Bounds;
use super::levels::Levels;
use super::seeds::{LANDMARKS, SIDES};
use crate::board::{Answer, Pair, Position, Ringed};
use crate::simd::Simd;
use crate::solve::interface::{Budget, Operation};
use crate::solve::search::{Fragment, Tiles, met, sides_in_sight, touching};

/// More segments than any path has, and safe to add to itself.
const NO_PATH: u32 = u32::MAX / 4;
/// What reading the levels of both ends costs, in tiles.
pub(super) const LOOK_UP_TILES: f64 = 70.0;
/// The first limit is so many segments above the lower bound, and a share of that bound more.
const LEAST_SLACK: u32 = 4;
const SLACK_SHARE: u32 = 16;

pub(super) struct Query<'a> {
    pub board: Ringed<'a>,
    pub landmarks: [&'a Levels; LANDMARKS],
    pub bounds: &'a Bounds,
    /// It has the board loaded with the ring blocked.
    pub search: &'a mut Tiles,
}

impl Query<'_> {
    #[inline(always)]
    pub fn answer(&mut self, simd: impl Simd, pair: Pair, budget: &mut Budget) -> Answer {
        if let Some(answer) = touching(pair) {
            return answer;
        }
        if self.take_first_levels(simd, pair, budget) {
            return met(pair, 2);
        }
        budget.spend(Operation::Tile, LOOK_UP_TILES);
        let by_ring = if self.board.rules.inside { NO_PATH } else { self.by_ring(simd, pair) };
        let segments = self.search_below(simd, pair, by_ring, budget).unwrap_or(by_ring);
        Answer::unless_impossible(segments < NO_PATH, segments)
    }

    /// Starts the search afresh, and takes each end one segment. Returns whether they have met.
    #[inline(always)]
    fn take_first_levels(&mut self, simd: impl Simd, pair: Pair, budget: &mut Budget) -> bool {
        self.search.start(simd, pair);
        let mut have_met = false;
        for end in 0..2 {
            have_met = self.search.advance(simd, end, budget);
        }
        have_met
    }

    /// The fewest segments of a path that uses the ring. Each end has taken its first level.
    #[inline(always)]
    fn by_ring(&self, simd: impl Simd, pair: Pair) -> u32 {
        let from = self.segments_to_sides(simd, pair.from, self.search.frontier(0));
        let to = self.segments_to_sides(simd, pair.to, self.search.frontier(1));
        let mut fewest = NO_PATH;
        for (side, from) in from.into_iter().enumerate() {
            for (sides_on, along_ring) in [1, 2, 3, 2].into_iter().enumerate() {
                fewest = fewest.min(from + along_ring + to[(side + sides_on) % SIDES]);
            }
        }
        fewest
    }

    /// `in_sight` are the cells that `end` reaches in one segment.
    #[inline(always)]
    fn segments_to_sides(
        &self,
        simd: impl Simd,
        end: Position,
        in_sight: &[Fragment],
    ) -> [u32; SIDES] {
        let mut segments =
            sides_in_sight(self.board.grid, end).map(|is_seen| if is_seen { 1 } else { NO_PATH });
        for (segments, levels) in segments.iter_mut().zip(self.landmarks) {
            for Fragment { cells, tile } in in_sight {
                if let Some(level) = levels.least(simd, *tile as usize, simd.load(cells)) {
                    *segments = (u32::from(level) + 1).min(*segments);
                }
            }
        }
        segments
    }

    /// The fewest segments of a path that stays on the board, if it has fewer than `known`.
    /// Each end has taken its first level.
    ///
    /// The search turns only at cells from which the bounds allow a path within some limit. That
    /// starts a little above the pair's own lower bound, and is raised until a path is found.
    #[inline(always)]
    fn search_below<S: Simd>(
        &mut self,
        simd: S,
        pair: Pair,
        known: u32,
        budget: &mut Budget,
    ) -> Option<u32> {
        let from = self.bounds.goal(simd, &self.landmarks, self.search.frontier(0));
        let to = self.bounds.goal(simd, &self.landmarks, self.search.frontier(1));
        let goals = from.zip(to).map(|(from, to)| [to, from]);
        let least = goals.map_or(0, |[to, from]| 2 + u32::from(from.least_segments_to(&to)));
        let mut slack = LEAST_SLACK + least / SLACK_SHARE;
        loop {
            // A limit that is nearly the last possible one is not worth a search of its own.
            let limit = if least + slack * 3 / 2 < known { least + slack } else { known - 1 };
            let mut has_pruned = [false; 2];
            let mut levels = [1, 1];
            let is_final = loop {
                let segments = levels[0] + levels[1] + 1;
                if segments >= known {
                    break has_pruned == [false; 2] || limit == known - 1;
                }
                if segments > limit && has_pruned != [false; 2] {
                    break false;
                }
                let end = self.search.narrower_end();
                if let Some(goals) = &goals
                    && segments <= limit
                {
                    // The path's last segment leads from the goal's cells to the end itself.
                    let left = u16::try_from(limit - levels[end] - 1).unwrap_or(u16::MAX);
                    let bounds = self.bounds;
                    has_pruned[end] |= self.search.prune(
                        simd,
                        end,
                        #[inline(always)]
                        |fragment| bounds.within(simd, fragment, &goals[end], left),
                    );
                }
                if self.search.frontier(end).is_empty() {
                    break !has_pruned[end] || limit == known - 1;
                }
                if self.search.advance(simd, end, budget) {
                    return Some(segments);
                }
                levels[end] += 1;
            };
            if is_final {
                return None;
            }
            slack = (2 * slack).min(NO_PATH);
            self.take_first_levels(simd, pair, budget);
        }
    }
}
