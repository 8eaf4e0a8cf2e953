//! The verdicts of programs on tests, as HTML for a report.
//!
//! Each cell names its test, so a program's cells can wrap onto more lines. A table would hide
//! the columns that do not fit.

use maud::{Markup, html};

use super::verdict::Verdict;
use crate::toolkit::output::report::figures::shortened;

const LONGEST_LABEL: usize = 22;

pub(crate) struct Cell {
    pub test: String,
    /// The verdict, or else a word for why there is none.
    pub verdict: Result<Verdict, &'static str>,
    /// A few characters more, such as a time.
    pub figure: String,
    /// Shown on hovering.
    pub detail: String,
}

/// A row for each program, with its heading and its cells.
pub(crate) fn grid(rows: impl IntoIterator<Item = (Markup, Vec<Cell>)>) -> Markup {
    html! { div.verdicts { @for (heading, row) in rows { div { div { (heading) } (cells(&row)) } } } }
}

/// One program's cells. A verdict that is the same on every test is said once, unless it comes with times.
pub(crate) fn cells(row: &[Cell]) -> Markup {
    html! { ul.cells {
        @if let Some(summary) = one_cell_for_all(row) {
            (summary)
        } @else {
            @for each in row { (cell(each)) }
        }
    } }
}

fn one_cell_for_all(row: &[Cell]) -> Option<Markup> {
    let [first, _, ..] = row else { return None };
    if row.iter().any(|cell| cell.verdict != first.verdict) {
        return None;
    }
    let everywhere = format!(" on all {} tests", row.len());
    match first.verdict.ok()? {
        Verdict::Accepted if !first.figure.is_empty() => None,
        Verdict::Accepted => Some(html! { li.good { "AC" (everywhere) } }),
        Verdict::CompileError => {
            Some(html! { li.bad title=(first.detail) { b { "CE" } ": it does not compile" } })
        }
        verdict => Some(html! { li.bad title=(first.detail) { b { (verdict) } (everywhere) } }),
    }
}

fn cell(Cell { test, verdict, figure, detail }: &Cell) -> Markup {
    let class = match verdict {
        Ok(Verdict::Accepted) => "good",
        Ok(_) => "bad",
        Err(_) => "absent",
    };
    let title = if detail.is_empty() { test.clone() } else { format!("{test}: {detail}") };
    html! { li class=(class) title=(title) {
        small { (shortened(test, LONGEST_LABEL)) }
        @match verdict {
            Ok(Verdict::Accepted) => "AC",
            Ok(verdict) => b { (verdict) },
            Err(word) => (word),
        }
        @if !figure.is_empty() { small { (figure) } }
    } }
}
