//! A judge-ready set of tests.

use std::ops::Range;
use std::path::PathBuf;

use super::category::Categories;
use super::category::Category::{self, *};
use super::orientation::Orientation;
use crate::toolkit::judge::test_file::TestFile;

use crate::problem::Problem;
use crate::solve::Solver;
use crate::toolkit::generate::Generator;

/// The files that catch every known flaw are drawn from this seed, so that they do whatever the user's is.
const FIXED_SEED: u64 = 0;

/// One file: its name, and the boards of a category that it holds.
struct TestDefinition(&'static str, Category, Range<u64>, Copies);

#[derive(Clone, Copy)]
enum Copies {
    One,
    /// All the boards, in each orientation in turn.
    Eight,
}
use Copies::{Eight, One};

const FIXED: [TestDefinition; 6] = [
    TestDefinition("up-to-six-cells", Smallest, 0..323, One),
    TestDefinition("borders", Borders, 0..4, One),
    TestDefinition("small-after-large", SmallAfterLarge, 0..4, Eight),
    TestDefinition("clutter", Cluttered, 0..6, Eight),
    TestDefinition("many-pairs", ManyPairs, 0..2, One),
    TestDefinition("staircase", LongPaths, 0..1, Eight),
];

const SEEDED: [TestDefinition; 17] = [
    TestDefinition("small-1", Small, 0..40, Eight),
    TestDefinition("small-2", Small, 40..400, One),
    TestDefinition("clutter-1", Cluttered, 6..14, Eight),
    TestDefinition("clutter-2", Cluttered, 14..84, One),
    TestDefinition("clutter-3", Cluttered, 84..154, One),
    TestDefinition("thin", Thin, 0..60, One),
    TestDefinition("many-boards", ManyBoards, 0..1100, One),
    TestDefinition("more-pairs", ManyPairs, 2..6, One),
    TestDefinition("shrinking-boards", SmallAfterLarge, 4..24, One),
    TestDefinition("open", Open, 0..1, Eight),
    TestDefinition("open-any-size", Open, 1..12, One),
    TestDefinition("long-paths-1", LongPaths, 24..36, One),
    TestDefinition("long-paths-2", LongPaths, 36..48, One),
    TestDefinition("largest-1", Largest, 0..8, One),
    TestDefinition("largest-2", Largest, 8..16, One),
    TestDefinition("any-size-1", AnySize, 0..20, One),
    TestDefinition("any-size-2", AnySize, 20..40, One),
];

/// Where a file holds one case, these follow the opening, with a file for each board.
const SINGLE_CASES: [TestDefinition; 8] = [
    TestDefinition("telling", Telling, 0..8, One),
    TestDefinition("small", Small, 0..3, One),
    TestDefinition("clutter", Cluttered, 0..3, One),
    TestDefinition("thin", Thin, 0..4, One),
    TestDefinition("any-size", AnySize, 0..2, One),
    TestDefinition("long-path", LongPaths, 0..3, One),
    TestDefinition("open", Pocket, 0..2, One),
    TestDefinition("largest", Largest, 0..5, One),
];

/// The boards that follow those of the suite, for telling one mistake from another.
const FURTHER_CASES: Range<u64> = 8..108;

pub(crate) struct Test {
    pub name: &'static str,
    pub test_file: TestFile,
}

/// A path within the output folder, and its bytes.
pub(crate) type File = (PathBuf, Vec<u8>);

impl Test {
    /// `STEM.in`, and its answers under `answer_suffix`.
    pub(super) fn files(&self, stem: &str, answer_suffix: &str) -> [File; 2] {
        [(".in", &self.test_file.input), (answer_suffix, &self.test_file.right)]
            .map(|(suffix, bytes)| (format!("{stem}{suffix}").into(), bytes.clone()))
    }
}

/// The tests. The first is a sample, small enough for a statement.
pub(crate) fn tests(problem: &'static Problem, seed: u64) -> Vec<Test> {
    let sample =
        TestFile::parse(problem, "the sample", problem.sample.into()).expect("a valid sample");
    let mut tests = vec![Test { name: "sample", test_file: sample }];
    let categories =
        |seed| Categories::new(problem, seed, (problem.longest_side(), problem.longest_side()));
    if problem.holds_one_case() {
        let categories = categories(seed);
        let opening =
            TestDefinition("known-flaws", Opening, 0..categories.opening().len() as u64, One);
        tests.extend(draw(&categories, &[opening]));
        tests.extend(draw(&categories, &SINGLE_CASES));
    } else {
        tests.extend(draw(&categories(FIXED_SEED), &FIXED));
        tests.extend(draw(&categories(seed), &SEEDED));
    }
    tests
}

/// More small tests, if the suite has too few boards to name a mistake by.
pub(crate) fn further_tests(problem: &'static Problem, seed: u64) -> Vec<Test> {
    let categories =
        Categories::new(problem, seed, (problem.longest_side(), problem.longest_side()));
    draw(&categories, &[TestDefinition("further", Telling, FURTHER_CASES, One)])
}

/// The tests of those `definitions` whose category the problem has.
fn draw(categories: &Categories, definitions: &[TestDefinition]) -> Vec<Test> {
    let (mut generator, mut solver, mut tests) = (Generator::default(), Solver::new(), Vec::new());
    for &TestDefinition(name, category, ref boards, copies) in definitions {
        if !categories.has(category) {
            continue;
        }
        let drawn = Vec::from_iter(
            boards.clone().map(|index| categories.case(&mut generator, category, index)),
        );
        let orientations = match copies {
            One => &Orientation::ALL[..1],
            Eight => &Orientation::ALL,
        };
        let cases = orientations.iter().flat_map(|turn| drawn.iter().map(|case| turn.apply(case)));
        let files = match categories.problem.holds_one_case() {
            true => cases.map(|case| vec![case]).collect(),
            false => vec![cases.collect()],
        };
        for cases in files {
            tests.push(Test {
                name,
                test_file: TestFile::new(categories.problem, &mut solver, cases),
            });
        }
    }
    tests
}

/// `1.in`, `1.ans`, `2.in` and so on.
pub(crate) fn plain_files(tests: &[Test], answer_suffix: &str) -> Vec<File> {
    tests
        .iter()
        .zip(1..)
        .flat_map(|(test, number): (_, u32)| test.files(&number.to_string(), answer_suffix))
        .collect()
}
