//! The tests that a class is graded on.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::content_hash::ContentHash;
use crate::input::{Archive, plain_name, plain_or_compressed};
use crate::problem::Problem;
use crate::toolkit::generate::Case;
use crate::toolkit::judge::compare::compare;
use crate::toolkit::judge::stored_test::StoredTest;
use crate::toolkit::judge::submission::Test;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::process::Scratch;
use crate::toolkit::testing::file_limits::{SUITE, cells_with_ring};
use crate::toolkit::testing::suite;

/// Small tests are held in memory until their inputs come to this much. The rest stay on disk.
const MOST_BYTES_IN_MEMORY: usize = 8 << 20;
/// The cells of the largest board that the judge allows, with its ring.
const JUDGE_CELLS: usize = 77 * 77;

pub(crate) struct Exam {
    pub(super) problem: &'static Problem,
    /// What the suite was drawn from.
    pub(super) seed: u64,
    /// The graded tests, and then any that serve only to name mistakes.
    pub(super) tests: Vec<ExamTest>,
    graded_count: usize,
    /// Holds the answers of the tests that are on disk.
    pub(super) scratch: Scratch,
}

pub(super) struct ExamTest {
    pub name: String,
    pub data: TestData,
    /// See [`heaviness`].
    pub heaviness: f64,
}

pub(super) enum TestData {
    InMemory(TestFile),
    /// It is graded like any other, but does not help to name a mistake.
    OnDisk(StoredTest),
}

impl Exam {
    /// Our suite, numbered as `minlink suite` numbers it.
    pub fn of_suite(problem: &'static Problem, seed: u64) -> Result<Self> {
        let graded = suite::tests(problem, seed);
        let graded_count = graded.len();
        let all = graded.into_iter().chain(suite::further_tests(problem, seed));
        let numbered = |(test, number): (suite::Test, u32)| ExamTest {
            name: number.to_string(),
            heaviness: heaviness(&test.test_file),
            data: TestData::InMemory(test.test_file),
        };
        let tests = all.zip(1..).map(numbered).collect();
        Ok(Self { problem, seed, tests, graded_count, scratch: Scratch::new("grade")? })
    }

    /// Grades on the inputs at `paths`, which are in `folder`, with answers of our own. They may
    /// be too few to tell the flaws apart, so the present tests follow them, ungraded.
    pub fn use_files(
        &mut self,
        folder: &Path,
        paths: &[PathBuf],
        threads: usize,
        warn: impl Fn(String),
    ) -> Result<()> {
        let mut tests = Vec::new();
        let mut bytes_in_memory = 0;
        for path in paths {
            let (stored, _, warnings) =
                StoredTest::open(self.problem, path, &self.scratch, threads)?;
            warnings.iter().for_each(|warning| warn(warning.to_string()));
            for extension in ["ans", "out"] {
                let theirs = plain_or_compressed(plain_name(path).with_extension(extension));
                if theirs.is_file() && has_wrong_answers(&theirs, stored.test())? {
                    let theirs = theirs.display();
                    warn(format!("warning: {theirs} has wrong answers; the right ones are used"));
                }
            }

            let small = stored.load_if_small()?;
            let heaviness = small.as_ref().map_or(1.0, heaviness);
            let data = match small {
                Some(file) if bytes_in_memory < MOST_BYTES_IN_MEMORY => {
                    bytes_in_memory += file.input.len();
                    TestData::InMemory(file)
                }
                _ => TestData::OnDisk(stored),
            };
            tests.push(ExamTest { name: test_name(folder, path), data, heaviness });
        }
        self.graded_count = tests.len();
        self.tests.splice(0..0, tests);
        Ok(())
    }

    pub(super) fn graded(&self) -> &[ExamTest] {
        &self.tests[..self.graded_count]
    }

    /// A text that changes whenever the graded tests or their names do.
    pub(super) fn digest(&self) -> Result<String> {
        let mut digest = ContentHash::default();
        for test in self.graded() {
            digest.add(test.name.as_bytes());
            digest.add_content(test.test().input)?;
        }
        Ok(digest.finish())
    }
}

impl ExamTest {
    pub fn test(&self) -> Test<'_> {
        match &self.data {
            TestData::InMemory(file) => file.test(),
            TestData::OnDisk(stored) => stored.test(),
        }
    }

    pub fn in_memory(&self) -> Option<&TestFile> {
        match &self.data {
            TestData::InMemory(file) => Some(file),
            TestData::OnDisk(_) => None,
        }
    }
}

/// How much work a test is, from 0 to 1, which is the most that the suite may ask. It decides how
/// much extra time a slow language gets.
///
/// Every pair counts as one on the judge's largest board at least, since many programs clear
/// arrays of that size for each.
pub(super) fn heaviness(test: &TestFile) -> f64 {
    // A lone case is often searched in full, where the pairs of a board mostly end early.
    let weight = if test.problem.holds_one_case() { 2 } else { 1 };
    let cells_of =
        |case: &Case| cells_with_ring(&case.board).max(JUDGE_CELLS) * case.pairs.len().max(1);
    let cells = weight * test.cases.iter().map(cells_of).sum::<usize>();
    (cells as f64 / SUITE.cells_to_search as f64).min(1.0)
}

/// The path of a test from `folder`, without extensions. The user may have named the file itself.
fn test_name(folder: &Path, path: &Path) -> String {
    let below = path.strip_prefix(folder).ok().filter(|_| path != folder);
    let name = below.or(path.file_name().map(Path::new)).unwrap_or(path);
    plain_name(name).with_extension("").display().to_string()
}

/// Whether the user's own answer file at `path` differs from our answers to `test`.
fn has_wrong_answers(path: &Path, test: Test) -> Result<bool> {
    // Its answers are not needed, so a file that cannot be opened is no trouble.
    let Ok(file) = File::open(path) else { return Ok(false) };
    let (archive, text) = Archive::open(&path.display().to_string(), file);
    let wording = test.problem.conventions.wording;
    let comparison = compare(wording, BufReader::new(text), test.answers.reader()?);
    archive.confirm()?;
    Ok(comparison?.verdict() == Verdict::WrongAnswer)
}
