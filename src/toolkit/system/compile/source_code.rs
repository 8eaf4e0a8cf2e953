//! A submission's files, held in memory as text, and the places where its program could start.
//!
//! A submission's *top* is its outermost folder. The paths that are kept here are relative to it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::languages::Language;
use super::source_file::{EntryPoint, SourceFile};

const MOST_FILES: usize = 1000;
/// Each possible start is built and run, so their number is bounded.
const MOST_STARTS: usize = 32;
/// Paths beyond these bounds might fit neither in the folder that we build in, nor in a command.
const DEEPEST_PATH: usize = 32;
const LONGEST_PATH: usize = 1024;
const LONGEST_NAME: usize = 255;
/// Folders that tools leave in a project, with sources that the author did not write.
const TOOL_FOLDERS: [&str; 7] =
    ["__MACOSX", "__pycache__", "CMakeFiles", "node_modules", "site-packages", "target", "venv"];

#[derive(Clone)]
pub(crate) struct SourceCode {
    /// In the order of their paths.
    files: Vec<SourceFile>,
    /// One start or more, the likeliest first. An error tells the author why there is no program.
    starts: Result<Vec<Start>, String>,
}

/// A place where a program could start. It displays as its file, and its class if it has one.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub language: Language,
    /// The path of its file, from the submission's top.
    pub path: PathBuf,
    /// Whether the file is called `main`, and no other source is nearer to the top.
    pub is_main: bool,
    pub(super) entry_point: EntryPoint,
}

impl SourceCode {
    /// The most that a submission's files may hold in all.
    pub const MOST_BYTES: u64 = 8 << 20;

    /// Whether `path` is source code to build. An executable script or binary is not, whatever its name.
    pub fn is_file(path: &Path) -> bool {
        // A script begins with `#!`, and an ELF binary with the byte 0x7f and `E`.
        let runs_itself = || {
            let mut magic = [0; 2];
            which::which(Path::new(".").join(path)).is_ok()
                && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
                && matches!(&magic, b"#!" | b"\x7fE")
        };
        Language::of(path).is_some() && path.is_file() && !runs_itself()
    }

    /// Whether a file at `path`, from a submission's top, could be needed to build it.
    pub fn wants(path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut companions = Language::ALL.iter().flat_map(|it| it.definition().companions);
        is_authors_own(path)
            && (Language::of(path).is_some() || companions.any(|ending| name.ends_with(ending)))
    }

    /// Reads a file that the user has named, or the sources in and below such a folder. No link
    /// within the folder is followed, since it could lead to another's work or to private files.
    pub fn read(path: &Path) -> Result<Self> {
        let files = if path.is_dir() {
            wanted_below(path)?
        } else {
            // Hidden files are dropped later, but the user named this one, so it loses its dot.
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            vec![(name.trim_start_matches('.').into(), path.into())]
        };
        let mut contents = Vec::new();
        // Reading stops one byte past the limit, which is enough for `from_files` to refuse it.
        let mut room = Self::MOST_BYTES + 1;
        for (relative_path, path) in files {
            let mut bytes = Vec::new();
            File::open(&path)
                .and_then(|file| file.take(room).read_to_end(&mut bytes))
                .with_context(|| format!("cannot read {}", path.display()))?;
            room -= bytes.len() as u64;
            contents.push((relative_path, bytes));
        }
        Ok(Self::from_files(contents))
    }

    /// From paths that start at the submission's top, and their contents. Only the files that
    /// [`Self::wants`] are kept.
    pub fn from_files(files: impl IntoIterator<Item = (PathBuf, Vec<u8>)>) -> Self {
        let files = BTreeMap::from_iter(files.into_iter().filter(|(path, _)| Self::wants(path)));
        if files.values().map(|bytes| bytes.len() as u64).sum::<u64>() > Self::MOST_BYTES {
            let mebibytes = Self::MOST_BYTES >> 20;
            return Self::refused(format!("The source code is larger than {mebibytes} MiB."));
        }
        if files.len() > MOST_FILES {
            return Self::refused(format!("There are more than {MOST_FILES} source files."));
        }
        // An archive can hold a file and a folder of one name, which no file system can.
        let folders = BTreeSet::from_iter(files.keys().flat_map(|path| path.ancestors().skip(1)));
        let files = files.iter().filter(|(path, _)| !folders.contains(path.as_path()));
        let files =
            files.map(|(path, bytes)| SourceFile { path: path.clone(), text: decode(bytes) });
        let files = Vec::from_iter(files);
        Self { starts: find_starts(&files), files }
    }

    /// The small program that shows whether the toolchain of `language` works.
    pub(super) fn trial(language: Language) -> Self {
        Self::from_files([(lone_file_name(language), language.definition().trial.into())])
    }

    fn refused(reason: String) -> Self {
        Self { files: Vec::new(), starts: Err(reason) }
    }

    /// Each file's path from the submission's top, and its text, in the order of the paths.
    pub fn files(&self) -> impl Iterator<Item = (&Path, &str)> {
        self.files.iter().map(|file| (&*file.path, &*file.text))
    }

