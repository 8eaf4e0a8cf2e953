//! Confining a program with bubblewrap.
//!
//! The launcher runs inside, as the first process. So bubblewrap's own time and memory are not
//! measured, the program cannot signal the launcher, and all that it starts ends with the launcher.
//!
//! This file puts the command together. `view` decides which files a program sees, `copies` finds
//! the copies of minlink to hide, and `advice` explains a sandbox that does not start. The limits
//! on processes, files and system calls are the launcher's `guards`.

mod advice;
mod copies;
mod view;

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use anyhow::{Context, Result};
use rustix::io::{FdFlags, fcntl_setfd};

use super::executable::own_executable;
use super::scratch::Scratch;
use crate::toolkit::system::file::cannot_write;
pub(crate) use view::Access;
use view::View;

/// The folders that a program may write in. They start empty, and are held in memory.
pub(super) const TEMPORARY_FOLDERS: [&str; 2] = ["/tmp", "/dev/shm"];
/// What programs and compilers need of the system, where it exists.
const SYSTEM: [&str; 11] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/etc/alternatives",
    "/etc/crypto-policies",
    "/etc/ld.so.cache",
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
];
/// The folders within those where people keep their own work, above all in containers.
const WORK_FOLDERS: [&str; 2] = ["/usr/src", "/usr/local/src"];

/// Every program is the same made-up user, whoever runs us.
const USER_ID: &str = "1000";
const PASSWD: &str = "student:x:1000:1000::/tmp:/bin/sh\n";
const ENVIRONMENT: [(&str, &str); 5] = [
    ("PATH", "/usr/local/bin:/usr/bin:/bin"),
    ("HOME", "/tmp"),
    ("LANG", "C.UTF-8"),
    ("USER", "student"),
    ("LOGNAME", "student"),
];

/// What is left of a Python package that is hidden.
const ABSENT_PACKAGE: &str = "raise ModuleNotFoundError(f'No module named {__name__!r}')\n";

/// Where a confined program runs. It sees the system's own folders, and what is granted.
#[derive(Clone)]
pub(crate) struct Sandbox {
    view: View,
    shared: Arc<Shared>,
}

/// What all the variants of a sandbox have in common.
struct Shared {
    bubblewrap: PathBuf,
    /// Our own binary. The launcher is started through this descriptor, so it needs no path
    /// inside, where a program could run it too and have it answer.
    launcher: File,
    /// Files that hold [`PASSWD`] and [`ABSENT_PACKAGE`].
    passwd: PathBuf,
    absent_package: PathBuf,
    _scratch: Scratch,
}

impl Sandbox {
    /// Fails, with advice, unless bubblewrap works here. The `secrets`, the user's home and our
    /// temporary files are hidden even if they lie within a folder that is shown.
    pub fn new(secrets: &[&Path]) -> Result<Self> {
        let bubblewrap = which::which("bwrap").map_err(|_| advice::not_installed())?;
        let mut view = View::default();
        for path in SYSTEM.map(Path::new) {
            view.set(path, Access::Read);
            view.hide_all(copies::installed_below(path));
        }
        view.hide_all(copies::in_use());
        view.hide_all(WORK_FOLDERS);
        view.hide_all(secrets);
        view.hide_all(std::env::home_dir());
        view.hide_all([std::env::temp_dir()]);

        let sandbox = Self { view, shared: Arc::new(Shared::new(bubblewrap)?) };
        let mut trial = sandbox.command(None);
        let trial = trial.arg("--version").output().context("cannot run bwrap")?;
        if !trial.status.success() {
            return Err(advice::not_starting(&String::from_utf8_lossy(&trial.stderr)));
        }
        Ok(sandbox)
    }

    /// The same sandbox, with the file or folder at `path` in its usual place, if it exists.
    pub fn granting(mut self, path: &Path, access: Access) -> Self {
        self.view.set(path, access);
        self
    }

    /// The same sandbox, with the `parts` of some installed software to read, less any copy of
    /// minlink among them.
    pub fn with_software(mut self, parts: &[PathBuf]) -> Self {
        for part in parts {
            self.view.set(part, Access::Read);
            self.view.hide_all(copies::installed_below(part));
        }
        self
    }

    /// A command that runs our binary inside, in `folder` or else in `/tmp`.
    /// It uses no option that bubblewrap 0.6 lacks.
    pub(super) fn command(&self, folder: Option<&Path>) -> Command {
        let Shared { bubblewrap, launcher, passwd, absent_package, .. } = &*self.shared;
        let mut command = Command::new(bubblewrap);
        command.env_clear().envs(ENVIRONMENT);
        command.args(["--unshare-all", "--unshare-user", "--uid", USER_ID, "--gid", USER_ID]);
        command.args(["--cap-drop", "ALL", "--as-pid-1", "--new-session", "--die-with-parent"]);
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        for folder in TEMPORARY_FOLDERS {
            command.args(["--tmpfs", folder]);
        }
        command.arg("--ro-bind").arg(passwd).arg("/etc/passwd");
        self.view.add_mounts_to(&mut command, absent_package);
        command.args(["--remount-ro", "/dev", "--remount-ro", "/"]);
        command.arg("--chdir").arg(folder.unwrap_or(Path::new("/tmp")));
        command.arg("--").arg(format!("/proc/self/fd/{}", launcher.as_raw_fd()));
        command
    }
}

impl Shared {
    fn new(bubblewrap: PathBuf) -> Result<Self> {
        let launcher = File::open(own_executable()).context("cannot open our own binary")?;
        // Our children inherit the descriptor from now on. A launcher keeps it from its program.
        fcntl_setfd(&launcher, FdFlags::empty())?;
        let scratch = Scratch::new("sandbox")?;
        let file_with = |text| -> Result<PathBuf> {
            let path = scratch.file();
            fs::write(&path, text).with_context(|| cannot_write(&path))?;
            Ok(path)
        };
        let passwd = file_with(PASSWD)?;
        let absent_package = file_with(ABSENT_PACKAGE)?;
        Ok(Self { bubblewrap, launcher, passwd, absent_package, _scratch: scratch })
    }
}
