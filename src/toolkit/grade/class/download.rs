//! The names that a course's system gives to the entries of a download.
//!
//! ```text
//! Blackboard   Title_user_attempt_YYYY-MM-DD-HH-MM-SS_original    a receipt ends .txt after the time
//! Moodle       Name_123_assignsubmission_file/original            or ..._file_original, without folders
//! Canvas       name[_LATE]_user_upload_original                   or ..._user_text.html, ..._user_link.html
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::listing::Entry;
use super::student::Student;

/// What the name of an entry says.
#[derive(Debug, PartialEq)]
pub(super) struct Label {
    pub student: Student,
    /// What the student called it. It is empty for a folder that stands for the whole submission.
    pub original_name: String,
    /// Canvas's number for the file, which grows with each upload.
    pub upload: Option<u64>,
}

impl Label {
    /// For an entry whose name is simply that of its student.
    pub fn of_plain_entry(entry: &Entry) -> Self {
        let original_name = if entry.is_folder() { String::new() } else { entry.name.clone() };
        Self { student: Student::named(&entry.name), original_name, upload: None }
    }

    /// Whether the same student has uploaded this file again, as one of `labels`.
    pub fn is_replaced_by_any(&self, labels: &[&Self]) -> bool {
        let name = first_upload_name(&self.original_name);
        // Without a `part.c`, the files `part-1.c` and `part-2.c` may be two parts of one program.
        let is_copy = |other: &Self| {
            other.original_name == self.original_name
                || first_upload_name(&other.original_name) == name
                    && labels.iter().any(|label| label.original_name == name)
        };
        labels.iter().any(|other| other.upload > self.upload && is_copy(other))
    }
}

/// A label for each of the `names` in one folder that a course's system gave.
pub(super) fn labels<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Option<Label>> {
    // Canvas's form is the loosest, so it is tried last.
    let read = |name| blackboard(name).or_else(|| moodle(name)).or_else(|| canvas(name));
    let mut labels = Vec::from_iter(names.map(read));

    // Canvas gives no number to two files, so `hw_1_2_ann.c` and `hw_1_2_bo.c` are not its names.
    let mut files_by_upload = BTreeMap::<(String, u64), BTreeSet<PathBuf>>::new();
    let upload_of = |label: &Label| Some((label.student.name.clone(), label.upload?));
    for label in labels.iter().flatten() {
        if let Some(upload) = upload_of(label) {
            // A zip and the folder that it was unpacked to are one file.
            let stem = Path::new(&label.original_name).with_extension("");
            files_by_upload.entry(upload).or_default().insert(stem);
        }
    }
    for label in &mut labels {
        label.take_if(|label| upload_of(label).is_some_and(|it| files_by_upload[&it].len() > 1));
    }
    labels
}

/// The student whose entry this is, if a course's system gave it its `name`.
pub(crate) fn owner_of(name: &str) -> Option<Student> {
    let label = labels([name].into_iter()).pop().flatten()?;
    Some(label.student)
}

fn blackboard(name: &str) -> Option<Label> {
    const TIME_PATTERN: &str = "0000-00-00-00-00-00";
    name.match_indices("_attempt_").find_map(|(at, marker)| {
        let (time, rest) = name[at + marker.len()..].split_at_checked(TIME_PATTERN.len())?;
        if time.replace(|letter: char| letter.is_ascii_digit(), "0") != TIME_PATTERN {
            return None;
        }
        let title_and_user = &name[..at];
        let student = Student {
            id: title_and_user.rsplit('_').next()?.into(),
            attempt_time: Some(time.into()),
            ..Student::named(title_and_user)
        };
        // A receipt's name ends `.txt` here, and so it is passed over as a hidden file.
        let original_name = rest.strip_prefix('_').unwrap_or(rest);
        Some(Label { student, original_name: original_name.into(), upload: None })
    })
}

