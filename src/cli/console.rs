//! Printing results and messages, and the exit code that goes with an error.
//!
//! A file's name, or a program's output, may hold characters that steer a terminal. [`note`] and
//! [`print()`] escape them, so no caller has to.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::{Error, Result};

use crate::toolkit::output::report::figures::printable_lines;

/// The exit code of a job that could not be done. A verdict against something is 1.
pub(super) const FAILED: u8 = 2;

/// Prints a line on standard error. Unlike `eprintln!`, it survives a closed or full one.
pub(super) fn note(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable_lines(&message.to_string()));
}

/// Prints a command's result on standard output.
pub(super) fn print(text: impl Display) -> Result<()> {
    print_coloured(printable_lines(&text.to_string()))
}

/// Prints `text` unescaped, for the sake of a drawing's colours. Any part of it that came from
/// outside must have been escaped already.
///
/// A closed pipe is no error, so that a verdict keeps its exit code.
pub(super) fn print_coloured(text: impl Display) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let printed = write!(stdout, "{text}").and_then(|()| stdout.flush());
    match printed.map_err(Error::from) {
        Err(error) if !is_closed_pipe(&error) => Err(error.context("cannot write standard output")),
        _ => Ok(()),
    }
}

/// Whether the reader of our output has gone away, which is no fault of ours.
pub(super) fn is_closed_pipe(error: &Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
