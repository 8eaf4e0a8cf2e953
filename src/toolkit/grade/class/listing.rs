//! What lies in a folder or a zip, listed in the same way for both and not yet read.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::toolkit::system::compile::{Language, SourceCode};
use crate::toolkit::system::result_folder::files_written_in;

/// A file, a folder or a link.
#[derive(Clone)]
pub(super) struct Item {
    /// From the top of the listing. It never leads out of it.
    pub path: PathBuf,
    pub kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    Folder,
    File(Place),
    /// A link, a pipe or a device, which is never read. A link could lead to another's work or
    /// to the user's own files.
    Special,
    /// A file that minlink wrote, or the folder of this run's results or tests.
    Ours,
    Unreadable(String),
}

/// Where a file's bytes are.
#[derive(Clone)]
pub(super) enum Place {
    OnDisk(PathBuf),
    /// The archive, and the file's index in it.
    Zipped(Rc<RefCell<ZipArchive<BufReader<File>>>>, usize),
}

/// A name at the top of a listing, with everything that is in and below it.
#[derive(Clone)]
pub(super) struct Entry {
    pub name: String,
    /// Their paths start with the entry's own.
    pub items: Vec<Item>,
}

/// Lists `folder`. What is in `ours` is listed as such, and not entered.
pub(super) fn list_folder(folder: &Path, ours: &[&Path]) -> io::Result<Vec<Item>> {
    let folder = folder.canonicalize()?;
    let mut ours = HashSet::<PathBuf>::from_iter(ours.iter().flat_map(|path| path.canonicalize()));
    let written_in =
        |dir: &Path| Vec::from_iter(files_written_in(dir).iter().map(|it| dir.join(it)));
    ours.extend(written_in(&folder));
    let mut items = Vec::new();
    let mut walk = WalkDir::new(&folder).min_depth(1).into_iter();
    while let Some(found) = walk.next() {
        let (path, kind) = match found {
            Err(error) if error.depth() == 0 => return Err(error.into()),
            Err(error) => {
                let cause = error.io_error().map(ToString::to_string).unwrap_or_default();
                (error.path().unwrap_or(&folder).to_owned(), Kind::Unreadable(cause))
            }
            Ok(found) if found.file_type().is_dir() => {
                let is_ours = ours.contains(found.path());
                // A virtual environment or a build folder can hold many thousands of files.
                let is_of_a_tool = found.depth() > 1 && !may_hold_source(found.file_name());
                if is_ours || is_of_a_tool || is_hidden(found.file_name()) {
                    walk.skip_current_dir();
                } else {
                    ours.extend(written_in(found.path()));
                }
                (found.into_path(), if is_ours { Kind::Ours } else { Kind::Folder })
            }
            Ok(found) if ours.contains(found.path()) => (found.into_path(), Kind::Ours),
            Ok(found) => (found.path().to_owned(), kind_of_file(found.path(), found.file_type())),
        };
        let path = path.strip_prefix(&folder).expect("it was found below the folder");
        if !path.iter().any(is_hidden) {
            items.push(Item { path: path.into(), kind });
        }
    }
    Ok(items)
}

/// A listing of just the file at `path`.
pub(super) fn list_file(path: &Path) -> io::Result<Vec<Item>> {
    let kind = kind_of_file(path, path.symlink_metadata()?.file_type());
    Ok(vec![Item { path: path.file_name().unwrap_or_default().into(), kind }])
}

fn kind_of_file(path: &Path, file_type: std::fs::FileType) -> Kind {
    if file_type.is_file() { Kind::File(Place::OnDisk(path.into())) } else { Kind::Special }
}

