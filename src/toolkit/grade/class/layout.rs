//! Finding the level at which each entry is one student's.
//!
//! That is usually the top. But a class may come wrapped in a folder, and a download may lie in
//! a folder as a zip. A wrapper must not be mistaken for a lone student's project, nor the reverse.

use std::fs::File;
use std::io;
use std::path::Path;

use super::download;
use super::listing::{self, Entry, Item, Kind};
use super::unpack::{self, MOST_DEPTH, MOST_ZIP_BYTES};
use crate::toolkit::grade::file_names::GRADEBOOK;
use crate::toolkit::system::compile::{Language, SourceCode};

/// What projects call their parts, without any extension, and students are seldom called.
const PART_NAMES: [&str; 22] = [
    "__init__",
    "__main__",
    "app",
    "bin",
    "build",
    "cmakelists",
    "cmd",
    "examples",
    "gen",
    "generator",
    "include",
    "lib",
    "main",
    "makefile",
    "pom",
    "scripts",
    "source",
    "src",
    "starter",
    "test",
    "tests",
    "tools",
];
/// A lone folder of single files is a class if so many of them are programs. One student's
/// folder may well hold a solution, a slow solution and a generator.
const FEWEST_PROGRAMS: usize = 4;
/// Zipping a folder puts that folder at the top, so in a zip less evidence is needed.
const FEWEST_PROGRAMS_IN_A_ZIP: usize = 2;
/// Files of these kinds cannot be graded, but are surely somebody's work, so they get a row.
const UNREADABLE_WORK: [&str; 18] = [
    "7z", "bz2", "cs", "gz", "hs", "ipynb", "jar", "js", "kt", "pas", "rar", "rb", "scala",
    "swift", "tar", "tgz", "ts", "xz",
];

/// The entries of the class that the user named, without any wrappers around them.
pub(super) fn top_entries(path: &Path, ours: &[&Path]) -> io::Result<Vec<Entry>> {
    if path.is_dir() {
        return top_entries_of_folder(path, ours);
    }
    let as_one_submission = listing::entries(listing::list_file(path)?);
    if !listing::is_zip(path) || !labelled(&as_one_submission).is_empty() {
        return Ok(as_one_submission);
    }
    let entries = entries_of(listing::list_zip(File::open(path)?)?);
    if is_project(&entries) {
        return Ok(as_one_submission);
    }
    Ok(class_in_lone_entry(&entries, FEWEST_PROGRAMS_IN_A_ZIP, 0).unwrap_or(entries))
}

fn top_entries_of_folder(folder: &Path, ours: &[&Path]) -> io::Result<Vec<Entry>> {
    let items = listing::list_folder(folder, ours)?;
    let real_folder = folder.canonicalize()?;
    let name = Path::new(real_folder.file_name().unwrap_or_default());
    let under_name = |item: &Item| Item { path: name.join(&item.path), kind: item.kind.clone() };
    let as_one_submission = listing::entries(items.iter().map(under_name).collect());
    if name_a_student(&as_one_submission) {
        return Ok(as_one_submission);
    }
    let entries = entries_of(items);
    if let Some(class) = class_in_lone_entry(&entries, FEWEST_PROGRAMS, 0) {
        return Ok(class);
    }
    Ok(if is_surely_a_project(&entries) { as_one_submission } else { entries })
}

/// Groups `items` into entries, and drops those that hold nothing but our own files.
fn entries_of(items: Vec<Item>) -> Vec<Entry> {
    let mut entries = listing::entries(items);
    entries.retain(|entry| {
        let mut contents = entry.items.iter().filter(|item| !matches!(item.kind, Kind::Folder));
        let is_empty = contents.clone().next().is_none();
        is_empty || !contents.all(|item| matches!(item.kind, Kind::Ours))
    });
    entries
}

/// Why an entry that no download has named is nobody's submission, if it is not.
pub(super) fn reason_to_leave_out(entry: &Entry) -> Option<&'static str> {
    if entry.is_folder() {
        // In a zip nothing is known to be ours, so there the gradebook's name must tell.
        let is_ours =
            |item: &Item| matches!(item.kind, Kind::Ours) || item.path.ends_with(GRADEBOOK);
        let holds_results = !entry.may_hold_source() && entry.items.iter().any(is_ours);
        return holds_results.then_some("it holds results or tests, and no program");
    }
    let extension = Path::new(&entry.name).extension().unwrap_or_default();
    let is_work = entry.may_hold_source()
        || UNREADABLE_WORK.iter().any(|kind| extension.eq_ignore_ascii_case(kind))
        || entry.items.iter().any(|item| matches!(item.kind, Kind::Special));
    (!is_work).then_some("not a source file, a folder or a zip")
}

