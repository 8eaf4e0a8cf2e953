//! Telling whether two names, or a name and a stream, lead to the same file.

use std::fs::{File, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use same_file::Handle;

/// The identity of a regular file, which all its links and descriptors share.
///
/// It holds no descriptor, so the files of a large folder can all be compared.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct FileId {
    device: u64,
    inode: u64,
}

impl FileId {
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::of_metadata(path.metadata().ok()?)
    }

    pub fn of_file(file: &File) -> Option<Self> {
        Self::of_metadata(file.metadata().ok()?)
    }

    pub fn of_stream(stream: std::io::Result<Handle>) -> Option<Self> {
        Self::of_file(stream.ok()?.as_file())
    }

    fn of_metadata(metadata: Metadata) -> Option<Self> {
        metadata.is_file().then(|| Self { device: metadata.dev(), inode: metadata.ino() })
    }
}
