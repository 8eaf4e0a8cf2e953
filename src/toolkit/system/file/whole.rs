//! Files that appear whole or not at all.
//!
//! Bytes go to a hidden file beside the destination, which takes its place on
//! [`commit`]. Dropping an [`OutputFile`] leaves the earlier file as it was.
//! A file whose name ends in `.gz` or `.zst` is compressed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::close::close;
use super::compressor::Compressor;
use super::destination::{Destination, cannot_write, refuse_read_only};
use crate::input::Compression;
use crate::toolkit::system::process::clean_up::{self, CleanUp};

pub(crate) struct OutputFile {
    /// The name as the user gave it, for messages.
    name: PathBuf,
    writer: BufWriter<File>,
    compressor: Option<Compressor>,
    /// Absent for what cannot be replaced, such as a pipe, and is written directly.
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
        let compressor = Compression::of_name(path).map(Compressor::new).transpose()?;
        Ok(Self { name: path.into(), writer: BufWriter::new(file), compressor, staging })
    }

    /// A file that holds `bytes`, not yet in place.
    pub fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut file = Self::create(path)?;
        file.write_all(bytes)?;
        Ok(file)
    }

    /// Closes the file and puts it in place.
    pub fn commit(self) -> Result<()> {
        commit([self])
    }

    /// Flushes and closes the file, and returns what is left to rename.
    fn close(mut self) -> Result<Option<(PathBuf, Staging)>> {
        if let Some(compressor) = self.compressor.take() {
            compressor.finish(&mut self.writer).map_err(|error| self.named(error))?;
        }
        self.flush()?;
        close(self.writer.into_parts().0).with_context(|| cannot_write(&self.name))?;
        Ok(self.staging.map(|staging| (self.name, staging)))
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("{}: {error}", cannot_write(&self.name)))
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = match &mut self.compressor {
            Some(compressor) => compressor.write(bytes, &mut self.writer),
            None => self.writer.write(bytes),
        };
        written.map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}

/// Closes all of `files`, and only if all went well puts each in place.
pub(crate) fn commit(files: impl IntoIterator<Item = OutputFile>) -> Result<()> {
    let closed = files.into_iter().map(OutputFile::close).collect::<Result<Vec<_>>>()?;
    // Held throughout, so that an interrupt comes before all the renames or after them.
    let mut registry = clean_up::registry();
    for (name, Staging { hidden, destination, removal }) in closed.iter().flatten() {
        fs::rename(hidden, destination).with_context(|| cannot_write(name))?;
        registry.cancel(removal);
    }
    Ok(())
}

/// Writes one whole file.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    OutputFile::holding(path, bytes)?.commit()
}

fn open(path: &Path) -> io::Result<(File, Option<Staging>)> {
    let destination = match Destination::of(path)? {
        Destination::Replaced(destination) => destination,
        Destination::Inherited(file) => return Ok((file, None)),
        Destination::InPlace => {
            return Ok((File::options().write(true).append(path.is_file()).open(path)?, None));
        }
    };
    refuse_read_only(&destination)?;
    let folder = destination.parent().expect("a resolved path has a folder");
    let mut registry = clean_up::registry();
    // Created as any file is, since a temporary file's usual mode would hide it from other users.
    let (file, hidden) = tempfile::Builder::new()
        .prefix(".minlink-")
        .suffix(".tmp")
        .make_in(folder, |path| File::create_new(path))?
        .into_parts();
    if let Ok(earlier) = fs::metadata(&destination) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // A member of the group may keep that, and only root may keep another's ownership.
            _ = fchown(&file, None, Some(earlier.gid()));
            _ = fchown(&file, Some(earlier.uid()), None);
        }
        file.set_permissions(earlier.permissions())?;
    }
    let hidden = hidden.keep()?;
    let unfinished = hidden.clone();
    let removal = registry.add(move || _ = fs::remove_file(unfinished));
    Ok((file, Some(Staging { hidden, destination, removal })))
}
