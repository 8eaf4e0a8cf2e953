//! Results that have no record: those of minlink 0.1, and those copied without their hidden files.
//!
//! `grade`, `profile` and `bench` each keep a JSON manifest, from which their files' names follow.
//! There is no digest to compare, so a file counts as changed if it is newer than the results.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::Deserialize;

use super::record::is_below_folder;

/// Files that were written together, or copied together, differ in time by no more than this.
const TIME_SLACK: Duration = Duration::from_secs(2);

/// The files of one command's results.
pub(super) struct Layout {
    pub command: &'static str,
    manifest: &'static str,
    /// The files that the manifest does not list.
    unlisted: &'static [&'static str],
    /// The files that were written last, all at once.
    written_last: &'static [&'static str],
}

pub(super) const LAYOUTS: [Layout; 3] = [
    Layout {
        command: "grade",
        manifest: "grade.json",
        unlisted: &["grades.csv", "report.html"],
        written_last: &["grade.json"],
    },
    Layout {
        command: "profile",
        manifest: "findings.json",
        unlisted: &[],
        written_last: &["findings.json"],
    },
    Layout {
        command: "bench",
        manifest: "bench.json",
        unlisted: &["runs.csv", "profile.json", "summary.csv", "report.html"],
        written_last: &["summary.csv", "report.html"],
    },
];

#[derive(Deserialize)]
struct Manifest {
    /// Required, so that another program's file of the same name is not taken for ours.
    #[serde(rename = "format")]
    _format: u32,
    #[serde(default)]
    files: Vec<PathBuf>,
}

impl Layout {
    /// The names of this command's files in `dir`. There are none without its manifest.
    pub fn names(&self, dir: &Path) -> Vec<PathBuf> {
        let Some(Manifest { files: mut names, .. }) = self.read_manifest(dir) else {
            return Vec::new();
        };
        names.push(self.manifest.into());
        names.extend(self.unlisted.iter().map(PathBuf::from));
        names.retain(|name| is_below_folder(name) && dir.join(name).is_file());
        names
    }

    /// Those of [`Self::names`] that nobody has changed since the command ran.
    pub fn unchanged_names(&self, dir: &Path) -> Vec<PathBuf> {
        let modified = |name: &Path| dir.join(name).metadata().and_then(|it| it.modified()).ok();
        let last_times = self.written_last.iter().filter_map(|name| modified(name.as_ref()));
        let finished = last_times.min().max(modified(self.manifest.as_ref()));
        let latest = finished.unwrap_or(SystemTime::UNIX_EPOCH) + TIME_SLACK;

        let mut names = self.names(dir);
        names.retain(|name| modified(name).is_some_and(|time| time <= latest));
        names
    }

    fn read_manifest(&self, dir: &Path) -> Option<Manifest> {
        let path = dir.join(self.manifest);
        // Opening a named pipe would wait for a writer.
        if !path.is_file() {
            return None;
        }
        serde_json::from_slice(&fs::read(path).ok()?).ok()
    }
}
