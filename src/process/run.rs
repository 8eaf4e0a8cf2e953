//! What a run may use, what it did use, and how it ended.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a run may use. The default is no limit at all.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// User and system time, over all the program's threads and children.
    pub cpu: Option<Duration>,
    pub wall: Option<Duration>,
    /// Resident bytes of the largest process.
    pub memory: Option<u64>,
    /// Bytes of standard output.
    pub output: Option<u64>,
}

/// One of the [`Limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Limit {
    Cpu,
    Wall,
    Memory,
    Output,
}

impl Limits {
    /// A wall-clock limit that stops a program that sleeps, but not one that a busy machine delays.
    pub fn wall_limit_for(cpu: Duration) -> Duration {
        cpu.saturating_mul(3).saturating_add(Duration::from_secs(1))
    }

    #[cfg(unix)]
    pub(super) fn exceeded_by(&self, usage: &Usage) -> Option<Limit> {
        let limits = [
            (Limit::Output, self.output.is_some_and(|limit| usage.output_bytes > limit)),
            (Limit::Memory, self.memory.is_some_and(|limit| usage.peak_rss_bytes > limit)),
            (Limit::Cpu, self.cpu.is_some_and(|limit| usage.cpu() > limit)),
            (Limit::Wall, self.wall.is_some_and(|limit| usage.wall > limit)),
        ];
        limits.into_iter().find_map(|(limit, is_exceeded)| is_exceeded.then_some(limit))
    }
}

/// What one run used, with the children that it waited for.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub wall: Duration,
    pub user: Duration,
    pub system: Duration,
    pub peak_rss_bytes: u64,
    pub output_bytes: u64,
}

impl Usage {
    pub fn cpu(&self) -> Duration {
        self.user + self.system
    }
}

/// How a run ended. A limit passed outranks whatever the program did next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Exited(i32),
    Signalled(i32),
    Exceeded(Limit),
}

/// Completes "the program …".
impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Exited(code) => write!(f, "exited with code {code}"),
            Self::Signalled(signal) => match super::interrupt::signal_name(signal) {
                Some(name) => write!(f, "died of signal {signal} ({name})"),
                None => write!(f, "died of signal {signal}"),
            },
            Self::Exceeded(Limit::Cpu) => f.write_str("passed the limit on CPU time"),
            Self::Exceeded(Limit::Wall) => f.write_str("passed the limit on wall-clock time"),
            Self::Exceeded(Limit::Memory) => f.write_str("passed the limit on memory"),
            Self::Exceeded(Limit::Output) => f.write_str("passed the limit on output"),
        }
    }
}

/// A finished run.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub ending: Ending,
    pub usage: Usage,
    /// Standard output if it was captured, cut at the output limit.
    #[serde(skip)]
    pub stdout: Vec<u8>,
    /// The last few thousand bytes of standard error.
    pub stderr_tail: String,
}
