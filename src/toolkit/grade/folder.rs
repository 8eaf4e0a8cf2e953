//! The folder of grades. It is brought up to date after each student, so a run that is
//! interrupted keeps all that it had finished.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::class::HandIn;
use super::exam::Exam;
use super::file_names::{self, FAILING_INPUTS, GRADEBOOK, GRADES, REPORT, SMALLEST_TESTS, TESTS};
use super::gradebook::{Gradebook, Row};
use super::terms::Terms;
use super::{report, stored, tables};
use crate::toolkit::system::process::Content;
use crate::toolkit::system::result_folder::ResultFolder;

/// The files that tell of the whole class, and are written at each save.
const CLASS_FILES: [&str; 4] = [GRADES, TESTS, REPORT, GRADEBOOK];

pub(crate) struct GradeFolder(ResultFolder);

impl GradeFolder {
    /// Opens `dir`, and reads the grades that earlier runs left there. It is an error if results
    /// cannot go there without harm to the user's files, such as their `tests`.
    pub fn open(dir: &Path, is_forced: bool, tests: &[PathBuf]) -> Result<(Self, Gradebook)> {
        let folder = ResultFolder::open(dir, "grade", is_forced)?.synced();
        for name in [SMALLEST_TESTS, FAILING_INPUTS] {
            let Ok(rewritten) = folder.path(name).canonicalize() else { continue };
            let mut tests = tests.iter().flat_map(|test| test.canonicalize());
            ensure!(
                !tests.any(|test| test.starts_with(&rewritten)),
                "the tests in {} would be overwritten: choose another --dir",
                rewritten.display()
            );
        }
        folder.require_replaceable(CLASS_FILES)?;
        let gradebook = stored::load(&folder)?;
        Ok((Self(folder), gradebook))
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.0.path(name)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.path(name).is_file()
    }

    /// Makes sure, before the long work, that judging these students will harm no file.
    pub(super) fn require_room(&self, gradebook: &Gradebook, to_judge: &[&HandIn]) -> Result<()> {
        let students: HashSet<_> = to_judge.iter().map(|hand_in| &hand_in.student.name).collect();
        let rows = gradebook.rows.iter().filter(|row| students.contains(&row.student.name));
        let mut names = self.unneeded(gradebook, &[]);
        names.extend(rows.map(|row| PathBuf::from(&row.page)));
        let smallest_tests = (1..=gradebook.rows.len()).flat_map(file_names::smallest_test);
        names.extend(smallest_tests.map(PathBuf::from));
        names.sort();
        names.dedup();
        self.0.require_replaceable(names)
    }

    /// Writes a file that may be too large for memory.
    pub(super) fn copy_in(&self, name: &str, content: Content) -> Result<()> {
        let mut file = self.0.create(name)?;
        io::copy(&mut content.reader()?, &mut file)?;
        self.0.commit(file)
    }

    /// Writes the files of the whole class, together with new `pages`, each a name and its text.
    ///
    /// `smallest_tests` names those files once they are chosen, at the end of a run. Until then
    /// only outdated pages are removed, since an input may be waiting for its student's row.
    pub(super) fn save(
        &self,
        gradebook: &Gradebook,
        exam: &Exam,
        terms: &Terms,
        pages: Vec<(String, String)>,
        smallest_tests: Option<&[String]>,
    ) -> Result<()> {
        let mut other_files = smallest_tests.unwrap_or_default().to_vec();
        let mut outdated = self.unneeded(gradebook, &other_files);
        if smallest_tests.is_none() {
            outdated.retain(|name| name.extension().is_some_and(|it| it == "html"));
        }
        other_files.push(TESTS.into());

        let mut files = Vec::from_iter(pages.into_iter().map(|(name, text)| (name, text.into())));
        files.push((GRADES.into(), tables::grades_csv(gradebook)?));
        files.push((TESTS.into(), tables::tests_csv(gradebook)?));
        files.push((REPORT.into(), report::page(gradebook, exam, terms).into()));
        // It goes last, so that it never speaks of a page that is not there.
        files.push((GRADEBOOK.into(), stored::to_json(gradebook, &other_files)?));
        self.0.write_and_remove(&files, &outdated)
    }

    /// The files that we once wrote, and that neither `gradebook` nor `other_files` speaks of.
    fn unneeded(&self, gradebook: &Gradebook, other_files: &[String]) -> Vec<PathBuf> {
        let needed = gradebook.rows.iter().flat_map(Row::files).chain(CLASS_FILES);
        let needed = needed.chain(other_files.iter().map(String::as_str));
        let needed: HashSet<&Path> = needed.map(Path::new).collect();
        self.0.names().into_iter().filter(|name| !needed.contains(name.as_path())).collect()
    }
}
