//! The gradebook as tables: `grades.csv`, `tests.csv` and what the terminal shows.
//!
//! To add a column to `grades.csv`, add a line at the end of [`COLUMNS`]. If it needs a new fact,
//! give [`Grade`] a field with `#[serde(default)]`, and fill that in `outcome.rs`.

use std::fmt::Display;

use anyhow::Result;

use super::gradebook::{Grade, Gradebook, Row};
use crate::toolkit::output::report::figures::printable;
use crate::toolkit::output::report::spreadsheet;
use crate::toolkit::output::report::table::Column::{Number, Text};
use crate::toolkit::output::report::table::Table;

/// Gives a student's cell in one column, from their row and the names of the tests.
type CellMaker = fn(&Row, &[String]) -> String;

/// The columns of `grades.csv`. Users' scripts count on their order.
const COLUMNS: &[(&str, CellMaker)] = &[
    ("submission", |row, _| row.student.name.clone()),
    ("language", |row, _| row.grade.language.clone()),
    ("verdict", |row, _| row.grade.verdict_code().into()),
    ("tests_passed", |row, _| row.grade.tests_passed().to_string()),
    ("tests", |_, tests| tests.len().to_string()),
    ("mistake", |row, _| row.grade.mistake()),
    ("tests_not_run", |row, tests| (tests.len() - row.grade.runs().count()).to_string()),
    ("failed_test", |row, tests| or_empty(row.grade.failed_test.and_then(|it| tests.get(it)))),
    ("cpu_s", |row, _| or_empty(row.grade.runs().map(|run| run.cpu_ms).max().map(seconds))),
    ("peak_rss_bytes", |row, _| or_empty(row.grade.runs().map(|run| run.peak_rss_bytes).max())),
    ("feedback", |row, _| or_empty(row.is_judged().then_some(&row.page))),
    ("id", |row, _| row.student.id.clone()),
    ("late", |row, _| or_empty(row.student.is_late)),
    ("start", |row, _| row.grade.start.clone()),
    ("note", |row, _| row.grade.note.clone()),
];

pub(super) fn grades_csv(gradebook: &Gradebook) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(COLUMNS.iter().map(|(title, _)| title))?;
    for row in &gradebook.rows {
        let cells = COLUMNS.iter().map(|(_, make_cell)| make_cell(row, &gradebook.test_names));
        csv.write_record(cells.map(|cell| spreadsheet::escaped(&cell)))?;
    }
    Ok(csv.into_inner()?)
}

pub(super) fn tests_csv(gradebook: &Gradebook) -> Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["submission", "test", "verdict", "cpu_s", "peak_rss_bytes"])?;
    for Row { student, grade, .. } in &gradebook.rows {
        for (index, test) in gradebook.test_names.iter().enumerate() {
            let run = grade.on_test(index);
            let verdict = match run {
                Some(run) => run.verdict.code(),
                // With no program to run, each test has the verdict of the whole.
                None if grade.tests.is_empty() => grade.verdict_code(),
                None => "",
            };
            csv.write_record([
                spreadsheet::escaped(&student.name),
                spreadsheet::escaped(test),
                verdict.into(),
                or_empty(run.map(|run| seconds(run.cpu_ms))),
                or_empty(run.map(|run| run.peak_rss_bytes)),
            ])?;
        }
    }
    Ok(csv.into_inner()?)
}

/// A line for each student, for the terminal.
pub(crate) fn summary(gradebook: &Gradebook) -> impl Display {
    let columns = [
        Text("submission"),
        Text("language"),
        Text("verdict"),
        Number("passed"),
        Text("mistake"),
        Text("note"),
    ];
    let line = |Row { student, grade, .. }: &Row| {
        let cells = [
            student.name.clone(),
            grade.language.clone(),
            grade.verdict_code().into(),
            passed(grade, gradebook.test_names.len()),
            grade.mistake(),
            grade.note.clone(),
        ];
        (cells, !grade.is_accepted())
    };
    Table::new(columns, gradebook.rows.iter().map(line))
}

/// One student's result, as `ann.c: WA, 20/24, cell-bfs`.
pub(super) fn one_line(Row { student, grade, .. }: &Row, test_count: usize) -> String {
    let passed = passed(grade, test_count);
    let mistake = grade.mistake();
    let mut facts = vec![grade.verdict_code(), &passed, &mistake, &grade.note];
    facts.retain(|fact| !fact.is_empty());
    printable(&format!("{}: {}", student.name, facts.join(", ")))
}

/// As `20/24`, or nothing for a submission that is ungraded.
pub(super) fn passed(grade: &Grade, test_count: usize) -> String {
    or_empty(grade.verdict.map(|_| format!("{}/{test_count}", grade.tests_passed())))
}

fn seconds(milliseconds: u64) -> String {
    format!("{:.3}", milliseconds as f64 / 1000.0)
}

fn or_empty(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
