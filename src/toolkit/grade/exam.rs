//! The tests that a class is graded on.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::input::{Archive, plain_name, plain_or_compressed};
use crate::problem::Problem;
use crate::toolkit::judge::compare::compare;
use crate::toolkit::judge::stored_test::StoredTest;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::process::Scratch;
use crate::toolkit::testing::suite;

pub(super) struct NamedTest {
    pub name: String,
    pub file: TestFile,
}

pub(crate) struct Exam {
    pub(super) problem: &'static Problem,
    /// The graded tests, and then any that serve only to name mistakes.
    pub(super) tests: Vec<NamedTest>,
    graded: usize,
}

impl Exam {
    /// Our suite, numbered as `minlink suite` numbers it.
    pub fn of_suite(problem: &'static Problem, seed: u64) -> Self {
        let named = |(test, number): (suite::Test, u32)| NamedTest {
            name: number.to_string(),
            file: test.test_file,
        };
        let graded = suite::tests(problem, seed);
        let (count, all) =
            (graded.len(), graded.into_iter().chain(suite::further_tests(problem, seed)));
        Self { problem, tests: all.zip(1..).map(named).collect(), graded: count }
    }

    /// The inputs at `paths`, with answers of our own. They may be too few to tell the flaws
    /// apart, so the suite follows them, ungraded.
    pub fn of_files(
        problem: &'static Problem,
        folder: &Path,
        paths: &[PathBuf],
        seed: u64,
        threads: usize,
        warn: impl Fn(String),
    ) -> Result<Self> {
        let (scratch, mut tests) = (Scratch::new("grade")?, Vec::new());
        for path in paths {
            let (stored, _, warnings) = StoredTest::open(problem, path, &scratch, threads)?;
            warnings.iter().for_each(|warning| warn(warning.to_string()));
            let file = stored.load()?;
            let beside =
                |extension| plain_or_compressed(plain_name(path).with_extension(extension));
            for theirs in ["ans", "out"].map(beside) {
                if theirs.is_file() && has_wrong_answers(&theirs, &file)? {
                    let theirs = theirs.display();
                    warn(format!("warning: {theirs} has wrong answers; the right ones are used"));
                }
            }
            let name = path.strip_prefix(folder).ok().filter(|_| path != folder).unwrap_or(path);
            tests.push(NamedTest {
                name: plain_name(name).with_extension("").display().to_string(),
                file,
            });
        }
        let graded = tests.len();
        tests.extend(Self::of_suite(problem, seed).tests);
        Ok(Self { problem, tests, graded })
    }

    pub(super) fn graded(&self) -> &[NamedTest] {
        &self.tests[..self.graded]
    }
}

/// A file that cannot be opened has none, since its answers are not needed.
fn has_wrong_answers(path: &Path, test: &TestFile) -> Result<bool> {
    let Ok(file) = File::open(path) else { return Ok(false) };
    let (archive, text) = Archive::open(&path.display().to_string(), file);
    let comparison =
        compare(test.problem.conventions.wording, BufReader::new(text), &test.right[..]);
    archive.confirm()?;
    Ok(comparison?.verdict() == Verdict::WrongAnswer)
}
