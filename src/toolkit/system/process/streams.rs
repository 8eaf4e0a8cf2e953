//! The files that serve as a program's standard input and output.
//!
//! Those that we make have no name unless a program needs one, so nothing is left of them however we end.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use anyhow::{Context, Result};

/// More than a block of any common file system, so that writing it needs a new one.
const PROBE_BYTES: usize = 1 << 16;

/// Bytes that can be read any number of times.
#[derive(Clone, Copy)]
pub(crate) enum Content<'a> {
    Bytes(&'a [u8]),
    File(&'a Path),
}

impl<'a> Content<'a> {
    pub fn size(self) -> Result<u64> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
            Self::File(_) => Ok(self.to_file()?.metadata()?.len()),
        }
    }

    pub fn reader(self) -> Result<Box<dyn BufRead + 'a>> {
        Ok(match self {
            Self::Bytes(bytes) => Box::new(bytes),
            Self::File(_) => Box::new(BufReader::with_capacity(1 << 16, self.to_file()?)),
        })
    }

    /// A file to read it from, open at its start.
    pub fn to_file(self) -> Result<File> {
        match self {
            Self::Bytes(bytes) => temporary_copy(bytes).with_context(cannot_write_temporary_file),
            Self::File(path) => {
                File::open(path).with_context(|| format!("cannot read {}", path.display()))
            }
        }
    }
}

/// `file` itself if it has no name, and otherwise a copy that has none.
pub(super) fn without_a_name(file: File) -> Result<File> {
    if file.metadata()?.nlink() == 0 {
        return Ok(file);
    }
    temporary_copy(file).with_context(cannot_write_temporary_file)
}

fn temporary_copy(mut content: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut content, &mut file)?;
    file.rewind()?;
    Ok(file)
}

/// What a program writes to its standard output, or to its output file.
pub(crate) struct Capture {
    file: File,
    reserved_bytes: u64,
}

impl Capture {
    /// An empty file. Where the system can, it sets `reserved_bytes` of the disk aside for it.
    pub fn new(reserved_bytes: u64) -> Result<Self> {
        let file = tempfile::tempfile().with_context(cannot_write_temporary_file)?;
        #[cfg(target_os = "linux")]
        if reserved_bytes > 0 {
            use rustix::fs::{FallocateFlags, fallocate};
            use rustix::io::{Errno, retry_on_intr};
            let reserve = || fallocate(&file, FallocateFlags::KEEP_SIZE, 0, reserved_bytes);
            if let Err(full @ (Errno::NOSPC | Errno::DQUOT)) = retry_on_intr(reserve) {
                return Err(io::Error::from(full)).with_context(cannot_write_temporary_file);
            }
        }
        Ok(Self { file, reserved_bytes })
    }

    /// An empty file at `path`, for a program that opens its output by name.
    pub fn at(path: &Path) -> Result<Self> {
        let file = File::create_new(path).with_context(cannot_write_temporary_file)?;
        Ok(Self { file, reserved_bytes: 0 })
    }

    pub fn size(&self) -> io::Result<u64> {
        Ok(self.file.metadata()?.len())
    }

    /// The program's end of the file.
    pub fn writer(&self) -> Result<File> {
        self.file.try_clone().with_context(cannot_write_temporary_file)
    }

    /// Reads the file from its start.
    pub fn reader(&self) -> io::Result<impl BufRead> {
        (&self.file).rewind()?;
        Ok(BufReader::with_capacity(1 << 16, &self.file))
    }

    /// Fails if the file cannot grow, as on a full disk or past `ulimit -f`. The program's own
    /// writes may then have failed, and few programs say so.
    pub fn ensure_room(&self) -> Result<()> {
        let probe = |mut file: &File| {
            let length = file.metadata()?.len();
            file.seek(SeekFrom::Start(length.max(self.reserved_bytes)))?;
            file.write_all(&[b'.'; PROBE_BYTES])?;
            file.set_len(length)
        };
        probe(&self.file).with_context(cannot_write_temporary_file)
    }
}

fn cannot_write_temporary_file() -> String {
    format!("cannot write a temporary file in {}", std::env::temp_dir().display())
}
