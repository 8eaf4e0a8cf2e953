//! The plan: where the input is cut, and what to make of each part.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::balance::choose_cuts;
use super::checksummed::{ChecksumWriter, copy_and_verify};
use super::cut::Cut;
use super::estimate::{Estimate, estimate_work};
use super::fingerprint::SizeAndTime;
use crate::board::Rules;
use crate::engine::Summary;
use crate::input::{Compression, Source};
use crate::toolkit::output::Format;
use crate::toolkit::system::file::cannot_read;

/// The version of the whole folder: the plan's fields, the files' names and checksums, and the timings' columns.
/// Version 2 adds the timings' column `batch`, and the option `rules`.
/// Version 3 adds the option `shortest`.
const VERSION: u64 = 3;
/// What the checksum of a plan starts from.
const KEY: &str = "plan";
pub(crate) const MAX_PARTS: u32 = 100_000;

/// How every part is answered and written.
#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
pub(crate) struct Options {
    /// The kernel is stored by name, since a later release may lack it.
    pub solver: String,
    #[serde(default)]
    pub rules: Rules,
    pub format: Format,
    pub paths: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shortest: bool,
    pub timings: bool,
    pub pair_timings: bool,
}

#[derive(PartialEq, Debug, Serialize, Deserialize)]
pub(crate) struct Plan {
    version: u64,
    pub input: PathBuf,
    #[serde(rename = "stamp")]
    pub(super) size_and_time: SizeAndTime,
    pub options: Options,
    /// Where each part starts.
    starts: Vec<Cut>,
    end: End,
}

/// Where a part stops, with the checksum of the input down to there.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
pub(super) struct End {
    pub offset: u64,
    pub checksum: u32,
}

impl From<Cut> for End {
    fn from(Cut { offset, checksum, .. }: Cut) -> Self {
        Self { offset, checksum }
    }
}

impl Plan {
    /// Reads all of `input`, with the refusals and warnings of a solve, and cuts it into `parts`.
    pub fn new(
        input: &Path,
        parts: u32,
        options: Options,
        threads: usize,
        strict: bool,
        progress: impl FnMut(u64) + Send,
    ) -> Result<(Self, Summary)> {
        let name = input.display();
        // The file's kind is checked before it is opened, since opening a named pipe waits for a writer.
        let is_file =
            input != "-" && fs::metadata(input).with_context(|| cannot_read(input))?.is_file();
        ensure!(is_file, "{name} is not a regular file, so its parts cannot be read separately");
        if let Some(tool) = Compression::of_file(input).map(Compression::name) {
            bail!(
                "{name} is compressed, and each part must start reading in the middle of the file, \
                 which only a plain one allows\n  hint: `{tool} -dk` makes a plain copy"
            );
        }
        let size_and_time = SizeAndTime::of(input)?;
        let source = Source::open(input)?;
        let offset = match source.offset() {
            Some(offset) => offset,
            None if size_and_time.bytes == 0 => 0,
            None => bail!(
                "{name} is UTF-16 or cannot be mapped, so its parts cannot be read separately\n  \
                 hint: `iconv -f UTF-16 -t UTF-8` converts UTF-16"
            ),
        };
        let Estimate { checkpoints, summary } =
            estimate_work(source, offset, threads, strict, progress)?;
        let plan = Self {
            // A plan without `shortest` is still written as version 2, byte for byte, so that
            // planning again keeps its finished parts.
            version: if options.shortest { VERSION } else { 2 },
            input: std::path::absolute(input)?,
            size_and_time,
            options,
            starts: choose_cuts(input, &checkpoints, parts)?,
            end: checkpoints[checkpoints.len() - 1].cut.into(),
        };
        let is_unchanged = SizeAndTime::of(input)? == size_and_time && plan.is_consistent();
        ensure!(is_unchanged, "{name} changed while it was being read");
        Ok((plan, summary))
    }

    pub fn parts(&self) -> u32 {
        self.starts.len() as u32
    }

    /// Where a part starts and stops.
    pub(super) fn bounds(&self, index: u32) -> (Cut, End) {
        let next = self.starts.get(index as usize + 1);
        (self.starts[index as usize], next.map_or(self.end, |&next| next.into()))
    }

    /// The bytes of input in a part.
    pub fn bytes_of(&self, index: u32) -> u64 {
        let (start, end) = self.bounds(index);
        end.offset - start.offset
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let json = serde_json::to_vec_pretty(self).context("cannot store the input's name")?;
        Ok(Self::with_checksum(&[&json[..], b"\n"].concat()))
    }

    /// The bytes of the file that holds `json`.
    pub fn with_checksum(json: &[u8]) -> Vec<u8> {
        let mut writer = ChecksumWriter::new(Vec::new(), KEY);
        writer.write_all(json).expect("memory takes every write");
        writer.finish().expect("memory takes every write")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        const DAMAGED: &str = "it is damaged, or is not a plan";
        let json = || serde_json::Deserializer::from_slice(bytes);
        let Versioned { version } = Versioned::deserialize(&mut json()).context(DAMAGED)?;
        ensure!(version <= VERSION, "it has version {version}, which needs a later minlink");
        let plan = Self::deserialize(&mut json()).context(DAMAGED)?;
        ensure!(
            copy_and_verify(bytes, bytes.len() as u64, KEY, io::sink())? && plan.is_consistent(),
            DAMAGED
        );
        Ok(plan)
    }

    /// Whether every range lies in the input, and every count could be true.
    fn is_consistent(&self) -> bool {
        let is_possible = |&Cut { offset, place, board_offset, .. }: &Cut| {
            let counts = [place.lines, place.boards, place.pairs.unwrap_or(0), board_offset];
            counts.iter().all(|&count| count <= offset) && offset <= self.end.offset
        };
        (1..=MAX_PARTS as usize).contains(&self.starts.len())
            && self.starts.is_sorted_by_key(|cut| cut.offset)
            && self.starts.iter().all(is_possible)
            && self.end.offset <= self.size_and_time.bytes
    }
}
