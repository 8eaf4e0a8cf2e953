//! Making a user's input ready for judging programs: readable by every run, with its right answers on disk.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::engine::{Engine, Summary};
use crate::input::{Compression, Input, Source, checked_copy};
use crate::problem::Problem;
use crate::toolkit::output::Printer;
use crate::toolkit::system::file::cannot_write;
use crate::toolkit::system::process::{Content, Scratch};

/// Returns a file that every run can read from its start, and a source to read it from. The file is
/// `path`, or a plain copy if that is a pipe or compressed. The source has the name that the user knows.
pub(crate) fn rereadable(
    problem: &Problem,
    path: &Path,
    scratch: &Scratch,
) -> Result<(PathBuf, Source)> {
    if path != "-" && path.is_file() && Compression::of_file(path).is_none() {
        return Ok((path.into(), Source::open(path)?));
    }
    let copy = scratch.file();
    let file = File::create(&copy).with_context(|| cannot_write(&copy))?;
    let (name, _) = checked_copy(problem, path, file)?;
    let source = Source::from_reader(&name, Content::File(&copy).to_file()?);
    Ok((copy, source))
}

/// Writes the answers to `source` into a new scratch file.
pub(crate) fn write(
    problem: &Problem,
    source: Source,
    scratch: &Scratch,
    threads: usize,
) -> Result<(PathBuf, Summary)> {
    let answers = scratch.file();
    let mut file = File::create(&answers).with_context(|| cannot_write(&answers))?;
    let summary = Printer::default().run(
        Input::of_problem(problem, source, false)?,
        &Engine::new().with_threads(threads),
        |_, printed| file.write_all(printed.answers()).with_context(|| cannot_write(&answers)),
    )?;
    Ok((answers, summary))
}
