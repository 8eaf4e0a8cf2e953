//! `report.html`, for staff: what needs a person, the class at a glance, and totals for each test.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::exam::Exam;
use super::gradebook::{Gradebook, Row};
use super::outcome::WORDING;
use super::tables;
use super::terms::Terms;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures::{self, printable};
use crate::toolkit::output::report::page;
use crate::toolkit::output::report::table::Column::{Number, Text};
use crate::toolkit::output::report::table::Table;
use crate::toolkit::output::wording::counted;
use crate::toolkit::system::compile::Language;
use crate::toolkit::testing::flaw::Flaw;

/// A longer list of students is folded away, so that the page's length does not grow with the class.
const MOST_UNFOLDED: usize = 12;

pub(super) fn page(gradebook: &Gradebook, exam: &Exam, terms: &Terms) -> String {
    let (students, accepted) = gradebook.totals();
    let ungraded = gradebook.rows.iter().filter(|row| row.grade.verdict.is_none()).count();
    let sections = [
        ("Needs a person", needs_a_person(gradebook)),
        ("Verdicts", Some(verdicts(gradebook))),
        ("Mistakes", mistakes(gradebook, exam)),
        ("Tests", Some(test_totals(gradebook))),
        ("Submissions", Some(submissions(gradebook))),
        ("Setup", Some(setup(gradebook, exam, terms))),
    ];
    let top = html! {
        h1 { "Grades" }
        p {
            (accepted) " of " (counted(students as u64, "submission")) " accepted, on "
            (counted(gradebook.test_names.len() as u64, "test")) "."
            @if ungraded > 0 { " Not graded: " (ungraded) "." }
        }
        (page::contents(&sections))
    };
    page::page("Grades", include_str!("report.css"), top, &sections)
}

/// The students who have a note, with those who have the same one together.
fn needs_a_person(gradebook: &Gradebook) -> Option<Markup> {
    let groups = grouped(gradebook, |row| {
        let grade = &row.grade;
        (!grade.note.is_empty()).then(|| (grade.verdict, grade.verdict_code(), grade.note.clone()))
    });
    (!groups.is_empty()).then(|| {
        html! {
            @for ((_, code, note), members) in &groups {
                (group(code, html! { p { (printable(note)) } }, members, gradebook))
            }
        }
    })
}

fn verdicts(gradebook: &Gradebook) -> Markup {
    let late =
        Vec::from_iter(gradebook.rows.iter().filter(|row| row.student.is_late == Some(true)));
    html! {
        @for (verdict, members) in grouped(gradebook, |row| row.grade.verdict) {
            (group(&format!("{verdict} ({})", verdict.meaning()), html! {}, &members, gradebook))
        }
        @if !late.is_empty() { (group("Late, with any verdict", html! {}, &late, gradebook)) }
    }
}

/// The students who give wrong answers, by their mistake, with the most common first.
fn mistakes(gradebook: &Gradebook, exam: &Exam) -> Option<Markup> {
    let mut groups = grouped(gradebook, |row| {
        let answers_wrongly = row.grade.runs().any(|run| run.verdict == Verdict::WrongAnswer);
        answers_wrongly.then(|| row.grade.mistakes.clone())
    });
    groups.sort_by_key(|(names, members)| (names.is_empty(), Reverse(members.len())));
    let advice = |name: &str| match name {
        WORDING => Some("Every number is right, and only the words around them are not."),
        _ => Flaw::all_of(exam.problem).find(|flaw| flaw.name == name).map(|flaw| flaw.advice),
    };
    (!groups.is_empty()).then(|| html! {
        @for (names, members) in &groups {
            @if names.is_empty() {
                @let about = html! { p { "These give wrong answers that match no known flaw exactly." } };
                (group("Not named", about, members, gradebook))
            } @else {
                @let about = html! { @for text in names.iter().filter_map(|name| advice(name)) { p { (text) } } };
                (group(&names.join(" or "), about, members, gradebook))
            }
        }
    })
}

/// The rows that have a `key`, grouped by it.
fn grouped<K: Ord>(gradebook: &Gradebook, key: impl Fn(&Row) -> Option<K>) -> Vec<(K, Vec<&Row>)> {
    let mut groups = BTreeMap::<K, Vec<_>>::new();
    for row in &gradebook.rows {
        if let Some(key) = key(row) {
            groups.entry(key).or_default().push(row);
        }
    }
    Vec::from_iter(groups)
}

