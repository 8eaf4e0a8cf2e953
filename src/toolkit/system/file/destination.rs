//! Where a write to a path lands, and whether it may.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileTypeExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::identity::FileId;

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

pub(super) enum Destination {
    /// A regular file, which need not exist yet, by its absolute path without links.
    Replaced(PathBuf),
    /// A copy of a descriptor that we inherited. Replacing its file would lose
    /// what else is written to it, as with `-o /dev/fd/3 3>> log`.
    Inherited(File),
    /// A device, a pipe or another process's descriptor, none of which can be replaced.
    InPlace,
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        let destination = follow_links(path)?;
        if !matches!(destination, Self::Replaced(_)) {
            return Ok(destination);
        }
        if is_special(path) {
            return Ok(Self::InPlace);
        }
        match standard_stream_at(path) {
            Some(stream) => Ok(Self::Inherited(stream?)),
            None => Ok(destination),
        }
    }
}

/// Follows links one at a time, since the link `/dev/fd/3` stands for more than the path it holds.
fn follow_links(path: &Path) -> io::Result<Destination> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let ends_in_slash = path.as_os_str().as_encoded_bytes().ends_with(b"/");
        let name =
            path.file_name().filter(|_| !ends_in_slash).ok_or(io::ErrorKind::IsADirectory)?;
        let folder = fs::canonicalize(path.parent().expect("a path with a name has a folder"))?;
        if folder.ends_with("fd") {
            if fs::canonicalize("/dev/fd").is_ok_and(|ours| ours == folder) {
                return inherited(name).map(Destination::Inherited);
            } else if folder.starts_with("/proc") {
                return Ok(Destination::InPlace);
            }
        }
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Destination::Replaced(folder.join(name))),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// A copy of the descriptor with this number, if our parent passed it on.
fn inherited(number: &std::ffi::OsStr) -> io::Result<File> {
    let number = number.to_str().and_then(|number| number.parse().ok()).unwrap_or(-1);
    // All that we open ourselves is marked close-on-exec, and nothing that we inherit can be.
    // SAFETY: the call only reads a descriptor's flags, and fails if there is no such descriptor.
    if unsafe { libc::fcntl(number, libc::F_GETFD) } != 0 {
        return Err(io::Error::other("no such descriptor is open"));
    }
    // SAFETY: the descriptor is open, and we never close one that we inherited.
    Ok(unsafe { std::os::fd::BorrowedFd::borrow_raw(number) }.try_clone_to_owned()?.into())
}

/// A copy of our standard output or error, if it goes to the regular file at `path`.
fn standard_stream_at(path: &Path) -> Option<io::Result<File>> {
    let id = FileId::of_path(path)?;
    let mut streams = [Handle::stdout(), Handle::stderr()].into_iter().flatten();
    let stream = streams.find(|stream| FileId::of_file(stream.as_file()).as_ref() == Some(&id))?;
    Some(stream.as_file().try_clone())
}

/// Whether something other than a regular file is at `path`.
fn is_special(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// Refuses an existing file that we may not write, or that nobody may, even if we are root.
/// A rename or a removal would take no notice of that, as it asks only the folder.
pub(crate) fn refuse_read_only(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(file) if file.is_file() && file.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"))
        }
        Ok(file) if file.is_file() => File::options().write(true).open(path).map(drop),
        _ => Ok(()),
    }
}

/// Makes the folders for a file whose name we chose, and checks that it can be a regular file.
pub(crate) fn prepare_derived_path(path: &Path) -> Result<()> {
    create_folder(path.parent().unwrap_or(path))?;
    refuse_pipe_or_folder(path)
}

/// For a name that we chose. The user did not ask for a pipe, and opening it would wait for a reader.
pub(crate) fn refuse_pipe_or_folder(path: &Path) -> Result<()> {
    match fs::metadata(path).map(|metadata| metadata.file_type()) {
        Ok(kind) if kind.is_fifo() => bail!("{}: it is a named pipe", cannot_write(path)),
        Ok(kind) if kind.is_dir() => bail!("{}: it is a folder", cannot_write(path)),
        _ => Ok(()),
    }
}

/// Makes `folder` and those above it, unless they exist.
pub(crate) fn create_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
}

pub(crate) fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

pub(crate) fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
