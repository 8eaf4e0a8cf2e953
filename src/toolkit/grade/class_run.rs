//! One run of `grade`: deciding who must be judged, judging them side by side, and keeping each
//! result as it comes.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::class::{Class, HandIn};
use super::exam::Exam;
use super::folder::GradeFolder;
use super::gradebook::{Grade, Gradebook};
use super::grader::Grader;
use super::outcome::Outcome;
use super::smallest_tests::TestChooser;
use super::terms::Terms;
use super::{feedback, tables};
use crate::engine::pipeline::in_pool;
use crate::toolkit::system::compile::{Builder, Built, Language};
use crate::toolkit::system::process::Sandbox;

const NO_PANIC: &str = "no thread panics while it holds a lock";

pub(crate) struct ClassRun<'a> {
    exam: &'a Exam,
    terms: &'a Terms,
    folder: &'a GradeFolder,
    to_judge: Vec<&'a HandIn>,
    gradebook: Mutex<Gradebook>,
    /// Results wait here while another thread saves. The next save takes all of them, so a large
    /// class on many threads does not rewrite its tables once for every student.
    unsaved: Mutex<Vec<UnsavedResult<'a>>>,
    /// The programs that failed, by their students' names, for choosing the smallest tests.
    wrong_programs: Mutex<HashMap<String, Built>>,
}

struct UnsavedResult<'a> {
    hand_in: &'a HandIn,
    grade: Grade,
    page: String,
}

impl<'a> ClassRun<'a> {
    /// Adds `class` to the `gradebook` of `folder`. Nothing is written until a student is judged.
    pub fn new(
        class: &'a Class,
        exam: &'a Exam,
        terms: &'a Terms,
        folder: &'a GradeFolder,
        mut gradebook: Gradebook,
    ) -> Result<Self> {
        gradebook.adopt_setup(exam, terms, class)?;
        let mut to_judge = gradebook.enrol(class, |name| folder.has(name));
        folder.require_room(&gradebook, &to_judge)?;
        // Slow languages go first, so that none is left running alone at the end.
        to_judge.sort_by_cached_key(|hand_in| {
            let languages = hand_in.source.iter().flat_map(|source| source.languages());
            Reverse(languages.map(Language::time_factor).max())
        });
        Ok(Self {
            exam,
            terms,
            folder,
            to_judge,
            gradebook: Mutex::new(gradebook),
            unsaved: Mutex::default(),
            wrong_programs: Mutex::default(),
        })
    }

    /// How many students are new or have changed.
    pub fn count_to_judge(&self) -> usize {
        self.to_judge.len()
    }

    /// Judges those students. `on_saved` is given a line about each, once their result is on disk.
    pub fn run(
        self,
        sandbox: Option<Sandbox>,
        threads: usize,
        on_saved: impl Fn(String) + Sync,
    ) -> Result<Gradebook> {
        let builder = Builder::new(self.to_judge.iter().flat_map(|it| &it.source), sandbox)?;
        let student_count = self.to_judge.len().max(1);
        let grader = Grader::new(self.exam, self.terms, &builder, (threads / student_count).max(1));
        // Unlike `par_iter`, a bridge starts the jobs in order.
        in_pool(threads.min(student_count), || {
            self.to_judge.iter().par_bridge().try_for_each(|hand_in| {
                let name = &hand_in.student.name;
                let outcome =
                    grader.grade(hand_in).with_context(|| format!("cannot grade {name}"))?;
                self.keep(hand_in, outcome)?;
                self.save(&on_saved)
            })
        })??;

        let Self { exam, terms, folder, .. } = self;
        let mut gradebook = self.gradebook.into_inner().expect(NO_PANIC);
        let programs = &self.wrong_programs.into_inner().expect(NO_PANIC);
        let chooser = TestChooser { exam, terms, folder, programs, threads };
        let smallest_tests = chooser.choose_and_write(&mut gradebook)?;
        folder.save(&gradebook, exam, terms, Vec::new(), Some(&smallest_tests))?;
        Ok(gradebook)
    }

    /// Takes from `outcome` all that is needed later.
    fn keep(&self, hand_in: &'a HandIn, outcome: Outcome) -> Result<()> {
        let name = &hand_in.student.name;
        if let Outcome::Tested(program) = &outcome
            && let Some(fault) = &program.fault
        {
            self.folder.copy_in(&fault.input_name, fault.smallest.test().input)?;
            self.wrong_programs.lock().expect(NO_PANIC).insert(name.clone(), program.built.clone());
        }
        let page = feedback::page(name, &outcome, self.exam)?;
        let result = UnsavedResult { hand_in, grade: outcome.grade(), page };
        self.unsaved.lock().expect(NO_PANIC).push(result);
        Ok(())
    }

    fn save(&self, on_saved: impl Fn(String)) -> Result<()> {
        let mut gradebook = self.gradebook.lock().expect(NO_PANIC);
        let results = std::mem::take(&mut *self.unsaved.lock().expect(NO_PANIC));
        if results.is_empty() {
            return Ok(());
        }
        let mut pages = Vec::new();
        let mut lines = Vec::new();
        for UnsavedResult { hand_in, grade, page } in results {
            let row = gradebook.row_mut(&hand_in.student.name);
            row.source_digest = Some(hand_in.digest());
            row.grade = grade;
            pages.push((row.page.clone(), page));
            lines.push(tables::one_line(row, self.exam.graded().len()));
        }
        self.folder.save(&gradebook, self.exam, self.terms, pages, None)?;
        lines.into_iter().for_each(on_saved);
        Ok(())
    }
}
