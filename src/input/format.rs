//! What a format other than the judge's has to provide.

use std::path::{Path, PathBuf};

use super::error::InputError;
use super::packer::CheckedBatch;
use super::source::Source;
use crate::board::Rules;

/// A format that is known by its first line, and read in order.
pub(crate) struct InputFormat {
    /// As it reads after "this is".
    pub(super) name: &'static str,
    /// That of the files which a folder stands for. A format that holds no pairs has none.
    pub(super) extension: Option<&'static str>,
    /// Which commands take it, for one that does not.
    pub(super) usage: &'static str,
    pub(super) conventions: Conventions,
    pub(super) is_first_line: fn(&[u8]) -> bool,
    pub(super) read: fn(Source, &Path, &ReadOptions) -> Result<Contents, InputError>,
}

/// What a format's users take for granted, and so what answers and drawings of it follow.
#[derive(Clone, Copy)]
pub(crate) struct Conventions {
    pub rules: Rules,
    /// Whether the first column and row are called 0, and not 1.
    pub from_zero: bool,
    /// Whether a pair's ends are usually empty cells, and not pieces.
    pub has_empty_ends: bool,
}

impl Conventions {
    pub const JUDGE: Self = Self { rules: Rules::JUDGE, from_zero: false, has_empty_ends: false };

    /// What users call the column or row that a [`Point`](crate::board::Point) calls `coordinate`.
    pub fn number(self, coordinate: u32) -> i64 {
        i64::from(coordinate) - i64::from(self.from_zero)
    }
}

/// What the user asks of reading.
#[derive(Clone, Default)]
pub(crate) struct ReadOptions {
    /// Refuse what would be a warning.
    pub strict: bool,
    /// Keep paths on the board, whatever the format's rules are.
    pub inside: bool,
    /// The map to take in place of the one that the input names.
    pub map: Option<PathBuf>,
}

pub(crate) type Batches = Box<dyn Iterator<Item = CheckedBatch> + Send>;

pub(super) struct Contents {
    pub batches: Batches,
    /// The other files that the batches will be read from.
    pub maps: Vec<PathBuf>,
}
