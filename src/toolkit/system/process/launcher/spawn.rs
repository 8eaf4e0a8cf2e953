//! Starting the program itself: in a group of its own, with a judge's stack, and bound to die with its launcher.

use std::ffi::OsString;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

use rustix::io::Errno;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::guards::{MOST_FILE_BYTES, MOST_TASKS};
use crate::toolkit::system::process::run::{LaunchError, Limits, Orders};

/// The least stack of a program that has no limit on memory or stack. It is not unlimited,
/// because an endless recursion would then take all the machine's memory.
const DEFAULT_STACK: u64 = 256 << 20;

/// The errors of `exec` that are about the program's file, and not about the machine.
const BAD_PROGRAM: [Errno; 7] = [
    Errno::NOENT,
    Errno::ACCESS,
    Errno::NOEXEC,
    Errno::NOTDIR,
    Errno::ISDIR,
    Errno::LOOP,
    Errno::NAMETOOLONG,
];

/// A program that has been started.
pub(super) struct Spawned {
    pub child: Child,
    pub stack_limit: Option<u64>,
    /// See [`kill_group_when_closed`].
    _pipe: PipeWriter,
}

/// `words` are the executable and its arguments. Call this before starting any thread.
pub(super) fn spawn(words: &[OsString], orders: &Orders) -> Result<Spawned, LaunchError> {
    let Orders { limits, is_confined, .. } = *orders;
    let (executable, arguments) =
        words.split_first().ok_or(LaunchError::Internal("the command is empty".into()))?;
    let stack = stack_limit(&limits)?;
    let (reader, writer) = io::pipe()?;
    // A run is stopped only once its output is past the limit, so the file must be able to get there.
    let largest_file = limits.output.unwrap_or(0).saturating_add(1).max(MOST_FILE_BYTES);
    let prepare = move || {
        if is_confined {
            lower(Resource::Nproc, MOST_TASKS)?;
            lower(Resource::Fsize, largest_file)?;
        }
        // No core dumps are written, since shrinking a crash repeats it hundreds of times.
        setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?;
        setrlimit(Resource::Stack, stack)?;
        kill_group_when_closed(&reader);
        Ok(())
    };
    let mut command = Command::new(executable);
    command.args(arguments).stderr(Stdio::piped()).process_group(0);
    // A hook also makes `spawn` fork. With vfork, the program's peak memory would start at all of ours.
    // SAFETY: the hook makes only system calls, in the child of a process with one thread.
    unsafe { command.pre_exec(prepare) };
    let child = command.spawn().map_err(|error| match Errno::from_io_error(&error) {
        Some(errno) if BAD_PROGRAM.contains(&errno) => LaunchError::BadProgram(error.to_string()),
        _ => error.into(),
    })?;
    Ok(Spawned { child, stack_limit: stack.current, _pipe: writer })
}

/// Sets a limit for good, unless it is lower already.
fn lower(resource: Resource, limit: u64) -> rustix::io::Result<()> {
    let limit = Some(getrlimit(resource).current.map_or(limit, |present| present.min(limit)));
    setrlimit(resource, Rlimit { current: limit, maximum: limit })
}

/// The stack that was asked for, or else a judge's, as far as the system allows.
fn stack_limit(limits: &Limits) -> Result<Rlimit, LaunchError> {
    let inherited = getrlimit(Resource::Stack);
    let wanted = match (limits.stack, limits.memory, inherited.current) {
        (Some(stack), ..) => stack,
        (None, Some(memory), _) => memory.min(largest_usable_stack()),
        (None, None, Some(stack)) => stack.max(DEFAULT_STACK),
        (None, None, None) => return Ok(inherited),
    };
    let Some(hard) = inherited.maximum.filter(|&hard| hard < wanted) else {
        return Ok(Rlimit { current: Some(wanted), ..inherited });
    };
    // Only a privileged user can raise the hard limit.
    let raised = Rlimit { current: Some(wanted), maximum: Some(wanted) };
    if setrlimit(Resource::Stack, raised).is_ok() {
        Ok(raised)
    } else if limits.stack.is_none() {
        Ok(Rlimit { current: Some(hard), ..inherited })
    } else {
        let message = format!("the system allows only {} KiB of stack (`ulimit -Hs`)", hard >> 10);
        Err(LaunchError::Internal(message))
    }
}

/// glibc maps a whole stack limit for each new thread, and Linux refuses a mapping beyond its memory.
fn largest_usable_stack() -> u64 {
    let system = rustix::system::sysinfo();
    system.totalram as u64 * u64::from(system.mem_unit) / 2
}

/// Has Linux kill the caller's process group when the other end of `pipe` closes. The launcher
/// holds that end, so the group ends even if the launcher and `minlink` both die of `kill -9`.
/// A parent-death signal would reach only the first process of the group.
///
/// This calls libc because rustix has neither `F_SETOWN` nor `F_SETSIG`.
fn kill_group_when_closed(pipe: &PipeReader) {
    const F_SETSIG: libc::c_int = 10;
    let pipe = pipe.as_raw_fd();
    // SAFETY: these calls take plain numbers, and the descriptor is open.
    unsafe {
        libc::fcntl(pipe, libc::F_SETOWN, -libc::getpid());
        libc::fcntl(pipe, F_SETSIG, libc::SIGKILL);
        libc::fcntl(pipe, libc::F_SETFL, libc::O_ASYNC);
        // The program must inherit its end, or there is nobody to signal.
        libc::fcntl(pipe, libc::F_SETFD, 0);
    }
}
