//! The text of an input, taken a piece at a time from a mapped file or from a stream.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::ops::Range;
use std::os::fd::AsFd;
use std::path::Path;
use std::sync::Arc;

use super::archive::Archive;
use super::compression::Compression;
use super::encoding::{ByteOrderMark, SeenMark, decoded};
use super::integrity::Integrity;
use super::pipe::{Pipe, peek_start};
use super::text::{Text, Window};
use super::watched_file::{WatchedFile, read_range};
use crate::input::error::InputError;

/// So much of a file is read when it is opened. A file within that is never mapped, which would
/// cost more than reading it.
const HEAD_BYTES: u64 = 128 << 10;
/// Mapped pages count as resident, so a file is mapped only this far past what is asked for.
const WINDOW_BYTES: usize = 8 << 20;

/// An input, decompressed, as UTF-8 without a byte-order mark.
pub(crate) struct Source {
    origin: Origin,
    /// What has been fetched and not yet taken.
    ahead: Text,
    size: Option<u64>,
    offset: Option<u64>,
    has_paused: bool,
    is_terminal: bool,
    mark: SeenMark,
    integrity: Integrity,
}

/// Where the text that has not been fetched is.
enum Origin {
    File { file: Arc<WatchedFile>, unfetched: Range<u64> },
    Stream(Pipe),
    Exhausted,
}

/// Opening.
impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self, InputError> {
        if path != "-" {
            return Self::open_file(path);
        }
        // Standard input is taken as a file, so that `< FILE` is mapped too.
        let name = "<stdin>";
        let file = io::stdin().as_fd().try_clone_to_owned().map(File::from);
        let source = file.and_then(|file| Self::from_file(name, file));
        let source = source.map_err(|error| InputError::unreadable(name, error))?;
        Ok(Self { is_terminal: io::stdin().is_terminal(), ..source })
    }

    /// Opens a file, even one that is called `-`.
    pub(in crate::input) fn open_file(path: &Path) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let source = File::open(path).and_then(|file| Self::from_file(&name, file));
        source.map_err(|error| InputError::unreadable(&name, error))
    }

    /// Some bytes of a file, as they are.
    #[cfg(feature = "cli")]
    pub fn open_range(path: &Path, range: Range<u64>) -> Result<Self, InputError> {
        let name = path.display().to_string();
        let unreadable = |error| InputError::unreadable(&name, error);
        let file = File::open(path).map_err(unreadable)?;
        let metadata = file.metadata().map_err(unreadable)?;
        let file = Arc::new(WatchedFile::new(Arc::new(file), metadata));
        let mut source =
            Self::new(&name, Origin::File { file: file.clone(), unfetched: range.clone() });
        source.size = Some(range.end - range.start);
        source.integrity.file = Some(file);
        Ok(source)
    }

    pub fn from_bytes(name: &str, bytes: &[u8]) -> Self {
        let mut text = Vec::with_capacity(bytes.len());
        decoded(bytes).read_to_end(&mut text).expect("memory gives every read");
        let mut source = Self::new(name, Origin::Exhausted);
        source.ahead = Window::Read(text).into();
        source.size = Some(bytes.len() as u64);
        note_mark(&source.mark, bytes);
        source
    }

    /// A stream that may be compressed.
    pub fn from_reader(name: &str, reader: impl Read + Send + 'static) -> Self {
        let (archive, text) = Archive::open(name, reader);
        let mut source = Self::from_plain_reader(name, text);
        source.integrity.archive = archive;
        source
    }

    /// A stream that is not compressed.
    pub(in crate::input) fn from_plain_reader(
        name: &str,
        reader: impl Read + Send + 'static,
    ) -> Self {
        let mark = SeenMark::default();
        let mark_for_thread = mark.clone();
        let pipe = Pipe::new(move || {
            let (start, reader) = peek_start(reader)?;
            note_mark(&mark_for_thread, &start);
            Ok(decoded(reader))
        });
        Self { mark, ..Self::new(name, Origin::Stream(pipe)) }
    }

    fn from_file(name: &str, mut file: File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Ok(Self::from_reader(name, file));
        }
        let start = file.stream_position()?;
        let end = metadata.len().max(start);
        let head_end = end.min(start + HEAD_BYTES);
        let head = read_range(&file, start..head_end).unwrap_or_default();
        // Some files, such as those under /proc, do not know their length.
        if head.is_empty() {
            return Ok(Self::from_reader(name, file));
        }

        let file = Arc::new(file);
        let watched = Arc::new(WatchedFile::new(file.clone(), metadata));
        let (mark, mark_bytes) = ByteOrderMark::of(&head).unzip();
        if mark == Some(ByteOrderMark::Utf16) || Compression::of_start(&head).is_some() {
            let mut source = Self::from_reader(name, file);
            source.integrity.file = Some(watched);
            return Ok(source);
        }

        let mut source = Self::new(name, Origin::Exhausted);
        if head_end < end {
            source.origin = Origin::File { file: watched.clone(), unfetched: head_end..end };
            source.integrity.file = Some(watched);
        }
        note_mark(&source.mark, &head);
        source.ahead = Window::Read(head).into();
        let text_start = start + source.take(mark_bytes.unwrap_or(0)).len() as u64;
        source.offset = Some(text_start);
        source.size = Some(end - text_start);
        Ok(source)
    }

    fn new(name: &str, origin: Origin) -> Self {
        Self {
            origin,
            ahead: Text::default(),
            size: None,
            offset: None,
            has_paused: false,
            is_terminal: false,
            mark: SeenMark::default(),
            integrity: Integrity { name: name.into(), ..Integrity::default() },
        }
    }
}

