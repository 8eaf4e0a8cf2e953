//! The small process that starts one program, holds it to its limits and measures it.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStderr, ExitCode, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

use super::interrupt::ending_signals;
use super::meters::{EventCounter, Meters, idle_time};
use super::run::{Ending, LargestProcess, LaunchError, Limit, Limits, Run, Usage};
use super::spawn::spawn;
use super::stderr::Collector;
use super::{sandbox, snapshot};

/// The first argument of a launcher. The limits, the meters and the program's words follow.
pub(super) const LAUNCHER_FLAG: &str = "--internal-launcher";

/// What a launcher writes to its parent.
pub(super) type Report = Result<Run, LaunchError>;

/// The time between samples of a running program. Its end is seen at once.
const TICK: Duration = Duration::from_millis(20);
/// How long to wait for the end of standard error, which a child that left the group may hold open.
const STDERR_TIMEOUT: Duration = Duration::from_millis(250);
/// The unit of `ru_maxrss`.
const RSS_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

/// Does the whole job of a launcher, if this process is one. Call it before anything else.
pub(crate) fn serve_if_launcher() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    arguments.next().filter(|flag| flag == LAUNCHER_FLAG)?;
    let (limits, meters) = serde_json::from_slice(arguments.next()?.as_encoded_bytes()).ok()?;
    // Started as `/proc/self/exe`, we would be listed as `exe`.
    #[cfg(target_os = "linux")]
    let _ = rustix::thread::set_name(c"minlink");
    let report = supervise(&Vec::from_iter(arguments), limits, meters);
    let report = serde_json::to_vec(&report).expect("plain data");
    Some(io::stderr().write_all(&report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

fn supervise(words: &[OsString], limits: Limits, meters: Meters) -> Report {
    let socket = UnixStream::from(io::stderr().as_fd().try_clone_to_owned()?);
    socket.set_read_timeout(Some(TICK))?;
    let stdout = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let is_interrupted = Arc::<AtomicBool>::default();
    // A sandbox's first process gets only the signals that it handles, and the program must not
    // be able to end it, trace it or read its memory.
    #[cfg(target_os = "linux")]
    if sandbox::is_inside() {
        process::set_dumpable_behavior(process::DumpableBehavior::NotDumpable)
            .map_err(io::Error::from)?;
    }
    for signal in ending_signals().filter(|_| !sandbox::is_inside()) {
        signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
    }

    let mut counter = meters.instructions.then(EventCounter::of_instructions).transpose()?;
    let idle_before = meters.idle.then(idle_time).flatten();
    let start = Instant::now();
    let mut spawned = spawn(words, &limits)?;
    let program = Pid::from_child(&spawned.child);
    let supervisor = Arc::new(Supervisor {
        limits,
        start,
        stdout,
        is_interrupted,
        group: Mutex::new(Some(program)),
        samples: Mutex::default(),
        stderr: Mutex::default(),
    });

    let (stderr_open, stderr_closed) = mpsc::channel::<()>();
    let stderr = spawned.child.stderr.take().expect("piped");
    let (draining, enforcing) = (Arc::clone(&supervisor), Arc::clone(&supervisor));
    let wall = thread::Builder::new()
        .spawn(move || draining.drain(stderr, stderr_open))
        .and_then(|_| thread::Builder::new().spawn(move || enforcing.enforce_limits(socket)))
        .and_then(|_| wait_without_reaping(program))
        .map(|()| start.elapsed());
    let idle = idle_before.and_then(|before| Some(idle_time()?.saturating_sub(before)));
    supervisor.kill_group();
    let (status, used) = reap(program)?;
    _ = stderr_closed.recv_timeout(STDERR_TIMEOUT);
    if supervisor.is_interrupted.load(Ordering::Relaxed) {
        return Err(LaunchError::Internal("the process that watched it was told to end".into()));
    }

    let Samples { usage: sampled, largest_process, stopped_for } =
        std::mem::take(&mut *locked(&supervisor.samples));
    let mut usage = Usage {
        wall: wall?,
        asleep: sampled.asleep,
        user: duration(used.ru_utime),
        system: duration(used.ru_stime),
        peak_rss_bytes: used.ru_maxrss as u64 * RSS_UNIT,
        output_bytes: supervisor.output_bytes(),
        idle,
        instructions: counter.as_mut().map(EventCounter::read).transpose()?,
    };
    if stopped_for.is_some() {
        // Children killed along with their parent were never waited for, so the kernel's sums lack them.
        usage.user = usage.user.max(sampled.user);
        usage.system = usage.system.max(sampled.system);
        usage.peak_rss_bytes = usage.peak_rss_bytes.max(sampled.peak_rss_bytes);
    }
    let exceeded = stopped_for.or_else(|| limits.exceeded_by(&usage));
    let ending = (exceeded.map(Ending::Exceeded).or(status.code().map(Ending::Exited)))
        .unwrap_or_else(|| Ending::Signalled(status.signal().unwrap_or_default()));
    let stderr = std::mem::take(&mut *locked(&supervisor.stderr)).finish();
    Ok(Run { ending, usage, stderr, stack_limit: spawned.stack_limit, largest_process })
}

/// What the launcher's threads share.
struct Supervisor {
    limits: Limits,
    start: Instant,
    stdout: File,
    is_interrupted: Arc<AtomicBool>,
    /// The program's id, which is also its group's. Taken by the kill, since reaping frees it for reuse.
    group: Mutex<Option<Pid>>,
    samples: Mutex<Samples>,
    stderr: Mutex<Collector>,
}

/// What sampling the program has shown so far.
#[derive(Default)]
struct Samples {
    usage: Usage,
    largest_process: Option<LargestProcess>,
    stopped_for: Option<Limit>,
}

impl Supervisor {
    /// Kills the program when it exceeds a limit, when we are told to end, or when our parent hangs up or dies.
    fn enforce_limits(&self, mut socket: UnixStream) {
        use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        let is_silence =
            |error: io::Error| matches!(error.kind(), Interrupted | TimedOut | WouldBlock);
        while socket.read(&mut [0]).is_err_and(is_silence) {
            let Some(program) = *locked(&self.group) else { return };
            if self.is_interrupted.load(Ordering::Relaxed) || self.sample(program).is_some() {
                break;
            }
        }
        self.kill_group();
    }

    /// Returns the limit that the program has exceeded, if any.
    fn sample(&self, program: Pid) -> Option<Limit> {
        let now = snapshot::take(program);
        let (wall, output_bytes) = (self.start.elapsed(), self.output_bytes());
        let mut samples = locked(&self.samples);
        let mut asleep = samples.usage.asleep;
        if !now.is_awake {
            // A late sample means that we were held up or suspended, as the program may have been.
            asleep += (wall - samples.usage.wall).min(2 * TICK);
        }
        samples.usage = Usage { wall, asleep, output_bytes, ..now.usage };
        samples.largest_process = now.largest_process.or(samples.largest_process.take());
        // The kernel's own limit on processes does not bind root.
        let has_too_many = sandbox::is_inside() && now.tasks > sandbox::MOST_TASKS;
        samples.stopped_for =
            self.limits.exceeded_by(&samples.usage).or(has_too_many.then_some(Limit::Processes));
        samples.stopped_for
    }

    /// Reads standard error to its end. Dropping `_open` tells that there is no more.
    fn drain(&self, mut stderr: ChildStderr, _open: mpsc::Sender<()>) {
        let mut buffer = [0; 1 << 16];
        while let Ok(count @ 1..) = stderr.read(&mut buffer) {
            locked(&self.stderr).push(&buffer[..count]);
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

fn wait_without_reaping(program: Pid) -> io::Result<()> {
    process::waitid(WaitId::Pid(program), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
    Ok(())
}

/// This calls libc because rustix has no `wait4`, the one call that gives a single child's usage.
fn reap(program: Pid) -> io::Result<(ExitStatus, libc::rusage)> {
    // SAFETY: all zeros is a valid `rusage`, and the call only fills in it and the status.
    unsafe {
        let (mut status, mut used) = (0, std::mem::zeroed());
        if libc::wait4(program.as_raw_pid(), &mut status, 0, &mut used) < 0 {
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
