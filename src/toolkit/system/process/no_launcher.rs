//! What stands in for `launcher` on a system other than Linux: a refusal.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::process::{Command, ExitCode};

use super::run::{LaunchError, Orders, Run};

const REFUSAL: &str = "running programs under limits needs Linux";

pub(crate) fn serve_if_launcher() -> Option<ExitCode> {
    None
}

pub(super) fn launch(
    _launcher: Command,
    _orders: &Orders,
    _words: &[OsString],
    _stdin: File,
    _stdout: File,
) -> Result<Run, LaunchError> {
    Err(LaunchError::Internal(REFUSAL.into()))
}

pub(crate) struct EventCounter;

impl EventCounter {
    pub fn of_instructions() -> io::Result<Self> {
        Err(io::Error::other(REFUSAL))
    }
}
