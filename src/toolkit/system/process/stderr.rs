//! Keeping the few lines of a program's standard error that may say why it failed.
//!
//! Most programs give the cause last. Sanitizers and some runtimes give it first, and
//! then a long trace; and the program's own debugging lines may come before that.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

/// A line with one of these starts a *finding*: the report of a sanitizer, or of the Java, Rust or
/// Go runtime.
const FINDING_MARKS: [&str; 6] = [
    "Sanitizer: ",
    "runtime error: ",
    "Exception in thread ",
    " panicked at ",
    "panic: ",
    "fatal error: ",
];
const FIRST_LINES: usize = 3;
const FINDING_LINES: usize = 10;
const LAST_LINES: usize = 12;
const LAST_LINES_AFTER_A_FINDING: usize = 3;
const LONGEST_LINE: usize = 1000;

/// What is kept of a program's standard error.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stderr {
    /// The first and last lines and any finding, with `...` for each gap. None is blank.
    pub lines: Vec<String>,
    /// The first line of the finding, or else the last line.
    pub cause: Option<String>,
}

impl Stderr {
    pub fn mentions(&self, text: &str) -> bool {
        self.lines.iter().any(|line| line.contains(text))
    }
}

/// Makes a [`Stderr`] from bytes as they arrive.
#[derive(Default)]
pub(super) struct Collector {
    unfinished_line: Vec<u8>,
    line_count: usize,
    /// The first lines and the finding, each with its index among all lines.
    kept: Vec<(usize, String)>,
    /// The latest of the other lines.
    last: VecDeque<(usize, String)>,
    /// The first line of the finding.
    finding: Option<(usize, String)>,
}

impl Collector {
    pub fn push(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let room = LONGEST_LINE - self.unfinished_line.len();
            self.unfinished_line.extend(&piece[..piece.len().min(room)]);
            if piece.ends_with(b"\n") {
                self.end_line();
            }
        }
    }

    pub fn finish(mut self) -> Stderr {
        self.end_line();
        if self.finding.is_some() {
            self.last.drain(..self.last.len().saturating_sub(LAST_LINES_AFTER_A_FINDING));
        }
        self.kept.extend(self.last);
        self.kept.sort();
        let cause = self.finding.as_ref().or(self.kept.last());
        let cause = cause.map(|(_, line)| line.trim().to_owned());

        let mut lines = Vec::new();
        let mut next_index = 0;
        for (index, line) in self.kept {
            if index > next_index {
                lines.push("...".into());
            }
            lines.push(line);
            next_index = index + 1;
        }
        Stderr { lines, cause }
    }

    fn end_line(&mut self) {
        let line = String::from_utf8_lossy(&self.unfinished_line).trim_end().to_owned();
        self.unfinished_line.clear();
        if line.is_empty() {
            return;
        }
        let index = self.line_count;
        self.line_count += 1;
        if self.finding.is_none() && FINDING_MARKS.iter().any(|mark| line.contains(mark)) {
            self.finding = Some((index, line.clone()));
        }
        let is_in_finding = self.finding.as_ref().is_some_and(|(at, _)| index < at + FINDING_LINES);
        if index < FIRST_LINES || is_in_finding {
            self.kept.push((index, line));
            return;
        }
        if self.last.len() == LAST_LINES {
            self.last.pop_front();
        }
        self.last.push_back((index, line));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn collected(text: &str) -> Stderr {
        let mut collector = Collector::default();
        text.as_bytes().chunks(7).for_each(|chunk| collector.push(chunk));
        collector.finish()
    }

    fn numbers(range: std::ops::Range<u32>) -> String {
        range.map(|number| format!("{number}\n")).collect()
    }

    #[test]
    fn both_ends_are_kept_and_the_last_line_is_the_cause() {
        let Stderr { lines, cause } = collected(&(numbers(0..100) + "\nend"));
        assert_eq!(lines.join(" "), "0 1 2 ... 89 90 91 92 93 94 95 96 97 98 99 end");
        assert_eq!(cause.unwrap(), "end");
        assert_eq!(collected("a\r\n\nb\n").lines, ["a", "b"]);
        assert_eq!(collected(&"x".repeat(1 << 20)).lines, ["x".repeat(LONGEST_LINE)]);
    }

    #[test]
    fn a_finding_is_kept_wherever_it_starts() {
        let finding = "==1==ERROR: AddressSanitizer: heap-buffer-overflow";
        let Stderr { lines, cause } =
            collected(&format!("{}{finding}\n{}", numbers(0..5000), numbers(1..100)));
        assert_eq!(lines.join(" "), format!("0 1 2 ... {finding} 1 2 3 4 5 6 7 8 9 ... 97 98 99"));
        assert_eq!(cause.unwrap(), finding);
    }
}
