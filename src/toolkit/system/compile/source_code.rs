//! A submission's files, read into memory as text that any compiler takes.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;
use walkdir::WalkDir;

use super::language::Language;

const MOST_BYTES: u64 = 8 << 20;
/// The extensions of files that sources may need.
const COMPANIONS: [&str; 6] = ["h", "hh", "hpp", "hxx", "inc", "mod"];
/// Folders that tools leave in a project, with sources that the author did not write.
const TOOL_FOLDERS: [&str; 5] = ["__MACOSX", "__pycache__", "CMakeFiles", "target", "venv"];

#[derive(Clone)]
pub(super) struct SourceFile {
    /// Its place in the folder that it is built in.
    pub path: PathBuf,
    pub text: String,
}

#[derive(Clone)]
pub(crate) struct SourceCode {
    /// Or else why it is no program in any one language.
    pub(super) language: Result<Language, String>,
    pub(super) files: Vec<SourceFile>,
}

impl SourceCode {
    /// Whether `path` is source code to build. An executable script or binary is not, whatever its name.
    pub fn is_file(path: &Path) -> bool {
        let runs_itself = || {
            let mut start = [0; 2];
            which::which(Path::new(".").join(path)).is_ok()
                && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && matches!(&start, b"#!" | b"\x7fE")
        };
        Language::of(path).is_some() && path.is_file() && !runs_itself()
    }

    /// Reads a file, or the sources in and below a folder.
    pub fn read(path: &Path) -> Result<Self> {
        let paths = if path.is_dir() { sources_below(path)? } else { vec![path.into()] };
        let size: u64 = paths.iter().flat_map(|path| path.metadata()).map(|file| file.len()).sum();
        if size > MOST_BYTES {
            let reason = format!("The source code is larger than {} MiB.", MOST_BYTES >> 20);
            return Ok(Self { language: Err(reason), files: Vec::new() });
        }
        let language = language_of(&paths);
        if let (&Ok(language), [only]) = (&language, &paths[..]) {
            return Ok(Self::of_text(language, read_text(only)?));
        }
        // Archives often wrap their files in folders that mean nothing.
        let holds_all = |folder: &&Path| paths.iter().all(|path| path.starts_with(folder));
        let root = paths.first().and_then(|first| first.ancestors().skip(1).find(holds_all));
        let file = |file: &PathBuf| {
            let place = file.strip_prefix(root.unwrap_or(path)).expect("it is below the root");
            Ok(SourceFile { path: place.into(), text: read_text(file)? })
        };
        Ok(Self { language, files: paths.iter().map(file).collect::<Result<_>>()? })
    }

    /// A single file is always called `main`, since its own name may be a flag, a standard
    /// module's, or one that its compiler refuses.
    pub(super) fn of_text(language: Language, text: String) -> Self {
        let path = Path::new("main").with_extension(language.extensions()[0]);
        Self { language: Ok(language), files: vec![SourceFile { path, text }] }
    }

    pub fn language(&self) -> Option<Language> {
        self.language.as_ref().ok().copied()
    }
}

/// Links are not followed, since they could lead to another's work or to the user's own files.
fn sources_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || TOOL_FOLDERS.contains(&&*name))
    });
    let mut paths = Vec::new();
    for entry in entries {
        let entry = entry.with_context(|| format!("cannot read {}", folder.display()))?;
        let extension = entry.path().extension().unwrap_or_default();
        let is_wanted = Language::of(entry.path()).is_some()
            || COMPANIONS.iter().any(|companion| extension.eq_ignore_ascii_case(companion));
        if is_wanted && entry.file_type().is_file() {
            paths.push(entry.into_path());
        }
    }
    Ok(paths)
}

/// The one language of `paths`, or else that of the file called `main`.
fn language_of(paths: &[PathBuf]) -> Result<Language, String> {
    let languages = |is_counted: fn(&&PathBuf) -> bool| {
        let found = paths.iter().filter(is_counted).filter_map(|path| Language::of(path));
        Vec::from_iter(std::collections::BTreeSet::from_iter(found))
    };
    match (&languages(|_| true)[..], &languages(|path| is_called_main(path))[..]) {
        ([], _) => Err("There is no source file in C, C++, Go, Java, Python or Rust.".into()),
        ([language], _) | (_, [language]) => Ok(*language),
        ([Language::C, Language::Cpp], _) => Ok(Language::Cpp),
        _ => {
            Err("There are sources in several languages. Call the program's own file main.".into())
        }
    }
}

pub(super) fn is_called_main(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main") || stem == "__main__")
}

/// A byte-order mark gives the encoding. Text without one that is not UTF-8 has each byte beyond
/// ASCII spelt out, which keeps comments harmless and names distinct in any encoding.
fn read_text(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| {
            let mut decoder = DecodeReaderBytesBuilder::new();
            decoder.utf8_passthru(true).strip_bom(true).build(file).read_to_end(&mut bytes)
        })
        .with_context(|| format!("cannot read {}", path.display()))?;
    let spelt = |&byte: &u8| match byte {
        ..0x80 => char::from(byte).to_string(),
        _ => format!("_{byte:x}"),
    };
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|error| error.as_bytes().iter().map(spelt).collect()))
}
