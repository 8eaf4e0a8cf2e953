//! Finding an executable, and saying why a word names none.

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

/// A path at which this process, or one that it starts, can execute our binary.
/// It leads to the running file even after an upgrade has replaced or removed that.
pub(super) fn own_executable() -> &'static Path {
    Path::new("/proc/self/exe")
}

/// A path at which another program, such as valgrind, can execute our binary. It holds our process
/// id, since `/proc/self` would lead that program to its own binary.
pub(crate) fn own_executable_for_others() -> io::Result<PathBuf> {
    Ok(Path::new("/proc/self").canonicalize()?.join("exe"))
}

/// The likely reason why `word` cannot be executed, as the first word of a command.
pub(crate) fn start_hint(word: &OsStr) -> Option<String> {
    let path = Path::new(word);
    let text = word.to_string_lossy();
    Some(if which::which(word).is_ok() {
        // The system reports a missing interpreter as if the program itself were missing.
        "its interpreter is missing, or its #! line ends in CRLF".into()
    } else if which::which(Path::new(".").join(path)).is_ok() {
        format!("the current folder is not in PATH, so try ./{text}")
    } else if path.is_file() {
        "the file is not executable: compile it, put its interpreter first, or use chmod +x".into()
    } else if text.split_once('=').is_some_and(|(name, _)| is_variable_name(name)) {
        format!("no shell runs the command, so set the variable with env: env {text} COMMAND")
    } else if text.contains(['|', '&', ';', '<', '>']) {
        "no shell runs the command; use sh -c '...'".into()
    } else if text.split_once(' ').is_some_and(|(first, _)| which::which(first).is_ok()) {
        "the whole command is one word; leave out the quotes around it".into()
    } else {
        return None;
    })
}

/// Whether a shell would take `name=value` as setting a variable.
pub(crate) fn is_variable_name(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}
