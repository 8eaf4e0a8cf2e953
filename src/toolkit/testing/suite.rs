//! The suite: a set of tests with their answers, ready for a judge.
//!
//! The tables below are the whole definition. `docs/suite.md` lists the same tests for users.

use std::ops::Range;
use std::path::PathBuf;

use super::category::Categories;
use super::category::Category::{self, *};
use super::file_limits::SUITE;
use super::orientation::Orientation;
use crate::problem::Problem;
use crate::solve::Solver;
use crate::toolkit::generate::{Case, Generator};
use crate::toolkit::judge::test_file::TestFile;

/// [`FIXED_TESTS`] are drawn from this seed, whatever the user's is.
const FIXED_SEED: u64 = 0;

/// A test's name, and the boards that it holds.
type Definition<'a> = (&'static str, &'a [Boards]);

/// Some boards of a category, by their numbers.
enum Boards {
    Plain(Category, Range<u64>),
    /// All the boards, in each of the eight orientations in turn.
    Turned(Category, Range<u64>),
}
use Boards::{Plain, Turned};

/// The tests of judge text that follow the sample. Together they catch every known flaw in every
/// orientation, and they reach the suite's limits on boards and on the pairs of a board.
const FIXED_TESTS: [Definition; 6] = [
    ("up-to-six-cells", &[Plain(Smallest, 0..323)]),
    ("borders", &[Plain(Borders, 0..4)]),
    ("small-after-large", &[Turned(SmallAfterLarge, 0..4)]),
    ("clutter", &[Turned(Cluttered, 0..6)]),
    ("most-pairs-boards", &[Plain(ManyPairs, 0..1), Plain(ManyBoards, 1..SUITE.boards as u64)]),
    ("longest-and-widest", &[Turned(LongPaths, 0..1), Plain(Pockets, 0..16)]),
];

/// The rest of the tests of judge text. They go after mistakes that are not in the catalogue.
const SEEDED_TESTS: [Definition; 17] = [
    ("small-1", &[Turned(Small, 0..40)]),
    ("small-2", &[Plain(Small, 40..400)]),
    ("clutter-1", &[Turned(Cluttered, 6..14)]),
    ("clutter-2", &[Plain(Cluttered, 14..84)]),
    ("clutter-3", &[Plain(Cluttered, 84..154)]),
    ("thin", &[Plain(Thin, 0..60)]),
    ("many-boards", &[Plain(ManyBoards, 0..1100)]),
    ("many-pairs", &[Plain(ManyPairs, 2..6)]),
    ("shrinking-boards", &[Plain(SmallAfterLarge, 4..24)]),
    ("open", &[Turned(Open, 0..1)]),
    ("open-any-size", &[Plain(Open, 1..12)]),
    ("long-paths-1", &[Plain(LongPaths, 24..36)]),
    ("long-paths-2", &[Plain(LongPaths, 36..48)]),
    // These two are each a judge's file of the largest boards.
    ("largest-1", &[Plain(Largest, 0..10)]),
    ("largest-2", &[Plain(Largest, 10..20)]),
    ("any-size-1", &[Plain(AnySize, 0..20)]),
    ("any-size-2", &[Plain(AnySize, 20..40)]),
];

/// Where a file holds one case, each board is a test. These follow the cases that catch every flaw.
const ONE_CASE_TESTS: [Definition; 8] = [
    ("more-flaws", &[Plain(ForARandomFlaw, 0..8)]),
    ("small", &[Plain(Small, 0..3)]),
    ("clutter", &[Plain(Cluttered, 0..3)]),
    ("thin", &[Plain(Thin, 0..4)]),
    ("any-size", &[Plain(AnySize, 0..2)]),
    ("long-path", &[Plain(LongPaths, 0..3)]),
    ("open", &[Plain(Pockets, 0..5)]),
    ("largest", &[Plain(Largest, 0..5)]),
];

/// The cases of [`further_tests`], which go on where those of the suite end.
const FURTHER_TESTS: Definition = ("further", &[Plain(ForARandomFlaw, 8..108)]);

