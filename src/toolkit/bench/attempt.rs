//! One run of a contender on an input, timed and then checked.

use std::time::Duration;

use anyhow::{Context, Result};

use super::contender::Contender;
use super::counter::{Counter, count_with_valgrind};
use super::input::Input;
use super::store::manifest::Method;
use super::store::runs::Run;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::submission::{Judgement, Submission, Test};
use crate::toolkit::judge::verdict::Verdict;

use crate::toolkit::output::report::figures::{self, shortened};
use crate::toolkit::system::process::{Content, Ending, LaunchError, Limit, Limits, Meters, Usage};

/// What one of our solvers says of a board that it is not made for.
const UNSUITED: &str = "cannot take this board";
const LONGEST_DETAIL: usize = 200;

pub(super) struct Attempt<'a> {
    pub input: &'a Input,
    pub contender: &'a Contender,
    pub threads: usize,
    /// From 1, or 0 for a warm-up.
    pub run: u32,
    /// After this long, the contender is skipped.
    pub skip_after: Option<Duration>,
}

pub(super) enum Outcome {
    Judged(Run),
    /// With the reason.
    Skipped(String),
}

impl Attempt<'_> {
    pub fn make(&self, method: &Method) -> Result<Outcome> {
        let time_limit = Duration::from_secs_f64(method.time_limit_s);
        let mut limits =
            Limits::of_judge(time_limit, method.memory_limit_bytes, method.stack_limit_bytes);
        let skip_after = self.skip_after.map(|time| time.min(time_limit));
        if skip_after.is_some() {
            (limits.cpu, limits.clock) = (None, skip_after);
        }
        let program = match &self.contender.built {
            None => self.contender.command(self.threads),
            Some(Ok(built)) => {
                let program = built.program(limits.memory, limits.stack);
                limits.memory = limits.memory.map(|limit| built.language.memory_limit(limit));
                program
            }
            Some(Err(error)) => {
                let (missing, detail) =
                    (self.input.record.pairs, shortened(error.cause(), LONGEST_DETAIL));
                return Ok(Outcome::Judged(self.row(
                    Verdict::CompileError,
                    missing,
                    Usage::default(),
                    detail,
                )));
            }
        };
        let instructions = method.counter == Some(Counter::Hardware);
        let program = program.with_meters(Meters { idle: true, instructions });
        let submission =
            Submission { program, limits, is_lenient: method.lenient, is_measured: true };
        let test = Test {
            input: Content::File(&self.input.path),
            answers: Content::File(&self.input.answers),
            problem: self.input.problem,
        };

        let is_ours = self.contender.kernel.is_some();
        let run = match submission.run(test).map(|(judgement, _)| judgement) {
            Ok(judgement) => {
                if let Some(reason) = reason_to_skip(&judgement, skip_after, is_ours) {
                    return Ok(Outcome::Skipped(reason));
                }
                let Judgement { verdict, run, comparison } = &judgement;
                let hint = Hint::find(&submission, test, &judgement);
                let mut usage = run.usage;
                let is_timed = self.run > 0 && *verdict == Verdict::Accepted;
                if is_timed && method.counter == Some(Counter::Valgrind) {
                    let count = count_with_valgrind(&submission, test, run.stack_limit);
                    let name = &self.contender.name;
                    usage.instructions = Some(
                        count
                            .with_context(|| format!("cannot count the instructions of {name}"))?,
                    );
                }
                self.row(*verdict, comparison.wrong_pairs, usage, detail(&judgement, hint))
            }
            // One submission with a broken `#!` line must not stop the others.
            Err(error)
                if !is_ours && matches!(error.downcast_ref(), Some(LaunchError::BadProgram(_))) =>
            {
                let missing = self.input.record.pairs;
                self.row(Verdict::RuntimeError, missing, Usage::default(), format!("{error:#}"))
            }
            Err(error) => return Err(error),
        };
        if run.verdict != Verdict::Accepted && self.input.spares_programs && !is_ours {
            return Ok(Outcome::Skipped(format!(
                "{} on boards past the judge's limits",
                run.verdict
            )));
        }
        Ok(Outcome::Judged(run))
    }

    fn row(&self, verdict: Verdict, wrong_pairs: u64, usage: Usage, detail: String) -> Run {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        Run {
            input: self.input.record.name.clone(),
            contender: self.contender.name.clone(),
            threads: self.threads,
            run: self.run,
            verdict,
            pairs: self.input.record.pairs,
            wrong_pairs,
            wall_s: seconds(usage.wall),
            user_s: seconds(usage.user),
            system_s: seconds(usage.system),
            peak_rss_bytes: usage.peak_rss_bytes,
            detail,
            idle_s: usage.idle.map(seconds),
            instructions: usage.instructions,
        }
    }
}

fn reason_to_skip(
    judgement: &Judgement,
    skip_after: Option<Duration>,
    is_ours: bool,
) -> Option<String> {
    let run = &judgement.run;
    if let (Ending::Exceeded(Limit::Clock), Some(time)) = (run.ending, skip_after) {
        return Some(format!("it needs over {}", figures::seconds(time.as_secs_f64())));
    }
    let refusal = run.stderr.cause.as_ref().filter(|line| is_ours && line.contains(UNSUITED));
    refusal.map(|line| line.replace("error: <stdin>: ", ""))
}

/// What went wrong, in one line.
fn detail(judgement: &Judgement, hint: Option<Hint>) -> String {
    let hint = hint.map(|hint| format!(" (hint: {hint})")).unwrap_or_default();
    shortened(&judgement.cause(), LONGEST_DETAIL) + &hint
}
