//! The files that a profile ranges over: their families, their sizes, and how long they may be.

use anyhow::{Result, ensure};

use crate::problem::Problem;
use crate::solve::Solver;
use crate::toolkit::generate::{Case, Ends, Family, Generator, Recipe, Sizes};
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::testing::file_limits::JUDGE;

/// A width and a height.
pub(super) type BoardSize = (u16, u16);

/// Making a file of larger boards would take a visible share of any budget.
const MOST_CELLS: usize = 1 << 22;
/// The most boards, and cells, of a file that is made long so that it can be timed.
const MOST_BOARDS_IN_A_FILE: usize = 3000;
const MOST_CELLS_IN_A_FILE: usize = 1 << 24;
/// Such a file repeats its boards after about this many cells, since generating takes time too.
const DISTINCT_CELLS: usize = 1 << 18;
const MOST_DISTINCT_BOARDS: usize = 100;

pub(crate) struct Scope {
    pub(super) problem: &'static Problem,
    pub(super) max_size: BoardSize,
    /// The boards of a judge's file.
    pub(super) boards: usize,
    /// The pairs on all of those boards together.
    pub(super) pairs: usize,
    pub(super) families: &'static [Family],
}

/// A file of boards that all have the same size and the same number of pairs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    pub size: BoardSize,
    pub boards: usize,
    pub pairs_per_board: usize,
}

impl Scope {
    /// `max_size` must be one that a case of `problem` can have.
    pub fn new(problem: &'static Problem, max_size: BoardSize) -> Result<Self> {
        use Family::*;

        ensure!(cells(max_size) <= MOST_CELLS, "--max-size may have as many cells as 2048x2048");
        if problem.holds_one_case() {
            // `Full` and `Ring` are left out, since their paths need the ring.
            let families = &[Random, Maze, Spiral, Staircase, Rooms, Sparse, Caves, Streets];
            return Ok(Self { problem, max_size, boards: 1, pairs: 1, families });
        }
        let families =
            &[Random, Maze, Spiral, Staircase, Rooms, Full, Sparse, Ring, Caves, Streets];
        Ok(Self { problem, max_size, boards: JUDGE.boards, pairs: JUDGE.pairs_in_all, families })
    }

    /// The largest file that the judge may send.
    pub(super) fn full_shape(&self) -> Shape {
        let pairs_per_board = self.pairs / self.boards;
        Shape { size: self.max_size, boards: self.boards, pairs_per_board }
    }

    /// The most boards of this `size` that the format, our time and our memory allow in one file.
    pub(super) fn most_boards(&self, size: BoardSize) -> usize {
        if self.problem.holds_one_case() {
            return 1;
        }
        (MOST_CELLS_IN_A_FILE / cells(size)).clamp(self.boards, MOST_BOARDS_IN_A_FILE)
    }

    /// The size of about this many `cells` that has the proportions of the largest.
    pub(super) fn size_of(&self, cells: f64) -> BoardSize {
        let scale = (cells / self::cells(self.max_size) as f64).sqrt();
        let least = *self.problem.promises.sides.start();
        // A board that is one cell thick cannot get thinner, so its length is held to `cells` too.
        let scaled = |side: u16| ((f64::from(side) * scale).min(cells).round() as u16).max(least);
        (scaled(self.max_size.0), scaled(self.max_size.1))
    }

    /// A size about midway between two others, if there is one.
    pub(super) fn size_between(&self, below: BoardSize, above: BoardSize) -> Option<BoardSize> {
        let mut size = (below.0.midpoint(above.0), below.1.midpoint(above.1));
        // Between 4x4 and 5x5 there is still 5x4.
        if size == below && !self.problem.has_square_boards() {
            size.0 = above.0;
        }
        (cells(below) < cells(size) && cells(size) < cells(above)).then_some(size)
    }

    /// The sizes to sweep, rising. Each has about twice the cells of the one before.
    pub(super) fn sizes(&self) -> Vec<BoardSize> {
        let mut sizes = vec![self.max_size];
        let mut area = cells(self.max_size) as f64 / 2.0;
        while area >= 4.0 {
            sizes.push(self.size_of(area));
            area /= 2.0;
        }
        sizes.dedup();
        sizes.reverse();
        sizes
    }

    /// The boards that `minlink gen` makes from the same arguments. For a long file this returns
    /// fewer than `shape` asks for, and the caller repeats them.
    pub(super) fn generate(&self, family: Family, shape: Shape, seed: u64) -> Vec<Case> {
        let Shape { size, boards, pairs_per_board } = shape;
        let recipe = Recipe {
            family,
            sizes: Sizes::exactly(size.0, size.1),
            density: Recipe::DEFAULT_DENSITY,
            pairs: pairs_per_board as u64..=pairs_per_board as u64,
            ends: Ends::Pieces,
            seed,
        };
        let distinct = (DISTINCT_CELLS / cells(size)).clamp(self.boards, MOST_DISTINCT_BOARDS);
        let mut generator = Generator::default();
        let case = |index| generator.case_of(self.problem, &recipe, index as u64);
        (0..distinct.min(boards)).map(case).collect()
    }

    /// The command that writes [`Self::generate`]'s file of the full shape.
    pub(super) fn gen_command(&self, family: Family, seed: u64) -> String {
        let Shape { size: (width, height), boards, pairs_per_board } = self.full_shape();
        format!(
            "minlink gen{} --family {family} --size {width}x{height} --boards {boards} \
             --pairs {pairs_per_board} --seed {seed}",
            self.problem.flag()
        )
    }

    /// `cases` as a file, with their answers.
    pub(super) fn file(&self, cases: Vec<Case>) -> TestFile {
        TestFile::new(self.problem, &mut Solver::new(), cases)
    }
}

pub(super) fn cells((width, height): BoardSize) -> usize {
    usize::from(width) * usize::from(height)
}

pub(super) fn size_in_words((width, height): BoardSize) -> String {
    format!("{width}×{height}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_rise_to_the_largest_and_each_can_hold_a_pair() {
        for max_size in [(75, 75), (2, 1), (1, 2), (1, 900), (900, 1), (3, 500), (2048, 2048)] {
            let sizes = Scope::new(&crate::problem::GAME, max_size).unwrap().sizes();
            assert_eq!(sizes.last(), Some(&max_size));
            assert!(sizes.is_sorted_by(|&a, &b| cells(a) < cells(b)), "{sizes:?}");
            assert!((2..=9).contains(&cells(sizes[0])), "{sizes:?}");
            assert!(sizes.iter().all(|size| size.0 <= max_size.0 && size.1 <= max_size.1));
        }
    }
}
