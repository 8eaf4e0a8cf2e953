//! The guards that a launcher adds when it is the first process of a sandbox.
//!
//! Bubblewrap can forbid user namespaces and bound `/tmp` itself, but only from version 0.8. We do
//! both here, so that every version gives the same sandbox.

use std::io;
use std::mem::offset_of;

use libc::{seccomp_data, sock_filter};
use rustix::process::{DumpableBehavior, set_dumpable_behavior};

use crate::toolkit::system::process::run::Limit;
use crate::toolkit::system::process::sandbox::TEMPORARY_FOLDERS;

/// The most processes and threads at once. A JVM has about twenty threads.
pub(super) const MOST_TASKS: u64 = 128;
/// The most bytes in the temporary folders together, and in any one file that is written elsewhere.
pub(super) const MOST_FILE_BYTES: u64 = 128 << 20;

/// How a filter of system calls names this processor: `AUDIT_ARCH_*` in `linux/audit.h`.
const ARCHITECTURE: Option<u32> = if cfg!(target_arch = "x86_64") {
    Some(0xC000_003E)
} else if cfg!(target_arch = "aarch64") {
    Some(0xC000_00B7)
} else {
    None
};
/// On x86-64, the numbers from here on are a second set of the same calls.
const FIRST_X32_CALL: u32 = 0x4000_0000;

/// Calls that fail as if the kernel were too old to have them. A filter cannot read the flags of
/// `clone3`, and C libraries fall back on `clone`. The others make memory that belongs to no
/// process, which the memory limit would miss.
const ABSENT_CALLS: [libc::c_long; 5] = [
    libc::SYS_clone3,
    libc::SYS_memfd_create,
    libc::SYS_shmget,
    libc::SYS_msgget,
    libc::SYS_semget,
];

/// Sets up the guards that the program inherits. Call it before starting any thread.
pub(super) fn raise() -> io::Result<()> {
    withhold_descriptors()?;
    // The program can then neither trace us, nor reach our binary or descriptors through `/proc/1`.
    set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    filter_system_calls()
}

/// The fixed limit of the sandbox that a program with this many `tasks` is past, if any.
pub(super) fn exceeded_limit(tasks: u64) -> Option<Limit> {
    // The kernel's own limit on processes does not bind root.
    if tasks > MOST_TASKS {
        return Some(Limit::Processes);
    }
    let file_systems = TEMPORARY_FOLDERS.into_iter().flat_map(rustix::fs::statvfs);
    let used: u64 = file_systems.map(|it| (it.f_blocks - it.f_bfree) * it.f_frsize).sum();
    (used > MOST_FILE_BYTES).then_some(Limit::Files)
}

/// Keeps every descriptor but the standard three from the program. One of them is our own binary,
/// and others may be files that the user's shell had open.
fn withhold_descriptors() -> io::Result<()> {
    for entry in std::fs::read_dir("/proc/self/fd")? {
        if let Ok(descriptor @ 3..) = entry?.file_name().to_string_lossy().parse::<libc::c_int>() {
            // SAFETY: the call takes plain numbers, and closes nothing in this process.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
    Ok(())
}

/// Refuses the [`ABSENT_CALLS`], and new user namespaces. In one of those, a program could mount
/// file systems that we do not measure, and reach much more of the kernel.
fn filter_system_calls() -> io::Result<()> {
    let architecture = ARCHITECTURE
        .ok_or_else(|| io::Error::other("the sandbox needs an x86-64 or a 64-bit Arm processor"))?;
    let mut filter = filter_for(architecture);
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
    // Without this flag, older kernels slow a filtered program down to guard it against Spectre.
    let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: `program` points to `len` instructions, which the kernel copies during the call.
    let result = unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &raw const program)
    };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// The filter, in the classic BPF that seccomp(2) describes.
fn filter_for(architecture: u32) -> Vec<sock_filter> {
    use libc::{BPF_ABS, BPF_JEQ, BPF_JGE, BPF_JMP, BPF_JSET, BPF_LD, BPF_RET, BPF_W};

    let statement = |code: u32, k: u32| sock_filter { code: code as u16, jt: 0, jf: 0, k };
    let load = |offset: usize| statement(BPF_LD | BPF_W | BPF_ABS, offset as u32);
    let fail_with = |errno: i32| statement(BPF_RET, libc::SECCOMP_RET_ERRNO | errno as u32);
    // These test the value that was loaded last, and may skip the `count` next instructions.
    let skip_if = |test, k, count| sock_filter { jt: count, ..statement(BPF_JMP | test, k) };
    let skip_unless = |test, k, count| sock_filter { jf: count, ..statement(BPF_JMP | test, k) };

    // Calls in another convention have other numbers, and would slip past the tests below.
    let mut filter = vec![
        load(offset_of!(seccomp_data, arch)),
        skip_if(BPF_JEQ, architecture, 1),
        fail_with(libc::ENOSYS),
        load(offset_of!(seccomp_data, nr)),
        skip_unless(BPF_JGE, FIRST_X32_CALL, 1),
        fail_with(libc::ENOSYS),
    ];
    for call in ABSENT_CALLS {
        filter.extend([skip_unless(BPF_JEQ, call as u32, 1), fail_with(libc::ENOSYS)]);
    }
    // Both of these calls take their flags as the first argument.
    filter.extend([
        skip_if(BPF_JEQ, libc::SYS_unshare as u32, 1),
        skip_unless(BPF_JEQ, libc::SYS_clone as u32, 3),
        load(offset_of!(seccomp_data, args)),
        skip_unless(BPF_JSET, libc::CLONE_NEWUSER as u32, 1),
        fail_with(libc::EPERM),
        statement(BPF_RET, libc::SECCOMP_RET_ALLOW),
    ]);
    filter
}
