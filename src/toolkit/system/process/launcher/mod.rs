//! The launcher: a fresh copy of our binary that starts one program, holds it to its limits and
//! measures it.
//!
//! It is a process of its own for two reasons. The kernel starts a child's peak memory at its
//! parent's, so the parent has to be small. And the launcher outlives us just long enough to kill
//! the program, however we die.
//!
//! `launch` is our side of the exchange, and everything else runs in the launcher. Read
//! `supervisor` first.

mod guards;
mod launch;
mod meters;
mod snapshot;
mod spawn;
mod supervisor;

use std::io::{self, Write};
use std::process::ExitCode;

pub(super) use launch::launch;
pub(crate) use meters::EventCounter;

use super::run::{LaunchError, Run};

/// The first argument of a launcher. Its orders follow as JSON, and then the program's words.
const LAUNCHER_FLAG: &str = "--internal-launcher";

/// What a launcher writes to its parent, as JSON.
type Report = Result<Run, LaunchError>;

/// Does the whole job of a launcher, if this process is one. Call it before anything else.
pub(crate) fn serve_if_launcher() -> Option<ExitCode> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != LAUNCHER_FLAG {
        return None;
    }
    let orders = serde_json::from_slice(arguments.next()?.as_encoded_bytes()).ok()?;
    let words = Vec::from_iter(arguments);
    // Started as `/proc/self/exe`, we would be listed as `exe`.
    _ = rustix::thread::set_name(c"minlink");

    let report = supervisor::supervise(&orders, &words);
    let report = serde_json::to_vec(&report).expect("plain data");
    match io::stderr().write_all(&report) {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(_) => Some(ExitCode::FAILURE),
    }
}
