//! Compressing what is written to a file.

use std::io::{self, Write};

use flate2::write::GzEncoder;

use crate::input::Compression;

/// The encoder gets the text in blocks of this size. Its bytes may depend on how its text is cut,
/// and they must not depend on the threads that made the text.
const BLOCK_BYTES: usize = 128 << 10;

/// Writes a gzip or zstd archive.
///
/// Dropping it leaves the archive without its end, so that even a pipe's reader sees the failure.
pub(super) struct Compressor {
    block: Vec<u8>,
    encoder: Encoder,
}

enum Encoder {
    Gzip(GzEncoder<Vec<u8>>),
    Zstd(zstd::Encoder<'static, Vec<u8>>),
}

impl Compressor {
    /// At the default level of the `gzip` or `zstd` command, and with a checksum.
    pub fn new(compression: Compression) -> io::Result<Self> {
        let encoder = match compression {
            Compression::Gzip => Encoder::Gzip(GzEncoder::new(Vec::new(), Default::default())),
            Compression::Zstd => {
                let mut encoder = zstd::Encoder::new(Vec::new(), zstd::DEFAULT_COMPRESSION_LEVEL)?;
                encoder.include_checksum(true)?;
                Encoder::Zstd(encoder)
            }
        };
        Ok(Self { block: Vec::new(), encoder })
    }

    /// Takes some of `text`, and returns how much.
    pub fn write(&mut self, text: &[u8], file: &mut impl Write) -> io::Result<usize> {
        if self.block.len() == BLOCK_BYTES {
            self.compress_block(file)?;
        }
        let count = text.len().min(BLOCK_BYTES - self.block.len());
        self.block.extend_from_slice(&text[..count]);
        Ok(count)
    }

    pub fn finish(mut self, file: &mut impl Write) -> io::Result<()> {
        self.compress_block(file)?;
        let end = match self.encoder {
            Encoder::Gzip(encoder) => encoder.finish()?,
            Encoder::Zstd(encoder) => encoder.finish()?,
        };
        file.write_all(&end)
    }

    fn compress_block(&mut self, file: &mut impl Write) -> io::Result<()> {
        let compressed = match &mut self.encoder {
            Encoder::Gzip(encoder) => {
                encoder.write_all(&self.block)?;
                encoder.get_mut()
            }
            Encoder::Zstd(encoder) => {
                encoder.write_all(&self.block)?;
                encoder.get_mut()
            }
        };
        self.block.clear();
        file.write_all(compressed)?;
        compressed.clear();
        Ok(())
    }
}
