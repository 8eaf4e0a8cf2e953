//! Finding the defects in how lines are written, such as odd spacing or a short row.
//!
//! The parser has already read these lines, so none of them can be malformed.

use super::defect::{Defect, Findings};
use crate::input::judge::tolerant::{self, Numbers};
use crate::input::judge::{Due, JudgeBatch};

/// Examines the lines of `batch` that are above line `stop`.
pub(super) fn examine(batch: &JudgeBatch, stop: u64, max_side: u16) -> Findings {
    let mut spelling =
        Spelling { max_side, due: batch.due, line: 0, findings: Findings::default() };
    let lines = batch.text().split_inclusive(|&byte| byte == b'\n');
    for (number, line) in (batch.lines_before + 1..stop).zip(lines) {
        let without_feed = line.strip_suffix(b"\n");
        let with_return = without_feed.unwrap_or(line);
        let bare = tolerant::strip_return(with_return);
        // Text after `0 0` is one defect, however it is spelt.
        if spelling.due == Due::Nothing && tolerant::numbers(bare) != Some(Numbers::Blank) {
            break;
        }
        spelling.line = number;
        // Marks at the very end of a file are no line of their own.
        if without_feed.is_none() && tolerant::strip_file_marks(line).is_empty() {
            check_marks(line, number, &mut spelling.findings);
            break;
        }
        spelling.check_line(bare);
        spelling.note_if(bare.len() < with_return.len(), Defect::CarriageReturn);
        spelling.note_if(without_feed.is_none(), Defect::NoFinalLineEnd);
    }
    spelling.findings
}

/// Follows the structure of judge text, line by line.
struct Spelling {
    max_side: u16,
    /// The kind of line that comes next.
    due: Due,
    /// The number of the present line.
    line: u64,
    findings: Findings,
}

impl Spelling {
    fn check_line(&mut self, line: &[u8]) {
        if let Due::Rows { width, count } = self.due {
            self.check_row(line, width.into());
            self.due = if count > 1 { Due::Rows { width, count: count - 1 } } else { Due::Pair };
            return;
        }
        // A title has no numbers, and is reported by the parser.
        let Some(numbers) = tolerant::numbers(line) else { return };
        check_marks(line, self.line, &mut self.findings);
        if numbers == Numbers::Blank {
            return self.note_if(true, Defect::BlankLine);
        }
        check_numbers(tolerant::strip_file_marks(line), self.line, &mut self.findings);
        match numbers {
            Numbers::Two([0, 0]) => self.due = Due::Nothing,
            Numbers::Two([width, height]) => {
                self.note_if(
                    width.max(height) > self.max_side.into(),
                    Defect::SideAbove(self.max_side),
                );
                self.due = Due::Rows { width: width as u16, count: height as u16 };
            }
            Numbers::Four([0, 0, 0, 0]) => self.due = Due::Header,
            _ => {}
        }
    }

    fn check_row(&mut self, row: &[u8], width: usize) {
        // This is `all` without its early exit, so that the compiler can use vector instructions.
        let is_plain =
            row.iter().fold(true, |plain, &byte| plain & ((byte == b'X') | (byte == b' ')));
        let cells = if is_plain {
            row.len()
        } else {
            tolerant::row(row, width, &mut vec![0; width.div_ceil(64)]).unwrap_or(width)
        };
        self.note_if(!is_plain, Defect::CellSpelling);
        self.note_if(cells < width, Defect::ShortRow);
        self.note_if(cells > width, Defect::LongRow);
    }

    #[inline]
    fn note_if(&mut self, is_present: bool, defect: Defect) {
        self.findings.note_if(is_present, defect, self.line);
    }
}

/// Notes the byte-order marks and DOS end-of-file marks that joining files leaves in a line.
pub(super) fn check_marks(line: &[u8], number: u64, findings: &mut Findings) {
    if tolerant::strip_file_marks(line).len() < line.len() {
        let text = String::from_utf8_lossy(line);
        findings.note_if(text.contains('\u{feff}'), Defect::InnerByteOrderMark, number);
        findings.note_if(text.contains('\x1a'), Defect::EndOfFileMark, number);
    }
}

/// Notes the defects of a line that holds only numbers.
pub(super) fn check_numbers(line: &[u8], number: u64, findings: &mut Findings) {
    let mut has_odd_gap = false;
    let mut has_leading_zero = false;
    let mut rest = line;
    // Each pass takes a gap, which may be empty, and the number after it.
    while !rest.is_empty() {
        let after_gap = tolerant::skip_separators(rest);
        let gap = &rest[..rest.len() - after_gap.len()];
        let is_between_numbers = rest.len() < line.len() && !after_gap.is_empty();
        let right_gap: &[u8] = if is_between_numbers { b" " } else { b"" };
        has_odd_gap |= gap != right_gap;

        let Some((first_digit, after_digit)) = tolerant::split_digit(after_gap) else { break };
        rest = after_digit;
        while let Some((_, after_digit)) = tolerant::split_digit(rest) {
            has_leading_zero |= first_digit == 0;
            rest = after_digit;
        }
    }
    // Of the characters that the parser takes here, the only other one past ASCII is the no-break space.
    let is_full_width =
        !line.is_ascii() && String::from_utf8_lossy(line).contains(|found| found > '\u{a0}');
    findings.note_if(is_full_width, Defect::FullWidth, number);
    findings.note_if(has_odd_gap, Defect::Spacing, number);
    findings.note_if(has_leading_zero, Defect::LeadingZero, number);
}
