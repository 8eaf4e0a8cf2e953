//! Sixteen two-ended flood fills in lockstep, one to each lane, for boards up to 14×14.
//!
//! A vector holds the same row of sixteen searches, from however many boards, so a ray goes
//! down or up a row in one AND and one OR. Costs O(rows) per segment of the longest of the sixteen
//! and next to nothing to prepare, so it wins on tiny boards unless they have hundreds of pairs.
//!
//! Read this file first. `fill.rs` holds the search itself.

mod fill;

use super::trail::trace_within;
use crate::board::{Answer, Grid, Pair, Point, Rules};
use crate::simd::{InstructionSet, Lanes, Simd, Vector, vectorized};
use crate::solve::interface::{
    BoardContext, Budget, Method, Offer, Operation, PendingPairs, Progress, Work,
};
pub(in crate::solve) use fill::LANES;
use fill::{Fills, IMPOSSIBLE, MAX_SIDE};

/// What it takes to gather sixteen pairs and hand out their answers, in rows.
const SETUP_ROWS: f64 = 32.0;

#[inline]
pub(in crate::solve) fn fits(grid: Grid) -> bool {
    grid.width().max(grid.height()) <= MAX_SIDE
}

#[derive(Default)]
pub(in crate::solve) struct Lockstep {
    instructions: InstructionSet,
    rules: Rules,
    /// The blocked cells of each board, a row to a lane, and each board's width.
    boards: Vec<Lanes>,
    widths: Vec<u8>,
    /// Per height, the searches to do. Sixteen cost as much as their tallest board, so they have one height.
    queues: [Vec<Queued>; MAX_SIDE + 1],
    fills: Fills,
    /// The paths in the order in which they were found, and per pair where its own starts.
    found_points: Vec<Point>,
    path_starts: Vec<usize>,
}

/// The indexes of a board and of a pair.
#[derive(Clone, Copy)]
struct Queued {
    board: u32,
    pair: u32,
}

impl Method for Lockstep {
    fn limit(board: BoardContext) -> Option<&'static str> {
        (!fits(board.grid)).then_some("takes sides up to 14")
    }

    fn offer(&self, board: BoardContext, pending: &PendingPairs) -> Option<Offer> {
        let rows = SETUP_ROWS + board.ringed().rows() as f64 * pending.sample.typical_levels();
        Some(Offer::search(0.0, Operation::LockstepRow.times(rows) / LANES as f64, 0.0))
    }

    fn prepare(&mut self, _: BoardContext, _: &mut Budget) -> Progress {
        Progress::Ready
    }

    fn answer(&mut self, work: &mut Work, budget: &mut Budget) {
        let (BoardContext { instructions, grid, rules, .. }, mut at_once) = (work.board, 2 * LANES);
        while work.left() > 0 {
            let (first, count) = (work.pairs.len() - work.left(), work.left().min(at_once));
            self.load(instructions, rules, [(grid, count)].into_iter());
            self.fills.rows_filled = 0;
            self.search(&work.pairs[first..][..count], &mut work.answers[first..], None);
            let setups = SETUP_ROWS * count.div_ceil(LANES) as f64;
            budget.spend(Operation::LockstepRow, setups + self.fills.rows_filled as f64);
            for index in first..first + count.min(LANES) {
                work.add_to_sample(index, work.answers[index].segments().unwrap_or(1));
            }
            work.pass(count);
            if budget.is_used_up() {
                return;
            }
            at_once = (2 * at_once).min(64 * LANES);
        }
    }
}

impl Lockstep {
    /// Takes some boards, each with its number of pairs. Returns how many boards and pairs there are.
    #[inline(always)]
    pub fn load<'a>(
        &mut self,
        instructions: InstructionSet,
        rules: Rules,
        boards: impl Iterator<Item = (Grid<'a>, usize)>,
    ) -> (usize, usize) {
        (self.instructions, self.rules) = (instructions, rules);
        self.boards.clear();
        self.widths.clear();
        let (outside, mut first_pair) = (if rules.inside { u16::MAX } else { 0 }, 0);
        vectorized!(instructions, |simd| {
            for (grid, count) in boards {
                let (board, queue) = (self.boards.len() as u32, &mut self.queues[grid.height()]);
                self.boards.push(
                    (simd.narrow(grid.words()) | simd.splat(outside << grid.width())).lanes(),
                );
                self.widths.push(grid.width() as u8);
                // Adding too many and dropping the rest spares a loop of unpredictable length.
                let (length, mut pair) = (queue.len() + count, first_pair);
                while queue.len() < length {
                    queue.extend(std::array::from_fn::<_, 8, _>(|next| Queued {
                        board,
                        pair: pair + next as u32,
                    }));
                    pair += 8;
                }
                queue.truncate(length);
                first_pair += count as u32;
            }
        });
        (self.boards.len(), first_pair as usize)
    }

    /// Answers the `pairs` of the loaded boards, and adds their paths to `points`.
    pub fn search(
        &mut self,
        pairs: &[Pair],
        answers: &mut [Answer],
        points: Option<&mut Vec<Point>>,
    ) {
        let Self { boards, widths, fills, found_points, path_starts, .. } = self;
        let (ring, is_traced) = (if self.rules.inside { 0 } else { u16::MAX }, points.is_some());
        found_points.clear();
        path_starts.resize(if is_traced { pairs.len() } else { 0 }, 0);
        for (height, queue) in self.queues.iter_mut().enumerate() {
            let Some(&last) = queue.last() else { continue };
            let mut untraced = if is_traced { queue.len() } else { 0 };
            queue.resize(queue.len().next_multiple_of(LANES), last);
            vectorized!(self.instructions, |simd| {
                for searches in queue.as_chunks::<LANES>().0 {
                    let (mut pieces, mut own_pairs) = ([simd.splat(0); LANES], [pairs[0]; LANES]);
                    for (lane, search) in searches.iter().enumerate() {
                        pieces[lane] = simd.load(&boards[search.board as usize]);
                        own_pairs[lane] = pairs[search.pair as usize];
                    }
                    let rows = &simd.transpose(pieces)[..height];
                    let segments = fills.meet(simd, rows, simd.splat(ring), &own_pairs, is_traced);
                    for (search, segments) in searches.iter().zip(segments.0) {
                        answers[search.pair as usize] =
                            Answer::unless_impossible(segments != IMPOSSIBLE, segments.into());
                    }
                    for (lane, &Queued { board, pair }) in
                        searches.iter().enumerate().take(untraced)
                    {
                        let last =
                            Point::new(u32::from(widths[board as usize]) + 1, height as u32 + 1);
                        let trail = fills.trail(lane, segments.0[lane].into());
                        path_starts[pair as usize] = found_points.len();
                        trace_within(
                            &trail,
                            last,
                            own_pairs[lane],
                            answers[pair as usize],
                            found_points,
                        );
                    }
                    untraced = untraced.saturating_sub(LANES);
                }
            });
            queue.clear();
        }
        if let Some(points) = points {
            for (&start, answer) in path_starts.iter().zip(answers) {
                points.extend_from_slice(&found_points[start..][..answer.points()]);
            }
        }
    }
}