/// A group's title, a bar of its share of the class, some words `about` it, and its members.
fn group(title: &str, about: Markup, members: &[&Row], gradebook: &Gradebook) -> Markup {
    let share = figures::percent(members.len() as f64 / gradebook.rows.len() as f64);
    let links = html! { nav { @for member in members { (link(member)) } } };
    html! { div.group {
        div { b { (title) } ": " (members.len()) div.share style={ "width: " (share) } {} }
        div { (about) (folded_if_many(members.len(), links)) }
    } }
}

fn folded_if_many(students: usize, list: Markup) -> Markup {
    if students <= MOST_UNFOLDED {
        return list;
    }
    html! { details { summary { "Show all " (students) } (list) } }
}

fn link(row: &Row) -> Markup {
    let name = printable(&row.student.name);
    html! { @if row.is_judged() { a href=(row.page) { (name) } } @else { span { (name) } } }
}

/// For each test, how many of the programs that were built got each verdict.
fn test_totals(gradebook: &Gradebook) -> Markup {
    use Verdict::*;
    let columns = [
        Text("test"),
        Number("AC"),
        Number("WA"),
        Number("PE"),
        Number("TLE"),
        Number("MLE"),
        Number("OLE"),
        Number("RTE"),
        Number("not run"),
    ];
    let grades = gradebook.rows.iter().map(|row| &row.grade);
    let tested = Vec::from_iter(grades.filter(|grade| !grade.tests.is_empty()));
    let line = |(index, name): (usize, &String)| {
        let verdicts = || tested.iter().map(|grade| grade.on_test(index).map(|run| run.verdict));
        let count = |verdict| verdicts().filter(|&given| given == verdict).count();
        // A column without a figure is left out of the table.
        let unless_zero = |verdict| match count(verdict) {
            0 => String::new(),
            count => count.to_string(),
        };
        let cells = [
            name.clone(),
            count(Some(Accepted)).to_string(),
            unless_zero(Some(WrongAnswer)),
            unless_zero(Some(PresentationError)),
            unless_zero(Some(TimeLimit)),
            unless_zero(Some(MemoryLimit)),
            unless_zero(Some(OutputLimit)),
            unless_zero(Some(RuntimeError)),
            unless_zero(None),
        ];
        (cells, 2 * count(Some(Accepted)) < tested.len())
    };
    html! {
        p {
            "Verdicts of the " (counted(tested.len() as u64, "program")) " that could be run. "
            "A test is marked if fewer than half of them pass it."
        }
        (Table::new(columns, gradebook.test_names.iter().enumerate().map(line)))
    }
}

fn submissions(gradebook: &Gradebook) -> Markup {
    let test_count = gradebook.test_names.len();
    let table = html! { div.scrolls { table {
        thead { tr {
            th { "submission" } th { "language" } th { "start" } th { "verdict" }
            th.number { "passed" } th { "mistake" }
        } }
        tbody { @for row in &gradebook.rows {
            @let grade = &row.grade;
            tr {
                td { (link(row)) }
                td { (grade.language) }
                td { (printable(&grade.start)) }
                td.good[grade.is_accepted()].bad[!grade.is_accepted()] { (grade.verdict_code()) }
                td.number { (tables::passed(grade, test_count)) }
                td { (grade.mistake()) }
            }
        } }
    } } };
    folded_if_many(gradebook.rows.len(), table)
}

fn setup(gradebook: &Gradebook, exam: &Exam, terms: &Terms) -> Markup {
    let languages = gradebook.rows.iter().filter_map(|row| Language::named(&row.grade.language));
    let limits = |language| {
        let time =
            |heaviness| figures::seconds(terms.time_limit(language, heaviness).as_secs_f64());
        let memory = figures::bytes(language.memory_limit(terms.memory_limit));
        ([language.to_string(), time(0.0), time(1.0), memory], false)
    };
    let columns =
        [Text("language"), Number("CPU, light test"), Number("CPU, heavy test"), Number("memory")];
    html! {
        (Table::new(columns, BTreeSet::from_iter(languages).into_iter().map(limits)))
        p {
            "Graded by minlink " (env!("CARGO_PKG_VERSION")) " on “" (exam.problem.title) "”."
            " The suite’s seed is " (exam.seed) ". Keep it from students while they may still hand in."
            @if let Some(bytes) = terms.stack_limit { " The stack had " (figures::bytes(bytes)) "." }
            @if terms.is_lenient { " Presentation errors are accepted." }
            @if !terms.runs_all_tests { " A program that keeps timing out is not run on the remaining tests." }
        }
    }
}
