//! A regular file that can tell whether it has changed since it was opened.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::mapping::Mapping;
use super::text::{Text, Window};

pub(super) struct WatchedFile {
    file: Arc<File>,
    when_opened: Metadata,
    /// Whether a [`Mapping`] of it has had pages replaced by zeros.
    has_lost_pages: Arc<AtomicBool>,
}

impl WatchedFile {
    pub fn new(file: Arc<File>, when_opened: Metadata) -> Self {
        Self { file, when_opened, has_lost_pages: Arc::default() }
    }

    /// Some of its bytes, which are mapped if they can be, and else read.
    pub fn text(&self, range: Range<u64>) -> io::Result<Text> {
        if let Some(mapping) = Mapping::new(&self.file, range.clone(), &self.has_lost_pages) {
            return Ok(Window::Mapped(mapping).into());
        }
        match read_range(&self.file, range) {
            Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(failure("was cut short")),
            read => Ok(Window::Read(read?).into()),
        }
    }

    /// Fails unless all that has been read so far is what the file held when it was opened.
    ///
    /// The flag alone would not do: the page in which a file is cut reads as zeros from there on,
    /// without any fault.
    pub fn require_unchanged(&self) -> io::Result<()> {
        let now = self.file.metadata()?;
        let then = &self.when_opened;
        if now.len() < then.len() {
            Err(failure("was cut short"))
        } else if now.len() != then.len() || now.modified().ok() != then.modified().ok() {
            Err(failure("was changed"))
        } else if self.has_lost_pages.load(SeqCst) {
            Err(failure("became unreadable"))
        } else {
            Ok(())
        }
    }
}

/// Reads without moving the file's position, which standard input shares with other programs.
pub(super) fn read_range(file: &File, range: Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; (range.end - range.start) as usize];
    file.read_exact_at(&mut bytes, range.start)?;
    Ok(bytes)
}

fn failure(what_happened: &str) -> io::Error {
    io::Error::other(format!("the file {what_happened} while it was being read"))
}
