//! One run of a contender on an input, timed and then checked.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};

use super::contender::Contender;
use super::figures::{self, shortened};
use super::input::Input;
use super::store::manifest::Method;
use super::store::runs::Run;
use crate::judge::compare::compare;
use crate::judge::comparison::Comparison;
use crate::judge::trial::{ending_verdict, output_limit};
use crate::judge::verdict::Verdict;
use crate::process::{self, Ending, Limit, Limits, Usage};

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
    /// `output` is a temporary file, and is gone afterwards.
    pub fn make(&self, method: &Method, output: &Path) -> Result<Outcome> {
        let cpu = Duration::from_secs_f64(method.time_limit_s);
        let skip_after = self.skip_after.map(|skip_after| skip_after.min(cpu));
        let limits = Limits {
            cpu: skip_after.is_none().then_some(cpu),
            wall: skip_after.or(Some(Limits::wall_limit_for(cpu))),
            memory: method.memory_limit_bytes,
            output: Some(output_limit(self.input.answer_bytes)),
        };
        let (stdin, stdout) =
            (process::Input::File(&self.input.path), process::Output::File(output));
        let ended = self.contender.command(self.threads).run(stdin, stdout, &limits);
        let outcome = self.judge(ended, skip_after, output);
        // Unlike emptying the file, removing it spares the next run its writing to disk.
        _ = fs::remove_file(output);
        outcome
    }

    fn judge(
        &self,
        ended: Result<process::Run>,
        skip_after: Option<Duration>,
        output: &Path,
    ) -> Result<Outcome> {
        let is_ours = self.contender.kernel.is_some();
        let run = match (ended, skip_after) {
            (Ok(ended), Some(skip_after)) if ended.ending == Ending::Exceeded(Limit::Wall) => {
                let skip_after = figures::seconds(skip_after.as_secs_f64());
                return Ok(Outcome::Skipped(format!("it needs over {skip_after}")));
            }
            (Ok(ended), _) if is_ours && ended.stderr_tail.contains(UNSUITED) => {
                let message = last_line(&ended.stderr_tail).unwrap_or_default();
                return Ok(Outcome::Skipped(message.replace("error: <stdin>: ", "")));
            }
            (Ok(ended), _) => self.checked(&ended, output)?,
            // One submission with a broken `#!` line must not stop the others.
            (Err(error), _) if !is_ours && output.exists() => {
                let missing = self.input.record.pairs;
                self.row(Verdict::RuntimeError, missing, Usage::default(), &format!("{error:#}"))
            }
            (Err(error), _) => return Err(error),
        };
        if run.verdict != Verdict::Accepted && self.input.spares_programs && !is_ours {
            return Ok(Outcome::Skipped(format!(
                "{} on boards past the judge's limits",
                run.verdict
            )));
        }
        Ok(Outcome::Judged(run))
    }

    fn checked(&self, ended: &process::Run, output: &Path) -> Result<Run> {
        let comparison = self.compare(output).context("cannot check a run's output")?;
        let (verdict, detail) = match (ending_verdict(ended.ending), last_line(&ended.stderr_tail))
        {
            (Some(verdict), Some(message)) => (verdict, format!("{}: {message}", ended.ending)),
            (Some(verdict), None) => (verdict, ended.ending.to_string()),
            (None, _) => (
                comparison.verdict(),
                comparison.cause().map(ToString::to_string).unwrap_or_default(),
            ),
        };
        Ok(self.row(verdict, comparison.wrong_pairs, ended.usage, &detail))
    }

    fn compare(&self, output: &Path) -> std::io::Result<Comparison> {
        let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 16, file));
        compare(open(output)?, open(&self.input.answers)?)
    }

    fn row(&self, verdict: Verdict, wrong_pairs: u64, usage: Usage, detail: &str) -> Run {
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
            detail: shortened(detail, LONGEST_DETAIL),
        }
    }
}

fn last_line(text: &str) -> Option<&str> {
    text.lines().map(str::trim).rfind(|line| !line.is_empty())
}
