//! Printing results and messages, and the exit code that goes with an error.

use std::fmt::Display;
use std::io::{self, Write};

/// The exit code of a job that could not be done. A verdict against something is 1.
pub(super) const FAILED: u8 = 2;

/// Prints a line on standard error. Unlike `eprintln!`, it survives a closed or full one.
pub(super) fn note(message: impl Display) {
    _ = writeln!(io::stderr(), "{message}");
}

/// Whether the reader of our output has gone away, which is no fault of ours.
pub(super) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Prints a command's result on standard output. A closed pipe is no error, so a verdict keeps its exit code.
pub(super) fn print(text: impl Display) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    match write!(stdout, "{text}").and_then(|()| stdout.flush()).map_err(anyhow::Error::from) {
        Err(error) if !is_closed_pipe(&error) => Err(error.context("cannot write standard output")),
        _ => Ok(()),
    }
}
