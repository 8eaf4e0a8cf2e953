//! Where the bytes come from: a mapped file, or a stream.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use memmap2::{Mmap, MmapOptions};

use super::typed::Typed;

/// Mapped pages count as resident, so a file is mapped this much at a time.
const WINDOW_BYTES: usize = 8 << 20;

/// An input, as UTF-8 without a byte-order mark.
pub(crate) struct Source {
    name: Arc<str>,
    size: Option<u64>,
    origin: Origin,
    /// What has been fetched and not yet taken.
    ahead: Text,
    exhausted: bool,
}

enum Origin {
    /// `next` is the offset of the first byte not yet fetched.
    Mapped {
        file: File,
        next: u64,
        end: u64,
    },
    Streamed(Box<dyn Read + Send>),
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            if io::stdin().is_terminal() {
                return Ok(Self::from_reader("<stdin>", Typed::from_stdin()));
            }
            let mapped = stdin_as_file().and_then(|file| Self::from_file("<stdin>", file).ok());
            return Ok(mapped.unwrap_or_else(|| Self::from_reader("<stdin>", io::stdin())));
        }
        let name = path.display().to_string();
        let source = File::open(path).and_then(|file| Self::from_file(&name, file));
        source.with_context(|| format!("cannot read {name}"))
    }

    /// Some bytes of a file, as they are.
    pub fn open_range(path: &Path, Range { start, end }: Range<u64>) -> Result<Self> {
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self::new(&name, Some(end - start), Origin::Mapped { file, next: start, end }))
    }

    pub fn from_bytes(name: &str, bytes: Vec<u8>) -> Self {
        Self { size: Some(bytes.len() as u64), ..Self::from_reader(name, io::Cursor::new(bytes)) }
    }

    pub fn from_reader(name: &str, reader: impl Read + Send + 'static) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let decoded = decoder.utf8_passthru(true).strip_bom(true).build(reader);
        // Read a few bytes at a time, the decoder can drop the character after a broken one.
        Self::new(name, None, Origin::Streamed(Box::new(io::BufReader::new(decoded))))
    }

    fn from_file(name: &str, mut file: File) -> io::Result<Self> {
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Ok(Self::from_reader(name, file));
        }
        let (start, end) = (file.stream_position()?, metadata.len());
        let head = map(&file, start, end.saturating_sub(start).min(3) as usize);
        let next = match head.as_deref() {
            Ok(b"\xef\xbb\xbf") => start + 3,
            // UTF-16 needs the decoder, and some files have no length or cannot be mapped.
            Ok([] | [0xfe | 0xff, ..]) | Err(_) => return Ok(Self::from_reader(name, file)),
            Ok(_) => start,
        };
        Ok(Self::new(name, Some(end - next), Origin::Mapped { file, next, end }))
    }

    fn new(name: &str, size: Option<u64>, origin: Origin) -> Self {
        Self { name: name.into(), size, origin, ahead: Text::default(), exhausted: false }
    }

    /// What messages call this input.
    pub fn name(&self) -> &Arc<str> {
        &self.name
    }

    /// The bytes in all, if that is known.
    pub fn size(&self) -> Option<u64> {
        self.size
    }

    /// Where in its file the next byte is, if the file is mapped.
    pub fn offset(&self) -> Option<u64> {
        let Origin::Mapped { next, .. } = self.origin else { return None };
        Some(next - self.ahead.len() as u64)
    }

    /// The next `wanted` bytes, or fewer at the end of the input.
    pub(super) fn peek(&mut self, wanted: usize) -> io::Result<&[u8]> {
        if self.ahead.len() < wanted && !self.exhausted {
            self.fetch(wanted)?;
        }
        Ok(&self.ahead[..wanted.min(self.ahead.len())])
    }

    /// Moves past `count` bytes that have been peeked at.
    pub(super) fn take(&mut self, count: usize) -> Text {
        self.ahead.split_to(count)
    }

    fn fetch(&mut self, wanted: usize) -> io::Result<()> {
        let window = match &mut self.origin {
            Origin::Mapped { file, next, end } => {
                let start = *next - self.ahead.len() as u64;
                *next = (start + (wanted + WINDOW_BYTES) as u64).min(*end);
                self.exhausted = next == end;
                Window::Mapped(map(file, start, (*next - start) as usize)?)
            }
            Origin::Streamed(reader) => {
                let mut bytes = Vec::with_capacity(wanted);
                bytes.extend_from_slice(&self.ahead);
                reader.take((wanted - bytes.len()) as u64).read_to_end(&mut bytes)?;
                self.exhausted = bytes.len() < wanted;
                Window::Read(bytes)
            }
        };
        self.ahead = Text { range: 0..window.bytes().len(), window: Arc::new(window) };
        Ok(())
    }
}

fn map(file: &File, offset: u64, length: usize) -> io::Result<Mmap> {
    // SAFETY: the mapping is read-only, and nothing in this program writes to an input. That
    // no other program changes the file meanwhile is a documented condition of use.
    unsafe { MmapOptions::new().offset(offset).len(length).map(file) }
}

/// Standard input as a file, so that `< FILE` is mapped too.
fn stdin_as_file() -> Option<File> {
    #[cfg(unix)]
    return std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok().map(File::from);
    #[cfg(not(unix))]
    None
}

/// A stretch of the input. The memory behind it goes when its last stretch does.
#[derive(Clone)]
pub(super) struct Text {
    window: Arc<Window>,
    range: Range<usize>,
}

enum Window {
    Mapped(Mmap),
    Read(Vec<u8>),
}

impl Window {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Mapped(map) => map,
            Self::Read(bytes) => bytes,
        }
    }
}

impl Text {
    /// Cuts off the first `count` bytes and returns them.
    pub fn split_to(&mut self, count: usize) -> Self {
        let start = self.range.start;
        self.range.start += count;
        Self { window: self.window.clone(), range: start..start + count }
    }
}

impl Default for Text {
    fn default() -> Self {
        Self { window: Arc::new(Window::Read(Vec::new())), range: 0..0 }
    }
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.window.bytes()[self.range.clone()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn broken_utf16_decodes_alike_in_reads_of_any_size() {
        let expected = "\u{fffd}\u{fffd}\u{a20}".as_bytes();
        for step in 1..10 {
            let mut source = Source::from_bytes("in", b"\xfe\xff\xd8\x79\xd8\xe0\x0a\x20".into());
            (step..20).step_by(step).for_each(|wanted| _ = source.peek(wanted).unwrap());
            assert_eq!(source.peek(20).unwrap(), expected, "{step} at a time");
        }
    }
}
