//! Refusing, before anything is written, an output that would land on an input or on another output.
//!
//! An input of `-` is standard input.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use same_file::Handle;

use super::destination::{Destination, cannot_write};
use super::identity::FileId;

/// An error that must not be printed on standard error, since that would write into the input.
#[derive(Debug, thiserror::Error)]
#[error("standard error is an input, and would be overwritten")]
pub(crate) struct StderrIsInput;

/// Refuses two outputs with one path, and an output or a standard stream onto an input.
pub(crate) fn refuse_clashes(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    refuse_streams_onto(inputs)?;
    let inputs: HashSet<_> = inputs.iter().filter_map(|input| id_of_input(input)).collect();
    let mut taken = HashSet::new();
    for &output in outputs {
        let id = FileId::of_path(output);
        if id.as_ref().is_some_and(|id| inputs.contains(id)) {
            bail!("{} is an input, and would be overwritten", output.display());
        }
        let path = match Destination::of(output).with_context(|| cannot_write(output))? {
            Destination::Replaced(path) => path,
            _ if id.is_some() => fs::canonicalize(output).unwrap_or_else(|_| output.into()),
            // Any number of outputs may share a device or a pipe.
            _ => continue,
        };
        ensure!(taken.insert(path), "two outputs would be written to {}", output.display());
    }
    Ok(())
}

/// Refuses `>> INPUT` and `2>> INPUT`. It goes through `inputs` only if a stream is a regular file.
pub(crate) fn refuse_streams_onto(inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
    let [stdout, stderr] = [Handle::stdout(), Handle::stderr()].map(FileId::of_stream);
    if stdout.is_none() && stderr.is_none() {
        return Ok(());
    }
    let mut is_stdout_input = false;
    for id in inputs.into_iter().filter_map(|input| id_of_input(input.as_ref())) {
        ensure!(stderr.as_ref() != Some(&id), StderrIsInput);
        is_stdout_input |= stdout.as_ref() == Some(&id);
    }
    ensure!(!is_stdout_input, "standard output is an input, and would be overwritten");
    Ok(())
}

fn id_of_input(input: &Path) -> Option<FileId> {
    if input == "-" { FileId::of_stream(Handle::stdin()) } else { FileId::of_path(input) }
}
