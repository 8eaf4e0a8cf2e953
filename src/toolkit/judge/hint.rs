//! The usual causes of a failure that its verdict does not name.

use std::fmt;
use std::path::Path;

use indicatif::HumanBytes;
use libc::{SIGKILL, SIGSEGV};

use super::submission::{Judgement, Submission, Test, has_full_java_heap};
use super::verdict::Verdict;
use crate::toolkit::system::process::{Ending, Limits, Run};

/// The least stack with which a crash is tried again.
const AMPLE_STACK: u64 = 1 << 30;

/// What a runtime prints when its stack is full, and the cure where it has a limit of its own.
const OVERFLOW_MESSAGES: [(&str, Option<&str>); 5] = [
    ("java.lang.StackOverflowError", Some("java -Xss256m")),
    ("RecursionError", Some("sys.setrecursionlimit")),
    ("Maximum call stack size exceeded", Some("node --stack-size")),
    ("Sanitizer: stack-overflow", None),
    ("has overflowed its stack", None),
];

/// A likely cause. It displays as advice for the program's author.
#[derive(Clone, Copy)]
pub(crate) enum Hint {
    NoOutput,
    /// The stack that the system gave it was too small.
    StackOverflow {
        limit: Option<u64>,
    },
    /// Its runtime has a lower limit on the stack, which `cure` raises.
    RuntimeStackOverflow {
        cure: &'static str,
    },
    /// A JVM was not told the memory limit.
    JvmHeap {
        memory_limit: u64,
    },
    /// It died of a SIGKILL that was not ours.
    Killed,
}

impl Hint {
    /// The hint for a run of `submission` on `test`. It may run the program once more to be sure.
    pub fn find(submission: &Submission, test: Test, judgement: &Judgement) -> Option<Self> {
        let run = &judgement.run;
        let overflow_message = OVERFLOW_MESSAGES.iter().find(|(text, _)| run.stderr.mentions(text));
        // The shrinker runs with a margin over the limits, but the hint names the user's own.
        let asked = submission.limits.stack.or(submission.limits.memory).unwrap_or(u64::MAX);
        let overflow = Self::StackOverflow { limit: run.stack_limit.map(|limit| limit.min(asked)) };
        match (judgement.verdict, overflow_message) {
            (Verdict::Accepted | Verdict::PresentationError, _) => None,
            (_, Some((_, Some(cure)))) => Some(Self::RuntimeStackOverflow { cure }),
            (_, Some((_, None))) => Some(overflow),
            (Verdict::WrongAnswer, _) => (run.usage.output_bytes == 0).then_some(Self::NoOutput),
            (Verdict::MemoryLimit, _) if is_unbounded_jvm(submission, run) => {
                submission.limits.memory.map(|memory_limit| Self::JvmHeap { memory_limit })
            }
            (Verdict::MemoryLimit, _) => is_mostly_stack(run).then_some(overflow),
            _ if died_of(run, SIGSEGV) => {
                (is_mostly_stack(run) || uses_more_stack(submission, test, run)).then_some(overflow)
            }
            _ => died_of(run, SIGKILL).then_some(Self::Killed),
        }
    }
}

/// A shell reports its child's signal as an exit code.
fn died_of(run: &Run, signal: i32) -> bool {
    [Ending::Signalled(signal), Ending::Exited(128 + signal)].contains(&run.ending)
}

/// Whether it is a JVM that was given no bound on its heap, as far as we can see.
fn is_unbounded_jvm(submission: &Submission, run: &Run) -> bool {
    let words = submission.program.words();
    let is_jvm = words.first().is_some_and(|word| Path::new(word).ends_with("java"))
        || run.largest_process.as_ref().is_some_and(|process| process.name == "java");
    let has_bound = words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-Xmx"));
    is_jvm && !has_bound && !has_full_java_heap(run)
}

/// Whether its stack took most of its limit, or of its memory.
fn is_mostly_stack(run: &Run) -> bool {
    let stack_bytes = run.largest_process.as_ref().map_or(0, |process| process.stack_bytes);
    let room = run.stack_limit.unwrap_or(u64::MAX).max(run.usage.peak_rss_bytes);
    stack_bytes > room / 2
}

/// Whether a program that crashed gets further with more stack. A bad pointer gives the same
/// signal as an overflow, and one large local array overflows before a sample can show it.
fn uses_more_stack(submission: &Submission, test: Test, crash: &Run) -> bool {
    let Some(limit) = crash.stack_limit else { return false };
    let stack = Some(limit.saturating_mul(2).max(AMPLE_STACK));
    let again = submission.with_limits(Limits { stack, ..submission.limits }).run(test);
    again.is_ok_and(|(Judgement { run, .. }, _)| {
        run.ending != crash.ending || run.usage.peak_rss_bytes / 2 > crash.usage.peak_rss_bytes
    })
}

/// Follows "Hint: ".
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::NoOutput => f.write_str(
                "it printed nothing; is a freopen left in, or does it use files in place of standard input and output?",
            ),
            Self::StackOverflow { limit } => {
                f.write_str("this is likely a stack overflow, from deep or endless recursion or a large local array")?;
                limit.map_or(Ok(()), |limit| {
                    write!(f, "; it had {} of stack, which --stack-limit sets", HumanBytes(limit))
                })
            }
            Self::RuntimeStackOverflow { cure } => write!(
                f,
                "this is a stack overflow, at the runtime's own limit; unless the recursion is endless, raise that with {cure}"
            ),
            Self::JvmHeap { memory_limit } => write!(
                f,
                "a JVM lets garbage pile up as far as the machine's memory allows; start it as judges do, with java -Xmx{}m -XX:+UseSerialGC",
                // The rest is for the JVM itself.
                (memory_limit >> 21).max(8)
            ),
            Self::Killed => f.write_str(
                "we did not send that signal; the system may have killed it for want of memory",
            ),
        }
    }
}
