//! What a running program and its descendants have used so far, read from `/proc`.
//!
//! Where there is no `/proc` it reads as nothing, and the limits on CPU time and
//! memory take effect only when the program ends.

use rustix::process::Pid;

use super::run::Usage;

#[cfg(target_os = "linux")]
pub(super) fn usage_so_far(program: Pid) -> Usage {
    let time = |ticks| std::time::Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
    let mut usage = Usage::default();
    let mut pending = vec![program.as_raw_pid()];
    while let Some(id) = pending.pop() {
        // A process may end at any moment, and is then left out.
        let Ok(process) = procfs::process::Process::new(id) else { continue };
        let Ok(stat) = process.stat() else { continue };
        usage.user += time(stat.utime.saturating_add_signed(stat.cutime));
        usage.system += time(stat.stime.saturating_add_signed(stat.cstime));
        usage.peak_rss_bytes = usage.peak_rss_bytes.max(stat.rss * procfs::page_size());
        for thread in process.tasks().into_iter().flatten().flatten() {
            pending.extend(thread.children().into_iter().flatten().map(u32::cast_signed));
        }
    }
    usage
}

#[cfg(not(target_os = "linux"))]
pub(super) fn usage_so_far(_program: Pid) -> Usage {
    Usage::default()
}
