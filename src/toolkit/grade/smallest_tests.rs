//! A few small tests that together fail every wrong program.
//!
//! They are chosen from the programs' own failing inputs. Take the input of a program that
//! nothing has caught yet, try it on the others, and so on. Larger inputs go first, since the
//! board of a rare mistake tends to catch the common ones too.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use rayon::prelude::*;

use super::exam::{Exam, heaviness};
use super::file_names;
use super::folder::GradeFolder;
use super::gradebook::{Gradebook, Row};
use super::terms::Terms;
use crate::engine::pipeline::in_pool;
use crate::toolkit::judge::stored_test::StoredTest;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::compile::Built;

pub(super) struct TestChooser<'a> {
    pub exam: &'a Exam,
    pub terms: &'a Terms,
    pub folder: &'a GradeFolder,
    /// The programs that this run built, by their students' names. One from an interrupted run
    /// cannot be tried, so only its own input catches it.
    pub programs: &'a HashMap<String, Built>,
    pub threads: usize,
}

impl TestChooser<'_> {
    /// Adds to the tests of earlier runs until every wrong program in `gradebook` is caught.
    /// Writes them all, and returns the names of their files.
    pub fn choose_and_write(&self, gradebook: &mut Gradebook) -> Result<Vec<String>> {
        let mut candidates = self.by_size(gradebook, |row| row.grade.failing_input.as_ref());
        // Candidates are taken from the end, so the tests that are there already go first.
        candidates.extend(self.by_size(gradebook, |row| row.grade.caught_by.as_ref()));
        while let Some(input) = candidates.pop() {
            self.try_on_uncaught(&input, &mut gradebook.rows)?;
        }

        let chosen = self.by_size(gradebook, |row| row.grade.caught_by.as_ref());
        let mut files = Vec::new();
        for (input, number) in chosen.iter().zip(1..) {
            let stored = self.open(input)?;
            let [input_name, answers_name] = file_names::smallest_test(number);
            self.folder.copy_in(&input_name, stored.test().input)?;
            self.folder.copy_in(&answers_name, stored.test().answers)?;
            files.extend([input_name, answers_name]);
        }
        Ok(files)
    }

    /// If `input` is one of the tests, or must become one, marks the programs that it catches.
    fn try_on_uncaught(&self, input: &String, rows: &mut [Row]) -> Result<()> {
        let is_needed = |row: &Row| {
            row.grade.caught_by.as_ref().or(row.grade.failing_input.as_ref()) == Some(input)
        };
        if !rows.iter().any(is_needed) {
            return Ok(());
        }
        let stored = self.open(input)?;
        let heaviness = stored.load_if_small()?.as_ref().map_or(1.0, heaviness);
        let catches = |row: &Row| -> Result<bool> {
            if row.grade.failing_input.as_ref() == Some(input) {
                return Ok(true);
            }
            let Some(built) = self.programs.get(&row.student.name) else { return Ok(false) };
            let (judgement, _) = self.terms.submission(built, heaviness).run(stored.test())?;
            Ok(judgement.verdict != Verdict::Accepted)
        };
        let is_uncaught =
            |row: &&mut Row| row.grade.failing_input.is_some() && row.grade.caught_by.is_none();
        let uncaught = Vec::from_iter(rows.iter_mut().filter(is_uncaught));
        in_pool(self.threads, || {
            uncaught.into_par_iter().with_max_len(1).try_for_each(|row| {
                row.grade.caught_by = catches(row)?.then(|| input.clone());
                Ok(())
            })
        })?
    }

    /// The inputs that `input_of` gives for the rows, each once, from the smallest to the largest.
    /// One that the user has deleted is left out.
    fn by_size(&self, gradebook: &Gradebook, input_of: fn(&Row) -> Option<&String>) -> Vec<String> {
        let with_size = |name: &String| {
            let size = self.folder.path(name).metadata().ok()?.len();
            Some((size, name.clone()))
        };
        let inputs = gradebook.rows.iter().filter_map(input_of).filter_map(with_size);
        BTreeSet::from_iter(inputs).into_iter().map(|(_, name)| name).collect()
    }

    fn open(&self, input: &str) -> Result<StoredTest> {
        let Exam { problem, scratch, .. } = self.exam;
        let (stored, ..) =
            StoredTest::open(problem, &self.folder.path(input), scratch, self.threads)?;
        Ok(stored)
    }
}
