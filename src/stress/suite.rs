//! A judge-ready set of tests.

use std::ops::Range;
use std::path::PathBuf;

use super::category::Categories;
use super::category::Category::{self, *};
use super::orientation::Orientation;
use super::test_file::TestFile;
use crate::board::{Board, Pair};
use crate::generate::{Case, Generator};
use crate::solve::Solver;

const JUDGE_SIDE: u16 = 75;

/// The files that catch every known flaw are drawn from this seed, so that they do whatever the user's is.
const CORE_SEED: u64 = 0;

/// One file: its name, and the boards of a category that it holds.
struct Entry(&'static str, Category, Range<u64>, Copies);

#[derive(Clone, Copy)]
enum Copies {
    One,
    /// All the boards, in each orientation in turn.
    Eight,
}
use Copies::{Eight, One};

const CORE: [Entry; 6] = [
    Entry("up-to-six-cells", Smallest, 0..323, One),
    Entry("borders", Borders, 0..4, One),
    Entry("small-after-large", SmallAfterLarge, 0..4, Eight),
    Entry("clutter", Cluttered, 0..6, Eight),
    Entry("many-pairs", ManyPairs, 0..2, One),
    Entry("staircase", LongPaths, 0..1, Eight),
];

const SEEDED: [Entry; 17] = [
    Entry("small-1", Small, 0..40, Eight),
    Entry("small-2", Small, 40..400, One),
    Entry("clutter-1", Cluttered, 6..14, Eight),
    Entry("clutter-2", Cluttered, 14..84, One),
    Entry("clutter-3", Cluttered, 84..154, One),
    Entry("thin", Thin, 0..60, One),
    Entry("many-boards", ManyBoards, 0..1100, One),
    Entry("more-pairs", ManyPairs, 2..6, One),
    Entry("shrinking-boards", SmallAfterLarge, 4..24, One),
    Entry("open", Open, 0..1, Eight),
    Entry("open-any-size", Open, 1..12, One),
    Entry("long-paths-1", LongPaths, 24..36, One),
    Entry("long-paths-2", LongPaths, 36..48, One),
    Entry("largest-1", Largest, 0..8, One),
    Entry("largest-2", Largest, 8..16, One),
    Entry("any-size-1", AnySize, 0..20, One),
    Entry("any-size-2", AnySize, 20..40, One),
];

pub(crate) struct Test {
    pub name: &'static str,
    pub test_file: TestFile,
}

/// A path within the output folder, and its bytes.
pub(crate) type File = (PathBuf, Vec<u8>);

impl Test {
    /// `STEM.in` and `STEM.ans`.
    pub(super) fn files(&self, stem: &str) -> [File; 2] {
        [("in", &self.test_file.input), ("ans", &self.test_file.right)]
            .map(|(extension, bytes)| (format!("{stem}.{extension}").into(), bytes.clone()))
    }
}

/// The tests. The first is a sample, small enough for a statement.
pub(crate) fn tests(seed: u64) -> Vec<Test> {
    let (mut generator, mut solver) = (Generator::default(), Solver::new());
    let mut tests = vec![Test { name: "sample", test_file: TestFile::new(&mut solver, sample()) }];
    for (seed, entries) in [(CORE_SEED, &CORE[..]), (seed, &SEEDED)] {
        let categories = Categories::new(seed, (JUDGE_SIDE, JUDGE_SIDE));
        for Entry(name, category, boards, copies) in entries {
            let drawn = Vec::from_iter(
                boards.clone().map(|index| categories.case(&mut generator, *category, index)),
            );
            let orientations = match copies {
                One => &Orientation::ALL[..1],
                Eight => &Orientation::ALL,
            };
            let cases =
                orientations.iter().flat_map(|turn| drawn.iter().map(|case| turn.apply(case)));
            tests.push(Test { name, test_file: TestFile::new(&mut solver, cases.collect()) });
        }
    }
    tests
}

/// `1.in`, `1.ans`, `2.in` and so on.
pub(crate) fn plain_files(tests: &[Test]) -> Vec<File> {
    tests
        .iter()
        .zip(1..)
        .flat_map(|(test, number): (_, u32)| test.files(&number.to_string()))
        .collect()
}

/// A path inside the board, one round it, adjacent pieces, and a pair that cannot be joined.
fn sample() -> Vec<Case> {
    let case = |rows: &[&str], pairs: &[_]| Case {
        board: Board::from_rows(rows).expect("rows of pieces and dots"),
        pairs: pairs
            .iter()
            .map(|&(from, to): &((u16, u16), (u16, u16))| Pair::new(from, to))
            .collect(),
    };
    vec![
        case(&["X..X", "..X.", "X..X"], &[((1, 1), (4, 3)), ((1, 1), (4, 1))]),
        case(&["XXX", "XXX", "XXX"], &[((1, 1), (3, 1)), ((2, 2), (2, 3)), ((2, 2), (1, 1))]),
    ]
}
