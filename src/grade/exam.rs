//! The tests that a class is graded on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::judge::compare::compare;
use crate::judge::verdict::Verdict;
use crate::process::Scratch;
use crate::stress::stored_test::StoredTest;
use crate::stress::suite;
use crate::stress::test_file::TestFile;

pub(super) struct NamedTest {
    pub name: String,
    pub file: TestFile,
}

pub(crate) struct Exam {
    /// The graded tests, and then any that serve only to name mistakes.
    pub(super) tests: Vec<NamedTest>,
    graded: usize,
}

impl Exam {
    /// Our suite, numbered as `minlink suite` numbers it.
    pub fn of_suite(seed: u64) -> Self {
        let named = |(test, number): (suite::Test, u32)| NamedTest {
            name: number.to_string(),
            file: test.test_file,
        };
        let tests = Vec::from_iter(suite::tests(seed).into_iter().zip(1..).map(named));
        Self { graded: tests.len(), tests }
    }

    /// The inputs at `paths`, with answers of our own. They may be too few to tell the flaws
    /// apart, so the suite follows them, ungraded.
    pub fn of_files(
        folder: &Path,
        paths: &[PathBuf],
        seed: u64,
        threads: usize,
        warn: impl Fn(String),
    ) -> Result<Self> {
        let (scratch, mut tests) = (Scratch::new("grade")?, Vec::new());
        for path in paths {
            let (stored, _, warnings) = StoredTest::open(path, &scratch, threads)?;
            warnings.iter().for_each(|warning| warn(warning.to_string()));
            let file = stored.load()?;
            for theirs in ["ans", "out"].map(|extension| path.with_extension(extension)) {
                if theirs.is_file()
                    && let Ok(answers) = fs::read(&theirs)
                    && compare(&answers[..], &file.right[..])?.verdict() == Verdict::WrongAnswer
                {
                    let theirs = theirs.display();
                    warn(format!("warning: {theirs} has wrong answers; the right ones are used"));
                }
            }
            let name = path.strip_prefix(folder).ok().filter(|_| path != folder).unwrap_or(path);
            tests.push(NamedTest { name: name.with_extension("").display().to_string(), file });
        }
        let graded = tests.len();
        tests.extend(Self::of_suite(seed).tests);
        Ok(Self { tests, graded })
    }

    pub(super) fn graded(&self) -> &[NamedTest] {
        &self.tests[..self.graded]
    }
}