    /// The places where its program could start, the likeliest first. There is at least one, or
    /// else a reason in words for the author.
    pub fn starts(&self) -> Result<&[Start], &str> {
        self.starts.as_deref().map_err(String::as_str)
    }

    /// If exactly one start is in the file called `main`, drops the others. Says whether it did.
    pub fn settle_on_main(&mut self) -> bool {
        let Ok(starts) = &mut self.starts else { return false };
        let has_one_main = starts.iter().filter(|start| start.is_main).count() == 1;
        if has_one_main {
            starts.retain(|start| start.is_main);
        }
        has_one_main
    }

    /// The languages that its program could be in.
    pub fn languages(&self) -> BTreeSet<Language> {
        self.starts.iter().flatten().map(|start| start.language).collect()
    }

    /// The files to build from: that of `start`, and then the others, the nearest to it first.
    pub(super) fn files_from(&self, start: &Start) -> Vec<SourceFile> {
        let mut files = self.files.clone();
        if let [only] = &mut files[..] {
            only.path = lone_file_name(start.language);
            return files;
        }
        files.sort_by_cached_key(|file| {
            let side_by_side = file.folder().iter().zip(&start.path);
            let shared_folders = side_by_side.take_while(|(ours, theirs)| ours == theirs).count();
            (file.path != start.path, Reverse(shared_folders), depth(&file.path))
        });
        files
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.entry_point {
            EntryPoint::File => write!(f, "{}", self.path.display()),
            EntryPoint::Class(class) => write!(f, "{} (class {class})", self.path.display()),
        }
    }
}

/// The places where a program could start: files called `main` first, and then those nearest the top.
fn find_starts(files: &[SourceFile]) -> Result<Vec<Start>, String> {
    let sources = files.iter().filter_map(|file| Some((file, Language::of(&file.path)?)));
    let sources = Vec::from_iter(sources);
    let Some(least_depth) = sources.iter().map(|(file, _)| depth(&file.path)).min() else {
        return Err(format!("There is no source file in {}.", Language::list()));
    };
    let mut starts = Vec::new();
    for &(file, language) in &sources {
        let stem = file.path.file_stem().unwrap_or_default();
        let is_called_main = stem.eq_ignore_ascii_case("main") || stem == "__main__";
        let is_main = is_called_main && depth(&file.path) == least_depth;
        let is_alone = sources.iter().filter(|(_, other)| *other == language).count() == 1;
        let mut entry_points = (language.definition().entry_points)(&file.text);
        // A file called `main`, or the only one in its language, is meant as a program even if we
        // see no start in it. It is built anyway, so that its compiler can say what is wrong.
        if entry_points.is_empty() && (is_main || is_alone) {
            entry_points.push(EntryPoint::File);
        }
        for entry_point in entry_points {
            starts.push(Start { language, path: file.path.clone(), is_main, entry_point });
        }
    }
    starts.sort_by_key(|start| (!start.is_main, depth(&start.path)));
    match starts.len() {
        0 => Err("None of the source files is the start of a program.".into()),
        1..=MOST_STARTS => Ok(starts),
        count => {
            Err(format!("A program could start in {count} places, which are too many to try."))
        }
    }
}

/// The wanted files below `folder`, each by its path from there and by its whole path.
fn wanted_below(folder: &Path) -> Result<Vec<(PathBuf, PathBuf)>> {
    let relative_path_of = |path: &Path| path.strip_prefix(folder).expect("it is below").to_owned();
    let entries = WalkDir::new(folder).into_iter();
    let mut files = Vec::new();
    for entry in entries.filter_entry(|entry| is_authors_own(&relative_path_of(entry.path()))) {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        let relative_path = relative_path_of(entry.path());
        if entry.file_type().is_file() && SourceCode::wants(&relative_path) {
            files.push((relative_path, entry.into_path()));
        }
    }
    Ok(files)
}

/// Whether `path` stays below the submission's top, and is neither hidden nor a tool's.
fn is_authors_own(path: &Path) -> bool {
    let is_plain = |component| match component {
        Component::Normal(name) => {
            let bytes = name.as_encoded_bytes();
            let can_exist = bytes.len() <= LONGEST_NAME && !bytes.contains(&0);
            can_exist && !bytes.starts_with(b".") && !TOOL_FOLDERS.iter().any(|&tool| name == tool)
        }
        _ => false,
    };
    path.as_os_str().len() <= LONGEST_PATH
        && depth(path) <= DEEPEST_PATH
        && path.components().all(is_plain)
}

/// A lone file is built under this name, since its own may be a standard module's, or one that its
/// compiler refuses.
fn lone_file_name(language: Language) -> PathBuf {
    Path::new("main").with_extension(language.definition().extensions[0])
}

fn depth(path: &Path) -> usize {
    path.components().count()
}

/// A byte-order mark gives the encoding, which is otherwise UTF-8. What is not valid in that becomes
/// an underscore, which does no harm in a comment, a literal or a name.
fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace(char::REPLACEMENT_CHARACTER, "_")
}
