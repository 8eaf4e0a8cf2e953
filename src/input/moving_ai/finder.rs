//! Finding the file of a map that a scenario names.
//!
//! The folders in a name are those of the machine that made the scenario. They may still be right,
//! from some folder above the scenario, so the whole name is tried before less of it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::path::{Component, Path, PathBuf};

use crate::input::bytes::{Source, plain_or_compressed};
use crate::input::error::{Diagnosis, InputError};

pub(super) struct MapFinder {
    location: Location,
    /// Each file that has been found, by its canonical path.
    claims: HashMap<PathBuf, Claim>,
}

/// Where a scenario's maps are.
enum Location {
    /// In the scenario's own folder, or in one above it.
    Around(PathBuf),
    /// In the folder that the user gave.
    InFolder(PathBuf),
    /// The user gave the one map.
    File(PathBuf),
}

/// The first name that led to a file.
struct Claim {
    name: PathBuf,
    /// Whether only the name's last parts led there.
    is_fallback: bool,
}

impl MapFinder {
    /// For the scenario at `path`. The user may have `given` its map, or a folder of maps.
    pub fn new(path: &Path, given: Option<&Path>) -> Self {
        let location = match given {
            None => Location::Around(path.parent().unwrap_or(path).into()),
            Some(folder) if folder.is_dir() => Location::InFolder(folder.into()),
            Some(file) => Location::File(file.into()),
        };
        Self { location, claims: HashMap::new() }
    }

    /// Opens the map called `name`, or says why it cannot.
    pub fn open(&mut self, name: &Path) -> Result<Source, Diagnosis> {
        let (path, is_fallback) = self.locate(name);
        self.claim(&path, name, is_fallback)?;
        let opened = match self.location {
            Location::File(_) => Source::open(&path),
            // Opening a named pipe would wait for a writer. One that the user gave will have one.
            _ if path.exists() && !path.is_file() => {
                return Err(
                    self.refuse(format!("the map {} is not a regular file", path.display()))
                );
            }
            _ => Source::open_file(&path),
        };
        opened.map_err(|error| self.refuse_unreadable(&error))
    }

    /// The file for `name`, and whether that is a fallback. If there is none, it is the last one tried.
    fn locate(&self, name: &Path) -> (PathBuf, bool) {
        let parts = Vec::from_iter(name.components().filter(|&part| part != Component::RootDir));
        let last_parts = |count: usize| PathBuf::from_iter(parts.iter().rev().take(count).rev());
        match &self.location {
            Location::File(file) => (file.clone(), true),
            Location::Around(folder) => {
                let real_folder = folder.join(".").canonicalize().unwrap_or_default();
                let mut folders = [&**folder].into_iter().chain(real_folder.ancestors().skip(1));
                match folders.find_map(|folder| existing(folder.join(name))) {
                    Some(path) => (path, false),
                    None => (plain_or_compressed(folder.join(last_parts(1))), true),
                }
            }
            // The user may mean any of the folders in the name.
            Location::InFolder(folder) => {
                let found = (1..=parts.len()).rev().find_map(|count| {
                    Some((existing(folder.join(last_parts(count)))?, count < parts.len()))
                });
                found.unwrap_or_else(|| (folder.join(last_parts(1)), true))
            }
        }
    }

    /// Refuses a second name for one file, unless both names are whole: they may mean two maps.
    fn claim(&mut self, path: &Path, name: &Path, is_fallback: bool) -> Result<(), Diagnosis> {
        let first = match self.claims.entry(path.canonicalize().unwrap_or_else(|_| path.into())) {
            Entry::Occupied(first) => first.into_mut(),
            Entry::Vacant(none) => none.insert(Claim { name: name.into(), is_fallback }),
        };
        if first.name == name || !(first.is_fallback || is_fallback) {
            return Ok(());
        }
        if let Location::File(_) = self.location {
            let message = "this line names a second map, and --map gives only one";
            return Err(Diagnosis::new(message, None).because(Some("--map also takes a folder")));
        }
        let message = format!(
            "the maps {} and {} would both be read from {}",
            first.name.display(),
            name.display(),
            path.display()
        );
        let cause = "put each map in the folder that its name gives, or call one map by one name";
        Err(Diagnosis::new(printable(&message), None).because(Some(cause)))
    }

    /// What to say of a map's file that could not be read.
    pub fn refuse_unreadable(&self, error: &InputError) -> Diagnosis {
        match error {
            InputError::Unreadable { file, error } => {
                self.refuse(format!("cannot read the map {file}: {error}"))
            }
            error => self.refuse(error.to_string()),
        }
    }

    fn refuse(&self, message: String) -> Diagnosis {
        let cause = "a map is looked for by its whole name from the scenario's folder upwards, \
                     and then beside the scenario; --map gives another file or folder";
        let is_searched = matches!(self.location, Location::Around(_));
        Diagnosis::new(printable(&message), None).because(is_searched.then_some(cause))
    }
}

/// `path`, or its compressed twin, if there is something there other than a folder.
fn existing(path: PathBuf) -> Option<PathBuf> {
    let path = plain_or_compressed(path);
    path.metadata().is_ok_and(|metadata| !metadata.is_dir()).then_some(path)
}

/// A map's name is the scenario's text, which must not reach a terminal as commands.
pub(super) fn printable(message: &str) -> String {
    message.replace(char::is_control, "\u{fffd}")
}
