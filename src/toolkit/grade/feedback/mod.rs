//! The page for one student. It says nothing of the others, and does not show the seed.
//!
//! Read this file first: it lays the page out. `mistake.rs` and `failing_input.rs` write its two
//! main sections.

mod failing_input;
mod mistake;
mod text;

use std::collections::BTreeSet;

use anyhow::Result;
use maud::{Markup, html};

use super::exam::Exam;
use super::outcome::{Outcome, TestedProgram};
use super::test_runs::TestRun;
use crate::toolkit::judge::grid::{self, Cell};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures::printable;
use crate::toolkit::output::report::page::{self, Section};
use crate::toolkit::output::wording::counted;

pub(super) fn page(student: &str, outcome: &Outcome, exam: &Exam) -> Result<String> {
    let student = printable(student);
    let grade = outcome.grade();
    let top = html! {
        h1 { (student) }
        @if let Some(verdict) = grade.verdict {
            p {
                b { (verdict) " (" (verdict.meaning()) ")" } ": passed " (grade.tests_passed())
                " of " (counted(exam.graded().len() as u64, "test")) "."
            }
            p.faint { "Judged as " (grade.language) ", starting in " code { (printable(&grade.start)) } "." }
        } @else {
            p { b { "Not graded." } " This is no verdict on your work: a person needs to look at it." }
            p.warning { (printable(&grade.note)) }
        }
    };
    let sections = match outcome {
        Outcome::Ungraded(_) => Vec::new(),
        Outcome::NotBuilt(failure) => {
            vec![("Why it does not compile", Some(text::message(&failure.message)))]
        }
        Outcome::Tested(program) => sections(program, exam)?,
    };
    let title = format!("{student}: {}", grade.verdict_code());
    Ok(page::page(&title, include_str!("style.css"), top, &sections))
}

fn sections(program: &TestedProgram, exam: &Exam) -> Result<Vec<Section>> {
    let fault = program.fault.as_ref();
    let warnings = &program.built.warnings;
    let shows_warnings = fault.is_some() && !warnings.is_empty();
    let warnings = shows_warnings.then(|| {
        html! {
            p { "A warning often points at the cause of a failure, so mend these first." }
            (text::message(warnings))
        }
    });
    Ok(vec![
        ("The mistake", mistake::section(program, exam.problem.conventions.wording)),
        ("The compiler’s warnings", warnings),
        ("A failing input", fault.map(|fault| failing_input::section(fault, exam)).transpose()?),
        ("Tests", Some(tests(program, exam))),
    ])
}

fn tests(program: &TestedProgram, exam: &Exam) -> Markup {
    let names = || exam.graded().iter().map(|test| &test.name);
    let cell = |(run, name): (&Option<TestRun>, &String)| Cell {
        test: name.clone(),
        verdict: run.as_ref().map(|run| run.verdict).ok_or("–"),
        figure: String::new(),
        detail: run.as_ref().map_or("not run".into(), |run| run.detail.clone()),
    };
    // Each verdict is explained once, by the first test that earned it.
    let mut explained = BTreeSet::from([Verdict::Accepted]);
    let not_run = program.runs.iter().filter(|run| run.is_none()).count();
    html! {
        (grid::cells(&Vec::from_iter(program.runs.iter().zip(names()).map(cell))))
        @for (run, name) in program.runs.iter().zip(names()) {
            @if let Some(run) = run.as_ref().filter(|run| explained.insert(run.verdict)) {
                p { b { (run.verdict) } " means " (run.verdict.meaning()) ". On test " (name) ", " (run.detail) "." }
            }
        }
        @if not_run > 0 {
            p { "Not run in full, since the program kept timing out: " (counted(not_run as u64, "test")) "." }
        }
    }
}
