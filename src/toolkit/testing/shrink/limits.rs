//! The limits that a program runs under while its failure is shrunk.

use std::time::Duration;

use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::process::{Limits, Usage};

/// Short limits are this share of the real ones, within the bounds below.
const SHORT_SHARE: u32 = 16;
const SHORTEST: Duration = Duration::from_millis(40);
const LONGEST_SHORT: Duration = Duration::from_millis(250);

/// Looser limits, since a file that is shrunk to the very edge of a limit would fail only by chance.
pub(super) fn with_margin(limits: Limits, verdict: Verdict) -> Limits {
    match verdict {
        Verdict::TimeLimit => Limits {
            cpu: limits.cpu.map(|time| time.saturating_add(time / 2)),
            clock: limits.clock.map(|time| time.saturating_add(time / 4)),
            ..limits
        },
        Verdict::MemoryLimit => Limits {
            memory: limits
                .memory
                .map(|bytes| bytes.saturating_add(bytes / 16).saturating_add(1 << 20)),
            ..limits
        },
        _ => limits,
    }
}

/// Limits on time that are quickly waited out, yet well above what the program needs for a trivial file.
pub(super) fn shortened(limits: Limits, trivial: Usage) -> Limits {
    let short = |limit: Duration, needed: Duration| {
        (limit / SHORT_SHARE).clamp(SHORTEST, LONGEST_SHORT).max(needed * 3).min(limit)
    };
    Limits {
        cpu: limits.cpu.map(|limit| short(limit, trivial.cpu())),
        clock: limits.clock.map(|limit| short(limit, trivial.clock())),
        ..limits
    }
}
