//! The verdict on one run of a program.

use super::comparison::Comparison;
use super::verdict::Verdict;
use crate::process::{Ending, Limit};

/// The verdict that a run earns whatever it printed. `None` if it ended well.
pub(crate) fn ending_verdict(ending: Ending) -> Option<Verdict> {
    match ending {
        Ending::Exited(0) => None,
        Ending::Exited(_) | Ending::Signalled(_) => Some(Verdict::RuntimeError),
        Ending::Exceeded(Limit::Cpu | Limit::Wall) => Some(Verdict::TimeLimit),
        Ending::Exceeded(Limit::Memory) => Some(Verdict::MemoryLimit),
        Ending::Exceeded(Limit::Output) => Some(Verdict::OutputLimit),
    }
}

/// As at a judge, the output counts only if the run ended well.
pub(crate) fn verdict(ending: Ending, comparison: &Comparison) -> Verdict {
    ending_verdict(ending).unwrap_or_else(|| comparison.verdict())
}

/// How much a program may print when the right output has `right_bytes`. The
/// slack lets wrong answers and stray lines be judged for what they are.
pub(crate) fn output_limit(right_bytes: u64) -> u64 {
    right_bytes.saturating_mul(2).saturating_add(1 << 20)
}
