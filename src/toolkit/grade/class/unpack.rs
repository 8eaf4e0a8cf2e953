//! Reading one student's source files into memory, from any folders and zips, within limits.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::listing::{Item, Kind, Place, may_hold_source};
use crate::toolkit::output::report::figures::shortened;
use crate::toolkit::system::compile::{Language, SourceCode};

/// How deep zips may lie within one another.
pub(super) const MOST_DEPTH: usize = 4;
/// The most that one student's zips may take out of one another.
pub(super) const MOST_ZIP_BYTES: u64 = 128 << 20;
/// The most files and folders in all of one student's zips.
const MOST_ZIP_ITEMS: usize = 100_000;
/// A note names this many of the files that are no source, each in so many characters.
const NAMED_FILES: usize = 3;
const SHOWN_NAME: usize = 80;

/// The files among `items` that building may need, or else why no program can be read.
pub(super) fn source_files(items: Vec<Item>) -> Result<BTreeMap<PathBuf, Vec<u8>>, String> {
    let mut unpacker = Unpacker {
        files: BTreeMap::new(),
        other_files: Vec::new(),
        source_bytes_left: SourceCode::MOST_BYTES,
        zip_bytes_left: MOST_ZIP_BYTES,
        zip_items: 0,
    };
    unpacker.add_all(items, 0)?;
    let Unpacker { files, mut other_files, .. } = unpacker;

    if !files.keys().any(|path| Language::of(path).is_some()) {
        let mut note = format!("There is no source file in {}.", Language::list());
        if !other_files.is_empty() {
            other_files.sort();
            let more = if other_files.len() > NAMED_FILES { " and more" } else { "" };
            other_files.truncate(NAMED_FILES);
            note += &format!(" It holds {}{more}.", other_files.join(", "));
        }
        return Err(note);
    }
    Ok(files)
}

struct Unpacker {
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// What else there is, in words for a note.
    other_files: Vec<String>,
    source_bytes_left: u64,
    zip_bytes_left: u64,
    zip_items: usize,
}

impl Unpacker {
    /// `depth` counts the student's zips that `items` lie within.
    fn add_all(&mut self, items: Vec<Item>, depth: usize) -> Result<(), String> {
        let is_wanted_zip = |item: &Item| item.as_zip().is_some() && may_hold_source(&item.path);
        let is_wanted = |item: &&Item| is_wanted_zip(item) || SourceCode::wants(&item.path);
        let is_alone = items.iter().filter(is_wanted).count() == 1;
        for item in &items {
            let path = &item.path;
            match &item.kind {
                Kind::File(place) if is_wanted_zip(item) => {
                    // A zip among other sources becomes a folder, so that no names clash.
                    let folder = path.parent().filter(|_| is_alone).unwrap_or(path);
                    self.add_zip(path, place, folder, depth)?;
                }
                Kind::File(place) if SourceCode::wants(path) => self.add_source(path, place)?,
                Kind::File(_) => self.other_files.push(shown(path)),
                Kind::Special => {
                    self.other_files.push(format!(
                        "{} (a link or special file, which is not read)",
                        shown(path)
                    ));
                }
                Kind::Unreadable(cause) => return Err(cannot_read(path, cause)),
                Kind::Folder | Kind::Ours => {}
            }
        }
        Ok(())
    }

    /// Adds what is in the zip at `path` as if it lay in `folder`.
    fn add_zip(
        &mut self,
        path: &Path,
        place: &Place,
        folder: &Path,
        depth: usize,
    ) -> Result<(), String> {
        if depth == MOST_DEPTH {
            return Err(format!("Its zips lie within one another more than {MOST_DEPTH} deep."));
        }
        let mut items = place.list_zip(&mut self.zip_bytes_left).map_err(|error| {
            let too_large = format!("Its zips unpack to more than {} MiB.", MOST_ZIP_BYTES >> 20);
            explain(path, &error, too_large)
        })?;
        self.zip_items += items.len();
        if self.zip_items > MOST_ZIP_ITEMS {
            return Err(format!("Its zips hold more than {MOST_ZIP_ITEMS} files."));
        }
        for item in &mut items {
            item.path = folder.join(&item.path);
        }
        self.add_all(items, depth + 1)
    }

    fn add_source(&mut self, path: &Path, place: &Place) -> Result<(), String> {
        let mut text = Vec::new();
        let length = place.copy_to(&mut text, self.source_bytes_left).map_err(|error| {
            let most = SourceCode::MOST_BYTES >> 20;
            explain(path, &error, format!("The source code is larger than {most} MiB."))
        })?;
        self.source_bytes_left -= length;
        // A download may lie beside the files that were unpacked from it.
        if self.files.get(path).is_some_and(|earlier| *earlier != text) {
            return Err(format!("There are two different files called {}.", shown(path)));
        }
        self.files.insert(path.into(), text);
        Ok(())
    }
}

/// The note for an `error` in reading `path`, which is `too_large` if a limit was reached.
fn explain(path: &Path, error: &io::Error, too_large: String) -> String {
    match error.kind() {
        io::ErrorKind::FileTooLarge => too_large,
        _ => cannot_read(path, error),
    }
}

fn cannot_read(path: &Path, cause: impl std::fmt::Display) -> String {
    let name = if path.as_os_str().is_empty() { "It".into() } else { shown(path) };
    format!("{name} cannot be read: {cause}.")
}

fn shown(path: &Path) -> String {
    shortened(&path.to_string_lossy(), SHOWN_NAME)
}
