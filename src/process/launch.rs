//! Starting a launcher, and reading its report.
//!
//! We share a socket with it, passed as its standard error. The launcher
//! writes its report there; we write nothing, and hang up to end the run early.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::clean_up;
use super::launcher::{LAUNCHER_FLAG, Report};
use super::run::{Limits, Run};

/// How long an interrupt waits for a launcher to confirm its kill.
const KILL_TIMEOUT: Duration = Duration::from_secs(2);

pub(super) fn launch(
    words: &[OsString],
    stdin: File,
    stdout: File,
    limits: &Limits,
) -> Result<Run> {
    let (socket, far_end) = UnixStream::pair()?;
    let our_end = socket.try_clone()?;
    let _kill = clean_up::registry().add(move || hang_up(our_end));
    let report =
        run_launcher(words, [stdin.into(), stdout.into(), far_end.into()], limits, &socket)?;
    match serde_json::from_str::<Report>(&report) {
        Ok(outcome) => outcome.map_err(anyhow::Error::msg),
        Err(_) => Err(anyhow!("the process that watched it ended early {}", report.trim())),
    }
}

fn run_launcher(
    words: &[OsString],
    [stdin, stdout, far_end]: [OwnedFd; 3],
    limits: &Limits,
    mut socket: &UnixStream,
) -> Result<String> {
    let mut launcher = Command::new(std::env::current_exe()?)
        .args([LAUNCHER_FLAG, &serde_json::to_string(limits)?])
        .args(words)
        .stdin(stdin)
        .stdout(stdout)
        .stderr(far_end)
        // Out of reach of the terminal's Ctrl-C, which it must survive to do the killing.
        .process_group(0)
        .spawn()?;
    let mut report = String::new();
    let read = socket.read_to_string(&mut report);
    launcher.wait()?;
    read?;
    Ok(report)
}

/// Tells the launcher to kill the program if it still runs, and waits until it has.
fn hang_up(mut socket: UnixStream) {
    _ = socket.shutdown(Shutdown::Write);
    _ = socket.set_read_timeout(Some(KILL_TIMEOUT));
    _ = io::copy(&mut socket, &mut io::sink());
}
