//! Hearing of the write errors that are reported only at `close`, which dropping a file ignores.
//!
//! NFS, for one, sends a file's bytes when it is closed, and only then learns that a quota is full.

use std::fs::File;
use std::io;

use same_file::Handle;

pub(super) fn close(file: File) -> io::Result<()> {
    let descriptor = std::os::fd::IntoRawFd::into_raw_fd(file);
    // SAFETY: `file` owned the descriptor and has given it up, so nothing uses it afterwards.
    match unsafe { libc::close(descriptor) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

/// Gets those errors for a file that stays open, by closing a copy of its descriptor.
pub(crate) fn confirm_writes(file: &File) -> io::Result<()> {
    close(file.try_clone()?)
}

/// [`confirm_writes`] for standard output, if there is one.
pub(crate) fn confirm_stdout() -> io::Result<()> {
    match Handle::stdout() {
        Ok(stdout) => confirm_writes(stdout.as_file()),
        Err(_) => Ok(()),
    }
}
