//! Finding the program in a submission that may also hold unit tests, generators and starter code.
//!
//! Names cannot tell these apart. So each possible start is built and run on the problem's sample,
//! and the program is the one that answers it, rightly or not.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::printed;
use super::submission::Submission;
use super::test_file::TestFile;
use super::verdict::Verdict;
use crate::problem::{Problem, Reply};
use crate::toolkit::system::compile::{BuildFailure, Builder, Built, SourceCode, Start};
use crate::toolkit::system::process::{Ending, Limits};

/// The limits for a run on the sample. They are ample for a program in any language.
const TIME_LIMIT: Duration = Duration::from_secs(3);
const MEMORY_LIMIT: u64 = 1 << 30;

pub(crate) enum Finding {
    Program(Built),
    /// Whichever start is meant, it does not compile.
    CompileError(BuildFailure),
    /// There is no program, or it is unclear which one is meant. This says why, for the author.
    Unclear(String),
}

/// A possible start that was built, and what it did on the sample.
struct Candidate<'a> {
    start: &'a Start,
    built: Built,
    /// The answers that can be read in its output.
    replies: Vec<Reply>,
    is_right: bool,
    has_read_input: bool,
    /// Whether it ended well and wrote nothing to standard error, where unit tests report.
    is_quiet: bool,
    ending: Ending,
}

/// An error is our trouble or the machine's.
pub(crate) fn find_program(
    builder: &Builder,
    source: &SourceCode,
    problem: &'static Problem,
) -> Result<Finding> {
    let starts = match source.starts() {
        Ok(starts) => starts,
        Err(reason) => return Ok(Finding::Unclear(reason.into())),
    };
    if let [only] = starts
        && (only.is_main || source.files().count() == 1)
    {
        let built = builder.build(source, only)?;
        return Ok(built.map_or_else(Finding::CompileError, Finding::Program));
    }

    let sample = TestFile::parse(problem, "the sample", problem.sample.into())?;
    let mut candidates = Vec::new();
    let mut failures = Vec::new();
    // What became of each start, in case we have to say so.
    let mut fates = Vec::new();
    for start in starts {
        if let Some(fault) = builder.fault_of(start.language) {
            fates.push(format!("{start} cannot be tried ({fault})"));
            continue;
        }
        match builder.build(source, start)? {
            Ok(built) => {
                let candidate = Candidate::try_on(&sample, start, built)?;
                fates.push(format!("{start} {}", candidate.fate()));
                candidates.push(candidate);
            }
            Err(failure) => {
                fates.push(format!("{start} does not compile ({})", failure.cause().trim()));
                failures.push(failure);
            }
        }
    }

    if failures.len() == starts.len() {
        return Ok(Finding::CompileError(failures.remove(0)));
    }
    let chosen = if candidates.iter().any(Candidate::answers) {
        candidates.retain(|candidate| !candidate.may_be_starter_for(&failures));
        choose_among_answers(candidates, source)
    } else if candidates.len() == starts.len() {
        only_reader(candidates)
    } else {
        // The program may well be one of those that were not built.
        None
    };
    Ok(match chosen {
        Some(built) => Finding::Program(built),
        None => Finding::Unclear(format!(
            "It is unclear which program is meant. Each was tried on the sample: {}.",
            fates.join("; ")
        )),
    })
}

/// The program among those of the `candidates` that answer.
fn choose_among_answers(mut candidates: Vec<Candidate>, source: &SourceCode) -> Option<Built> {
    candidates.retain(Candidate::answers);
    // A stub, or a helper that tries itself out, may print a number without looking at the input.
    let is_earnest = |candidate: &Candidate| candidate.has_read_input || candidate.is_right;
    if candidates.iter().any(is_earnest) {
        candidates.retain(is_earnest);
    }
    candidates.sort_by_key(|candidate| (!candidate.start.is_main, !candidate.is_quiet));
    if candidates.is_empty() {
        return None;
    }
    let first = candidates.remove(0);
    let all_agree = candidates.iter().all(|other| other.replies == first.replies);

    // An author settles the matter by calling one file `main`, unless that may be starter code.
    let is_named = first.start.is_main && !candidates.iter().any(|other| other.start.is_main);
    if is_named && first.is_right {
        return Some(first.built);
    }
    if !all_agree {
        return None;
    }
    let text_of = |path: &Path| source.files().find(|file| file.0 == path).map(|file| file.1);
    // A copy of the start is another program if it may be built with another version of a helper.
    let has_versions = source.files().any(|(path, text)| {
        source.files().any(|other| other.0.file_name() == path.file_name() && other.1 != text)
    });
    let mut built = first.built;
    for other in candidates {
        if has_versions || text_of(&other.start.path) != text_of(&first.start.path) {
            built.rivals.push(other.start.path.clone());
        }
    }
    Some(built)
}

/// Where none answers, a program that fails still reads its input, as tests and generators do not.
fn only_reader(mut candidates: Vec<Candidate>) -> Option<Built> {
    candidates.retain(|candidate| candidate.has_read_input);
    let [only] = <[Candidate; 1]>::try_from(candidates).ok()?;
    Some(only.built)
}

impl<'a> Candidate<'a> {
    fn try_on(sample: &TestFile, start: &'a Start, built: Built) -> Result<Self> {
        let memory = built.language.memory_limit(MEMORY_LIMIT);
        let submission = Submission {
            program: built.program(Some(MEMORY_LIMIT), None),
            limits: Limits::of_judge(TIME_LIMIT, Some(memory), None),
            is_lenient: true,
            is_measured: false,
        };
        let (judgement, output) = submission.run(sample.test())?;
        let run = judgement.run;
        Ok(Self {
            start,
            built,
            replies: printed::replies(sample.problem.conventions.wording, output.reader()?)?,
            is_right: judgement.verdict == Verdict::Accepted,
            has_read_input: run.has_read_input,
            is_quiet: run.ending == Ending::Exited(0) && run.stderr.lines.is_empty(),
            ending: run.ending,
        })
    }

    fn answers(&self) -> bool {
        !self.replies.is_empty()
    }

    /// Whether it is wrong, and a file of its name that is nearer to the top does not compile.
    fn may_be_starter_for(&self, failures: &[BuildFailure]) -> bool {
        let path = &self.start.path;
        let is_authors_version = |failure: &BuildFailure| {
            failure.start.file_name() == path.file_name()
                && failure.start.iter().count() < path.iter().count()
        };
        !self.is_right && failures.iter().any(is_authors_version)
    }

    /// Completes a sentence that starts with its name.
    fn fate(&self) -> String {
        match self.ending {
            _ if self.is_right => "answers rightly".into(),
            _ if self.answers() => "answers wrongly".into(),
            Ending::Exited(0) => "prints no answer".into(),
            ending => ending.to_string(),
        }
    }
}
