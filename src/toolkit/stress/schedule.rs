//! Which boards go into which run of the program.
//!
//! The boards of one run are a *batch*. The schedule goes in *rounds*, in which the categories take
//! turns. It depends only on the problem and the largest size, so a seed always finds the same failure.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::toolkit::testing::category::Categories;
use crate::toolkit::testing::category::Category::{self, *};
use crate::toolkit::testing::exhaustive::MOST_CELLS;
use crate::toolkit::testing::file_limits::{JUDGE, SUITE, effort};

/// Boards of up to this many cells all come before any other.
const OPENING_CELLS: usize = 6;

/// A batch takes this fraction of the effort of all the batches before it, within the two bounds.
/// So a slow program never meets a large batch, and a fast one is seldom started.
const GROWTH_DIVISOR: u64 = 12;
const LEAST_EFFORT: u64 = 12 * effort(75, 75);
const MOST_EFFORT: u64 = 1 << 24;

/// Every round of judge text has these. Clutter comes twice, since a subtly wrong search shows
/// there, and few of its pairs are trivial.
const BULK: [Category; 5] = [Cluttered, Small, Smallest, AnySize, Cluttered];
/// These have few variants, so after the first rounds they come up only now and then.
const EXTREMES: [Category; 9] =
    [Borders, Thin, SmallAfterLarge, LongPaths, Largest, Open, Pockets, ManyPairs, ManyBoards];
const FIRST_ROUNDS_WITH_EXTREMES: u64 = 4;
const EXTREMES_INTERVAL: u64 = 32;

/// Where a file holds one case, a round goes through the small kinds many times, and the large ones once.
const SMALL_CASES: [Category; 4] = [ForARandomFlaw, Cluttered, ForARandomFlaw, Small];
const SMALL_REPEATS: usize = 16;
const LARGE_CASES: [Category; 5] = [Thin, LongPaths, Pockets, Largest, AnySize];

/// The boards of one run.
pub(super) struct Batch {
    pub category: Category,
    /// Their numbers within the category.
    pub boards: Range<u64>,
    pub round: u64,
    /// Whether it runs even if the time is up. Only batches of round 0 do.
    pub is_required: bool,
}

/// The batches in order, until they hold `most_boards` in all.
pub(super) fn batches(
    categories: &Categories,
    most_boards: u64,
) -> impl Iterator<Item = Batch> + Send {
    let mut schedule = Schedule { categories, next_boards: BTreeMap::new(), effort_so_far: 0 };
    let all = (0..).flat_map(move |round| schedule.round(round));
    let mut boards_left = most_boards;
    all.map_while(move |mut batch| {
        let count = boards_left.min(batch.boards.end - batch.boards.start);
        boards_left -= count;
        batch.boards.end = batch.boards.start + count;
        (count > 0).then_some(batch)
    })
}

/// The categories whose batch in round 0 is as much as a program must be able to take, with the
/// boards of that batch. No program passes for want of time to meet these.
fn boards_at_the_limit(category: Category) -> Option<u64> {
    match category {
        // A judge's file of the boards on which slow methods are slowest.
        LongPaths | Largest | Pockets => Some(JUDGE.boards as u64),
        // The suite's most pairs on a board, which the first board of this kind has, and its most boards.
        ManyPairs => Some(1),
        ManyBoards => Some(SUITE.boards as u64),
        _ => None,
    }
}

struct Schedule<'a> {
    categories: &'a Categories,
    /// For each category, the number of its first board that no batch has yet.
    next_boards: BTreeMap<Category, u64>,
    effort_so_far: u64,
}

impl Schedule<'_> {
    fn round(&mut self, round: u64) -> Vec<Batch> {
        let turns = if self.categories.problem.holds_one_case() {
            self.turns_of_one_case(round)
        } else {
            self.turns_of_judge_text(round)
        };
        let mut batches = Vec::new();
        for (category, count) in turns {
            let boards = self.take_boards(category, count);
            let is_required =
                round == 0 && (batches.is_empty() || boards_at_the_limit(category).is_some());
            if !boards.is_empty() {
                batches.push(Batch { category, boards, round, is_required });
            }
        }
        batches
    }

    /// The categories of a round, each with its number of boards. Each case costs a run, so those
    /// that are likeliest to fail come first.
    fn turns_of_one_case(&self, round: u64) -> Vec<(Category, u64)> {
        let mut turns = Vec::new();
        if round == 0 {
            turns.resize(self.categories.for_every_flaw().len(), ForEveryFlaw);
        }
        turns.extend(SMALL_CASES.repeat(SMALL_REPEATS));
        turns.extend(LARGE_CASES);
        turns.retain(|&category| self.categories.has(category));
        turns.into_iter().map(|category| (category, 1)).collect()
    }

    fn turns_of_judge_text(&mut self, round: u64) -> Vec<(Category, u64)> {
        let mut turns = Vec::new();
        if round == 0 {
            // The first batch is a judge's file, so that a program that fails on everything is
            // not first tried on its parts.
            let opening = self.categories.exhaustive.count_up_to(OPENING_CELLS);
            let first = opening.min(JUDGE.boards as u64);
            turns.extend([(Smallest, first), (Smallest, opening - first)]);
        }
        let has_extremes =
            round < FIRST_ROUNDS_WITH_EXTREMES || round.is_multiple_of(EXTREMES_INTERVAL);
        let extremes = if has_extremes { &EXTREMES[..] } else { &[] };
        for &category in BULK.iter().chain(extremes) {
            let effort = (self.effort_so_far / GROWTH_DIVISOR).clamp(LEAST_EFFORT, MOST_EFFORT);
            self.effort_so_far = self.effort_so_far.saturating_add(effort);
            let count = match boards_at_the_limit(category) {
                Some(count) if round == 0 => count,
                // An even count keeps a small board with the larger one before it.
                _ => effort.div_ceil(self.categories.typical_effort(category)).next_multiple_of(2),
            };
            turns.push((category, count));
        }
        turns
    }

    /// The next `count` boards of `category`, or as many as it has left.
    fn take_boards(&mut self, category: Category, count: u64) -> Range<u64> {
        let available = match category {
            Smallest => self.categories.exhaustive.count_up_to(MOST_CELLS),
            _ => u64::MAX,
        };
        let next = self.next_boards.entry(category).or_default();
        let boards = *next..available.min(*next + count);
        *next = boards.end;
        boards
    }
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
            let mut count = 0;
            let mut seen = std::collections::BTreeSet::new();
            for Batch { category, boards, .. } in batches(&categories, 4000) {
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
            assert_eq!((count, seen.len()), (4000, 13), "{size:?}");
        }
    }

    #[test]
    fn the_required_batches_hold_judges_files_of_the_largest_boards() {
        let categories = Categories::new(&crate::problem::GAME, 7, (75, 75));
        let first_round = batches(&categories, u64::MAX).take_while(|batch| batch.round == 0);
        let mut full_files = Vec::new();
        for Batch { category, boards, .. } in first_round.filter(|batch| batch.is_required) {
            let case = |index| categories.case(&mut Generator::default(), category, index);
            let file = Vec::from_iter(boards.map(case));
            assert!(SUITE.admit(&file), "{category:?}");
            let largest = file.iter().filter(|case| case.board.grid().cells() == 75 * 75);
            if JUDGE.admit(&file) && largest.map(|case| case.pairs.len()).sum::<usize>() == 40 {
                full_files.push(category);
            }
        }
        assert_eq!(full_files, [LongPaths, Largest, Pockets]);
    }
}
