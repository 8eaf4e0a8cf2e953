//! Running another program under limits and measuring it, and the signals that end this one.
//!
//! ```text
//! minlink ─► launcher ─► program, and whatever it starts
//! ```
//!
//! The launcher is a fresh copy of our binary that watches one run. A program's
//! peak memory starts at its parent's, so the parent has to be small; and the
//! launcher outlives us just long enough to kill the program, however we die.
//!
//! Standard input and output are files, as at a judge, so no pipe can fill up.

pub(crate) mod allocator;
pub(crate) mod clean_up;
pub(crate) mod executable;
pub(crate) mod interrupt;
#[cfg(unix)]
mod launch;
#[cfg(unix)]
mod launcher;
#[cfg_attr(not(unix), allow(dead_code))]
mod meters;
mod program;
mod run;
#[cfg_attr(not(unix), allow(dead_code))]
mod sandbox;
mod scratch;
#[cfg(unix)]
mod snapshot;
#[cfg(unix)]
mod spawn;
mod stderr;
mod streams;

#[cfg(unix)]
pub(crate) use launcher::serve_if_launcher;
pub(crate) use meters::{EventCounter, Meters};
pub(crate) use program::Program;
pub(crate) use run::{Ending, LaunchError, Limit, Limits, Run, Usage};
pub(crate) use sandbox::{Access, Sandbox};
pub(crate) use scratch::Scratch;
pub(crate) use stderr::Stderr;
pub(crate) use streams::{Capture, Content};

#[cfg(not(unix))]
pub(crate) fn serve_if_launcher() -> Option<std::process::ExitCode> {
    None
}

#[cfg(not(unix))]
mod launch {
    use std::{ffi::OsString, fs::File, process::Command};

    use super::run::{LaunchError, Limits, Run};

    pub(super) fn launch(
        _: Command,
        _: &[OsString],
        _: File,
        _: File,
        _: &Limits,
        _: super::Meters,
    ) -> Result<Run, LaunchError> {
        Err(LaunchError::Internal("running programs under limits needs Linux, macOS or WSL".into()))
    }
}
