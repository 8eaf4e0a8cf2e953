//! The kinds of compressed file. One that is read is known by its first bytes, so that pipes
//! work too, and one that is written by its name.

use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    const ALL: [Self; 2] = [Self::Gzip, Self::Zstd];

    /// The command that makes such files, which is also what messages call them.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Gzip => "gz",
            Self::Zstd => "zst",
        }
    }

    /// The compression of a file that starts with `bytes`.
    pub(super) fn of_start(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            // A frame, or the skippable frame that `pzstd` starts with.
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }
}

#[cfg(feature = "cli")]
impl Compression {
    /// The compression of a regular file, if it has one and can be read.
    pub fn of_file(path: &std::path::Path) -> Option<Self> {
        let (start, _) = std::fs::File::open(path).and_then(super::pipe::peek_start).ok()?;
        Self::of_start(&start)
    }

    /// The compression that the extension of `path` asks for.
    pub fn of_name(path: &std::path::Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.into_iter().find(|kind| extension.eq_ignore_ascii_case(kind.extension()))
    }
}

/// `path` without a final `.gz` or `.zst`.
#[cfg(feature = "cli")]
pub(crate) fn plain_name(path: &std::path::Path) -> PathBuf {
    match Compression::of_name(path) {
        Some(_) => path.with_extension(""),
        None => path.into(),
    }
}

/// `path`, unless only a compressed file of that name exists.
pub(crate) fn plain_or_compressed(path: PathBuf) -> PathBuf {
    if path.exists() {
        return path;
    }
    let compressed = Compression::ALL.map(|kind| path.with_added_extension(kind.extension()));
    compressed.into_iter().find(|other| other.exists()).unwrap_or(path)
}
