//! The one way to judge a program: run it on a test under limits, and give the run a verdict.

use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result};

use super::compare::compare;
use super::comparison::Comparison;
use super::verdict::Verdict;
use crate::problem::Problem;
use crate::toolkit::system::process::{
    Capture, Content, Ending, Limit, Limits, Program, Run, Scratch,
};

/// How much a program may print in all, where its answer has a file of its own.
const MOST_BYTES_WITH_DEBUGGING: u64 = 32 << 20;
/// How a JVM says that the program needs more than its heap. It never takes more than that, so no
/// measurement would show it.
const FULL_HEAP_MESSAGES: [&str; 4] = [
    "OutOfMemoryError: Java heap space",
    "OutOfMemoryError: GC overhead limit",
    "OutOfMemoryError: Requested array size",
    "OutOfMemoryError thrown from the UncaughtExceptionHandler",
];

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
    /// Runs the program on `test`, and returns the output that was judged too.
    /// Any trouble of ours or of the machine's is an error, and never a verdict.
    pub fn run(&self, test: Test) -> Result<(Judgement, Capture)> {
        let right_bytes = test.answers.size()?;
        let most_bytes = output_limit(right_bytes);
        // The extra quarter holds a right output with CRLF or other spacing.
        let stdout = Capture::new(if self.is_measured { 0 } else { right_bytes / 4 * 5 })?;
        let stdin = test.input.to_file()?;
        let (mut run, output) = match test.problem.output_variable {
            Some(variable) => self.run_with_output_file(variable, stdin, stdout)?,
            None => {
                let limits = Limits { output: Some(most_bytes), ..self.limits };
                (self.program.run(stdin, stdout.writer()?, &limits)?, stdout)
            }
        };
        if output.size()? > most_bytes {
            run.ending = Ending::Exceeded(Limit::Output);
        }

        let wording = test.problem.conventions.wording;
        let comparison =
            compare(wording, output.reader()?.take(most_bytes), test.answers.reader()?)
                .context("cannot check a run's output")?;
        // Where only a thread of its own ran out of heap, a JVM still exits with code 0.
        let has_failed =
            run.ending != Ending::Exited(0) || comparison.verdict() == Verdict::WrongAnswer;
        if has_failed && has_full_java_heap(&run) {
            run.ending = Ending::Exceeded(Limit::Memory);
        }
        let verdict = self.verdict(run.ending, &comparison);
        if !matches!(verdict, Verdict::Accepted | Verdict::OutputLimit) {
            output.ensure_room()?;
        }
        Ok((Judgement { verdict, run, comparison }, output))
    }

    /// Offers the program a file for its output, named in `variable`. If it writes there, that file
    /// is its output, and `stdout` holds only its debugging text.
    fn run_with_output_file(
        &self,
        variable: &'static str,
        stdin: File,
        stdout: Capture,
    ) -> Result<(Run, Capture)> {
        let scratch = Scratch::new("output")?;
        let path = scratch.file();
        let file = Capture::at(&path)?;
        let program = self.program.clone().with_output_file(variable, &path);
        let limits = Limits { output: Some(MOST_BYTES_WITH_DEBUGGING), ..self.limits };
        let run = program.run(stdin, stdout.writer()?, &limits)?;
        Ok((run, if file.size()? > 0 { file } else { stdout }))
    }

    /// As at a judge, the output counts only if the run ended well.
    fn verdict(&self, ending: Ending, comparison: &Comparison) -> Verdict {
        match ending {
            Ending::Exited(0) => match comparison.verdict() {
                Verdict::PresentationError if self.is_lenient => Verdict::Accepted,
                verdict => verdict,
            },
            Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
            Ending::Exceeded(Limit::Processes | Limit::Files) => Verdict::RuntimeError,
            Ending::Exceeded(Limit::Cpu | Limit::Clock) => Verdict::TimeLimit,
            Ending::Exceeded(Limit::Memory) => Verdict::MemoryLimit,
            Ending::Exceeded(Limit::Output) => Verdict::OutputLimit,
        }
    }

    pub fn with_limits(&self, limits: Limits) -> Self {
        Self { limits, ..self.clone() }
    }
}

pub(super) fn has_full_java_heap(run: &Run) -> bool {
    FULL_HEAP_MESSAGES.iter().any(|message| run.stderr.mentions(message))
}

/// How much a program may print when the right output has `right_bytes`. The
/// slack lets wrong answers and stray lines be judged for what they are.
pub(crate) fn output_limit(right_bytes: u64) -> u64 {
    right_bytes.saturating_mul(2).saturating_add(1 << 20)
}