pub(crate) struct Test {
    pub name: &'static str,
    pub test_file: TestFile,
}

/// A path within the output folder, and its bytes.
pub(crate) type File = (PathBuf, Vec<u8>);

impl Test {
    /// The input as `STEM.in`, and the right output as `stem` with `answer_suffix`.
    pub(super) fn files(&self, stem: &str, answer_suffix: &str) -> [File; 2] {
        [
            (format!("{stem}.in").into(), self.test_file.input.clone()),
            (format!("{stem}{answer_suffix}").into(), self.test_file.right.clone()),
        ]
    }
}

/// The tests. The first is a sample, small enough for a statement.
pub(crate) fn tests(problem: &'static Problem, seed: u64) -> Vec<Test> {
    let sample =
        TestFile::parse(problem, "the sample", problem.sample.into()).expect("a valid sample");
    let mut tests = vec![Test { name: "sample", test_file: sample }];
    let seeded = categories(problem, seed);
    if problem.holds_one_case() {
        let count = seeded.for_every_flaw().len() as u64;
        tests.extend(draw(&seeded, &[("known-flaws", &[Plain(ForEveryFlaw, 0..count)])]));
        tests.extend(draw(&seeded, &ONE_CASE_TESTS));
    } else {
        tests.extend(draw(&categories(problem, FIXED_SEED), &FIXED_TESTS));
        tests.extend(draw(&seeded, &SEEDED_TESTS));
    }
    tests
}

/// More small tests for a problem of one case, whose suite has too few boards to name a mistake by.
/// Judge text has none.
pub(crate) fn further_tests(problem: &'static Problem, seed: u64) -> Vec<Test> {
    draw(&categories(problem, seed), &[FURTHER_TESTS])
}

/// `1.in`, `1.ans`, `2.in` and so on.
pub(crate) fn plain_files(tests: &[Test], answer_suffix: &str) -> Vec<File> {
    let mut files = Vec::new();
    for (index, test) in tests.iter().enumerate() {
        files.extend(test.files(&(index + 1).to_string(), answer_suffix));
    }
    files
}

fn categories(problem: &'static Problem, seed: u64) -> Categories {
    Categories::new(problem, seed, (problem.longest_side(), problem.longest_side()))
}

/// Makes the tests of `definitions`, leaving out the categories that the problem does not have.
fn draw(categories: &Categories, definitions: &[Definition]) -> Vec<Test> {
    let problem = categories.problem;
    let mut solver = Solver::new();
    let mut tests = Vec::new();
    for &(name, boards) in definitions {
        let cases = Vec::from_iter(boards.iter().flat_map(|boards| boards.cases(categories)));
        let cases_per_file = if problem.holds_one_case() { 1 } else { usize::MAX };
        for file in cases.chunks(cases_per_file) {
            tests
                .push(Test { name, test_file: TestFile::new(problem, &mut solver, file.to_vec()) });
        }
    }
    tests
}

impl Boards {
    fn cases(&self, categories: &Categories) -> Vec<Case> {
        let (Plain(category, numbers) | Turned(category, numbers)) = self;
        if !categories.has(*category) {
            return Vec::new();
        }
        let mut generator = Generator::default();
        let case = |number| categories.case(&mut generator, *category, number);
        let cases = Vec::from_iter(numbers.clone().map(case));
        if let Plain(..) = self {
            return cases;
        }
        let mut turned = Vec::new();
        for orientation in Orientation::ALL {
            turned.extend(cases.iter().map(|case| orientation.apply(case)));
        }
        turned
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::GAME;

    #[test]
    fn every_test_keeps_the_stated_limits_and_a_fixed_one_reaches_them() {
        for seed in 0..3 {
            let tests = tests(&GAME, seed);
            assert!(tests.iter().all(|test| SUITE.admit(&test.test_file.cases)));
            let longest = &tests[5].test_file.cases;
            assert_eq!(longest.len(), SUITE.boards);
            assert_eq!(longest[0].pairs.len(), SUITE.pairs_on_a_board);
        }
    }
}
