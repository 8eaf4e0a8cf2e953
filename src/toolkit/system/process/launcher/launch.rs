//! Starting a launcher, and reading its report.
//!
//! We share a socket with it, passed as its standard error. The launcher writes
//! its report there; we write nothing, and hang up to end the run early.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use super::{LAUNCHER_FLAG, Report};
use crate::toolkit::system::clean_up;
use crate::toolkit::system::process::run::{LaunchError, Orders};

/// How long an interrupt waits for a launcher to confirm its kill.
const KILL_TIMEOUT: Duration = Duration::from_secs(2);

/// Runs the program that `words` name. `launcher` is a command that starts our own binary.
pub(crate) fn launch(
    mut launcher: Command,
    orders: &Orders,
    words: &[OsString],
    stdin: File,
    stdout: File,
) -> Report {
    let (mut socket, far_end) = UnixStream::pair()?;
    let our_end = socket.try_clone()?;
    let _kill = clean_up::registry().add(move || hang_up(our_end));
    let mut child = launcher
        .args([LAUNCHER_FLAG, &serde_json::to_string(orders).expect("plain data")])
        .args(words)
        .stdin(stdin)
        .stdout(stdout)
        .stderr(OwnedFd::from(far_end))
        // Out of reach of the terminal's Ctrl-C and Ctrl-Z, so that it goes on enforcing the limits.
        .process_group(0)
        .spawn()?;
    // The command holds the far end of the socket, which would otherwise never close.
    drop(launcher);

    let mut report = String::new();
    let read = socket.read_to_string(&mut report);
    let status = child.wait()?;
    read?;
    serde_json::from_str(&report).unwrap_or_else(|_| {
        // Any text that is no report is the complaint of bubblewrap or of the dynamic linker.
        let message = match report.trim_end() {
            "" => format!("the process that watched it ended early ({status})"),
            complaint => complaint.into(),
        };
        Err(LaunchError::Internal(message))
    })
}

/// Tells the launcher to kill the program if it still runs, and waits until it has.
fn hang_up(mut socket: UnixStream) {
    _ = socket.shutdown(Shutdown::Write);
    _ = socket.set_read_timeout(Some(KILL_TIMEOUT));
    _ = io::copy(&mut socket, &mut io::sink());
}
