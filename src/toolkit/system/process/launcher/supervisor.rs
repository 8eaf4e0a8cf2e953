//! Watching one run from its start to its end.
//!
//! Three threads share the work. The first waits for the program to end, the second samples it and
//! kills it at a limit, and the third drains its standard error.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStderr, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

use super::meters::{EventCounter, idle_time};
use super::spawn::spawn;
use super::{Report, guards, snapshot};
use crate::toolkit::system::process::interrupt::ending_signals;
use crate::toolkit::system::process::run::{
    Ending, LargestProcess, LaunchError, Limit, Orders, Run, Usage,
};
use crate::toolkit::system::process::stderr::Collector;

/// The time between samples of a running program. Its end is seen at once.
const TICK: Duration = Duration::from_millis(20);
/// How long to wait for the end of standard error, which a child that left the group may hold open.
const STDERR_TIMEOUT: Duration = Duration::from_millis(250);

/// Runs the program that `words` name, on our own standard input and output.
pub(super) fn supervise(orders: &Orders, words: &[OsString]) -> Report {
    let is_interrupted = Arc::<AtomicBool>::default();
    if orders.is_confined {
        // A sandbox's first process gets only the signals that it handles. We handle none there,
        // so the program cannot end us.
        guards::raise()?;
    } else {
        for signal in ending_signals() {
            signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
        }
    }
    // We adopt each process whose parent ends, so that none drops out of the samples.
    _ = process::set_child_subreaper(Some(process::getpid()));

    let mut stdin = File::from(duplicate(io::stdin())?);
    let stdout = File::from(duplicate(io::stdout())?);
    let socket = UnixStream::from(duplicate(io::stderr())?);
    socket.set_read_timeout(Some(TICK))?;

    let mut counter = orders.meters.instructions.then(EventCounter::of_instructions).transpose()?;
    let idle_before = orders.meters.idle.then(idle_time).flatten();
    let start = Instant::now();
    let mut spawned = spawn(words, orders)?;
    let program = Pid::from_child(&spawned.child);
    let supervisor = Arc::new(Supervisor {
        orders: orders.clone(),
        start,
        stdout,
        is_interrupted,
        group: Mutex::new(Some(program)),
        samples: Mutex::default(),
        stderr: Mutex::default(),
    });

    let stderr = spawned.child.stderr.take().expect("piped");
    let (stderr_open, stderr_closed) = mpsc::channel();
    // An error is held back until the program has been killed.
    let waited = supervisor
        .start_threads(socket, stderr, stderr_open)
        .and_then(|()| wait_without_reaping(program));
    let wall = start.elapsed();
    let idle = idle_before.and_then(|before| Some(idle_time()?.saturating_sub(before)));
    supervisor.kill_group();
    let (status, used) = reap(program)?;
    waited?;
    _ = stderr_closed.recv_timeout(STDERR_TIMEOUT);
    if supervisor.is_interrupted.load(Ordering::Relaxed) {
        return Err(LaunchError::Internal("the process that watched it was told to end".into()));
    }

    let samples = std::mem::take(&mut *locked(&supervisor.samples));
    let mut usage = Usage {
        wall,
        asleep: samples.usage.asleep,
        user: duration(used.ru_utime),
        system: duration(used.ru_stime),
        // The kernel knows the exact peak of the largest process, and the samples that of all.
        peak_rss_bytes: (used.ru_maxrss as u64 * 1024).max(samples.usage.peak_rss_bytes),
        output_bytes: supervisor.output_bytes(),
        idle,
        instructions: counter.as_mut().map(EventCounter::read).transpose()?,
    };
    if samples.stopped_for.is_some() {
        // Children killed along with their parent were never waited for, so the kernel's sums lack them.
        usage.user = usage.user.max(samples.usage.user);
        usage.system = usage.system.max(samples.usage.system);
    }
    let exceeded = samples.stopped_for.or_else(|| supervisor.exceeded_limit(&usage, 0));
    let ending = match (exceeded, status.code()) {
        (Some(limit), _) => Ending::Exceeded(limit),
        (None, Some(code)) => Ending::Exited(code),
        (None, None) => Ending::Signalled(status.signal().unwrap_or_default()),
    };
    let stderr = std::mem::take(&mut *locked(&supervisor.stderr)).finish();
    Ok(Run {
        ending,
        usage,
        stderr,
        stack_limit: spawned.stack_limit,
        largest_process: samples.largest_process,
        // The program's standard input shares its position with ours.
        has_read_input: stdin.stream_position().is_ok_and(|position| position > 0),
    })
}

