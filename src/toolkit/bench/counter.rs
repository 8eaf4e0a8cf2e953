//! Counting a program's instructions: by the processor's counters, or else under valgrind.

use std::ffi::OsString;
use std::fmt;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::toolkit::judge::submission::{Submission, Test};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::process::{Access, EventCounter, Limits, Scratch};

/// How many times its time limit a program gets under valgrind.
const SLOWDOWN: u32 = 100;
const VALGRIND_OPTIONS: [&str; 5] =
    ["--tool=cachegrind", "--cache-sim=no", "--trace-children=yes", "--vgdb=no", "-q"];

/// Linux has a folder here for each unit that can count events.
const EVENT_SOURCES: &str = "/sys/bus/event_source/devices";

/// What counts the instructions. The two do not count quite alike, so their counts are never compared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Counter {
    Hardware,
    Valgrind,
}

impl Counter {
    /// The best counter that this machine has.
    pub fn find() -> Result<Self> {
        match check_hardware_counter(Path::new(EVENT_SOURCES)) {
            Ok(()) => Ok(Self::Hardware),
            Err(_) if which::which("valgrind").is_ok() => Ok(Self::Valgrind),
            Err(error) => bail!(
                "cannot count instructions: {error:#}, and valgrind is not in PATH; \
                 install valgrind, or use --metric cpu"
            ),
        }
    }
}

/// Fails unless one hardware counter can follow a program over all the cores.
///
/// A hybrid processor has a separate counting unit for each kind of core, and a counter belongs to
/// one unit. It would miss whatever ran on the other cores. Each such unit lists its cores in a
/// file `cpus`, as the kernel's `tools/perf/Documentation/intel-hybrid.txt` describes.
fn check_hardware_counter(event_sources: &Path) -> Result<()> {
    let units = fs::read_dir(event_sources).into_iter().flatten().flatten();
    let kinds_of_core = units.filter(|unit| unit.path().join("cpus").exists()).count();
    ensure!(
        kinds_of_core <= 1,
        "a hardware counter would see only one of this processor's kinds of core"
    );
    EventCounter::of_instructions().context("hardware counters are missing or forbidden here")?;
    Ok(())
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hardware => "hardware counters",
            Self::Valgrind => "valgrind",
        })
    }
}

/// Runs `submission` under valgrind, on a `test` that it has passed with `stack_bytes` of stack.
/// Such a run's time and memory are valgrind's, so it gives a count and no verdict.
pub(super) fn count_with_valgrind(
    submission: &Submission,
    test: Test,
    stack_bytes: Option<u64>,
) -> Result<u64> {
    let scratch = Scratch::new("valgrind")?;
    let folder = scratch.file();
    fs::create_dir(&folder).context("cannot make a temporary folder")?;
    // Valgrind expands %p to each process's id.
    let pattern = folder.to_string_lossy().replace('%', "%%") + "/%p";
    let mut words = vec![OsString::from(which::which("valgrind")?)];
    words.extend(VALGRIND_OPTIONS.map(OsString::from));
    words.push(format!("--cachegrind-out-file={pattern}").into());
    words.extend(stack_bytes.map(|bytes| format!("--main-stacksize={bytes}").into()));

    let Limits { cpu, clock, .. } = submission.limits;
    let [cpu, clock] = [cpu, clock].map(|time| time.map(|time| time.saturating_mul(SLOWDOWN)));
    let counted = Submission {
        program: submission.program.clone().run_by(words).granting(&folder, Access::Write),
        limits: Limits { cpu, clock, ..Limits::default() },
        ..*submission
    };
    let (judgement, _) = counted.run(test)?;
    ensure!(
        judgement.verdict == Verdict::Accepted,
        "it is right on its own, but gets {} under valgrind ({}); use --metric cpu",
        judgement.verdict,
        judgement.cause()
    );
    let files = fs::read_dir(&folder)?.map(|entry| instructions_in(&entry?.path()));
    let total = files.sum::<Result<u64>>()?;
    ensure!(total > 0, "valgrind wrote no counts");
    Ok(total)
}

/// The total of one process, from a file in cachegrind's format.
fn instructions_in(path: &Path) -> Result<u64> {
    let text = fs::read(path)?;
    let text = String::from_utf8_lossy(&text);
    let totals = text.lines().rev().find_map(|line| line.strip_prefix("summary:"));
    let total = totals.and_then(|totals| totals.split_whitespace().next()?.parse().ok());
    total.context("valgrind's counts are cut short; is TMPDIR full?")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hybrid_processors_counters_are_not_used() {
        let sources = tempfile::tempdir().unwrap();
        let is_hybrid_with = |unit: &str, file: &str| {
            fs::create_dir(sources.path().join(unit)).unwrap();
            fs::write(sources.path().join(unit).join(file), "0-3\n").unwrap();
            let checked = check_hardware_counter(sources.path());
            checked.is_err_and(|error| error.to_string().contains("kinds of core"))
        };
        assert!(!is_hybrid_with("cpu_core", "cpus"));
        assert!(!is_hybrid_with("power", "cpumask"));
        assert!(is_hybrid_with("cpu_atom", "cpus"));
    }
}
