//! Files that appear whole or not at all.
//!
//! Bytes go to a hidden file beside the destination, which takes its place on
//! [`commit`]. Dropping an [`OutputFile`] leaves the earlier file as it was.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use crate::process::clean_up::{self, CleanUp};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

pub(crate) struct OutputFile {
    /// The name as the user gave it, for messages.
    name: PathBuf,
    writer: BufWriter<File>,
    /// Absent for a device, a pipe or a standard stream, which cannot be replaced and is written directly.
    staging: Option<Staging>,
}

struct Staging {
    hidden: PathBuf,
    destination: PathBuf,
    /// Removes the hidden file.
    removal: CleanUp,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            bail!("`-` names no file here; use /dev/stdout, or ./- for a file of that name");
        }
        let (file, staging) = open(path).with_context(|| cannot_write(path))?;
        Ok(Self { name: path.into(), writer: BufWriter::new(file), staging })
    }

    /// A file that holds `bytes`, not yet in place.
    pub fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut file = Self::create(path)?;
        file.write_all(bytes)?;
        Ok(file)
    }

    /// Flushes the file and puts it in place.
    pub fn commit(self) -> Result<()> {
        commit([self])
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.name)))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}

/// Flushes all of `files`, and only then puts each in place.
pub(crate) fn commit(files: impl IntoIterator<Item = OutputFile>) -> Result<()> {
    let mut files = Vec::from_iter(files);
    files.iter_mut().try_for_each(Write::flush)?;
    // Held throughout, so that an interrupt comes before all the renames or after them.
    let mut registry = clean_up::registry();
    for file in &files {
        let Some(Staging { hidden, destination, removal }) = &file.staging else { continue };
        fs::rename(hidden, destination).with_context(|| cannot_write(&file.name))?;
        registry.cancel(removal);
    }
    Ok(())
}

/// Writes one whole file.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    OutputFile::holding(path, bytes)?.commit()
}

/// Refuses two outputs with one path, or an output onto an input. An input of `-` is standard input.
pub(crate) fn refuse_clashes(inputs: &[&Path], outputs: &[&Path]) -> Result<()> {
    // Inputs are compared by resolved path, so that a folder of them needs no open files.
    let sources: std::collections::HashSet<_> =
        inputs.iter().filter_map(|input| fs::canonicalize(input).ok()).collect();
    let stdin = inputs.contains(&Path::new("-")).then(Handle::stdin).and_then(Result::ok);
    let mut destinations = std::collections::HashSet::new();
    for &output in outputs.iter().filter(|output| !is_special(output)) {
        let destination = resolve(output).with_context(|| cannot_write(output))?;
        let is_stdin = stdin.is_some() && Handle::from_path(output).ok() == stdin;
        if is_stdin || sources.contains(&destination) {
            bail!("{} is an input, and would be overwritten", output.display());
        }
        if !destinations.insert(destination) {
            bail!("two outputs would be written to {}", output.display());
        }
    }
    Ok(())
}

/// Refuses a standard output that goes to `input`, as with `>> INPUT`.
pub(crate) fn refuse_stdout_onto(input: &Path) -> Result<()> {
    let is_file = |handle: &Handle| handle.as_file().metadata().is_ok_and(|it| it.is_file());
    let Some(stdout) = Handle::stdout().ok().filter(is_file) else { return Ok(()) };
    let source = match input {
        _ if input == "-" => Handle::stdin(),
        _ if is_special(input) => return Ok(()),
        _ => Handle::from_path(input),
    };
    if source.is_ok_and(|source| source == stdout) {
        bail!("standard output is an input, and would be overwritten");
    }
    Ok(())
}

fn open(path: &Path) -> io::Result<(File, Option<Staging>)> {
    if is_special(path) {
        return Ok((File::options().write(true).open(path)?, None));
    }
    if let Some(stream) = standard_stream_at(path) {
        return Ok((stream.as_file().try_clone()?, None));
    }
    let destination = resolve(path)?;
    let folder = destination.parent().expect("a resolved path has a folder");
    let mut registry = clean_up::registry();
    // Created as any file is, since a temporary file's usual mode would hide it from other users.
    let (file, hidden) = tempfile::Builder::new()
        .prefix(".minlink-")
        .suffix(".tmp")
        .make_in(folder, |path| File::create_new(path))?
        .into_parts();
    if let Ok(earlier) = fs::metadata(&destination) {
        file.set_permissions(earlier.permissions())?;
    }
    let hidden = hidden.keep()?;
    let unfinished = hidden.clone();
    let removal = registry.add(move || _ = fs::remove_file(unfinished));
    Ok((file, Some(Staging { hidden, destination, removal })))
}

fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// Our standard output or error, if it goes to `path`. Replacing that file would lose
/// what else is in it, as with `-o /dev/stdout >> log`.
fn standard_stream_at(path: &Path) -> Option<Handle> {
    let file = Handle::from_path(path).ok()?;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}

/// The absolute path that a write to `path` would land on, which need not exist yet.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let (Some(folder), Some(name), false) = (path.parent(), path.file_name(), names_a_folder)
        else {
            return Err(io::ErrorKind::IsADirectory.into());
        };
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(fs::canonicalize(folder)?.join(name)),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
