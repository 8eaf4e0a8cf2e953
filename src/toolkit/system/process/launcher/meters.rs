//! What the launcher measures only on request: instructions, and the machine's idle time.

use std::path::Path;
use std::time::Duration;
use std::{fs, io};

use rustix::thread::{CpuSet, sched_getaffinity};

use super::snapshot;

/// The kernel lists each unit that can count events here.
const COUNTING_UNITS: &str = "/sys/bus/event_source/devices";

/// Counts an event in user mode, over the programs that this thread starts from now on and all
/// that those start. Our own work is left out, since counting begins at `exec`.
pub(crate) struct EventCounter(perf_event::Counter);

impl EventCounter {
    /// Fails on a hybrid processor, where one counter sees only the time on one kind of core.
    pub fn of_instructions() -> io::Result<Self> {
        if kinds_of_core(Path::new(COUNTING_UNITS)) > 1 {
            return Err(io::Error::other("each kind of core in this processor counts apart"));
        }
        Self::of(perf_event::events::Hardware::INSTRUCTIONS)
    }

    fn of(event: impl perf_event::events::Event) -> io::Result<Self> {
        perf_event::Builder::new(event).inherit(true).enable_on_exec(true).build().map(Self)
    }

    /// Call it once the programs have ended.
    pub(super) fn read(&mut self) -> io::Result<u64> {
        let reading = self.0.read_count_and_time()?;
        if reading.time_running == 0 {
            return Err(io::Error::other("the hardware counter was never given to the program"));
        }
        // When counters are scarce the kernel shares them out by turns. `perf` scales up in the same way.
        let whole = u128::from(reading.count) * u128::from(reading.time_enabled);
        Ok((whole / u128::from(reading.time_running)) as u64)
    }
}

/// A unit that serves one kind of core, such as Intel's `cpu_atom`, lists those in a file `cpus`.
fn kinds_of_core(units: &Path) -> usize {
    let units = fs::read_dir(units).into_iter().flatten().flatten();
    units.filter(|unit| unit.path().join("cpus").exists()).count()
}

/// How long the cores that we may use have been idle, all together. It moves in steps of 10 ms.
pub(super) fn idle_time() -> Option<Duration> {
    let ours = sched_getaffinity(None).ok()?;
    let is_ours = |core| core < CpuSet::MAX_CPU && ours.is_set(core);
    let table = fs::read_to_string("/proc/stat").ok()?;
    Some(snapshot::duration(idle_ticks(&table, is_ours)))
}

/// Adds up lines such as `cpu3 user nice system idle iowait …`. A core that is offline has no
/// line, so only the label tells a core's number. The `procfs` crate drops that label.
fn idle_ticks(table: &str, is_ours: impl Fn(usize) -> bool) -> u64 {
    let mut ticks = 0;
    for line in table.lines() {
        let mut fields = line.split_whitespace();
        let core = fields.next().and_then(|label| label.strip_prefix("cpu")?.parse().ok());
        if core.is_some_and(&is_ours) {
            let idle_and_iowait = fields.skip(3).take(2);
            ticks += idle_and_iowait.flat_map(str::parse::<u64>).sum::<u64>();
        }
    }
    ticks
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn a_core_is_known_by_its_label_when_another_is_offline() {
        let table = "cpu  9 9 9 999 9 9\ncpu0 1 1 1 10 1 1\ncpu2 1 1 1 200 20 1\nintr 7 7 7 7 7\n";
        assert_eq!(idle_ticks(table, |core| core == 2), 220);
        assert_eq!(idle_ticks(table, |core| core == 1), 0);
        assert_eq!(idle_ticks(table, |_| true), 231);
    }

    #[test]
    fn only_units_that_list_their_cores_are_kinds_of_core() {
        let units = tempfile::tempdir().unwrap();
        for (unit, file) in [("cpu_core", "cpus"), ("cpu_atom", "cpus"), ("power", "cpumask")] {
            fs::create_dir(units.path().join(unit)).unwrap();
            fs::write(units.path().join(unit).join(file), "0\n").unwrap();
        }
        assert_eq!(kinds_of_core(units.path()), 2);
    }

    /// Many machines have no hardware counters, so this counts page faults in the same way.
    #[test]
    fn a_counter_covers_a_program_and_its_children_but_not_us() {
        let faults = |script: &str| {
            let mut counter = EventCounter::of(perf_event::events::Software::PAGE_FAULTS).ok()?;
            std::hint::black_box(vec![1u8; 64 << 20]);
            assert_eq!(counter.0.read().unwrap(), 0);
            assert!(Command::new("sh").args(["-c", script]).status().unwrap().success());
            Some(counter.read().unwrap())
        };
        // A container may forbid counting altogether.
        let Some(alone) = faults(":") else { return };
        let with_children = faults("for i in 1 2 3 4 5 6 7 8; do sh -c :; done").unwrap();
        assert!(alone > 0 && with_children > 5 * alone, "{alone} {with_children}");
    }
}
