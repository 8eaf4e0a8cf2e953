//! Showing the start of a text that a program read or wrote, however long it is.

use std::io::{self, Read};

use maud::{Markup, html};

use crate::toolkit::output::report::figures::shortened;

/// This is enough for the largest board that the judge allows, with its pairs.
const MOST_BYTES: usize = 12 << 10;
const MOST_LINES: usize = 100;
const LONGEST_LINE: usize = 300;

/// A message from a compiler or a program.
pub(super) fn message(text: &str) -> Markup {
    // A browser drops one line end at the start.
    html! { pre.message { "\n" @for line in text.lines().take(MOST_LINES) { (shown(line)) "\n" } } }
}

/// An input or an output, in which every space can be seen.
pub(super) fn with_visible_spaces(text: impl Read) -> io::Result<Markup> {
    let mut bytes = Vec::new();
    text.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let goes_on = bytes.len() > MOST_BYTES || text.lines().count() > MOST_LINES;
    Ok(html! {
        @if text.is_empty() {
            p.faint { "Nothing." }
        } @else {
            pre { "\n" @for line in text.lines().take(MOST_LINES) { (mark_spaces(&shown(line))) "\n" } }
        }
        @if goes_on { p.faint { "It goes on from here." } }
    })
}

fn shown(line: &str) -> String {
    shortened(&line.replace('\t', "    "), LONGEST_LINE)
}

/// Puts each run of spaces in an element, which the page's style draws as dots.
fn mark_spaces(line: &str) -> Markup {
    let letters = Vec::from_iter(line.chars());
    let runs = letters.chunk_by(|a, b| (*a == ' ') == (*b == ' ')).map(String::from_iter);
    html! { @for run in runs { @if run.starts_with(' ') { i { (run) } } @else { (run) } } }
}
