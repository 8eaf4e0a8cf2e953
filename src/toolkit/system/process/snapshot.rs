//! A running program and its descendants at one moment, read from `/proc`.
//!
//! Where there is no `/proc` it reads as nothing. The limits on CPU time and memory
//! then take effect only when the program ends, and all its time counts as sleep.

use rustix::process::Pid;

use super::run::{LargestProcess, Usage};

#[derive(Default)]
pub(super) struct Snapshot {
    /// The CPU time so far, and the memory now.
    pub usage: Usage,
    /// Whether any thread is running, or waiting for a core.
    ///
    /// The kernel also adds up each thread's wait, in `schedstat`, but only once the wait
    /// is over, and it forgets the sums of the threads and children that have ended.
    pub is_awake: bool,
    pub largest_process: Option<LargestProcess>,
    /// The threads of all its processes.
    pub tasks: u64,
}

#[cfg(target_os = "linux")]
pub(super) fn take(program: Pid) -> Snapshot {
    let time = |ticks| std::time::Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
    let Snapshot { mut usage, mut is_awake, mut largest_process, mut tasks } = Snapshot::default();
    let mut pending = vec![program.as_raw_pid()];
    if super::sandbox::is_inside() {
        // There we adopt every process whose parent has ended, so none escapes the count.
        let ours =
            procfs::process::Process::myself().and_then(|us| us.task_main_thread()?.children());
        pending = ours.map_or(pending, |ours| ours.into_iter().map(u32::cast_signed).collect());
    }
    while let Some(id) = pending.pop() {
        // A process may end at any moment, and is then left out.
        let Ok(process) = procfs::process::Process::new(id) else { continue };
        let Ok(stat) = process.stat() else { continue };
        usage.user += time(stat.utime.saturating_add_signed(stat.cutime));
        usage.system += time(stat.stime.saturating_add_signed(stat.cstime));
        is_awake |= stat.state == 'R';
        tasks += stat.num_threads.unsigned_abs();
        for thread in process.tasks().into_iter().flatten().flatten() {
            is_awake = is_awake || thread.stat().is_ok_and(|stat| stat.state == 'R');
            pending.extend(thread.children().into_iter().flatten().map(u32::cast_signed));
        }
        let rss_bytes = stat.rss * procfs::page_size();
        if rss_bytes > usage.peak_rss_bytes {
            usage.peak_rss_bytes = rss_bytes;
            let stack_kib = process.status().ok().and_then(|status| status.vmstk).unwrap_or(0);
            largest_process =
                Some(LargestProcess { name: stat.comm, stack_bytes: stack_kib << 10 });
        }
    }
    Snapshot { usage, is_awake, largest_process, tasks }
}

#[cfg(not(target_os = "linux"))]
pub(super) fn take(_program: Pid) -> Snapshot {
    Snapshot::default()
}
