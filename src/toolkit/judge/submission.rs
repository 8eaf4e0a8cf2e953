//! The one way to judge a program: run it on a test under limits, and give the run a verdict.

use anyhow::{Context, Result};

use super::compare::compare;
use super::comparison::Comparison;
use super::verdict::Verdict;
use crate::problem::Problem;
use crate::toolkit::system::process::{Capture, Content, Ending, Limit, Limits, Program, Run};

/// A program, and the terms on which it is judged.
#[derive(Clone)]
pub(crate) struct Submission {
    pub program: Program,
    /// For one run. The limit on output follows from the test.
    pub limits: Limits,
    /// Whether a presentation error is accepted.
    pub is_lenient: bool,
    /// Whether its runs are measured, and so go one at a time.
    ///
    /// Other runs have room for their output set aside, since a neighbour could fill the disk and
    /// empty it again unseen. A measured run has not, since that changes what writing costs.
    pub is_measured: bool,
}

/// An input, and the right output for it.
#[derive(Clone, Copy)]
pub(crate) struct Test<'a> {
    pub input: Content<'a>,
    pub answers: Content<'a>,
    pub problem: &'static Problem,
}

/// A run, and what the judge makes of it.
#[derive(Clone)]
pub(crate) struct Judgement {
    pub verdict: Verdict,
    pub run: Run,
    pub comparison: Comparison,
}

impl Judgement {
    /// What went wrong, in one line; nothing if all went well.
    pub fn cause(&self) -> String {
        match (self.run.ending, &self.run.stderr.cause) {
            (Ending::Exited(0), _) => {
                self.comparison.cause().map(ToString::to_string).unwrap_or_default()
            }
            (ending, Some(message)) => format!("{ending}: {message}"),
            (ending, None) => ending.to_string(),
        }
    }
}

impl Submission {
    /// Runs the program on `test`, and returns its output too.
    /// Any trouble of ours or of the machine's is an error, and never a verdict.
    pub fn run(&self, test: Test) -> Result<(Judgement, Capture)> {
        let right_bytes = test.answers.size()?;
        let limits = Limits { output: Some(output_limit(right_bytes)), ..self.limits };
        // The extra quarter holds a right output with CRLF or other spacing.
        let output = Capture::new(if self.is_measured { 0 } else { right_bytes / 4 * 5 })?;
        let program = match test.problem.output_variable {
            Some(name) => &self.program.clone().with_variable(name, "/dev/stdout"),
            None => &self.program,
        };
        let run = program.run(test.input.to_file()?, output.writer()?, &limits)?;
        let comparison =
            compare(test.problem.conventions.wording, output.reader()?, test.answers.reader()?)
                .context("cannot check a run's output")?;
        // As at a judge, the output counts only if the run ended well.
        let verdict = match (run.ending, comparison.verdict()) {
            (Ending::Exited(0), Verdict::PresentationError) if self.is_lenient => Verdict::Accepted,
            (Ending::Exited(0), verdict) => verdict,
            (Ending::Exited(_) | Ending::Signalled(_) | Ending::Exceeded(Limit::Processes), _) => {
                Verdict::RuntimeError
            }
            (Ending::Exceeded(Limit::Cpu | Limit::Clock), _) => Verdict::TimeLimit,
            (Ending::Exceeded(Limit::Memory), _) => Verdict::MemoryLimit,
            (Ending::Exceeded(Limit::Output), _) => Verdict::OutputLimit,
        };
        if !matches!(verdict, Verdict::Accepted | Verdict::OutputLimit) {
            output.ensure_room()?;
        }
        Ok((Judgement { verdict, run, comparison }, output))
    }

    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }
}

/// How much a program may print when the right output has `right_bytes`. The
/// slack lets wrong answers and stray lines be judged for what they are.
pub(crate) fn output_limit(right_bytes: u64) -> u64 {
    right_bytes.saturating_mul(2).saturating_add(1 << 20)
}
