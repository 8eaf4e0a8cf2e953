//! `bench.json`: what was measured, how, and on which machine.

use serde::{Deserialize, Serialize};

use crate::toolkit::bench::{Counter, Metric};

#[derive(Serialize, Deserialize)]
pub(crate) struct Manifest {
    /// The release that measured.
    pub version: String,
    /// In RFC 3339 form.
    pub started: String,
    /// False while the benchmark runs, and for good if it is interrupted.
    pub finished: bool,
    pub machine: Machine,
    pub method: Method,
    pub contenders: Vec<ContenderRecord>,
    pub inputs: Vec<InputRecord>,
    pub skips: Vec<Skip>,
}

#[derive(Serialize, Deserialize, PartialEq)]
pub(crate) struct Machine {
    pub cpu: Option<String>,
    pub cores: usize,
    pub os: String,
    pub architecture: String,
    pub vector_level: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Method {
    /// The name that `--problem` takes. Results without one are of `game`.
    #[serde(default)]
    pub problem: Option<String>,
    pub runs: u32,
    pub warmup: u32,
    pub time_limit_s: f64,
    pub memory_limit_bytes: Option<u64>,
    #[serde(default)]
    pub stack_limit_bytes: Option<u64>,
    /// Whether a presentation error was accepted.
    #[serde(default)]
    pub lenient: bool,
    #[serde(default)]
    pub metric: Metric,
    /// What counted the instructions, if they are the metric.
    #[serde(default)]
    pub counter: Option<Counter>,
    #[serde(default)]
    pub gate: Option<Gate>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Gate {
    /// The contender that all others are compared with.
    pub reference: String,
    /// How much more another may cost and still pass: 0.1 is ten percent.
    pub threshold: f64,
    pub max_runs: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ContenderRecord {
    pub name: String,
    pub command: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct InputRecord {
    pub name: String,
    pub sha256: String,
    pub bytes: u64,
    pub boards: u64,
    pub pairs: u64,
    /// If this is a small standard input, or *sample*: the full input of the same workload.
    /// The sample stands in for that when a contender is too slow for it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sample_of: Option<String>,
    /// The command that writes a generated input.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<String>,
}

/// A contender left out on an input, through no fault of its own.
#[derive(Serialize, Deserialize)]
pub(crate) struct Skip {
    pub input: String,
    pub contender: String,
    pub reason: String,
}

impl std::fmt::Display for Machine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { cpu, cores, os, architecture, vector_level } = self;
        let cpu = cpu.as_deref().unwrap_or("unknown processor");
        let plural = if *cores == 1 { "" } else { "s" };
        write!(f, "{cpu}, {cores} core{plural}, {os} {architecture}, vector level {vector_level}")
    }
}
