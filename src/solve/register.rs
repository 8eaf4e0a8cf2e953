//! Two-ended flood fill with the whole ringed board in one vector, for boards up to 14×14.
//!
//! Costs some forty instructions per segment and next to nothing to prepare, so it wins on
//! tiny boards unless they have hundreds of pairs. How long one search takes is unpredictable,
//! so 64 of them, from however many boards, advance in rounds with no branch on any.

use std::hint::select_unpredictable;

use super::flood::{Barriers, Heading, load_barriers, single_cell};
use super::meeting::{met, touching};
use crate::board::{Answer, Grid, Pair};
use crate::simd::{Lanes, Level, Simd, Vector, vectorized};

const MAX_SIDE: usize = 14;
/// The searches that advance together.
const FLIGHT: usize = 64;

#[inline]
pub(super) fn fits(grid: Grid) -> bool {
    grid.width().max(grid.height()) <= MAX_SIDE
}

pub(super) struct Register {
    squares: [Square; FLIGHT],
    /// Per search, the index of its square. Twice as long as needed, so as to be filled in one piece.
    owners: [u8; 2 * FLIGHT],
    /// Per search, the cells that each end has reached.
    reached: [[Lanes; 2]; FLIGHT],
}

impl Default for Register {
    fn default() -> Self {
        Self { squares: [Square::default(); _], owners: [0; _], reached: [[Lanes::ZERO; 2]; _] }
    }
}

impl Register {
    /// Answers `pairs`, of which each of `boards` in turn has the given number.
    #[inline(always)]
    pub fn solve<'a>(
        &mut self,
        level: Level,
        mut boards: impl Iterator<Item = (Grid<'a>, usize)>,
        pairs: &[Pair],
        answers: &mut [Answer],
    ) {
        let mut board = None;
        for (pairs, answers) in pairs.chunks(FLIGHT).zip(answers.chunks_mut(FLIGHT)) {
            vectorized!(level, |simd| {
                let (mut boarded, mut square) = (0, 0);
                while boarded < pairs.len() {
                    let (grid, waiting) =
                        board.take().or_else(|| boards.next()).expect("each pair has a board");
                    let count = waiting.min(pairs.len() - boarded);
                    self.squares[square] = Square::new(simd, grid);
                    self.owners[boarded..][..FLIGHT].fill(square as u8);
                    (boarded, square) = (boarded + count, square + usize::from(count > 0));
                    board = (count < waiting).then_some((grid, waiting - count));
                }
            });
            vectorized!(level, |simd| self.fly(simd, pairs, answers));
        }
    }

    #[inline(always)]
    fn fly<S: Simd>(&mut self, simd: S, pairs: &[Pair], answers: &mut [Answer]) {
        let square = |search: usize| &self.squares[usize::from(self.owners[search]) % FLIGHT];
        for (search, (&Pair { from, to }, reached)) in
            pairs.iter().zip(&mut self.reached).enumerate()
        {
            let from = square(search).grow(simd, single_cell(simd, from.x.into(), from.y.into()));
            let to = square(search).grow(simd, single_cell(simd, to.x.into(), to.y.into()));
            *reached = [from.lanes(), to.lanes()];
        }
        let (mut searching, mut levels) = (u64::MAX >> (FLIGHT - pairs.len()), 2);
        while searching != 0 {
            let mut this_round = std::mem::take(&mut searching);
            while this_round != 0 {
                let search = this_round.trailing_zeros() as usize;
                this_round &= this_round - 1;
                let reached = &mut self.reached[search];
                let (from, to) = (simd.load(&reached[0]), simd.load(&reached[1]));
                let (wider_from, wider_to) =
                    (square(search).grow(simd, from), square(search).grow(simd, to));
                *reached = [wider_from.lanes(), wider_to.lanes()];
                let have_met = wider_from.overlaps(wider_to);
                let is_stuck = from.covers(wider_from) | to.covers(wider_to);
                let short = u32::from(!from.overlaps(to)) + u32::from(!wider_from.overlaps(to));
                answers[search] = select_unpredictable(
                    have_met,
                    Answer::Segments(levels + short),
                    Answer::Impossible,
                );
                searching |= u64::from(!(have_met | is_stuck)) << search;
            }
            levels += 2;
        }
        for (&pair, answer) in pairs.iter().zip(answers) {
            let found = select_unpredictable(*answer == Answer::Segments(2), met(pair, 2), *answer);
            let touching = touching(pair);
            *answer = select_unpredictable(touching.is_some(), touching.unwrap_or(found), found);
        }
    }
}

/// A ringed board. What the board does not cover is left free, since a thicker ring changes no answer.
#[derive(Clone, Copy, Default)]
struct Square {
    left: Barriers<Lanes>,
    down: Barriers<Lanes>,
    up: Barriers<Lanes>,
}

impl Square {
    #[inline(always)]
    fn new<S: Simd>(simd: S, grid: Grid) -> Self {
        let pieces = simd.narrow(grid.words()).shift_left::<1>().to_next_lane();
        Self {
            left: Heading::Left.stored_barriers(pieces),
            down: Heading::Down.stored_barriers(pieces),
            up: Heading::Up.stored_barriers(pieces),
        }
    }

    /// All that is within one segment of `cells`.
    #[inline(always)]
    fn grow<S: Simd>(&self, simd: S, cells: S::Vector) -> S::Vector {
        let left = load_barriers(simd, &self.left);
        let (down, up) = (load_barriers(simd, &self.down), load_barriers(simd, &self.up));
        // Rightwards only the first barrier is used, which is the same for all headings.
        (Heading::Right.fill(cells, &left) | Heading::Left.fill(cells, &left))
            | (Heading::Down.fill(cells, &down) | Heading::Up.fill(cells, &up))
    }
}
