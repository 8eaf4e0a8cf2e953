//! All that profiling assumes about the problem: its limits, its boards, and what makes a file valid.

use anyhow::{Result, ensure};

use crate::board::{Pair, Position};
use crate::problem::Problem;
use crate::solve::Solver;
use crate::toolkit::generate::{Case, Ends, Family, Generator, Recipe, Rng, Sizes};
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::output::draw::{Scene, svg};
use crate::toolkit::output::wording::counted;
use crate::toolkit::testing::file_limits::JUDGE;

/// A width and a height.
pub(super) type Size = (u16, u16);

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
    pub(super) max_size: Size,
    /// The most boards of a judge's file, and the most pairs on all of them together.
    pub(super) boards: usize,
    pub(super) pairs: usize,
    pub(super) families: &'static [Family],
}

/// A file of boards that all have the same size and the same number of pairs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    pub size: Size,
    pub boards: usize,
    pub pairs_per_board: usize,
}

impl Scope {
    /// `max_size` must be one that a case of `problem` can have.
    pub fn new(problem: &'static Problem, max_size: Size) -> Result<Self> {
        use Family::*;

        ensure!(cells(max_size) <= MOST_CELLS, "--max-size may have as many cells as 2048x2048");
        if problem.holds_one_case() {
            // The other two are about the ring.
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
    pub(super) fn most_boards(&self, size: Size) -> usize {
        if self.problem.holds_one_case() {
            return 1;
        }
        (MOST_CELLS_IN_A_FILE / cells(size)).clamp(self.boards, MOST_BOARDS_IN_A_FILE)
    }

    /// The size of about this many `cells` that has the proportions of the largest.
    pub(super) fn size_of(&self, cells: f64) -> Size {
        let scale = (cells / self::cells(self.max_size) as f64).sqrt();
        let [width, height] = <[u16; 2]>::from(self.max_size).map(|side| f64::from(side) * scale);
        // A board that is too thin to shrink across shrinks all the more along.
        let least = *self.problem.promises.sides.start();
        let side = |length: f64| (length.min(cells).round() as u16).max(least);
        (side(width), side(height))
    }

    /// A size about midway between two others, if there is one.
    pub(super) fn size_between(&self, below: Size, above: Size) -> Option<Size> {
        let (width, height) = (below.0.midpoint(above.0), below.1.midpoint(above.1));
        // Between 4x4 and 5x5 there is still 5x4.
        let is_tight = (width, height) == below && !self.problem.has_square_boards();
        let size = (if is_tight { above.0 } else { width }, height);
        (cells(below) < cells(size) && cells(size) < cells(above)).then_some(size)
    }

    /// The sizes to sweep, rising. Each has about twice the cells of the one before.
    pub(super) fn sizes(&self) -> Vec<Size> {
        let halve = |&cells: &f64| Some(cells / 2.0).filter(|&half| half >= 4.0);
        let areas = std::iter::successors(Some(cells(self.max_size) as f64), halve);
        let mut sizes = Vec::from_iter(areas.map(|cells| self.size_of(cells)));
        sizes.dedup();
        sizes.reverse();
        sizes
    }

    /// The boards that `minlink gen` makes from the same arguments. A long file gets fewer, to repeat.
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
    pub(super) fn command(&self, family: &str, seed: u64) -> String {
        let Shape { size: (width, height), boards, pairs_per_board } = self.full_shape();
        format!(
            "minlink gen{} --family {family} --size {width}x{height} --boards {boards} \
             --pairs {pairs_per_board} --seed {seed}",
            self.problem.flag()
        )
    }

    pub(super) fn file(&self, cases: Vec<Case>) -> TestFile {
        TestFile::new(self.problem, &mut Solver::new(), cases)
    }

    /// The file that asks least of a program.
    pub(super) fn smallest_file(&self) -> TestFile {
        TestFile::smallest(self.problem)
    }

    /// `case` after any edit of its cells and ends, made valid again if it can be.
    pub(super) fn mend(&self, mut case: Case) -> Option<Case> {
        let is_piece = !self.problem.conventions.has_empty_ends;
        for pair in &case.pairs {
            case.board.put(pair.from, is_piece);
            case.board.put(pair.to, is_piece);
        }
        let is_valid = |&pair: &Pair| {
            pair.from != pair.to && !self.problem.lacks_promised_path(&case.board, pair)
        };
        case.pairs.iter().all(is_valid).then_some(case)
    }

    /// Of the ends that can be joined to `from`, one of those that take the most segments.
    pub(super) fn farthest_end(
        &self,
        case: &Case,
        from: Position,
        rng: &mut Rng,
    ) -> Option<Position> {
        let (board, has_empty_ends) = (&case.board, self.problem.conventions.has_empty_ends);
        let distances =
            self.problem.solver().distances(board, from).expect("an end is on its board");
        let (mut farthest, mut most) = (Vec::new(), 1);
        for (cell, answer) in board.grid().positions().zip(distances.iter()) {
            let is_end = board.is_piece(cell) != has_empty_ends;
            if let Some(segments) = answer.segments().filter(|&count| is_end && count >= most) {
                if segments > std::mem::replace(&mut most, segments) {
                    farthest.clear();
                }
                farthest.push(cell);
            }
        }
        (!farthest.is_empty()).then(|| farthest[rng.below(farthest.len())])
    }

    /// `count` pairs like the first of `case`, whose starts differ as far as the board allows.
    pub(super) fn similar_pairs(&self, case: &Case, count: usize) -> Vec<Pair> {
        if count == 1 {
            return vec![case.pairs[0]];
        }
        let Pair { from, to } = case.pairs[0];
        let mut starts = Vec::from_iter(case.board.grid().pieces().filter(|&piece| piece != to));
        let nearness = |&start: &Position| (Pair::new(start, from).distance(), start.y, start.x);
        if count < starts.len() {
            starts.select_nth_unstable_by_key(count, nearness);
            starts.truncate(count);
        }
        starts.sort_by_key(nearness);
        starts.iter().cycle().take(count).map(|&start| Pair::new(start, to)).collect()
    }

    /// The first pair of `case` with a best path, as SVG.
    pub(super) fn drawing(&self, case: &Case) -> String {
        let (grid, pair) = (case.board.grid(), case.pairs[0]);
        let (conventions, path) =
            (self.problem.conventions, self.problem.solver().path_on(grid, pair));
        let wording = conventions.wording;
        let answer = path
            .as_ref()
            .map(|path| counted(wording.measure(path.segments()).into(), wording.unit()));
        let caption = format!("Board 1, pair 1: {}", answer.as_deref().unwrap_or("impossible"));
        svg::draw(Scene { conventions, grid, pair: Some(pair), path: path.as_ref() }, &caption)
    }
}

pub(super) fn cells((width, height): Size) -> usize {
    usize::from(width) * usize::from(height)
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
