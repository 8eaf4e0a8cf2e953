//! Running the built binary.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

pub const MINLINK: &str = env!("CARGO_BIN_EXE_minlink");

#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs `minlink` in `dir`, with nothing on standard input.
pub fn minlink(dir: impl AsRef<Path>, args: &[&str]) -> Ran {
    minlink_with_input(dir, args, b"")
}

pub fn minlink_with_input(dir: impl AsRef<Path>, args: &[&str], input: &[u8]) -> Ran {
    finish(Command::new(MINLINK).current_dir(dir).args(args), input)
}

/// Runs a line of `sh` in `dir`, with `minlink` on its path.
pub fn shell(dir: impl AsRef<Path>, line: &str) -> Ran {
    let folder = Path::new(MINLINK).parent().unwrap().display();
    let path = format!("{folder}:{}", std::env::var("PATH").unwrap());
    finish(Command::new("sh").current_dir(dir).env("PATH", path).args(["-c", line]), b"")
}

/// The names in `dir`, sorted, but for the hidden record of a result folder.
pub fn listing(dir: impl AsRef<Path>) -> Vec<String> {
    let entries = std::fs::read_dir(dir).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
    names.retain(|name| name != ".minlink-files.csv");
    names.sort();
    names
}

fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let pipes = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = pipes.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may refuse its input before it has read it all.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Ran { code: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}