/// What the launcher's threads share.
struct Supervisor {
    orders: Orders,
    start: Instant,
    stdout: File,
    is_interrupted: Arc<AtomicBool>,
    /// The program's id, which is also its group's. The kill takes it, since reaping frees it for reuse.
    group: Mutex<Option<Pid>>,
    samples: Mutex<Samples>,
    stderr: Mutex<Collector>,
}

/// What sampling the program has shown so far.
#[derive(Default)]
struct Samples {
    usage: Usage,
    /// The memory of all the processes at the latest sample.
    combined_bytes: u64,
    largest_process: Option<LargestProcess>,
    stopped_for: Option<Limit>,
}

impl Supervisor {
    /// `stderr_open` is dropped when the program's standard error has been read to its end.
    fn start_threads(
        self: &Arc<Self>,
        socket: UnixStream,
        stderr: ChildStderr,
        stderr_open: mpsc::Sender<()>,
    ) -> io::Result<()> {
        let draining = Arc::clone(self);
        thread::Builder::new().spawn(move || {
            draining.drain(stderr);
            drop(stderr_open);
        })?;
        let enforcing = Arc::clone(self);
        thread::Builder::new().spawn(move || enforcing.enforce_limits(socket))?;
        Ok(())
    }

    /// Kills the program when it exceeds a limit, when we are told to end, or when our parent hangs up or dies.
    fn enforce_limits(&self, mut socket: UnixStream) {
        use io::ErrorKind::{Interrupted, TimedOut, WouldBlock};
        let is_silence =
            |error: io::Error| matches!(error.kind(), Interrupted | TimedOut | WouldBlock);
        // Each read waits for one tick.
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
        let wall = self.start.elapsed();
        let samples = &mut *locked(&self.samples);
        let usage = &mut samples.usage;
        if !now.is_awake {
            // A late sample means that we were held up or suspended, as the program may have been.
            usage.asleep += (wall - usage.wall).min(2 * TICK);
        }
        usage.wall = wall;
        usage.user = now.user;
        usage.system = now.system;
        usage.output_bytes = self.output_bytes();

        // The processes cannot all be read at one instant, so their sum may be too high for a
        // moment. It is believed only as far as two samples in a row reach it.
        let confirmed_bytes = now.combined_bytes.min(samples.combined_bytes);
        usage.peak_rss_bytes = usage.peak_rss_bytes.max(now.largest_bytes).max(confirmed_bytes);
        samples.combined_bytes = now.combined_bytes;
        if now.largest_process.is_some() {
            samples.largest_process = now.largest_process;
        }
        samples.stopped_for = self.exceeded_limit(usage, now.tasks);
        samples.stopped_for
    }

    fn exceeded_limit(&self, usage: &Usage, tasks: u64) -> Option<Limit> {
        match self.orders.limits.exceeded_by(usage) {
            None if self.orders.is_confined => guards::exceeded_limit(tasks),
            exceeded => exceeded,
        }
    }

    fn drain(&self, mut stderr: ChildStderr) {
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

    /// The bytes of standard output, and of the output file if the program has one.
    fn output_bytes(&self) -> u64 {
        let length = |file: io::Result<fs::Metadata>| file.map_or(0, |metadata| metadata.len());
        let path = self.orders.output_variable.as_ref().and_then(std::env::var_os);
        length(self.stdout.metadata()) + path.map_or(0, |path| length(fs::metadata(path)))
    }
}

fn duplicate(stream: impl AsFd) -> io::Result<OwnedFd> {
    stream.as_fd().try_clone_to_owned()
}

fn wait_without_reaping(program: Pid) -> io::Result<()> {
    process::waitid(WaitId::Pid(program), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT)?;
    Ok(())
}

/// This calls libc because rustix has no `wait4`, the one call that gives a single child's usage.
fn reap(program: Pid) -> io::Result<(ExitStatus, libc::rusage)> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and the call only fills in it and the status.
    unsafe {
        let mut used = std::mem::zeroed();
        if libc::wait4(program.as_raw_pid(), &mut status, 0, &mut used) < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok((ExitStatus::from_raw(status), used))
    }
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
