//! What a running program and its descendants have used so far, read from `/proc`.
//!
//! Where there is no `/proc` it reads as nothing, and the limits on CPU time and
//! memory take effect only when the program ends.

use std::fs;
use std::time::Duration;

use super::Usage;

/// Fields of `/proc/PID/stat`, counted from the one after the name.
const USER: usize = 11;
const SYSTEM: usize = 12;
const REAPED_USER: usize = 13;
const REAPED_SYSTEM: usize = 14;
const RESIDENT_PAGES: usize = 21;

pub(super) fn usage_so_far(program: libc::pid_t) -> Usage {
    // SAFETY: `sysconf` takes no pointers.
    let setting = |name| unsafe { libc::sysconf(name) }.max(1) as u64;
    let (ticks_per_second, page_bytes) = (setting(libc::_SC_CLK_TCK), setting(libc::_SC_PAGESIZE));
    let time = |ticks: u64| Duration::from_millis(ticks * 1000 / ticks_per_second);

    let mut usage = Usage::default();
    let mut pending = vec![program];
    while let Some(process) = pending.pop() {
        let Some(fields) = stat(process) else { continue };
        usage.user += time(fields[USER] + fields[REAPED_USER]);
        usage.system += time(fields[SYSTEM] + fields[REAPED_SYSTEM]);
        usage.peak_rss_bytes = usage.peak_rss_bytes.max(fields[RESIDENT_PAGES] * page_bytes);
        pending.extend(children(process));
    }
    usage
}

fn stat(process: libc::pid_t) -> Option<Vec<u64>> {
    let bytes = fs::read(format!("/proc/{process}/stat")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    // The name is in brackets, and may itself hold brackets and spaces.
    let fields = text.rsplit_once(')')?.1.split_whitespace();
    let fields = Vec::from_iter(fields.map(|field| field.parse().unwrap_or(0)));
    (fields.len() > RESIDENT_PAGES).then_some(fields)
}

fn children(process: libc::pid_t) -> Vec<libc::pid_t> {
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok());
    String::from_iter(lists).split_whitespace().filter_map(|id| id.parse().ok()).collect()
}
