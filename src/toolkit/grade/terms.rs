//! The limits that a submission runs under.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::toolkit::judge::submission::Submission;
use crate::toolkit::system::compile::{Built, Language};
use crate::toolkit::system::process::Limits;

pub(crate) struct Terms {
    /// The CPU time for one test, before the allowance for a slow language.
    pub time_limit: Duration,
    /// The limits that the user gave for single languages, which get no allowance on top.
    pub time_limits: BTreeMap<Language, Duration>,
    pub memory_limit: u64,
    pub stack_limit: Option<u64>,
    pub is_lenient: bool,
    /// Whether testing goes on however often a program times out.
    pub runs_all_tests: bool,
    pub is_sandboxed: bool,
}

impl Terms {
    /// The program `built`, ready to run on a test of this `heaviness`.
    pub(super) fn submission(&self, built: &Built, heaviness: f64) -> Submission {
        let time = self.time_limit(built.language, heaviness);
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

    /// Each term that can change a verdict, by the flag that sets it.
    pub(super) fn by_flag(&self) -> [(&'static str, String); 6] {
        let mut time_limits = format!("{}s", self.time_limit.as_secs_f64());
        for (language, limit) in &self.time_limits {
            time_limits += &format!(", {language}={}s", limit.as_secs_f64());
        }
        let in_bytes = |bytes: u64| format!("{bytes} bytes");
        let on_or_off = |is_on| if is_on { "on".to_owned() } else { "off".to_owned() };
        [
            ("--time-limit", time_limits),
            ("--memory-limit", in_bytes(self.memory_limit)),
            ("--stack-limit", self.stack_limit.map_or("the default".into(), in_bytes)),
            ("--lenient", on_or_off(self.is_lenient)),
            ("--all-tests", on_or_off(self.runs_all_tests)),
            ("--no-sandbox", on_or_off(!self.is_sandboxed)),
        ]
    }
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
            is_sandboxed: true,
        };
        let seconds = |language| [0.0, 0.5, 1.0].map(|it| terms.time_limit(language, it).as_secs());
        assert_eq!(seconds(Language::Cpp), [2, 2, 2]);
        assert_eq!(seconds(Language::Python), [2, 16, 30]);
        assert_eq!(seconds(Language::Java), [5, 5, 5]);
    }
}
