//! One run of a contender on an input, timed and then checked.

use std::time::Duration;

use anyhow::{Context, Result};

use super::contender::Contender;
use super::counter::{Counter, count_with_valgrind};
use super::input::PreparedInput;
use super::store::manifest::Method;
use super::store::runs::RunRecord;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::submission::{Judgement, Submission, Test};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures::{self, shortened};
use crate::toolkit::system::process::{
    Content, Ending, LaunchError, Limit, Limits, Meters, Program, Usage,
};

/// The most characters that a row of `runs.csv` gives to what went wrong.
const LONGEST_DETAIL: usize = 200;

pub(super) struct Attempt<'a> {
    pub method: &'a Method,
    pub input: &'a PreparedInput,
    pub contender: &'a Contender,
    pub threads: usize,
    /// The run's number from 1, or 0 for a warm-up.
    pub run: u32,
    /// If the run takes longer than this, the contender is skipped, and gets no verdict.
    pub skip_after: Option<Duration>,
}

pub(super) enum AttemptOutcome {
    Judged(RunRecord),
    Skipped { reason: String },
}

impl Attempt<'_> {
    pub fn make(&self) -> Result<AttemptOutcome> {
        let mut limits = self.limits();
        let program = match &self.contender.built {
            None => self.contender.command(self.threads)?,
            Some(Ok(built)) => {
                let program = built.program(limits.memory, limits.stack);
                limits.memory = limits.memory.map(|limit| built.language.memory_limit(limit));
                program
            }
            Some(Err(cause)) => {
                let record = self.unstarted(Verdict::CompileError, cause);
                return Ok(AttemptOutcome::Judged(record));
            }
        };
        let outcome = self.run(program, limits)?;

        // No judge asks a program to take such boards.
        let is_excused = self.input.is_past_judges_limits && self.contender.kernel.is_none();
        match outcome {
            AttemptOutcome::Judged(run) if is_excused && run.verdict != Verdict::Accepted => {
                let reason = format!("{} on boards past the judge's limits", run.verdict);
                Ok(AttemptOutcome::Skipped { reason })
            }
            outcome => Ok(outcome),
        }
    }

    fn limits(&self) -> Limits {
        let &Method { memory_limit_bytes, stack_limit_bytes, .. } = self.method;
        let mut limits = Limits::of_judge(self.time_limit(), memory_limit_bytes, stack_limit_bytes);
        if let Some(time) = self.time_to_skip() {
            limits.cpu = None;
            limits.clock = Some(time);
        }
        limits
    }

    fn time_limit(&self) -> Duration {
        Duration::from_secs_f64(self.method.time_limit_s)
    }

    fn time_to_skip(&self) -> Option<Duration> {
        self.skip_after.map(|time| time.min(self.time_limit()))
    }

    fn run(&self, program: Program, limits: Limits) -> Result<AttemptOutcome> {
        let instructions = self.method.counter == Some(Counter::Hardware);
        let program = program.with_meters(Meters { idle: true, instructions });
        let submission =
            Submission { program, limits, is_lenient: self.method.lenient, is_measured: true };
        let test = Test {
            input: Content::File(&self.input.path),
            answers: Content::File(&self.input.answers),
            problem: self.input.problem,
        };
        let judgement = match submission.run(test) {
            Ok((judgement, _)) => judgement,
            // One submission with a broken `#!` line must not stop the others.
            Err(error) if self.contender.kernel.is_none() && is_programs_fault(&error) => {
                let record = self.unstarted(Verdict::RuntimeError, &format!("{error:#}"));
                return Ok(AttemptOutcome::Judged(record));
            }
            Err(error) => return Err(error),
        };
        if let Some(reason) = self.reason_to_skip(&judgement)? {
            return Ok(AttemptOutcome::Skipped { reason });
        }

        let mut usage = judgement.run.usage;
        let is_timed = self.run > 0 && judgement.verdict == Verdict::Accepted;
        if is_timed && self.method.counter == Some(Counter::Valgrind) {
            let name = &self.contender.name;
            let count = count_with_valgrind(&submission, test, judgement.run.stack_limit)
                .with_context(|| format!("cannot count the instructions of {name}"))?;
            usage.instructions = Some(count);
        }
        let mut detail = shortened(&judgement.cause(), LONGEST_DETAIL);
        if let Some(hint) = Hint::find(&submission, test, &judgement) {
            detail += &format!(" (hint: {hint})");
        }
        let wrong_pairs = judgement.comparison.wrong_pairs;
        Ok(AttemptOutcome::Judged(self.record(judgement.verdict, wrong_pairs, usage, detail)))
    }

    /// Why a run that failed is not held against the contender, if it is not.
    fn reason_to_skip(&self, judgement: &Judgement) -> Result<Option<String>> {
        if let Some(time) = self.time_to_skip()
            && matches!(judgement.run.ending, Ending::Exceeded(Limit::Clock))
        {
            return Ok(Some(format!("it needs over {}", figures::seconds(time.as_secs_f64()))));
        }
        match self.contender.kernel {
            Some(kernel) if judgement.verdict == Verdict::RuntimeError => {
                let unsuited = self.input.first_unsuited_board(kernel, self.threads)?;
                Ok(unsuited.map(|(board, error)| format!("board {board}: {error}")))
            }
            _ => Ok(None),
        }
    }

    /// The record of a program that never started, and so answered no pair.
    fn unstarted(&self, verdict: Verdict, cause: &str) -> RunRecord {
        let detail = shortened(cause, LONGEST_DETAIL);
        self.record(verdict, self.input.record.pairs, Usage::default(), detail)
    }

    fn record(
        &self,
        verdict: Verdict,
        wrong_pairs: u64,
        usage: Usage,
        detail: String,
    ) -> RunRecord {
        let seconds = |time: Duration| time.as_micros() as f64 / 1e6;
        RunRecord {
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

fn is_programs_fault(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(LaunchError::BadProgram(_)))
}
