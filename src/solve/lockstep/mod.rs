//! Sixteen two-ended flood fills in lockstep, one to each lane, for boards up to 14×14.
//!
//! A vector holds the same row of sixteen searches, from however many boards, so a ray goes
//! down or up a row in one AND and one OR. Costs O(rows) per segment of the longest of the sixteen
//! and next to nothing to prepare, so it wins on tiny boards unless they have hundreds of pairs.

mod team;

use crate::board::{Answer, Grid, Pair};
use crate::simd::{InstructionSet, Lanes, Simd, Vector, vectorized};
use team::{IMPOSSIBLE, Team};

const MAX_SIDE: usize = 14;
/// The searches that advance together.
pub(super) const TEAM: usize = 16;

#[inline]
pub(super) fn fits(grid: Grid) -> bool {
    grid.width().max(grid.height()) <= MAX_SIDE
}

#[derive(Default)]
pub(super) struct Lockstep {
    /// The pieces of each board, a row to a lane.
    boards: Vec<Lanes>,
    /// Per height, the searches to do. A team costs as much as its tallest board, so it has one height.
    queues: [Vec<Search>; MAX_SIDE + 1],
    team: Team,
}

/// The indexes of a board and of a pair.
#[derive(Clone, Copy)]
struct Search {
    board: u32,
    pair: u32,
}

impl Lockstep {
    /// Answers the first of `pairs`, of which each of `boards` in turn has the given number.
    /// Returns how many boards there were.
    #[inline(always)]
    pub fn solve<'a>(
        &mut self,
        instructions: InstructionSet,
        boards: impl Iterator<Item = (Grid<'a>, usize)>,
        pairs: &[Pair],
        answers: &mut [Answer],
    ) -> usize {
        self.boards.clear();
        vectorized!(instructions, |simd| {
            let mut first_pair = 0;
            for (grid, count) in boards {
                let (board, queue) = (self.boards.len() as u32, &mut self.queues[grid.height()]);
                self.boards.push(simd.narrow(grid.words()).lanes());
                // Adding too many and dropping the rest spares a loop of unpredictable length.
                let (length, mut pair) = (queue.len() + count, first_pair);
                while queue.len() < length {
                    queue.extend(std::array::from_fn::<_, 8, _>(|next| Search {
                        board,
                        pair: pair + next as u32,
                    }));
                    pair += 8;
                }
                queue.truncate(length);
                first_pair += count as u32;
            }
        });
        self.empty_queues(instructions, pairs, answers);
        self.boards.len()
    }

    fn empty_queues(
        &mut self,
        instructions: InstructionSet,
        pairs: &[Pair],
        answers: &mut [Answer],
    ) {
        let boards = self.boards.as_slice();
        for (height, queue) in self.queues.iter_mut().enumerate() {
            let Some(&last) = queue.last() else { continue };
            queue.resize(queue.len().next_multiple_of(TEAM), last);
            vectorized!(instructions, |simd| {
                for searches in queue.as_chunks::<TEAM>().0 {
                    let (mut pieces, mut own_pairs) = ([simd.splat(0); TEAM], [pairs[0]; TEAM]);
                    for (lane, search) in searches.iter().enumerate() {
                        pieces[lane] = simd.load(&boards[search.board as usize]);
                        own_pairs[lane] = pairs[search.pair as usize];
                    }
                    let segments =
                        self.team.meet(simd, &simd.transpose(pieces)[..height], &own_pairs);
                    for (search, segments) in searches.iter().zip(segments.0) {
                        answers[search.pair as usize] =
                            Answer::unless_impossible(segments != IMPOSSIBLE, segments.into());
                    }
                }
            });
            queue.clear();
        }
    }
}
