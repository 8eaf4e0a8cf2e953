//! The verdicts of programs on tests.
//!
//! Each cell names its test, so a program's cells can wrap onto more lines. A table would hide
//! the columns that do not fit.

use maud::{Markup, html};

use super::figures::shortened;
use crate::toolkit::judge::verdict::Verdict;

const LONGEST_LABEL: usize = 22;

pub(crate) struct Cell {
    pub test: String,
    /// Or else a word for why there is none.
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
    let is_uniform = row.len() > 1 && row.iter().all(|cell| cell.verdict == row[0].verdict);
    let everywhere = format!(" on all {} tests", row.len());
    html! { ul.cells {
        @match row.first().filter(|_| is_uniform).map(|first| (first.verdict, first)) {
            Some((Ok(Verdict::CompileError), first)) => {
                li.bad title=(first.detail) { b { "CE" } ": it does not compile" }
            }
            Some((Ok(Verdict::Accepted), first)) if first.figure.is_empty() => {
                li.good { "AC" (everywhere) }
            }
            Some((Ok(verdict), first)) if verdict != Verdict::Accepted => {
                li.bad title=(first.detail) { b { (verdict) } (everywhere) }
            }
            _ => { @for each in row { (cell(each)) } }
        }
    } }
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