pub(super) fn list_zip(file: File) -> io::Result<Vec<Item>> {
    let archive = ZipArchive::new(BufReader::new(file)).map_err(|error| {
        io::Error::other(format!("it is not a zip archive, or not a whole one ({error})"))
    })?;
    let archive = Rc::new(RefCell::new(archive));
    let mut items = Vec::new();
    for index in 0..archive.borrow().len() {
        let opened = archive.borrow();
        let member = opened.by_index_data(index)?;
        let name = member.name()?;
        // Some Windows programs write `\`. Hidden names are dropped below, so these two go first.
        let parts = name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
        let parts = Vec::from_iter(parts);
        if parts.is_empty() || parts.iter().any(|part| is_hidden(part.as_ref())) {
            continue;
        }
        let kind = if name.ends_with(['/', '\\']) {
            Kind::Folder
        } else if member.is_symlink() {
            Kind::Special
        } else {
            Kind::File(Place::Zipped(archive.clone(), index))
        };
        items.push(Item { path: parts.iter().collect(), kind });
    }
    Ok(items)
}

/// macOS puts a folder of its own into the zips that it makes.
fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || name == "__MACOSX"
}

/// Whether source files in a folder or zip at `path` would be taken for the student's own.
pub(super) fn may_hold_source(path: impl AsRef<Path>) -> bool {
    SourceCode::wants(&path.as_ref().join("main.c"))
}

pub(super) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// Groups `items` by the first part of their paths.
pub(super) fn entries(items: Vec<Item>) -> Vec<Entry> {
    let mut groups = BTreeMap::<OsString, Vec<Item>>::new();
    for item in items {
        if let Some(name) = item.path.iter().next() {
            groups.entry(name.into()).or_default().push(item);
        }
    }
    groups.into_iter().map(|(name, items)| Entry { name: as_text(&name), items }).collect()
}

/// Bytes that are not UTF-8 are spelt out, so that two names never become one.
fn as_text(name: &OsStr) -> String {
    let chunks = name.as_encoded_bytes().utf8_chunks();
    chunks.map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii())).collect()
}

impl Place {
    /// Copies the file to `sink`, and returns its length. A file of more than `most` bytes is
    /// an error. The sizes that a zip states are not relied on.
    pub fn copy_to(&self, sink: &mut impl Write, most: u64) -> io::Result<u64> {
        let mut copy = |file: &mut dyn Read| io::copy(&mut file.take(most + 1), sink);
        let length = match self {
            Self::OnDisk(path) => copy(&mut File::open(path)?)?,
            Self::Zipped(archive, index) => copy(&mut archive.borrow_mut().by_index(*index)?)?,
        };
        if length > most { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(length) }
    }

    /// Lists the file as a zip. One that is itself in a zip is first copied to a temporary
    /// file, whose length is taken from `allowance`.
    pub fn list_zip(&self, allowance: &mut u64) -> io::Result<Vec<Item>> {
        match self {
            Self::OnDisk(path) => list_zip(File::open(path)?),
            Self::Zipped(..) => {
                let mut copy = tempfile::tempfile()?;
                *allowance -= self.copy_to(&mut copy, *allowance)?;
                list_zip(copy)
            }
        }
    }
}

impl Item {
    /// Where its bytes are, if it is a zip.
    pub fn as_zip(&self) -> Option<&Place> {
        match &self.kind {
            Kind::File(place) if is_zip(&self.path) => Some(place),
            _ => None,
        }
    }
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        let is_below = |item: &Item| item.path.iter().count() > 1;
        self.items.iter().any(|item| matches!(item.kind, Kind::Folder) || is_below(item))
    }

    pub fn is_zip(&self) -> bool {
        !self.is_folder() && is_zip(Path::new(&self.name))
    }

    /// Whether it has a source file, or a zip that could have one.
    pub fn may_hold_source(&self) -> bool {
        let files =
            self.items.iter().filter(|item| !matches!(item.kind, Kind::Folder | Kind::Ours));
        files.map(|item| &item.path).any(|path| Language::of(path).is_some() || is_zip(path))
    }

    /// Its items, as if it were called `name`. With an empty name, a folder's contents move up.
    pub fn items_under(&self, name: &str) -> Vec<Item> {
        // This also keeps a student's `..`, at the end of a download's name, out of any path.
        if is_hidden(name.as_ref()) {
            return Vec::new();
        }
        let moved = |item: &Item| {
            let parts = [OsStr::new(name)].into_iter().chain(item.path.iter().skip(1));
            Item { path: parts.filter(|part| !part.is_empty()).collect(), kind: item.kind.clone() }
        };
        self.items.iter().map(moved).collect()
    }
}
