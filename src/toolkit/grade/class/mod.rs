//! Reading a class as it comes: a folder, a zip or one source file becomes a list of students,
//! each with their source code. Nothing is written to disk under a name that a student chose.
//!
//! Read this file first. `listing.rs` makes folders and zips look alike, `download.rs` reads the
//! names that Canvas, Moodle and Blackboard give, `layout.rs` tells a class from one student's
//! project, and `unpack.rs` reads one student's files within limits.

mod download;
mod layout;
mod listing;
mod student;
mod unpack;

#[cfg(test)]
mod tests;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::download::Label;
pub(super) use self::download::{correct_blackboard_ids, owner_of};
use self::listing::{Entry, Item};
pub(super) use self::student::Student;
use super::content_hash::ContentHash;
use crate::toolkit::system::compile::{Language, SourceCode};

pub(crate) struct Class {
    /// One for each student, in natural order.
    pub(crate) hand_ins: Vec<HandIn>,
    /// The files and folders that are nobody's submission, each with the reason.
    pub(crate) left_out: Vec<(String, &'static str)>,
}

/// What one student handed in at their last attempt.
pub(crate) struct HandIn {
    pub(crate) student: Student,
    /// Or else why there is none that can be read, in words for staff and student alike.
    pub(crate) source: Result<SourceCode, String>,
}

impl Class {
    /// Reads the folder, zip or source file at `path`. The folders in `ours`, such as the
    /// results and the tests, are no submissions even if they lie within it.
    pub fn read(path: &Path, ours: &[&Path]) -> Result<Self> {
        let cannot_read = || format!("cannot read {}", path.display());
        let entries = layout::top_entries(path, ours).with_context(cannot_read)?;
        let mut sorter = Sorter::default();
        sorter.add(entries.clone(), 0);
        // A course may prescribe names such as `lab_3_101_ann.c`. Read as Canvas's, they would all
        // be files of one student, `lab_3`.
        if sorter.has_joined_all_canvas_names() && layout::are_many_programs(&entries) {
            sorter = Sorter::by_plain_names(entries);
        }

        // A folder of something else altogether must not become a class without one program.
        ensure!(
            sorter.attempts.values().any(Attempt::is_surely_a_submission),
            "{} holds no submission in {}",
            path.display(),
            Language::list()
        );
        let mut hand_ins = Vec::from_iter(sorter.attempts.into_values().map(Attempt::unpack));
        hand_ins.sort_by(|a, b| a.student.natural_order(&b.student));
        Ok(Self { hand_ins, left_out: sorter.left_out })
    }
}

impl HandIn {
    /// A text that changes whenever judging this again could give another result.
    pub(super) fn digest(&self) -> String {
        let mut digest = ContentHash::default();
        match &self.source {
            Ok(source) => {
                for (path, text) in source.files() {
                    digest.add(path.as_os_str().as_encoded_bytes());
                    digest.add(text.as_bytes());
                }
            }
            Err(reason) => digest.add(reason.as_bytes()),
        }
        digest.finish()
    }
}

/// Sorts the entries of a class by whose they are.
#[derive(Default)]
struct Sorter {
    /// The last attempt of each student so far, by name.
    attempts: BTreeMap<String, Attempt>,
    left_out: Vec<(String, &'static str)>,
}

/// The entries of one student's attempt.
struct Attempt {
    student: Student,
    entries: Vec<(Label, Entry)>,
    /// Whether a course's system named it. Otherwise it is a single entry, under its own name.
    is_from_download: bool,
}

impl Sorter {
    /// Takes each of `entries` for a student's, whatever its name may seem to say.
    fn by_plain_names(entries: Vec<Entry>) -> Self {
        let mut sorter = Self::default();
        for entry in entries {
            match layout::reason_to_leave_out(&entry) {
                Some(reason) => sorter.left_out.push((entry.name, reason)),
                None => sorter.keep(Label::of_plain_entry(&entry), entry, false),
            }
        }
        sorter
    }

    /// Whether several entries have names like Canvas's, and all have gone to one student.
    fn has_joined_all_canvas_names(&self) -> bool {
        let named = Vec::from_iter(self.attempts.values().filter(|it| it.is_from_download));
        matches!(named[..], [only] if only.is_from_canvas() && only.entries.len() > 1)
    }

    /// `depth` counts the downloads that `entries` lie within.
    fn add(&mut self, entries: Vec<Entry>, depth: usize) {
        let labels = download::labels(entries.iter().map(|entry| entry.name.as_str()));
        let mut downloads = Vec::new();
        for (label, entry) in labels.into_iter().zip(entries) {
            if let Some(label) = label {
                self.keep(label, entry, true);
            } else if let Some(reason) = layout::reason_to_leave_out(&entry) {
                self.left_out.push((entry.name, reason));
            } else if let Some(download) = layout::download_in(&entry, depth) {
                downloads.push(download);
            } else {
                self.keep(Label::of_plain_entry(&entry), entry, false);
            }
        }
        // These go last, so that nothing in one student's zip can take another student's name.
        for download in downloads {
            self.add(download, depth + 1);
        }
    }

    /// Adds `entry` to its student's last attempt, unless it belongs to an earlier one.
    fn keep(&mut self, label: Label, entry: Entry, is_from_download: bool) {
        let student = label.student.clone();
        let new = Attempt { student, entries: vec![(label, entry)], is_from_download };
        let Some(known) = self.attempts.get_mut(&new.student.name) else {
            self.attempts.insert(new.student.name.clone(), new);
            return;
        };
        if !(known.is_from_download && new.is_from_download) {
            let names = new.entries.into_iter().map(|(_, entry)| entry.name);
            self.left_out.extend(names.map(|name| (name, "another submission has its name")));
            return;
        }
        match new.student.attempt_order().cmp(&known.student.attempt_order()) {
            Ordering::Less => {}
            Ordering::Equal => known.entries.extend(new.entries),
            Ordering::Greater => *known = new,
        }
    }
}

impl Attempt {
    fn is_surely_a_submission(&self) -> bool {
        self.is_from_download || self.entries.iter().any(|(_, entry)| entry.may_hold_source())
    }

    fn is_from_canvas(&self) -> bool {
        self.entries.iter().any(|(label, _)| label.upload.is_some())
    }

    fn unpack(self) -> HandIn {
        let labels = Vec::from_iter(self.entries.iter().map(|(label, _)| label));
        let mut items: Vec<Item> = Vec::new();
        for (label, entry) in &self.entries {
            if !label.is_replaced_by_any(&labels) {
                items.extend(entry.items_under(&label.original_name));
            }
        }
        let source = unpack::source_files(items).map(|mut files| {
            if self.is_from_canvas() {
                download::restore_canvas_names(&mut files);
            }
            SourceCode::from_files(files)
        });
        HandIn { student: self.student, source }
    }
}
