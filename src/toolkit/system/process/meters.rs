//! What the launcher measures only on request: instructions, and the machine's idle time.

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Meters {
    /// Fills in [`Usage::idle`](super::Usage::idle), where the system tells it.
    pub idle: bool,
    /// Fills in [`Usage::instructions`](super::Usage::instructions), from a hardware counter.
    pub instructions: bool,
}

/// Counts an event in user mode, over the programs that this thread starts from now on and all
/// that those start. Our own work is left out, since counting begins at `exec`.
#[cfg(target_os = "linux")]
pub(crate) struct EventCounter(perf_event::Counter);

#[cfg(target_os = "linux")]
impl EventCounter {
    pub fn of_instructions() -> io::Result<Self> {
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

#[cfg(not(target_os = "linux"))]
pub(crate) enum EventCounter {}

#[cfg(not(target_os = "linux"))]
impl EventCounter {
    pub fn of_instructions() -> io::Result<Self> {
        Err(io::Error::other("they are read only on Linux"))
    }

    pub(super) fn read(&mut self) -> io::Result<u64> {
        match *self {}
    }
}

/// How long the cores that we may use have been idle, all together. It moves in steps of 10 ms.
#[cfg(target_os = "linux")]
pub(super) fn idle_time() -> Option<Duration> {
    use procfs::CurrentSI;
    let ours = rustix::thread::sched_getaffinity(None).ok()?;
    let cores = procfs::KernelStats::current().ok()?.cpu_time;
    let cores = cores.iter().take(rustix::thread::CpuSet::MAX_CPU).enumerate();
    let idle =
        |core: &procfs::CpuTime| core.idle_duration() + core.iowait_duration().unwrap_or_default();
    Some(cores.filter(|&(id, _)| ours.is_set(id)).map(|(_, core)| idle(core)).sum())
}

#[cfg(not(target_os = "linux"))]
pub(super) fn idle_time() -> Option<Duration> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::process::Command;

    use super::*;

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
