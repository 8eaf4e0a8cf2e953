//! Made-up results for the unit tests.

use super::store::Results;
use super::store::manifest::{ContenderRecord, InputRecord, Machine, Manifest, Method};
use super::store::runs::RunRecord;
use crate::toolkit::judge::verdict::Verdict;

/// An accepted run of 1,000 pairs.
pub(super) fn run(input: &str, contender: &str, wall_s: f64) -> RunRecord {
    RunRecord {
        input: input.into(),
        contender: contender.into(),
        threads: 1,
        run: 1,
        verdict: Verdict::Accepted,
        pairs: 1000,
        wrong_pairs: 0,
        wall_s,
        user_s: wall_s,
        system_s: 0.0,
        peak_rss_bytes: 1 << 20,
        detail: String::new(),
        idle_s: None,
        instructions: None,
    }
}

/// A run with seven wrong pairs.
pub(super) fn wrong_run(input: &str, contender: &str, wall_s: f64) -> RunRecord {
    RunRecord { verdict: Verdict::WrongAnswer, wrong_pairs: 7, ..run(input, contender, wall_s) }
}

/// `runs`, with a manifest that lists their names. Each input's hash is its name.
pub(super) fn results(runs: impl IntoIterator<Item = RunRecord>) -> Results {
    let runs = Vec::from_iter(runs);
    let names = |name: fn(&RunRecord) -> &String| {
        std::collections::BTreeSet::from_iter(runs.iter().map(name).cloned()).into_iter()
    };
    let input = |name: String| InputRecord {
        sha256: name.clone(),
        name,
        bytes: 10_000,
        boards: 10,
        pairs: 1000,
        sample_of: None,
        origin: None,
    };
    let contender = |name: String| ContenderRecord { command: name.clone(), name };
    let manifest = Manifest {
        version: "0.1.0".into(),
        started: "2001-01-01T00:00:00Z".into(),
        finished: true,
        machine: Machine {
            cpu: None,
            cores: 2,
            os: "linux".into(),
            architecture: "x86_64".into(),
            vector_level: "portable".into(),
        },
        method: Method {
            problem: None,
            runs: 5,
            warmup: 1,
            time_limit_s: 60.0,
            memory_limit_bytes: None,
            stack_limit_bytes: None,
            lenient: false,
            metric: Default::default(),
            counter: None,
            gate: None,
        },
        contenders: names(|run| &run.contender).map(contender).collect(),
        inputs: names(|run| &run.input).map(input).collect(),
        skips: Vec::new(),
    };
    Results { manifest, runs, breakdowns: Default::default() }
}
