//! The grades of a class, as they are kept from one run to the next.
//!
//! Every table and the report are made from this alone, so they need no student's source code.

use std::collections::{BTreeMap, HashMap, HashSet};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::class::{Class, HandIn, Student, correct_blackboard_ids, owner_of};
use super::exam::Exam;
use super::file_names;
use super::terms::Terms;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::wording::counted;

/// What stands in place of a verdict when a person must look at a submission.
pub(super) const UNGRADED: &str = "UNGRADED";
const NOT_JUDGED_YET: &str = "It has not been judged yet. Run the same command again to go on.";
/// The key in [`Gradebook::setup`] for the digest of the tests.
const TESTS: &str = "tests";

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Gradebook {
    /// What the suite was drawn from. Results of format 1 do not say.
    pub seed: Option<u64>,
    /// All that a verdict depends on, by name. Grades from two setups are never mixed.
    setup: BTreeMap<String, String>,
    pub(super) test_names: Vec<String>,
    /// One for each student, in natural order.
    pub(super) rows: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Row {
    pub(super) student: Student,
    /// The name of their feedback page in the folder. It stays the same from run to run.
    pub(super) page: String,
    /// The digest of what was judged, or `None` while the student waits to be judged.
    pub(super) source_digest: Option<String>,
    pub(super) grade: Grade,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Grade {
    /// `None` stands for [`UNGRADED`].
    pub verdict: Option<Verdict>,
    pub language: String,
    /// The file in which the program starts.
    pub start: String,
    /// Anything that a person should look into.
    pub note: String,
    /// The flaws that the program's answers cannot be told from, or else `wording`.
    pub mistakes: Vec<String>,
    /// One for each test, or `None` if it was not run. It is empty if there was no program to run.
    pub tests: Vec<Option<TestGrade>>,
    /// The index of the test that decided the verdict.
    pub failed_test: Option<usize>,
    /// The name in the folder of the smallest input that the program was found to fail on.
    pub failing_input: Option<String>,
    /// The same for the one of the class's smallest tests that fails it, once they are chosen.
    pub caught_by: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct TestGrade {
    pub verdict: Verdict,
    pub cpu_ms: u64,
    pub peak_rss_bytes: u64,
}

impl Gradebook {
    /// A gradebook that knows who was graded, but not on what tests or under what limits.
    /// Its students are therefore all judged again before any other can join them.
    pub(super) fn of_unknown_setup(names: &[String]) -> Self {
        let mut pages = HashSet::new();
        let row = |name: &String| Row {
            source_digest: Some(String::new()),
            ..Row::waiting(Student::named(name), &mut pages)
        };
        Self { rows: names.iter().map(row).collect(), ..Self::default() }
    }

    /// Makes this the gradebook of `exam` and `terms`. If it was of others, everyone in it must
    /// be judged again, and so it is an error unless `class` has all their sources.
    pub(super) fn adopt_setup(&mut self, exam: &Exam, terms: &Terms, class: &Class) -> Result<()> {
        let of_exam = [("--problem", exam.problem.name.into()), (TESTS, exam.digest()?)];
        let settings = of_exam.into_iter().chain(terms.by_flag());
        let setup = BTreeMap::from_iter(settings.map(|(name, value)| (name.to_owned(), value)));
        if self.setup.is_empty() {
            self.drop_rows_of_files(class);
        }
        if setup != self.setup {
            self.require_sources(class, &setup)?;
            self.rows.iter_mut().for_each(Row::forget_grade);
        }
        self.seed = Some(exam.seed);
        self.setup = setup;
        self.test_names = exam.graded().iter().map(|test| test.name.clone()).collect();
        Ok(())
    }

    /// Format 1 had a row for each entry of a download. Those give way to their students in `class`.
    fn drop_rows_of_files(&mut self, class: &Class) {
        let is_in_class = |name: &str| class.hand_ins.iter().any(|it| it.student.name == name);
        self.rows.retain(|row| {
            let name = row.student.name.as_str();
            is_in_class(name) || owner_of(name).is_none_or(|owner| !is_in_class(&owner.name))
        });
    }

    fn require_sources(&self, class: &Class, new_setup: &BTreeMap<String, String>) -> Result<()> {
        let students = class.hand_ins.iter().map(|hand_in| &hand_in.student);
        let students: HashMap<_, _> = students.map(|student| (&student.name, student)).collect();
        let is_missing = |row: &&Row| {
            let student = students.get(&row.student.name);
            row.is_judged() && student.is_none_or(|student| row.is_later_than(student))
        };
        let missing = Vec::from_iter(self.rows.iter().filter(is_missing));
        let Some(first) = missing.first() else { return Ok(()) };

        let changed = self.setup.iter().filter(|(name, old)| new_setup.get(*name) != Some(old));
        let changes = Vec::from_iter(changed.map(|(name, old)| match name.as_str() {
            TESTS => "the tests or their seed were others".to_owned(),
            _ => format!("{name} was {old}"),
        }));
        let (reason, other_remedy) = match changes.is_empty() {
            true => ("they do not record their tests and limits".to_owned(), ""),
            false => (changes.join(", and "), "or the same options as before, "),
        };
        bail!(
            "the earlier grades cannot be mixed with new ones: {reason}\n  \
             Everyone would have to be judged again, but this run lacks {}, such as {}.\n  \
             hint: give the whole class, {other_remedy}or another --dir",
            counted(missing.len() as u64, "submission"),
            first.student.name
        )
    }

    /// Gives each student of `class` a row, and returns those who must be judged: the new, the
    /// changed, and those of whose files one is gone, as `has_file` tells.
    pub(super) fn enrol<'a>(
        &mut self,
        class: &'a Class,
        has_file: impl Fn(&str) -> bool,
    ) -> Vec<&'a HandIn> {
        let mut pages = HashSet::from_iter(self.rows.iter().map(|row| row.page.to_lowercase()));
        let mut rows: HashMap<_, _> =
            self.rows.drain(..).map(|row| (row.student.name.clone(), row)).collect();
        let mut to_judge = Vec::new();
        for hand_in in &class.hand_ins {
            let student = &hand_in.student;
            let new_row = || Row::waiting(student.clone(), &mut pages);
            let row = rows.entry(student.name.clone()).or_insert_with(new_row);
            if row.is_later_than(student) {
                continue;
            }
            row.student = student.clone();
            if row.source_digest != Some(hand_in.digest()) || !row.files().all(&has_file) {
                row.forget_grade();
                to_judge.push(hand_in);
            }
        }
        self.rows = rows.into_values().collect();
        self.rows.sort_by(|a, b| a.student.natural_order(&b.student));
        correct_blackboard_ids(self.rows.iter_mut().map(|row| &mut row.student));
        to_judge
    }

    /// The row of a student who has been enrolled.
    pub(super) fn row_mut(&mut self, name: &str) -> &mut Row {
        self.rows.iter_mut().find(|row| row.student.name == name).expect("they were enrolled")
    }

    /// How many students there are, and how many of them are accepted.
    pub fn totals(&self) -> (usize, usize) {
        (self.rows.len(), self.rows.iter().filter(|row| row.grade.is_accepted()).count())
    }
}

impl Row {
    fn waiting(student: Student, pages: &mut HashSet<String>) -> Self {
        let page = file_names::new_page(&student.name, pages);
        let mut row = Self { student, page, source_digest: None, grade: Grade::default() };
        row.forget_grade();
        row
    }

    fn forget_grade(&mut self) {
        self.source_digest = None;
        self.grade = Grade { note: NOT_JUDGED_YET.into(), ..Grade::default() };
    }

    pub(super) fn is_judged(&self) -> bool {
        self.source_digest.is_some()
    }

    /// Whether this is from a later attempt than `student`, who then comes from an older download.
    fn is_later_than(&self, student: &Student) -> bool {
        student.attempt_time.is_some() && self.student.attempt_time > student.attempt_time
    }

    /// The names of the files in the folder that go with this row.
    pub(super) fn files(&self) -> impl Iterator<Item = &str> {
        let page = Some(&self.page).filter(|_| self.is_judged());
        let files = [page, self.grade.failing_input.as_ref(), self.grade.caught_by.as_ref()];
        files.into_iter().flatten().map(String::as_str)
    }
}

impl Grade {
    pub fn is_accepted(&self) -> bool {
        self.verdict == Some(Verdict::Accepted)
    }

    pub fn verdict_code(&self) -> &'static str {
        self.verdict.map_or(UNGRADED, Verdict::code)
    }

    pub fn mistake(&self) -> String {
        self.mistakes.join(" or ")
    }

    /// The tests that were run.
    pub fn runs(&self) -> impl Iterator<Item = &TestGrade> {
        self.tests.iter().flatten()
    }

    pub fn tests_passed(&self) -> usize {
        self.runs().filter(|run| run.verdict == Verdict::Accepted).count()
    }

    /// The result on the test with this index, if it was run.
    pub fn on_test(&self, index: usize) -> Option<TestGrade> {
        self.tests.get(index).copied().flatten()
    }
}