fn note_mark(seen: &SeenMark, start: &[u8]) {
    if let Some((mark, _)) = ByteOrderMark::of(start) {
        _ = seen.set(mark);
    }
}

/// What is known of the input as a whole.
impl Source {
    /// What messages call this input.
    pub fn name(&self) -> &Arc<str> {
        &self.integrity.name
    }

    /// The bytes in all, if that is known.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Where in its file the text starts, if the file's bytes are the text as they stand.
    #[cfg(feature = "cli")]
    pub fn offset(&self) -> Option<u64> {
        self.offset
    }

    /// Whether someone is typing it.
    pub fn is_terminal(&self) -> bool {
        self.is_terminal
    }

    #[cfg(feature = "cli")]
    pub fn byte_order_mark(&self) -> SeenMark {
        self.mark.clone()
    }

    pub(in crate::input) fn integrity(&self) -> &Integrity {
        &self.integrity
    }
}

/// Reading.
impl Source {
    /// The next `wanted` bytes, or fewer at the end of the input or if it [has paused](Self::has_paused).
    pub(in crate::input) fn peek(&mut self, wanted: usize) -> Result<&[u8], InputError> {
        if self.ahead.len() < wanted && !self.has_paused {
            self.fetch(wanted).map_err(|error| InputError::unreadable(self.name(), error))?;
        }
        Ok(&self.ahead[..wanted.min(self.ahead.len())])
    }

    /// The first `count` of the bytes that have been peeked at, without moving past them.
    pub(in crate::input) fn peeked(&self, count: usize) -> Text {
        self.ahead.clone().split_to(count)
    }

    /// Moves past `count` bytes that have been peeked at, and returns them.
    pub(in crate::input) fn take(&mut self, count: usize) -> Text {
        self.resume();
        self.ahead.split_to(count)
    }

    /// Whether a stream had nothing more for now. It is asked again after the next `take` or `resume`.
    pub(in crate::input) fn has_paused(&self) -> bool {
        self.has_paused
    }

    pub(in crate::input) fn resume(&mut self) {
        self.has_paused = false;
    }

    /// Replaces `ahead` by a window that starts at the same byte, and has `wanted` bytes if it can.
    fn fetch(&mut self, wanted: usize) -> io::Result<()> {
        match &mut self.origin {
            Origin::File { file, unfetched } if !unfetched.is_empty() => {
                let start = unfetched.start - self.ahead.len() as u64;
                let end = unfetched.end.min(start + (wanted + WINDOW_BYTES) as u64);
                self.ahead = file.text(start..end)?;
                unfetched.start = end;
            }
            Origin::Stream(pipe) => {
                // The pipe's last block may pass what is wanted.
                let mut bytes = Vec::with_capacity((2 * wanted).min(WINDOW_BYTES));
                bytes.extend_from_slice(&self.ahead);
                let has_ended = pipe.fill(&mut bytes, wanted)?;
                if has_ended {
                    self.origin = Origin::Exhausted;
                } else {
                    self.has_paused = bytes.len() < wanted;
                }
                self.ahead = Window::Read(bytes).into();
            }
            Origin::File { .. } | Origin::Exhausted => {}
        }
        Ok(())
    }
}
