//! A running program and its descendants at one moment, read from `/proc`.

use std::time::Duration;

use procfs::process::Process;
use rustix::process::Pid;

use crate::toolkit::system::process::run::LargestProcess;

/// Other processes that hold less than this in all, as a shell that starts the program does, are
/// not added to the largest. Adding makes the kernel walk every page, which disturbs a measured run.
const NEGLIGIBLE_BYTES: u64 = 4 << 20;

#[derive(Default)]
pub(super) struct Snapshot {
    /// The CPU time so far.
    pub user: Duration,
    pub system: Duration,
    /// Whether any thread is running, or waiting for a core.
    ///
    /// The kernel also adds up each thread's wait, in `schedstat`, but only once the wait
    /// is over, and it forgets the sums of the threads and children that have ended.
    pub is_awake: bool,
    /// The threads of all the processes.
    pub tasks: u64,
    pub largest_process: Option<LargestProcess>,
    /// The resident memory of the largest process.
    pub largest_bytes: u64,
    /// The resident memory of all the processes, with each page that they share counted once.
    pub combined_bytes: u64,
}

/// The memory of one process.
struct Memory {
    /// A thread that is still alive. The first may have ended, and then shows no memory.
    thread: i32,
    parent: i32,
    resident_bytes: u64,
}

pub(super) fn take(program: Pid) -> Snapshot {
    let mut snapshot = Snapshot::default();
    let mut memories = Vec::new();
    let mut pending = our_children().unwrap_or_else(|| vec![program.as_raw_pid()]);
    while let Some(id) = pending.pop() {
        // A process may end at any moment, and is then left out.
        let Ok(process) = Process::new(id) else { continue };
        let Ok(stat) = process.stat() else { continue };
        snapshot.user += duration(stat.utime.saturating_add_signed(stat.cutime));
        snapshot.system += duration(stat.stime.saturating_add_signed(stat.cstime));
        snapshot.tasks += stat.num_threads.unsigned_abs();
        snapshot.is_awake |= stat.state == 'R';

        let resident_bytes = stat.rss * procfs::page_size();
        let mut memory = Memory { thread: id, parent: stat.ppid, resident_bytes };
        for thread in process.tasks().into_iter().flatten().flatten() {
            pending.extend(thread.children().into_iter().flatten().map(u32::cast_signed));
            if snapshot.is_awake && memory.resident_bytes > 0 {
                continue;
            }
            let Ok(stat) = thread.stat() else { continue };
            snapshot.is_awake |= stat.state == 'R';
            if memory.resident_bytes == 0 {
                memory.thread = thread.tid;
                memory.resident_bytes = stat.rss * procfs::page_size();
            }
        }
        if memory.resident_bytes > snapshot.largest_bytes {
            let stack_kib = process.status().ok().and_then(|status| status.vmstk).unwrap_or(0);
            snapshot.largest_bytes = memory.resident_bytes;
            snapshot.largest_process =
                Some(LargestProcess { name: stat.comm, stack_bytes: stack_kib << 10 });
        }
        memories.push(memory);
    }

    let plain_sum: u64 = memories.iter().map(|memory| memory.resident_bytes).sum();
    snapshot.combined_bytes = if plain_sum - snapshot.largest_bytes < NEGLIGIBLE_BYTES {
        snapshot.largest_bytes
    } else {
        combined_bytes(&memories)
    };
    snapshot
}

/// The program, and the processes that we have adopted because their parents ended.
fn our_children() -> Option<Vec<i32>> {
    let children = Process::myself().ok()?.task_main_thread().ok()?.children().ok()?;
    Some(children.into_iter().map(u32::cast_signed).collect())
}

fn combined_bytes(memories: &[Memory]) -> u64 {
    let shares = Vec::from_iter(memories.iter().map(Memory::share));
    // If a process ended meanwhile, those that were read after it were charged for its share too.
    // So each is charged no more than it holds once all have been read.
    let charges = memories.iter().zip(shares).map(|(memory, share)| share.min(memory.bytes_now()));
    charges.sum()
}

impl Memory {
    /// The process's proportional set size, in which a page that n processes share counts 1/n.
    /// A process that keeps this from us is charged for all its pages.
    fn share(&self) -> u64 {
        if self.is_its_parents() {
            return 0;
        }
        let rollup = Process::new(self.thread).and_then(|process| process.smaps_rollup());
        let share = rollup.ok().and_then(|rollup| {
            let totals = rollup.memory_map_rollup.into_iter().next()?;
            totals.extension.map.get("Pss").copied()
        });
        share.unwrap_or(self.resident_bytes)
    }

    fn bytes_now(&self) -> u64 {
        let pages = Process::new(self.thread).and_then(|process| process.statm());
        pages.map_or(0, |pages| pages.resident * procfs::page_size())
    }

    /// Whether the process runs in its parent's memory, as one does between `vfork` and `exec`.
    fn is_its_parents(&self) -> bool {
        const KCMP_VM: libc::c_int = 1;
        // SAFETY: the call takes plain numbers, and only compares two processes.
        unsafe { libc::syscall(libc::SYS_kcmp, self.thread, self.parent, KCMP_VM, 0, 0) == 0 }
    }
}

/// Converts the clock ticks in which `/proc` gives times.
pub(super) fn duration(ticks: u64) -> Duration {
    Duration::from_millis(ticks * 1000 / procfs::ticks_per_second())
}
