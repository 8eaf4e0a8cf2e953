//! What a run may use, what it did use, and how it ended.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use signal_hook::low_level::signal_name;

use super::stderr::Stderr;

/// What a run may use. The default is no limit but that on the stack.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Limits {
    /// User and system time, over all the program's threads and children.
    pub cpu: Option<Duration>,
    /// The most for [`Usage::clock`].
    pub clock: Option<Duration>,
    /// The most for [`Usage::wall`]. It serves a budget, and never a verdict, since it depends on the load.
    pub wall: Option<Duration>,
    /// Resident bytes of all its processes together. A page that they share counts once.
    pub memory: Option<u64>,
    /// Bytes of stack. Without it the stack may take all of `memory`, as at a judge.
    pub stack: Option<u64>,
    /// Bytes of output.
    pub output: Option<u64>,
}

/// One of the [`Limits`] that a run is stopped for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Limit {
    Cpu,
    Clock,
    Memory,
    Output,
    /// A sandbox's fixed limit on processes and threads.
    Processes,
    /// A sandbox's fixed limit on the bytes in its temporary folders.
    Files,
}

/// What is measured only on request.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Meters {
    /// Fills in [`Usage::idle`], where the system tells it.
    pub idle: bool,
    /// Fills in [`Usage::instructions`], from a hardware counter.
    pub instructions: bool,
}

/// All that a launcher is told about a run, besides the program's words.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Orders {
    pub limits: Limits,
    pub meters: Meters,
    /// Whether the launcher is the first process of a sandbox.
    pub is_confined: bool,
    /// The environment variable that names a file for the program's output, if there is one.
    pub output_variable: Option<String>,
}

impl Limits {
    /// A judge's limits: `time` is CPU time, and a looser limit by the clock stops a program that sleeps.
    pub fn of_judge(time: Duration, memory: Option<u64>, stack: Option<u64>) -> Self {
        let clock = time.saturating_mul(3).saturating_add(Duration::from_secs(1));
        Self { cpu: Some(time), clock: Some(clock), memory, stack, ..Self::default() }
    }

    /// Whether `usage` is past a limit on time, other than `wall`.
    pub fn is_out_of_time(&self, usage: &Usage) -> bool {
        self.cpu.is_some_and(|limit| usage.cpu() > limit)
            || self.clock.is_some_and(|limit| usage.clock() > limit)
    }

    pub(super) fn exceeded_by(&self, usage: &Usage) -> Option<Limit> {
        let limits = [
            (Limit::Output, self.output.is_some_and(|limit| usage.output_bytes > limit)),
            (Limit::Memory, self.memory.is_some_and(|limit| usage.peak_rss_bytes > limit)),
            (Limit::Cpu, self.cpu.is_some_and(|limit| usage.cpu() > limit)),
            (Limit::Clock, self.clock.is_some_and(|limit| usage.clock() > limit)),
            (Limit::Clock, self.wall.is_some_and(|limit| usage.wall > limit)),
        ];
        limits.into_iter().find_map(|(limit, is_exceeded)| is_exceeded.then_some(limit))
    }
}

/// What one run used, with the children that it waited for.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Usage {
    pub wall: Duration,
    /// The part of `wall` in which no thread was running or ready to run. It is sampled.
    pub asleep: Duration,
    pub user: Duration,
    pub system: Duration,
    pub peak_rss_bytes: u64,
    pub output_bytes: u64,
    /// How long the cores that it could use were idle meanwhile, all together.
    pub idle: Option<Duration>,
    /// In user mode, with all its children.
    pub instructions: Option<u64>,
}

impl Usage {
    pub fn cpu(&self) -> Duration {
        self.user + self.system
    }

    /// The wall-clock time without the wait for a core, which is the machine's doing.
    ///
    /// While it was awake, the program had a core for no longer than its CPU time.
    pub fn clock(&self) -> Duration {
        self.wall.min(self.asleep + self.cpu())
    }
}

/// How a run ended. An exceeded limit outranks whatever the program did next.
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
            Self::Signalled(signal) => match signal_name(signal) {
                Some(name) => write!(f, "died of signal {signal} ({name})"),
                None => write!(f, "died of signal {signal}"),
            },
            Self::Exceeded(limit) => {
                let resource = match limit {
                    Limit::Cpu => "CPU time",
                    Limit::Clock => "wall-clock time",
                    Limit::Memory => "memory",
                    Limit::Output => "output",
                    Limit::Processes => "processes and threads",
                    Limit::Files => "temporary files",
                };
                write!(f, "exceeded the limit on {resource}")
            }
        }
    }
}

/// A finished run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub ending: Ending,
    pub usage: Usage,
    pub stderr: Stderr,
    /// The bytes of stack that it was given, or `None` for no limit.
    pub stack_limit: Option<u64>,
    /// As it was when last sampled. A run of a few milliseconds has no sample.
    pub largest_process: Option<LargestProcess>,
    /// Whether it was seen to read from its standard input. Mapping or reopening the file is not seen.
    pub has_read_input: bool,
}

/// Of a program's processes, the one with the most resident memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LargestProcess {
    pub name: String,
    pub stack_bytes: u64,
}

/// Why there was no run to judge.
#[derive(Debug, thiserror::Error, Serialize, Deserialize)]
pub(crate) enum LaunchError {
    /// The program is missing, or is nothing that the system can execute.
    #[error("{0}")]
    BadProgram(String),
    /// We or the machine failed, which says nothing about the program.
    #[error("{0}")]
    Internal(String),
}

impl From<std::io::Error> for LaunchError {
    fn from(error: std::io::Error) -> Self {
        Self::Internal(error.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_clock_counts_work_and_sleep_but_not_the_wait_for_a_core() {
        let limits = Limits::of_judge(Duration::from_secs(1), None, None);
        let exceeded = |milliseconds: [u64; 3]| {
            let [wall, asleep, user] = milliseconds.map(Duration::from_millis);
            limits.exceeded_by(&Usage { wall, asleep, user, ..Usage::default() })
        };
        assert_eq!(exceeded([60_000, 100, 900]), None);
        assert_eq!(exceeded([4100, 3200, 900]), Some(Limit::Clock));
        assert_eq!(exceeded([600, 0, 1100]), Some(Limit::Cpu));
    }
}
