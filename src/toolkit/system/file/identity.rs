//! Telling whether two names, or a name and a stream, lead to the same file.

use std::fs::File;
use std::path::Path;

use same_file::Handle;

/// The identity of a regular file, which all its links and descriptors share.
///
/// On Unix it is the device and the inode, so that a large folder needs no open files.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct FileId(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] Handle);

impl FileId {
    pub fn of_stream(stream: std::io::Result<Handle>) -> Option<Self> {
        Self::of_file(stream.ok()?.as_file())
    }
}

#[cfg(unix)]
impl FileId {
    pub fn of_path(path: &Path) -> Option<Self> {
        Self::of_metadata(path.metadata().ok()?)
    }

    pub fn of_file(file: &File) -> Option<Self> {
        Self::of_metadata(file.metadata().ok()?)
    }

    fn of_metadata(metadata: std::fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        metadata.is_file().then(|| Self((metadata.dev(), metadata.ino())))
    }
}

#[cfg(not(unix))]
impl FileId {
    pub fn of_path(path: &Path) -> Option<Self> {
        path.is_file().then(|| Handle::from_path(path).ok().map(Self))?
    }

    pub fn of_file(file: &File) -> Option<Self> {
        file.metadata().ok().filter(|metadata| metadata.is_file())?;
        file.try_clone().and_then(Handle::from_file).ok().map(Self)
    }
}
