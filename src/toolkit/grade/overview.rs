//! The whole class at a glance: `report.html`, and the table on the terminal.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use maud::{Markup, html};

use super::exam::Exam;
use super::outcome::Grade;
use super::terms::Terms;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures::{self, printable};
use crate::toolkit::output::report::table::Column::{Number, Text};
use crate::toolkit::output::report::table::Table;
use crate::toolkit::output::report::{grid, page};
use crate::toolkit::output::wording::counted;

const STYLE: &str = "
.group { display: grid; grid-template-columns: 15rem minmax(0, 1fr); gap: .25rem 1rem; padding: .5rem 0; border-bottom: 1px solid #dde1e6; }
.share { height: .4rem; margin-top: .2rem; background: #0b6bb5; }
.group p { margin: 0 0 .25rem; }
.group nav { font-size: .85rem; overflow-wrap: anywhere; }
@media (max-width: 40rem) { .group { grid-template-columns: minmax(0, 1fr); } }
";

/// A grade, and the address of its feedback.
pub(super) type Linked<'a> = (&'a Grade, String);

/// A line for each submission.
pub(crate) fn table(grades: &[Grade], exam: &Exam) -> impl Display {
    let columns =
        [Text("submission"), Text("language"), Text("verdict"), Number("passed"), Text("mistake")];
    let row = |grade: &Grade| {
        let passed = format!("{}/{}", grade.tests_passed(), exam.graded().len());
        let verdict = grade.verdict();
        let cells = [
            grade.name.clone(),
            grade.language_name(),
            verdict.to_string(),
            passed,
            grade.mistake(),
        ];
        (cells, verdict != Verdict::Accepted)
    };
    Table::new(columns, grades.iter().map(row))
}

pub(super) fn page(class: &[Linked], exam: &Exam, terms: &Terms) -> String {
    let accepted = class.iter().filter(|(grade, _)| grade.verdict() == Verdict::Accepted).count();
    let sections = [
        ("Verdicts", Some(verdicts(class))),
        ("Mistakes", mistakes(class)),
        ("Submissions", Some(submissions(class, exam))),
        ("Setup", Some(setup(class, exam, terms))),
    ];
    let top = html! {
        h1 { "Grades" }
        p {
            (accepted) " of " (counted(class.len() as u64, "submission")) " accepted, on "
            (counted(exam.graded().len() as u64, "test")) "."
        }
        (page::contents(&sections))
    };
    page::page("Grades", STYLE, top, &sections)
}

fn verdicts(class: &[Linked]) -> Markup {
    html! { @for (verdict, members) in grouped(class, |grade| Some(grade.verdict())) {
        (group(&format!("{verdict} ({})", verdict.meaning()), html! {}, &members, class.len()))
    } }
}

fn mistakes(class: &[Linked]) -> Option<Markup> {
    let answers_wrongly =
        |grade: &Grade| grade.runs.iter().any(|run| run.verdict == Verdict::WrongAnswer);
    let mut groups = grouped(class, |grade| answers_wrongly(grade).then(|| grade.mistake()));
    groups.sort_by_key(|(name, members)| (name.is_empty(), Reverse(members.len())));
    (!groups.is_empty()).then(|| html! { @for (name, members) in &groups {
        @if name.is_empty() {
            (group("Not named", html! { p { "These give wrong answers that match no known flaw." } }, members, class.len()))
        } @else {
            (group(name, html! { @for flaw in &members[0].0.diagnosis.flaws { p { (flaw.advice) } } }, members, class.len()))
        }
    } })
}

fn grouped<'a, K: Ord>(
    class: &'a [Linked<'a>],
    key: impl Fn(&Grade) -> Option<K>,
) -> Vec<(K, Vec<&'a Linked<'a>>)> {
    let mut groups = BTreeMap::<K, Vec<_>>::new();
    for member in class {
        if let Some(key) = key(member.0) {
            groups.entry(key).or_default().push(member);
        }
    }
    Vec::from_iter(groups)
}

fn group(title: &str, about: Markup, members: &[&Linked], class_size: usize) -> Markup {
    let width = format!("width: {}", figures::percent(members.len() as f64 / class_size as f64));
    html! { div.group {
        div { b { (title) } ": " (members.len()) div.share style=(width) {} }
        div { (about) nav { @for member in members { (link(member)) } } }
    } }
}

fn link((grade, address): &Linked) -> Markup {
    html! { a href=(address) { (printable(&grade.name)) } }
}

fn submissions(class: &[Linked], exam: &Exam) -> Markup {
    grid::grid(class.iter().map(|member| {
        let grade = member.0;
        let passed = format!("{}/{}", grade.tests_passed(), exam.graded().len());
        let mut facts =
            vec![grade.verdict().to_string(), passed, grade.language_name(), grade.mistake()];
        facts.retain(|fact| !fact.is_empty());
        (html! { (link(member)) small { (facts.join(" · ")) } }, grade.cells(exam))
    }))
}

fn setup(class: &[Linked], exam: &Exam, terms: &Terms) -> Markup {
    let languages = BTreeSet::from_iter(class.iter().filter_map(|(grade, _)| grade.language));
    let row = |language| {
        let time =
            |heaviness| figures::seconds(terms.time_limit(language, heaviness).as_secs_f64());
        let memory = figures::bytes(language.memory_limit(terms.memory_limit));
        ([language.to_string(), time(0.0), time(1.0), memory], false)
    };
    let columns =
        [Text("language"), Number("CPU, light test"), Number("CPU, heavy test"), Number("memory")];
    html! {
        (Table::new(columns, languages.into_iter().map(row)))
        p {
            "Graded by minlink " (env!("CARGO_PKG_VERSION")) " on “" (exam.problem.title) "”."
            @if let Some(bytes) = terms.stack_limit { " The stack had " (figures::bytes(bytes)) "." }
            @if terms.is_lenient { " Presentation errors are accepted." }
            @if !terms.runs_all_tests { " A program that keeps timing out is not run on the remaining tests." }
        }
    }
}
