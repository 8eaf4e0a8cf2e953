//! Where a file's bytes wait until it is whole.

use std::fs::{self, File};
use std::io;
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};

use rustix::fs::{AtFlags, CWD, linkat};
use tempfile::NamedTempFile;

use crate::toolkit::system::clean_up::{self, CleanUp, Registry};

/// A file that is to have the path `destination` once it is whole.
pub(super) enum Staging {
    /// It has a hidden name in the same folder, and will be renamed.
    Hidden { path: PathBuf, destination: PathBuf, removal: CleanUp },
    /// It has no name, and exists only while `file` is open.
    ///
    /// A hidden file changes its folder twice, and threads take turns at that. A nameless one
    /// changes it once, which counts for a folder of thousands of small files.
    Nameless { file: File, destination: PathBuf },
}

impl Staging {
    /// Creates a hidden file beside `destination`, which an interrupt removes.
    pub fn hidden(destination: PathBuf) -> io::Result<(File, Self)> {
        let mut registry = clean_up::registry();
        // Created as any file is, since a temporary file's usual mode would hide it from other users.
        let hidden = make_hidden_beside(&destination, |path| File::create_new(path))?;
        let (file, path) = hidden.into_parts();
        let path = path.keep()?;
        let unfinished = path.clone();
        let removal = registry.add(move || _ = fs::remove_file(unfinished));
        Ok((file, Self::Hidden { path, destination, removal }))
    }

    /// Creates a nameless file. That needs Linux, its `/proc`, and a file system that has such files.
    #[cfg(target_os = "linux")]
    pub fn nameless(destination: PathBuf) -> io::Result<(File, Self)> {
        use std::os::unix::fs::OpenOptionsExt;
        use std::sync::LazyLock;

        static HAS_PROC: LazyLock<bool> = LazyLock::new(|| Path::new("/proc/self/fd").is_dir());
        if !*HAS_PROC {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let folder = folder_of(&destination);
        let file = File::options().write(true).custom_flags(libc::O_TMPFILE).open(folder)?;
        Ok((file.try_clone()?, Self::Nameless { file, destination }))
    }

    #[cfg(not(target_os = "linux"))]
    pub fn nameless(_destination: PathBuf) -> io::Result<(File, Self)> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Gives the file its path, in place of any file that has it.
    pub fn put_in_place(&self, registry: &mut Registry) -> io::Result<()> {
        match self {
            Self::Hidden { path, destination, removal } => {
                fs::rename(path, destination)?;
                registry.cancel(removal);
                Ok(())
            }
            Self::Nameless { file, destination } => match link(file, destination) {
                // Unlike a rename, a link replaces nothing.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    let hidden = make_hidden_beside(destination, |path| link(file, path))?;
                    Ok(hidden.into_temp_path().persist(destination)?)
                }
                linked => linked,
            },
        }
    }
}

/// Has `make` create a file under a new hidden name, in the folder of `path`.
fn make_hidden_beside<T>(
    path: &Path,
    make: impl FnMut(&Path) -> io::Result<T>,
) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".minlink-").suffix(".tmp").make_in(folder_of(path), make)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().expect("a file has a folder")
}

fn link(nameless: &File, path: &Path) -> io::Result<()> {
    let descriptor = format!("/proc/self/fd/{}", nameless.as_raw_fd());
    Ok(linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_nameless_file_replaces_one_that_took_its_name_meanwhile() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("file");
        // Some file systems have no nameless files.
        let Ok((mut file, staging)) = Staging::nameless(path.clone()) else { return };
        file.write_all(b"new").unwrap();
        fs::write(&path, "old").unwrap();
        staging.put_in_place(&mut clean_up::registry()).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(&dir).unwrap().count(), 1);
    }
}
