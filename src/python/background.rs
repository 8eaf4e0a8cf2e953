//! Work on a thread of its own, which Python waits for without its lock and can interrupt.
//!
//! Only Python's main thread can run a signal handler, so that thread must not be the one that is
//! busy. The work owns its data, so an interrupt need not wait for it to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;
use std::{mem, process, thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::engine::pipeline::all_cores;

/// Work whose searches can visit no more cells than this is done before a thread would pay.
const LITTLE_EFFORT: usize = 1 << 22;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// How many results may wait for Python. They are few, since each may be a huge board.
const RESULTS_AHEAD: usize = 4;

/// The error with which work ends early, as when nobody waits for it any more.
pub(super) struct Stop;

/// Tells the work whether Python has stopped waiting for it.
#[derive(Clone, Default)]
pub(super) struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn check(&self) -> Result<(), Stop> {
        if self.0.load(Relaxed) { Err(Stop) } else { Ok(()) }
    }
}

/// Does `work`, whose searches can visit `effort` cells, and tells it how many threads to use.
///
/// Little work starts no thread. The work may fail only when its [`Interrupt`] does.
pub(super) fn run<T: Send + 'static>(
    py: Python<'_>,
    effort: usize,
    threads: Option<usize>,
    work: impl FnOnce(usize, &Interrupt) -> Result<T, Stop> + Send + 'static,
) -> PyResult<T> {
    if effort <= LITTLE_EFFORT {
        return py.detach(|| work(1, &Interrupt::default())).map_err(|Stop| failure());
    }
    let threads = threads.unwrap_or_else(all_cores);
    interruptibly(py, move |interrupt| work(threads, interrupt))
}

/// Does `work` in the background, and waits for its one result.
pub(super) fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(&Interrupt) -> Result<T, Stop> + Send + 'static,
) -> PyResult<T> {
    let mut background = Background::start(|caller| caller.send(work(&caller.interrupt)?))?;
    background.next(py)?.ok_or_else(failure)
}

fn failure() -> PyErr {
    PyRuntimeError::new_err("minlink's thread has failed")
}

/// The work's end of a [`Background`].
pub(super) struct Caller<T> {
    results: SyncSender<Option<T>>,
    interrupt: Interrupt,
}

impl<T> Caller<T> {
    /// Waits while Python is behind.
    pub fn send(&self, result: T) -> Result<(), Stop> {
        self.results.send(Some(result)).map_err(|_| Stop)
    }
}

/// Python's end of some work that sends results. Dropping it tells the work to stop.
pub(super) struct Background<T> {
    /// The work sends `None` after its last result. The receiver is dropped then.
    results: Option<Receiver<Option<T>>>,
    interrupt: Interrupt,
    /// The process that has the thread. The child of a fork has none of its parent's threads.
    process: u32,
}

impl<T: Send + 'static> Background<T> {
    pub fn start(
        work: impl FnOnce(&Caller<T>) -> Result<(), Stop> + Send + 'static,
    ) -> PyResult<Self> {
        let (sender, receiver) = sync_channel(RESULTS_AHEAD);
        let interrupt = Interrupt::default();
        let caller = Caller { results: sender, interrupt: interrupt.clone() };
        thread::Builder::new().spawn(move || {
            _ = work(&caller);
            _ = caller.results.send(None);
        })?;
        Ok(Self { results: Some(receiver), interrupt, process: process::id() })
    }

    /// The next result, or `None` once the work has ended.
    pub fn next(&mut self, py: Python<'_>) -> PyResult<Option<T>> {
        while let Some(results) = &mut self.results {
            if process::id() != self.process {
                return Err(PyRuntimeError::new_err(
                    "this was begun before the process forked, and cannot go on in the child: \
                     call minlink again there",
                ));
            }
            match py.detach(move || results.recv_timeout(SIGNAL_INTERVAL)) {
                Ok(Some(result)) => return Ok(Some(result)),
                Ok(None) => self.results = None,
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
                Err(RecvTimeoutError::Disconnected) => return Err(failure()),
            }
        }
        Ok(None)
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.interrupt.0.store(true, Relaxed);
        if process::id() != self.process {
            // The parent's thread may have held the channel's lock at the fork, and never frees it here.
            mem::forget(self.results.take());
        }
    }
}
