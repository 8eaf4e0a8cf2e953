//! Which boards go into which run of the program. It depends on nothing but the problem and the largest size.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::toolkit::testing::category::Categories;
use crate::toolkit::testing::category::Category::{self, *};
use crate::toolkit::testing::exhaustive::MOST_CELLS;
use crate::toolkit::testing::judge_size::{JUDGE_BOARDS, JUDGE_EFFORT};

/// Boards of up to this many cells all come before any other.
const OPENING_CELLS: usize = 6;
/// Batches grow with the work done, so a slow program never meets a large one, and a fast one is seldom started.
const SHARE_OF_WORK_DONE: u64 = 12;
const MOST_EFFORT: u64 = 1 << 24;

/// Clutter comes twice: it is where a subtly wrong search shows, and where few pairs are trivial.
const BULK: [Category; 5] = [Cluttered, Small, Smallest, AnySize, Cluttered];
const EXTREMES: [Category; 8] =
    [Borders, Thin, SmallAfterLarge, LongPaths, Largest, Open, ManyPairs, ManyBoards];
/// The extremes have few variants, so after the first rounds they come up only now and then.
const ROUNDS_WITH_EXTREMES: u64 = 4;
const EXTREMES_INTERVAL: u64 = 32;

/// Where a file holds one case, a round is so many turns of these small kinds, and then the large ones.
const SMALL_CASES: [Category; 4] = [Telling, Cluttered, Telling, Small];
const TURNS_IN_A_ROUND: usize = 16;
const LARGE_CASES: [Category; 5] = [Thin, LongPaths, Pocket, Largest, AnySize];

/// The boards of one run.
pub(super) struct Batch {
    pub category: Category,
    pub boards: Range<u64>,
}

/// Batches that hold `boards` boards in all.
pub(super) fn batches(
    categories: &Categories,
    mut boards: u64,
) -> impl Iterator<Item = Batch> + Send {
    let all: Box<dyn Iterator<Item = Batch> + Send> = match categories.problem.holds_one_case() {
        true => Box::new(single_cases(categories)),
        false => Box::new(growing_batches(categories)),
    };
    all.map_while(move |mut batch| {
        let count = boards.min(batch.boards.end - batch.boards.start);
        boards -= count;
        batch.boards.end = batch.boards.start + count;
        (count > 0).then_some(batch)
    })
}

/// Each case costs a run, so those that tell most come first.
fn single_cases(categories: &Categories) -> impl Iterator<Item = Batch> + Send {
    let small = SMALL_CASES.into_iter().cycle().take(TURNS_IN_A_ROUND * SMALL_CASES.len());
    let round = small.chain(LARGE_CASES).filter(|&category| categories.has(category));
    let mut next = BTreeMap::<_, u64>::new();
    std::iter::repeat_n(Opening, categories.opening().len()).chain(round.cycle()).map(
        move |category| {
            let end = next.entry(category).or_default();
            *end += 1;
            Batch { category, boards: *end - 1..*end }
        },
    )
}

fn growing_batches(categories: &Categories) -> impl Iterator<Item = Batch> + Send {
    let opening = categories.exhaustive.count_up_to(OPENING_CELLS);
    let all_smallest = categories.exhaustive.count_up_to(MOST_CELLS);
    // A program that fails on everything does so on a file that needs no splitting.
    let first = opening.min(JUDGE_BOARDS as u64);
    let openers = [0..first, first..opening].map(|boards| Batch { category: Smallest, boards });

    let rounds = (0_u64..).flat_map(|round| {
        let has_extremes = round < ROUNDS_WITH_EXTREMES || round.is_multiple_of(EXTREMES_INTERVAL);
        BULK.into_iter().chain(EXTREMES.into_iter().filter(move |_| has_extremes))
    });
    let (mut next, mut work_done) = (BTreeMap::from([(Smallest, opening)]), 0_u64);
    let later = rounds.map(move |category| {
        let effort = (work_done / SHARE_OF_WORK_DONE).clamp(JUDGE_EFFORT, MOST_EFFORT);
        work_done = work_done.saturating_add(effort);
        // Even, so that a small board stays with the larger one before it.
        let count = effort.div_ceil(categories.typical_effort(category)).next_multiple_of(2);
        let last = if category == Smallest { all_smallest } else { u64::MAX };
        let start = next.entry(category).or_default();
        let boards = *start..last.min(*start + count);
        *start = boards.end;
        Batch { category, boards }
    });

    openers.into_iter().chain(later).filter(|batch| !batch.boards.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::generate::Generator;

    #[test]
    fn every_board_is_valid_and_within_any_largest_size() {
        let mut generator = Generator::default();
        for size in [(1, 2), (2, 1), (2, 2), (1, 75), (75, 1), (3, 3), (4, 40), (75, 75)] {
            let categories = Categories::new(&crate::problem::GAME, 7, size);
            let (mut count, mut seen) = (0, std::collections::BTreeSet::new());
            for Batch { category, boards } in batches(&categories, 4000) {
                count += boards.end - boards.start;
                seen.insert(category);
                for index in boards.take(30) {
                    let case = categories.case(&mut generator, category, index);
                    let board = &case.board;
                    let is_valid = |pair: &crate::Pair| {
                        pair.from != pair.to && board.is_piece(pair.from) && board.is_piece(pair.to)
                    };
                    assert!(
                        board.width() <= size.0.into() && board.height() <= size.1.into(),
                        "{category:?}"
                    );
                    assert!(
                        !case.pairs.is_empty() && case.pairs.iter().all(is_valid),
                        "{category:?} {case:?}"
                    );
                }
            }
            assert_eq!((count, seen.len()), (4000, 12), "{size:?}");
        }
    }
}
