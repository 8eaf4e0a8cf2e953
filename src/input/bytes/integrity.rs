//! Making sure that the text which was parsed is the text of the input.

use std::sync::Arc;

use super::archive::Archive;
use super::watched_file::WatchedFile;
use crate::input::error::InputError;

/// The two things that can spoil an input's text unseen: damage to its archive, and a change to
/// its file. The default is for an input that has neither an archive nor a file.
#[derive(Clone, Default)]
pub(crate) struct Integrity {
    pub(super) name: Arc<str>,
    pub(super) archive: Archive,
    pub(super) file: Option<Arc<WatchedFile>>,
}

impl Integrity {
    /// Fails if the file has changed. A reader asks this after it has parsed some text, and before
    /// it hands on any of it.
    pub(in crate::input) fn require_unchanged(&self) -> Result<(), InputError> {
        let Some(file) = &self.file else { return Ok(()) };
        file.require_unchanged().map_err(|error| InputError::unreadable(&self.name, error))
    }

    /// The last check of an input that seemed fine. Its text cannot be read on afterwards.
    pub fn confirm(&self) -> Result<(), InputError> {
        self.require_unchanged()?;
        self.archive.confirm()
    }

    /// `error`, unless it is a refused line and the text proves to be spoilt.
    pub fn explain(&self, error: InputError) -> InputError {
        match (&error, self.require_unchanged()) {
            (InputError::Refused(_), Err(change)) => change,
            _ => self.archive.explain(error),
        }
    }
}
