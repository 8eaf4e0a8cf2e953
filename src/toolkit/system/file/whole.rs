//! Files that appear whole or not at all.
//!
//! Bytes go to a [staged](Staging) file beside the destination, which takes its place on
//! [`commit`]. Dropping an [`OutputFile`] leaves the earlier file as it was.
//! A file whose name ends in `.gz` or `.zst` is compressed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use super::close::close;
use super::compressor::Compressor;
use super::destination::{Destination, cannot_write, prepare_derived_path, refuse_read_only};
use super::staging::Staging;
use crate::input::Compression;
use crate::toolkit::system::clean_up;

/// A file that is being written, and takes its place when it is committed.
pub(crate) struct OutputFile {
    /// The name as the user gave it, for messages.
    name: PathBuf,
    writer: BufWriter<File>,
    compressor: Option<Compressor>,
    /// Absent for what cannot be replaced, such as a pipe, and is written directly.
    staging: Option<Staging>,
}

/// A file whose bytes are all written, and which is yet to be [put in place](put_in_place).
pub(crate) struct ClosedFile {
    name: PathBuf,
    staging: Option<Staging>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            bail!(
                "`-` does not mean standard output here; use /dev/stdout, or ./- for a file of that name"
            );
        }
        let (file, staging) = open(path).with_context(|| cannot_write(path))?;
        Self::new(path, file, staging)
    }

    /// [`Self::create`] for a name that we chose, whose folders may be missing.
    pub fn create_with_folders(path: &Path) -> Result<Self> {
        prepare_derived_path(path)?;
        Self::create(path)
    }

    /// [`Self::create_with_folders`] for a name that nothing has yet, so that there is no link to
    /// follow and no owner to keep. It saves most of the system calls, which counts for a folder of
    /// thousands of small files. It holds a descriptor until the file is in place.
    pub fn create_new(path: &Path) -> Result<Self> {
        match Staging::nameless(path.into()) {
            Ok((file, staging)) => Self::new(path, file, Some(staging)),
            Err(_) => Self::create_with_folders(path),
        }
    }

    fn new(path: &Path, file: File, staging: Option<Staging>) -> Result<Self> {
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

    /// Waits until what was written is on the disk. It is for a file that is not compressed.
    pub fn sync(&mut self) -> io::Result<()> {
        self.flush()?;
        if self.staging.is_some() {
            self.writer.get_ref().sync_all().map_err(|error| self.named(error))?;
        }
        Ok(())
    }

    /// Writes what is left, and reports any error that shows only when the file is closed.
    pub fn close(mut self) -> Result<ClosedFile> {
        if let Some(compressor) = self.compressor.take() {
            compressor.finish(&mut self.writer).map_err(|error| self.named(error))?;
        }
        self.flush()?;
        let (file, _) = self.writer.into_parts();
        close(file).with_context(|| cannot_write(&self.name))?;
        Ok(ClosedFile { name: self.name, staging: self.staging })
    }

    /// `error`, with this file's name in its message.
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
    put_in_place(files.into_iter().map(OutputFile::close).collect::<Result<_>>()?)
}

/// Gives each of `files` its name.
pub(crate) fn put_in_place(files: Vec<ClosedFile>) -> Result<()> {
    // Held throughout, so that an interrupt comes before all the renames or after them.
    let mut registry = clean_up::registry();
    for ClosedFile { name, staging } in &files {
        if let Some(staging) = staging {
            staging.put_in_place(&mut registry).with_context(|| cannot_write(name))?;
        }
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
    let earlier = fs::metadata(&destination);
    let (file, staging) = Staging::hidden(destination)?;
    if let Ok(earlier) = earlier {
        // A member of the group may keep that, and only root may keep another's ownership.
        _ = fchown(&file, None, Some(earlier.gid()));
        _ = fchown(&file, Some(earlier.uid()), None);
        file.set_permissions(earlier.permissions())?;
    }
    Ok((file, Some(staging)))
}
