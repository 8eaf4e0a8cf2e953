//! Grading a class: building each submission, judging it, and saying what is wrong with it.
//!
//! ```text
//! Entry ─► Builder ─► Grader ─► Grade ─► grades.csv, feedback/, report.html
//!                       │         └─► smallest_tests
//!                       └─► Diagnoser, which names the mistake
//! ```

mod class;
mod diagnosis;
mod exam;
mod feedback;
mod grader;
mod outcome;
mod overview;
mod parallel;
pub(crate) mod results;
mod smallest_tests;
mod terms;

pub(crate) use class::entries;
pub(crate) use exam::Exam;
pub(crate) use grader::Grader;
pub(crate) use outcome::Grade;
pub(crate) use overview::table;
pub(crate) use smallest_tests::smallest_tests;
pub(crate) use terms::Terms;
