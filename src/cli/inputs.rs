//! Arguments that name files, or folders of them.

use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::ArgMatches;

use super::console::note;
use crate::input::{Compression, plain_name, plain_or_compressed};
use crate::toolkit::system::file::refuse_streams_onto;
use crate::toolkit::system::walk::files_below;

const JUDGE_EXTENSION: &str = "in";

/// An input that an argument names, or that lies in a folder.
pub(super) struct InputFile {
    pub path: PathBuf,
    /// It is absent if the file cannot be found, which opening it will report.
    pub metadata: Option<fs::Metadata>,
}

impl InputFile {
    fn at(path: PathBuf) -> Self {
        Self { metadata: path.metadata().ok(), path }
    }
}

/// `paths`, with each folder replaced by the `*.in` files below it, plain or compressed.
pub(super) fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let files = expand_to(paths, &[JUDGE_EXTENSION])?;
    Ok(files.into_iter().map(|file| file.path).collect())
}

/// [`expand`], with a folder's files of the other formats too.
pub(super) fn expand_any_format(paths: &[PathBuf]) -> Result<Vec<InputFile>> {
    expand_to(paths, &all_extensions())
}

pub(super) fn is_named_as_judge_text(path: &Path) -> bool {
    has_extension(path, &[JUDGE_EXTENSION])
}

fn all_extensions() -> Vec<&'static str> {
    [JUDGE_EXTENSION].into_iter().chain(crate::input::extensions()).collect()
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    plain_name(path)
        .extension()
        .is_some_and(|end| extensions.iter().any(|wanted| end.eq_ignore_ascii_case(wanted)))
}

fn expand_to(paths: &[PathBuf], extensions: &[&str]) -> Result<Vec<InputFile>> {
    let mut files = Vec::new();
    for path in paths {
        if !path.is_dir() {
            files.push(InputFile::at(path.clone()));
            continue;
        }
        let earlier = files.len();
        for file in tests_below(path, extensions)?.into_iter().map(InputFile::at) {
            match reason_to_leave_out(&file) {
                Some(reason) => {
                    note(format_args!("warning: {} is left out: {reason}", file.path.display()))
                }
                None => files.push(file),
            }
        }
        ensure!(
            files.len() > earlier,
            "{} holds no *.{} files",
            path.display(),
            extensions.join(" files and no *.")
        );
    }
    Ok(files)
}

/// Why a file that was found in a folder is no input despite its name.
fn reason_to_leave_out(InputFile { path, metadata }: &InputFile) -> Option<String> {
    // Opening a named pipe would wait for a writer, and a device may never end.
    if metadata.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return Some("not a regular file".into());
    }
    // `gzip -k` and `zstd` leave both the plain file and the compressed one, which are one test.
    Compression::of_name(path)?;
    let twin = plain_or_compressed(plain_name(path));
    (twin != *path && twin.is_file()).then(|| format!("{} is read in its place", twin.display()))
}

fn tests_below(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let mut files = files_below(folder)?;
    files.retain(|file| has_extension(file, extensions));
    Ok(files)
}

/// Refuses `>> INPUT` and `2>> INPUT` for any command, before it can print anything.
///
/// A command's inputs are its argument `input` or `inputs`, or else standard input. One that
/// reads other files as well passes them to `refuse_clashes`.
pub(super) fn protect(mut matches: &ArgMatches) -> Result<()> {
    while let Some((_, inner)) = matches.subcommand() {
        matches = inner;
    }
    let given = ["input", "inputs"].into_iter().find_map(|id| matches.try_get_raw(id).ok()?);
    let paths = given.map_or(vec![Path::new("-")], |words| words.map(Path::new).collect());
    // The iterator is lazy, so a folder is walked only if a stream is a regular file.
    let files_of = |path: &Path| {
        if !path.is_dir() {
            return vec![path.to_owned()];
        }
        // The command itself reports a folder that cannot be read.
        tests_below(path, &all_extensions()).unwrap_or_default()
    };
    refuse_streams_onto(paths.into_iter().flat_map(files_of))
}

/// Opens a file, or standard input for `-`, to read its bytes as they are. It comes with the name
/// that messages give it.
pub(super) fn open(path: &Path) -> Result<(String, Box<dyn Read + Send>)> {
    if path == "-" {
        return Ok(("<stdin>".into(), Box::new(io::stdin())));
    }
    let file = fs::File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok((path.display().to_string(), Box::new(file)))
}

/// Whether `path` is a terminal's keyboard, whose echo a progress bar would tear.
pub(super) fn is_typed(path: &Path) -> bool {
    path == "-" && io::stdin().is_terminal()
}
