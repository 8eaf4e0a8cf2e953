//! The small process that starts one program, holds it to its limits and measures it.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{ChildStderr, Command, ExitCode, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};

use super::run::{Ending, Limit, Limits, Run, Usage};
use super::snapshot;

/// The first argument of a launcher. The limits and the program's words follow.
pub(super) const LAUNCHER_FLAG: &str = "--internal-launcher";

/// A run, or why it could not be started.
pub(super) type Report = Result<Run, String>;

/// The time between looks at a running program. Its end is seen at once.
const TICK: Duration = Duration::from_millis(20);
const STDERR_TAIL_BYTES: usize = 4096;
/// How long to wait for the end of standard error, which a child that left the group may hold open.
const STDERR_TIMEOUT: Duration = Duration::from_millis(250);
/// The unit of `ru_maxrss`.
const RSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// Does the whole job of a launcher, if this process is one. Call it before anything else.
pub(crate) fn serve_if_launcher() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|flag| flag == LAUNCHER_FLAG)?;
    let report: Report = supervise(arguments).map_err(|error| format!("{error:#}"));
    let report = serde_json::to_vec(&report).expect("plain data");
    Some(io::stderr().write_all(&report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn supervise(mut arguments: impl Iterator<Item = OsString>) -> Result<Run> {
    let limits = arguments.next().context("no limits were given")?;
    let limits: Limits = serde_json::from_slice(limits.as_encoded_bytes())?;
    let socket = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    socket.set_read_timeout(Some(TICK))?;
    let stdout = File::from(io::stdout().as_fd().try_clone_to_owned()?);

    let executable = arguments.next().context("the command is empty")?;
    let mut command = Command::new(&executable);
    command.args(arguments).stderr(Stdio::piped()).process_group(0);
    // A hook also makes `spawn` fork. With vfork, the program's peak memory would start at all of ours.
    // SAFETY: the hook makes one system call, in the child of a process with one thread.
    unsafe { command.pre_exec(forbid_core_dumps) };
    let start = Instant::now();
    let mut child = command.spawn().map_err(|error| explained(error, &executable))?;
    let supervisor = Arc::new(Supervisor {
        limits,
        start,
        stdout,
        group: Mutex::new(Some(Pid::from_child(&child))),
        stopped_for: Mutex::default(),
        stderr_tail: Mutex::default(),
    });

    let (stderr_open, stderr_closed) = mpsc::channel::<()>();
    let stderr = child.stderr.take().expect("piped");
    let (draining, enforcing) = (Arc::clone(&supervisor), Arc::clone(&supervisor));
    let wall = thread::Builder::new()
        .spawn(move || draining.drain(stderr, stderr_open))
        .and_then(|_| thread::Builder::new().spawn(move || enforcing.enforce_limits(socket)))
        .and_then(|_| wait_without_reaping(Pid::from_child(&child)))
        .map(|()| start.elapsed());
    supervisor.kill_group();
    let (status, used) = reap(child.id())?;
    _ = stderr_closed.recv_timeout(STDERR_TIMEOUT);

    let mut usage = Usage {
        wall: wall?,
        user: duration(used.ru_utime),
        system: duration(used.ru_stime),
        peak_rss_bytes: used.ru_maxrss as u64 * RSS_UNIT,
        output_bytes: supervisor.output_bytes(),
    };
    let stopped_for = *locked(&supervisor.stopped_for);
    if let Some((_, seen)) = stopped_for {
        // Children killed along with their parent were never waited for, so the kernel's sums lack them.
        usage.user = usage.user.max(seen.user);
        usage.system = usage.system.max(seen.system);
        usage.peak_rss_bytes = usage.peak_rss_bytes.max(seen.peak_rss_bytes);
    }
    let exceeded = stopped_for.map(|(limit, _)| limit).or_else(|| limits.exceeded_by(&usage));
    let ending = (exceeded.map(Ending::Exceeded).or(status.code().map(Ending::Exited)))
        .unwrap_or_else(|| Ending::Signalled(status.signal().unwrap_or_default()));
    let stderr_tail = String::from_utf8_lossy(&locked(&supervisor.stderr_tail)).into_owned();
    Ok(Run { ending, usage, stdout: Vec::new(), stderr_tail })
}

/// The system reports a missing interpreter as if the program itself were missing.
fn explained(error: io::Error, executable: &OsStr) -> anyhow::Error {
    if error.kind() == io::ErrorKind::NotFound && which::which(executable).is_ok() {
        return anyhow!("its interpreter is missing, or its #! line ends in CRLF");
    }
    error.into()
}

/// What the launcher's threads share.
struct Supervisor {
    limits: Limits,
    start: Instant,
    stdout: File,
    /// The program's id, which is also its group's. Taken by the kill, since reaping frees it for reuse.
    group: Mutex<Option<Pid>>,
    stopped_for: Mutex<Option<(Limit, Usage)>>,
    stderr_tail: Mutex<Vec<u8>>,
}

impl Supervisor {
    /// Kills the program when it passes a limit, or when our parent hangs up or dies.
    fn enforce_limits(&self, mut socket: UnixStream) {
        use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        let is_silence =
            |error: io::Error| matches!(error.kind(), Interrupted | TimedOut | WouldBlock);
        while socket.read(&mut [0]).is_err_and(is_silence) {
            let Some(program) = *locked(&self.group) else { return };
            let (wall, output_bytes) = (self.start.elapsed(), self.output_bytes());
            let usage = Usage { wall, output_bytes, ..snapshot::usage_so_far(program) };
            if let Some(limit) = self.limits.exceeded_by(&usage) {
                *locked(&self.stopped_for) = Some((limit, usage));
                break;
            }
        }
        self.kill_group();
    }

    /// Keeps the end of standard error. Dropping `_open` tells that there is no more.
    fn drain(&self, mut stderr: ChildStderr, _open: mpsc::Sender<()>) {
        let mut buffer = [0; 1 << 16];
        while let Ok(count @ 1..) = stderr.read(&mut buffer) {
            let mut tail = locked(&self.stderr_tail);
            tail.extend(&buffer[..count]);
            let excess = tail.len().saturating_sub(STDERR_TAIL_BYTES);
            tail.drain(..excess);
        }
    }

    fn kill_group(&self) {
        let mut group = locked(&self.group);
        if let Some(program) = group.take() {
            _ = process::kill_process_group(program, Signal::KILL);
            _ = process::kill_process(program, Signal::KILL);
        }
    }

    fn output_bytes(&self) -> u64 {
        self.stdout.metadata().map_or(0, |metadata| metadata.len())
    }
}

/// Shrinking a crash repeats it hundreds of times.
fn forbid_core_dumps() -> io::Result<()> {
    Ok(process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) })?)
}

fn wait_without_reaping(program: Pid) -> io::Result<()> {
    process::waitid(WaitId::Pid(program), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
    Ok(())
}

/// This calls libc because rustix has no `wait4`, the one call that gives a single child's usage.
fn reap(id: u32) -> io::Result<(ExitStatus, libc::rusage)> {
    // SAFETY: all zeros is a valid `rusage`, and the call only fills in it and the status.
    unsafe {
        let (mut status, mut used) = (0, std::mem::zeroed());
        if libc::wait4(id.cast_signed(), &mut status, 0, &mut used) < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((ExitStatus::from_raw(status), used))
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
