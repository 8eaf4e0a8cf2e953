//! The limits that a submission runs under.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::toolkit::judge::submission::Submission;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::system::compile::{Built, Language};
use crate::toolkit::system::process::Limits;

/// The cells of the largest board that the judge allows, with its ring.
const JUDGE_CELLS: u64 = 77 * 77;
/// A test with this many cells to search, as the suite's heaviest has, earns a slow language all its extra time.
const HEAVY_CELLS: u64 = 2_000_000;

pub(crate) struct Terms {
    /// The CPU time for one test, before the allowance for a slow language.
    pub time_limit: Duration,
    /// Limits that hold as they are.
    pub time_limits: BTreeMap<Language, Duration>,
    pub memory_limit: u64,
    pub stack_limit: Option<u64>,
    pub is_lenient: bool,
    /// Whether testing goes on however often a program times out.
    pub runs_all_tests: bool,
}

impl Terms {
    pub(super) fn submission(&self, built: &Built, test: &TestFile) -> Submission {
        let time = self.time_limit(built.language, heaviness(test));
        let memory = built.language.memory_limit(self.memory_limit);
        Submission {
            program: built.program(Some(self.memory_limit), self.stack_limit),
            limits: Limits::of_judge(time, Some(memory), self.stack_limit),
            is_lenient: self.is_lenient,
            is_measured: false,
        }
    }

    /// A language's extra time grows with the test's `heaviness`, so that an endless loop on a
    /// small test is not waited out for half a minute.
    pub(super) fn time_limit(&self, language: Language, heaviness: f64) -> Duration {
        let extra = f64::from(language.time_factor() - 1) * heaviness;
        let tenths = (10.0 * (1.0 + extra)).ceil() as u32;
        let allowed = self.time_limit.saturating_mul(tenths) / 10;
        self.time_limits.get(&language).copied().unwrap_or(allowed)
    }
}

/// From 0 to 1. Every pair counts as one on the largest board, since many programs clear arrays
/// of that size for each.
fn heaviness(test: &TestFile) -> f64 {
    // A lone case is often searched in full, where the pairs of a board mostly end early.
    let weight = if test.problem.holds_one_case() { 2 } else { 1 };
    let cells = test.cases.iter().map(|case| {
        let cells = ((case.board.width() + 2) * (case.board.height() + 2)) as u64;
        cells.max(JUDGE_CELLS) * case.pairs.len().max(1) as u64
    });
    (weight * cells.sum::<u64>()).min(HEAVY_CELLS) as f64 / HEAVY_CELLS as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_language_gets_more_time_on_heavier_tests_unless_its_limit_is_set() {
        let terms = Terms {
            time_limit: Duration::from_secs(2),
            time_limits: [(Language::Java, Duration::from_secs(5))].into(),
            memory_limit: 1 << 28,
            stack_limit: None,
            is_lenient: false,
            runs_all_tests: false,
        };
        let seconds = |language| [0.0, 0.5, 1.0].map(|it| terms.time_limit(language, it).as_secs());
        assert_eq!(seconds(Language::Cpp), [2, 2, 2]);
        assert_eq!(seconds(Language::Python), [2, 16, 30]);
        assert_eq!(seconds(Language::Java), [5, 5, 5]);
    }
}
