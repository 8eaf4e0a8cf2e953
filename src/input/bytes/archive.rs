//! Decompressing a stream, and making sure that what came out of it is what went in.
//!
//! An archive's checksum is at its end, and until then damage comes out as wrong text. So whoever
//! stops reading early must still have the rest decompressed, by [`Archive::confirm`] if all seems
//! well and by [`Archive::explain`] after a fault.

use std::io::{self, BufReader, ErrorKind, Read};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use flate2::bufread::MultiGzDecoder;

use super::compression::Compression;
use super::pipe::peek_start;
use crate::input::error::InputError;

const BUFFER_BYTES: usize = 64 << 10;
/// How much more text is decompressed after a fault. It is limited so that a refusal stays quick.
const BYTES_AFTER_FAULT: u64 = 256 << 20;
/// The largest window of `zstd --long`, which the library refuses unless it is asked.
const MAX_WINDOW_LOG: u32 = if usize::BITS < 64 { 30 } else { 31 };

type Stream = Box<dyn Read + Send>;

/// The archive that an input may turn out to be. If it is plain, there is nothing to confirm.
#[derive(Clone, Default)]
pub(crate) struct Archive {
    name: Arc<str>,
    /// Shared, since a stream is read on another thread, which does not give it back.
    decoder: Arc<OnceLock<Mutex<Decoder>>>,
}

impl Archive {
    /// What `stream` holds, whether it is compressed or not. Nothing is read yet.
    pub fn open(name: &str, stream: impl Read + Send + 'static) -> (Self, Decompressed) {
        let archive = Self { name: name.into(), ..Self::default() };
        let text = Decompressed {
            archive: archive.clone(),
            unread: Some(Box::new(stream)),
            plain: Box::new(io::empty()),
        };
        (archive, text)
    }

    /// Fails if the archive is cut or damaged. Its text cannot be read on afterwards.
    pub fn confirm(&self) -> Result<(), InputError> {
        self.skip(u64::MAX)
    }

    /// `error`, unless it is a refused line and the archive proves to be damaged.
    pub fn explain(&self, error: InputError) -> InputError {
        match error {
            InputError::Refused(_) => self.skip(BYTES_AFTER_FAULT).err().unwrap_or(error),
            _ => error,
        }
    }

    /// Decompresses up to so many more `bytes`, only to see whether that fails.
    fn skip(&self, bytes: u64) -> Result<(), InputError> {
        let Some(mut decoder) = self.decoder() else { return Ok(()) };
        let skipped = io::copy(&mut decoder.by_ref().take(bytes), &mut io::sink());
        skipped.map(drop).map_err(|error| InputError::unreadable(&self.name, error))
    }

    fn decoder(&self) -> Option<MutexGuard<'_, Decoder>> {
        Some(self.decoder.get()?.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The text of a stream that may be compressed.
pub(crate) struct Decompressed {
    archive: Archive,
    /// The stream, until its first bytes have shown what it is.
    unread: Option<Stream>,
    /// The stream, if it turned out not to be compressed.
    plain: Stream,
}

impl Read for Decompressed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(stream) = self.unread.take() {
            let (start, whole) = peek_start(stream)?;
            match Compression::of_start(&start) {
                Some(kind) => _ = self.archive.decoder.set(Decoder::new(kind, whole)?.into()),
                None => self.plain = Box::new(whole),
            }
        }
        match self.archive.decoder() {
            Some(mut decoder) => decoder.read(buffer),
            None => self.plain.read(buffer),
        }
    }
}

/// A decompressor, whose errors say what is wrong with the archive.
struct Decoder {
    compression: Compression,
    text: Stream,
    /// The first error. It is kept, since the thread that meets it may not be the one that must report it.
    failure: Option<(ErrorKind, String)>,
}

impl Decoder {
    fn new(compression: Compression, stream: impl Read + Send + 'static) -> io::Result<Self> {
        let stream = BufReader::with_capacity(BUFFER_BYTES, stream);
        let text: Stream = match compression {
            Compression::Gzip => Box::new(MultiGzDecoder::new(stream)),
            Compression::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(stream)?;
                decoder.window_log_max(MAX_WINDOW_LOG)?;
                Box::new(decoder)
            }
        };
        Ok(Self { compression, text, failure: None })
    }

    fn describe(&self, error: &io::Error) -> String {
        let name = self.compression.name();
        match error.kind() {
            _ if error.raw_os_error().is_some() => error.to_string(),
            ErrorKind::UnexpectedEof => format!("the {name} archive is cut short"),
            _ => format!("the {name} archive is damaged ({error})"),
        }
    }
}

impl Read for Decoder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some((kind, message)) = &self.failure {
                return Err(io::Error::new(*kind, message.clone()));
            }
            match self.text.read(buffer) {
                Err(error) if error.kind() != ErrorKind::Interrupted => {
                    self.failure = Some((error.kind(), self.describe(&error)));
                }
                read => return read,
            }
        }
    }
}
