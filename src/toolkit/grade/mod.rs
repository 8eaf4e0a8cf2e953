//! Grading a class: judging each student's program, and saying what is wrong with it.
//!
//! ```text
//! folder or zip ─► Class ─► Grader ─► Outcome ─► the student's page         feedback/
//!                             ▲          │
//!                       Exam, Terms      └─► Gradebook ─► grades.csv, tests.csv    tables.rs
//!                                                     ├─► report.html              report.rs
//!                                                     └─► grade.json               stored.rs
//! ```
//!
//! Read `class_run.rs` first, which drives a whole run, and then `grader.rs`, which grades one
//! student. The columns of `grades.csv` are one list in `tables.rs`.

mod class;
mod class_run;
mod content_hash;
mod diagnosis;
mod exam;
mod feedback;
mod file_names;
mod folder;
mod gradebook;
mod grader;
mod numbers;
mod outcome;
mod report;
mod smallest_tests;
mod stored;
mod tables;
mod terms;
mod test_runs;

pub(crate) use class::Class;
pub(crate) use class_run::ClassRun;
pub(crate) use exam::Exam;
pub(crate) use file_names::REPORT;
pub(crate) use folder::GradeFolder;
pub(crate) use tables::summary;
pub(crate) use terms::Terms;
