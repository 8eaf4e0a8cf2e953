//! The folder of results.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::exam::Exam;
use super::outcome::Grade;
use super::terms::Terms;
use super::{feedback, overview};
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::output::report::spreadsheet;
use crate::toolkit::system::file::{self, FolderLock, OutputFile};

const FORMAT: u32 = 1;
const MANIFEST: &str = "grade.json";
const GRADES: &str = "grades.csv";
pub(crate) const REPORT: &str = "report.html";
const FEEDBACK: &str = "feedback";
const SMALLEST_TESTS: &str = "smallest-tests";
const COLUMNS: [&str; 11] = [
    "submission",
    "language",
    "verdict",
    "tests_passed",
    "tests",
    "mistake",
    "tests_not_run",
    "failed_test",
    "cpu_s",
    "peak_rss_bytes",
    "feedback",
];
/// The most files that are open at once, which is within any system's usual limit.
const OPEN_FILES: usize = 240;
/// With a number and an extension, a page's name stays within the 255 bytes that a file's may have.
const LONGEST_STEM: usize = 50;

/// Lists what a run wrote, so that the next one can remove what it does not replace, and nothing else.
#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    format: u32,
    files: Vec<PathBuf>,
}

pub(crate) struct Folder {
    dir: PathBuf,
    earlier: Manifest,
    _lock: FolderLock,
}

impl Folder {
    /// Makes sure, before any long work, that results can go into `dir` without harm to the `tests`.
    pub fn claim(dir: &Path, tests: &[PathBuf]) -> Result<Self> {
        let lock = FolderLock::take(dir)?;
        for name in [MANIFEST, GRADES, REPORT] {
            let path = dir.join(name);
            file::prepare_derived_path(&path)?;
            file::refuse_read_only(&path).with_context(|| file::cannot_write(&path))?;
        }
        for name in [FEEDBACK, SMALLEST_TESTS] {
            let path = dir.join(name);
            fs::create_dir_all(&path).with_context(|| file::cannot_write(&path))?;
        }
        let replaced = dir.join(SMALLEST_TESTS).canonicalize()?;
        ensure!(
            !tests
                .iter()
                .flat_map(|test| test.canonicalize())
                .any(|test| test.starts_with(&replaced)),
            "the tests in {} would be overwritten: choose another --dir",
            replaced.display()
        );
        let earlier: Manifest = match fs::read(dir.join(MANIFEST)) {
            Ok(bytes) => serde_json::from_slice(&bytes)
                .with_context(|| format!("cannot read {}", dir.join(MANIFEST).display()))?,
            Err(_) => Manifest::default(),
        };
        ensure!(
            earlier.format <= FORMAT,
            "a newer minlink wrote {}: choose another --dir",
            dir.display()
        );
        Ok(Self { dir: dir.into(), earlier, _lock: lock })
    }

    /// Replaces the earlier results.
    pub fn write(
        self,
        grades: &[Grade],
        smallest: &[&TestFile],
        exam: &Exam,
        terms: &Terms,
    ) -> Result<()> {
        let class = Vec::from_iter(grades.iter().zip(feedback_paths(grades)));
        let mut contents: Vec<(PathBuf, Vec<u8>)> = Vec::new();
        for (grade, path) in &class {
            contents.push((path.into(), feedback::page(grade, exam).into()));
        }
        for (test, number) in smallest.iter().zip(1..) {
            contents.push((format!("{SMALLEST_TESTS}/{number}.in").into(), test.input.clone()));
            contents.push((format!("{SMALLEST_TESTS}/{number}.ans").into(), test.right.clone()));
        }
        let files = Vec::from_iter(contents.iter().map(|(path, _)| path.clone()));
        let manifest = Manifest { format: FORMAT, files };
        contents.push((REPORT.into(), overview::page(&class, exam, terms).into()));
        contents.push((GRADES.into(), csv(&class, exam)?));
        contents.push((MANIFEST.into(), serde_json::to_vec_pretty(&manifest)?));

        for batch in contents.chunks(OPEN_FILES) {
            let staged = batch.iter().map(|(name, bytes)| {
                let path = self.dir.join(name);
                file::prepare_derived_path(&path)?;
                OutputFile::holding(&path, bytes)
            });
            file::commit(staged.collect::<Result<Vec<_>>>()?)?;
        }
        let kept: HashSet<_> = manifest.files.iter().collect();
        for stale in self.earlier.files.iter().filter(|path| !kept.contains(path)) {
            if stale.parent().is_some_and(|folder| folder == FEEDBACK || folder == SMALLEST_TESTS) {
                _ = fs::remove_file(self.dir.join(stale));
            }
        }
        Ok(())
    }
}

/// Each is safe both as a path and as a link, and they differ even where letter case is ignored.
fn feedback_paths(grades: &[Grade]) -> Vec<String> {
    let mut taken = HashSet::new();
    let path = |grade: &Grade| {
        let safe = |letter: char| match letter {
            '.' | '-' => letter,
            _ if letter.is_alphanumeric() => letter,
            _ => '_',
        };
        let stem = String::from_iter(grade.name.chars().take(LONGEST_STEM).map(safe));
        let mut stems =
            [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
        let free =
            stems.find(|stem| taken.insert(stem.to_lowercase())).expect("numbers do not end");
        format!("{FEEDBACK}/{free}.html")
    };
    grades.iter().map(path).collect()
}

fn csv(class: &[overview::Linked], exam: &Exam) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(COLUMNS)?;
    let tests = exam.graded();
    for (grade, feedback) in class {
        let usages = || grade.runs.iter().map(|run| run.usage);
        let failed_test = grade.fault.as_ref().map_or("", |fault| &tests[fault.test].name);
        let cpu = usages().map(|usage| usage.cpu()).max();
        let memory = usages().map(|usage| usage.peak_rss_bytes).max();
        csv.write_record([
            spreadsheet::escaped(&grade.name),
            grade.language_name(),
            grade.verdict().to_string(),
            grade.tests_passed().to_string(),
            tests.len().to_string(),
            grade.mistake(),
            (tests.len() - grade.runs.len()).to_string(),
            spreadsheet::escaped(failed_test),
            cpu.map(|time| format!("{:.3}", time.as_secs_f64())).unwrap_or_default(),
            memory.map(|bytes| bytes.to_string()).unwrap_or_default(),
            feedback.clone(),
        ])?;
    }
    Ok(csv.into_inner()?)
}