/// The entries within `entry`, if it is a download from a course's system or a wrapper of one.
pub(super) fn download_in(entry: &Entry, depth: usize) -> Option<Vec<Entry>> {
    let inside = open(entry, depth)?;
    let labelled = labelled(&inside);
    // A student's own data files may be named as Canvas would name them, but hold no source.
    let with_source = inside.iter().filter(|entry| entry.may_hold_source()).count();
    let labelled_with_source = labelled.iter().filter(|entry| entry.may_hold_source()).count();
    if 2 * labelled_with_source > with_source {
        return Some(inside);
    }
    download_in(lone_entry(&inside)?, depth + 1)
}

/// The class within the only submission among `entries`, if that is really a wrapper.
fn class_in_lone_entry(
    entries: &[Entry],
    fewest_programs: usize,
    depth: usize,
) -> Option<Vec<Entry>> {
    let inside = open(lone_entry(entries)?, depth)?;
    if is_project(&inside) {
        return None;
    }
    if is_class(&inside, fewest_programs) {
        return Some(inside);
    }
    class_in_lone_entry(&inside, fewest_programs, depth + 1)
}

/// The entry that is the only possible submission, unless a download has said whose it is.
fn lone_entry(entries: &[Entry]) -> Option<&Entry> {
    match submissions(entries)[..] {
        [only] if !name_a_student(entries) => Some(only),
        _ => None,
    }
}

/// Whether a course's system has named any of `entries`. Canvas makes no folders, so a folder that
/// is called `cs_101_2026_hw` only looks like one of its files.
fn name_a_student(entries: &[Entry]) -> bool {
    let labels = download::labels(entries.iter().map(|entry| entry.name.as_str()));
    entries.iter().zip(labels).any(|(entry, label)| {
        label.is_some_and(|label| label.upload.is_none() || !entry.is_folder())
    })
}

/// The entries within a folder or a zip. A zip that cannot be read is left to spoil its own row.
fn open(entry: &Entry, depth: usize) -> Option<Vec<Entry>> {
    if depth >= MOST_DEPTH {
        return None;
    }
    if entry.is_folder() {
        return Some(entries_of(entry.items_under("")));
    }
    let mut allowance = MOST_ZIP_BYTES;
    entry.items.first()?.as_zip()?.list_zip(&mut allowance).ok().map(entries_of)
}

/// Whether most of `entries` are programs in their own right, and enough of them.
fn is_class(entries: &[Entry], fewest_programs: usize) -> bool {
    let submissions = submissions(entries);
    // Too many starts, too much code or a damaged zip are all likelier in a class than in a project.
    let programs = with_a_start(&submissions).unwrap_or_else(|| submissions.clone());
    let packed_programs = programs.iter().filter(|it| it.is_folder() || it.is_zip()).count();
    let are_enough = packed_programs >= 2 || programs.len() >= fewest_programs;
    are_enough && 2 * programs.len() > submissions.len()
}

/// Whether more of `entries` are programs than one student is likely to hand in.
pub(super) fn are_many_programs(entries: &[Entry]) -> bool {
    let submissions = submissions(entries);
    let programs = with_a_start(&submissions).map_or(submissions.len(), |found| found.len());
    programs >= FEWEST_PROGRAMS
}

/// Whether a fair share of `entries` are named as the parts of one program are.
fn is_project(entries: &[Entry]) -> bool {
    let parts = entries.iter().filter(|entry| is_part(entry)).count();
    labelled(entries).is_empty() && parts > 0 && 4 * parts >= submissions(entries).len()
}

fn is_part(entry: &Entry) -> bool {
    let path = Path::new(&entry.name);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_header_or_manifest = SourceCode::wants(path) && Language::of(path).is_none();
    is_header_or_manifest || PART_NAMES.contains(&&*stem) || stem.starts_with("test_")
}

/// Whether `entries` are a project in which no program has a name that could be a student's.
fn is_surely_a_project(entries: &[Entry]) -> bool {
    if entries.len() < 2 || !is_project(entries) {
        return false;
    }
    let programs = with_a_start(&submissions(entries)).unwrap_or_default();
    programs.iter().all(|program| is_part(program))
        && programs.iter().any(|program| !program.name.starts_with("test"))
}

/// Those of `entries` in which a program could start, if they can be read as one project.
fn with_a_start<'a>(entries: &[&'a Entry]) -> Option<Vec<&'a Entry>> {
    let items = entries.iter().flat_map(|entry| entry.items.iter().cloned());
    let source = SourceCode::from_files(unpack::source_files(items.collect()).ok()?);
    let starts = source.starts().ok()?;
    let has_start = |entry: &&Entry| starts.iter().any(|it| it.path.starts_with(&entry.name));
    Some(entries.iter().copied().filter(has_start).collect())
}

fn submissions(entries: &[Entry]) -> Vec<&Entry> {
    entries.iter().filter(|entry| reason_to_leave_out(entry).is_none()).collect()
}

/// The entries that a course's system has named.
fn labelled(entries: &[Entry]) -> Vec<&Entry> {
    let labels = download::labels(entries.iter().map(|entry| entry.name.as_str()));
    entries.iter().zip(labels).filter_map(|(entry, label)| label.map(|_| entry)).collect()
}
