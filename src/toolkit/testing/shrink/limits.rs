//! The limits that a program runs under while its failure is shrunk.

use std::time::Duration;

use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::process::{Limits, Usage};

/// A short limit is the real one divided by this, and then held between the two bounds.
const SHORT_DIVISOR: u32 = 16;
const SHORTEST: Duration = Duration::from_millis(40);
const LONGEST_SHORT: Duration = Duration::from_millis(250);

/// Loosens the limit whose excess earned `verdict`. A file that is shrunk to the very edge of the
/// real limit would fail there only by chance.
pub(super) fn with_margin(limits: Limits, verdict: Verdict) -> Limits {
    match verdict {
        Verdict::TimeLimit => Limits {
            cpu: limits.cpu.map(|time| time.saturating_add(time / 2)),
            clock: limits.clock.map(|time| time.saturating_add(time / 4)),
            ..limits
        },
        Verdict::MemoryLimit => {
            let loosened = |bytes: u64| bytes.saturating_add(bytes / 16 + (1 << 20));
            Limits { memory: limits.memory.map(loosened), ..limits }
        }
        _ => limits,
    }
}

/// Limits on time that are quickly waited out. They are still three times `trivial`, which is what
/// the program used on the smallest file.
pub(super) fn shortened(limits: Limits, trivial: Usage) -> Limits {
    let shorten = |limit: Duration, needed: Duration| {
        let short = (limit / SHORT_DIVISOR).clamp(SHORTEST, LONGEST_SHORT);
        short.max(needed * 3).min(limit)
    };
    Limits {
        cpu: limits.cpu.map(|limit| shorten(limit, trivial.cpu())),
        clock: limits.clock.map(|limit| shorten(limit, trivial.clock())),
        ..limits
    }
}