/// A title and a user name may both hold `_`, so one name does not show where the title ends.
/// The names of a whole class do, since the title is what they have in common.
pub(crate) fn correct_blackboard_ids<'a>(students: impl Iterator<Item = &'a mut Student>) {
    let students = Vec::from_iter(students.filter(|student| student.attempt_time.is_some()));
    let Some(first) = students.first() else { return };
    let mut titles = first.name.rmatch_indices('_').map(|(at, _)| &first.name[..=at]);
    let is_shared = |title: &&str| students.iter().all(|student| student.name.starts_with(title));
    let Some(title_length) = titles.find(is_shared).map(str::len) else { return };
    for student in students {
        student.id = student.name[title_length..].into();
    }
}

fn moodle(name: &str) -> Option<Label> {
    let (owner, rest) = name.split_once("_assignsubmission_")?;
    let (_kind, original_name) = rest.split_once('_').unwrap_or((rest, ""));
    // The students who are in no group hand in as one, which has no number.
    let id = owner.rsplit('_').next().filter(|word| number(word).is_some()).unwrap_or_default();
    let student = Student { id: id.into(), ..Student::named(owner) };
    Some(Label { student, original_name: original_name.into(), upload: None })
}

fn canvas(name: &str) -> Option<Label> {
    // This is what Blackboard calls its whole download, and a course's code follows it.
    if name.starts_with("gradebook_") {
        return None;
    }
    let words = Vec::from_iter(name.split('_'));
    (1..words.len()).find_map(|at| {
        let (upload, original_name) = match words[at + 1..] {
            [page @ ("text.html" | "link.html")] => (None, page.to_owned()),
            [upload, _, ..] => (Some(number(upload)?), words[at + 2..].join("_")),
            _ => return None,
        };
        let user = words[at];
        let (owner, is_late) = match words[..at] {
            // With anonymous marking there is no name, and a code stands in for the user's number.
            ["anon"] => (&words[..1], false),
            ["LATE", "anon"] => (&words[1..2], true),
            _ if number(user).is_none() => return None,
            [_, .., "LATE" | "late"] => (&words[..at - 1], true),
            _ => (&words[..at], false),
        };
        let student = Student {
            name: format!("{}_{user}", owner.join("_")),
            id: user.into(),
            is_late: Some(is_late),
            attempt_time: None,
        };
        Some(Label { student, original_name, upload })
    })
}

/// The number that `word` is, if it is written as a database would write it.
fn number(word: &str) -> Option<u64> {
    word.parse().ok().filter(|number: &u64| number.to_string() == word)
}

/// Canvas turns `game.c` into `game-1.c` when a student uploads that name again. This undoes it.
fn first_upload_name(name: &str) -> String {
    let undone = name.rsplit_once('.').and_then(|(stem, extension)| {
        let (stem, count) = stem.rsplit_once('-')?;
        number(count).map(|_| format!("{stem}.{extension}"))
    });
    undone.unwrap_or_else(|| name.into())
}

/// Gives files the names by which their program knows them. A number stays in a name if two
/// files would otherwise get one name, or if the code itself uses it.
pub(super) fn restore_canvas_names(files: &mut BTreeMap<PathBuf, Vec<u8>>) {
    let attachments = files.keys().filter(|path| path.components().count() == 1);
    let mut by_first_name = BTreeMap::<String, Vec<String>>::new();
    for name in attachments.filter_map(|path| path.to_str()) {
        by_first_name.entry(first_upload_name(name)).or_default().push(name.into());
    }
    for (first_name, names) in by_first_name {
        let [name] = &names[..] else { continue };
        let quoted = format!("{name}\"");
        let uses_it = |text: &Vec<u8>| memchr::memmem::find(text, quoted.as_bytes()).is_some();
        if *name != first_name && !files.values().any(uses_it) {
            let text = files.remove(Path::new(name)).expect("it is one of the files");
            files.insert(first_name.into(), text);
        }
    }
}
