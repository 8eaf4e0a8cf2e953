//! Confining a program with bubblewrap.
//!
//! The launcher runs inside, as the first process. So bubblewrap's own time and memory are not
//! measured, the program cannot signal the launcher, and all that it starts ends with the launcher.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// The most processes and threads at once. A JVM has about twenty threads.
pub(super) const MOST_TASKS: u64 = 128;
/// The size of `/tmp`, and of any file that is written elsewhere.
pub(super) const SCRATCH_BYTES: u64 = 128 << 20;
/// Where our own binary appears.
const LAUNCHER: &str = "/.minlink";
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Read,
    Write,
    /// An empty folder stands in its place.
    Hidden,
}

/// What a confined program sees: the system's own folders, an empty `/tmp`, and what is granted.
#[derive(Clone, Debug)]
pub(crate) struct Sandbox {
    bubblewrap: PathBuf,
    launcher: PathBuf,
    mounts: Vec<(PathBuf, Access)>,
}

impl Sandbox {
    /// Fails unless bubblewrap works here. The `secrets`, the user's home and our temporary files
    /// are hidden even if they lie within a folder that is shown.
    pub fn new(secrets: &[&Path]) -> Result<Self> {
        let bubblewrap = which::which("bwrap").ok().context("bwrap is not in PATH")?;
        let launcher = std::env::current_exe().context("cannot find our own binary")?;
        let mut mounts = Vec::from_iter(SYSTEM.map(|path| (PathBuf::from(path), Access::Read)));
        // A JDK's settings are links into a folder such as /etc/java-17-openjdk.
        let settings = std::fs::read_dir("/etc").into_iter().flatten().flatten();
        let java =
            settings.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"java"));
        mounts.extend(java.map(|entry| (entry.path(), Access::Read)));
        mounts.retain(|(path, _)| path.exists());
        let home = std::env::home_dir();
        let temporary = std::env::temp_dir();
        let secrets = secrets.iter().copied().chain(home.as_deref()).chain([&*temporary]);
        let secrets =
            secrets.filter_map(|path| path.canonicalize().ok()).filter(|path| path.is_dir());
        mounts.extend(secrets.map(|path| (path, Access::Hidden)));

        let sandbox = Self { bubblewrap, launcher, mounts };
        let trial = sandbox.command(None, &[]).arg("--version").stdin(Stdio::null()).output();
        let trial = trial.context("cannot run bwrap")?;
        ensure!(trial.status.success(), "{}", String::from_utf8_lossy(&trial.stderr).trim_end());
        Ok(sandbox)
    }

    /// The same sandbox, with `folder` in its usual place.
    pub fn granting(mut self, folder: &Path, access: Access) -> Self {
        self.mounts.push((folder.into(), access));
        self
    }

    /// A command that runs our binary inside, in `folder` or else in `/tmp`.
    pub(super) fn command(&self, folder: Option<&Path>, variables: &[(&str, OsString)]) -> Command {
        let mut command = Command::new(&self.bubblewrap);
        command
            .env_clear()
            .envs([("PATH", "/usr/local/bin:/usr/bin:/bin"), ("HOME", "/tmp"), ("LANG", "C.UTF-8")])
            .envs(variables.iter().cloned())
            .args(["--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"])
            .args(["--as-pid-1", "--new-session", "--die-with-parent"])
            .args(["--proc", "/proc", "--dev", "/dev"])
            .args(["--size", &SCRATCH_BYTES.to_string(), "--tmpfs", "/tmp"]);
        // Outer folders come first, since a later mount covers an earlier one.
        let mut mounts = Vec::from_iter(&self.mounts);
        mounts.sort();
        let is_in_sight = |path: &Path| {
            mounts
                .iter()
                .any(|(outer, access)| *access != Access::Hidden && path.starts_with(outer))
        };
        let mut sealed = vec![Path::new("/dev"), Path::new("/")];
        for (path, access) in &mounts {
            match access {
                Access::Read => _ = command.arg("--ro-bind").args([path, path]),
                Access::Write => _ = command.arg("--bind").args([path, path]),
                Access::Hidden if is_in_sight(path) => {
                    command.arg("--tmpfs").arg(path);
                    sealed.push(path);
                }
                Access::Hidden => {}
            }
        }
        command.arg("--ro-bind").arg(&self.launcher).arg(LAUNCHER);
        for path in sealed {
            command.arg("--remount-ro").arg(path);
        }
        command.arg("--chdir").arg(folder.unwrap_or(Path::new("/tmp"))).args(["--", LAUNCHER]);
        command
    }
}

/// Whether this process is the launcher of a sandbox.
#[cfg(unix)]
pub(super) fn is_inside() -> bool {
    std::process::id() == 1
}
