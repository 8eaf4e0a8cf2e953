//! Building and judging the submissions, each on a thread of its own.

use std::cmp::Reverse;
use std::time::Duration;

use anyhow::{Context, Result};

use super::class::Entry;
use super::diagnosis::{Diagnoser, Diagnosis, Evidence};
use super::exam::Exam;
use super::outcome::{Fault, Grade, TestRun};
use super::parallel;
use super::terms::Terms;
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::printed;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::compile::{Builder, Built, Language};
use crate::toolkit::system::process::Ending;
use crate::toolkit::testing::shrink::{Smallest, shrink_within};

/// After so many time-outs in a row, a program's other tests are not run.
const MOST_TIME_OUTS: usize = 3;
/// A class has many failures to shrink, so each gets less time than under `stress`.
const SHRINKING_TIME: Duration = Duration::from_secs(20);

pub(crate) struct Grader<'a> {
    exam: &'a Exam,
    terms: &'a Terms,
    builder: &'a Builder,
    diagnoser: Diagnoser<'a>,
}

/// What a program did on some tests in a row.
#[derive(Default)]
struct Sitting {
    runs: Vec<TestRun>,
    evidence: Vec<Evidence>,
    /// The first of the most severe failures, with its test.
    worst: Option<(usize, Failure)>,
    /// A time-out on the smallest file that there is.
    endless: Option<Failure>,
}

impl<'a> Grader<'a> {
    pub fn new(exam: &'a Exam, terms: &'a Terms, builder: &'a Builder) -> Self {
        let diagnoser = Diagnoser::new(exam.problem, exam.tests.iter().map(|test| &test.file));
        Self { exam, terms, builder, diagnoser }
    }

    /// Returns the grades in the order of `entries`, and tells `progress` of each when it is ready.
    pub fn grade_all(
        &self,
        entries: &[Entry],
        threads: usize,
        progress: impl Fn(&str) + Sync,
    ) -> Result<Vec<Grade>> {
        // Slow languages go first, so that none is left running alone at the end.
        let mut queue = Vec::from_iter(entries.iter().enumerate());
        queue.sort_by_key(|(_, entry)| Reverse(entry.source.language().map(Language::time_factor)));
        let threads_each = (threads / entries.len()).max(1);
        let mut grades = parallel::map(threads, &queue, |&(index, entry)| {
            let grade = self.grade(entry, threads_each);
            progress(&entry.name);
            Ok((index, grade.with_context(|| format!("cannot grade {}", entry.name))?))
        })?;
        grades.sort_by_key(|&(index, _)| index);
        Ok(grades.into_iter().map(|(_, grade)| grade).collect())
    }

    fn grade(&self, entry: &Entry, threads: usize) -> Result<Grade> {
        let (built, mut sitting) = (self.builder.build(&entry.source)?, Sitting::default());
        let (mut fault, mut diagnosis) = (None, Diagnosis::default());
        if let Ok(built) = &built {
            let graded = self.exam.graded().len();
            sitting = self.sit(built, 0..graded)?;
            if let Some((test, failure)) = sitting.worst.take() {
                fault = Some(match sitting.endless.take() {
                    Some(smallest) if failure.verdict() == Verdict::TimeLimit => {
                        let limits = self.terms.submission(built, &smallest.test_file).limits;
                        Fault { test, limits, smallest, is_flaky: false, hint: None }
                    }
                    _ => self.shrink(built, test, failure, threads)?,
                });
            }
            if sitting.runs.iter().any(|run| run.verdict == Verdict::WrongAnswer) {
                let ungraded = graded..self.exam.tests.len();
                let evidence = &mut sitting.evidence;
                if !ungraded.is_empty() && !self.diagnoser.matching_flaws(evidence).is_empty() {
                    evidence.extend(self.sit(built, ungraded)?.evidence);
                }
                diagnosis = self.diagnoser.diagnose(evidence);
            }
        }
        let (name, language) = (entry.name.clone(), entry.source.language());
        Ok(Grade { name, language, built, runs: sitting.runs, fault, diagnosis })
    }

    fn sit(&self, built: &Built, tests: std::ops::Range<usize>) -> Result<Sitting> {
        let (mut sitting, mut time_outs) = (Sitting::default(), 0);
        for test in tests {
            let file = &self.exam.tests[test].file;
            let (judgement, output) = self.terms.submission(built, file).run(file.test())?;
            let verdict = judgement.verdict;
            sitting.runs.push(TestRun::of(&judgement));
            if judgement.run.ending == Ending::Exited(0) {
                sitting.evidence.push((
                    test,
                    printed::replies(file.problem.conventions.wording, output.reader()?)?,
                ));
            }
            let worst = sitting.worst.as_ref().map_or(Verdict::Accepted, |(_, it)| it.verdict());
            if verdict.severity() > worst.severity() {
                sitting.worst = Failure::of(file, judgement, &output)?.map(|it| (test, it));
            }
            time_outs = if verdict == Verdict::TimeLimit { time_outs + 1 } else { 0 };
            if self.terms.runs_all_tests {
                continue;
            }
            if time_outs == 1 && sitting.evidence.is_empty() {
                sitting.endless = self.time_out_on_a_trivial_file(built)?;
            }
            if time_outs == MOST_TIME_OUTS || sitting.endless.is_some() {
                break;
            }
        }
        Ok(sitting)
    }

    /// This tells an endless program from a slow one, at the cost of the shortest time limit.
    fn time_out_on_a_trivial_file(&self, built: &Built) -> Result<Option<Failure>> {
        let trivial = TestFile::smallest(self.exam.problem);
        let failure = Failure::find(&self.terms.submission(built, &trivial), &trivial)?;
        Ok(failure.filter(|failure| failure.verdict() == Verdict::TimeLimit))
    }

    fn shrink(
        &self,
        built: &Built,
        test: usize,
        failure: Failure,
        threads: usize,
    ) -> Result<Fault> {
        let submission = self.terms.submission(built, &failure.test_file);
        let shrunk = shrink_within(SHRINKING_TIME, &submission, failure, threads)?;
        let Smallest::InMemory(smallest) = shrunk.smallest else {
            unreachable!("a test in memory is shrunk in memory")
        };
        let hint = Hint::find(&submission, smallest.test_file.test(), &smallest.judgement);
        let is_flaky = shrunk.recurrence.is_flaky();
        Ok(Fault { test, limits: submission.limits, smallest, is_flaky, hint })
    }
}
