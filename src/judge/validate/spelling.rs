//! How lines are spelt. The parser has already read them, so none here can be malformed.

use super::defect::{Defect, Finding};

const NO_BREAK_SPACE: [u8; 2] = [0xc2, 0xa0];

/// What the next line that is not blank, or a title, must be.
#[derive(Clone, Copy)]
enum Role {
    Header,
    Row {
        width: usize,
        left: usize,
    },
    Pair,
    /// After `0 0`.
    Nothing,
    /// Text after `0 0` is one defect, however it is spelt.
    Ignored,
}

pub(super) struct Spelling {
    max_side: u16,
    role: Role,
    line: u64,
    pub findings: Vec<Finding>,
}

impl Spelling {
    pub fn new(max_side: u16) -> Self {
        Self { max_side, role: Role::Header, line: 0, findings: Vec::new() }
    }

    /// Takes the input's next whole lines, as far as they are above line `stop`.
    pub fn check(&mut self, mut text: &[u8], stop: u64) {
        while !text.is_empty() && self.line + 1 < stop && !matches!(self.role, Role::Ignored) {
            self.line += 1;
            let end = memchr::memchr(b'\n', text);
            let line = &text[..end.unwrap_or(text.len())];
            text = &text[end.map_or(text.len(), |end| end + 1)..];
            let bare = line.strip_suffix(b"\r");
            self.check_line(bare.unwrap_or(line));
            self.note_if(bare.is_some(), Defect::CarriageReturn);
            self.note_if(end.is_none(), Defect::NoFinalLineEnd);
        }
    }

    fn check_line(&mut self, line: &[u8]) {
        if let Role::Row { width, left } = self.role {
            self.check_row(line, width);
            self.role = if left > 1 { Role::Row { width, left: left - 1 } } else { Role::Pair };
            return;
        }
        let is_separator = |byte: &u8| b" \t,".contains(byte) || NO_BREAK_SPACE.contains(byte);
        match (self.role, line.iter().find(|byte| !is_separator(byte))) {
            (_, None) => self.note_if(true, Defect::BlankLine),
            (Role::Nothing, _) => self.role = Role::Ignored,
            (Role::Header, Some(b'0'..=b'9')) => {
                let [width, height] = self.check_numbers(line);
                self.note_if(
                    width.max(height) > self.max_side.into(),
                    Defect::SideAbove(self.max_side),
                );
                self.role =
                    if width == 0 { Role::Nothing } else { Role::Row { width, left: height } };
            }
            (Role::Pair, _) if self.check_numbers(line) == [0; 4] => self.role = Role::Header,
            _ => {}
        }
    }

    fn check_row(&mut self, row: &[u8], width: usize) {
        // Without an early exit, so that it is vectorised.
        let is_plain =
            row.iter().fold(true, |plain, &byte| plain & ((byte == b'X') | (byte == b' ')));
        let wide_cells = if is_plain {
            0
        } else {
            row.iter().filter(|&&byte| byte == NO_BREAK_SPACE[0]).count()
        };
        self.note_if(!is_plain, Defect::CellSpelling);
        self.note_if(row.len() - wide_cells < width, Defect::ShortRow);
        self.note_if(row.len() - wide_cells > width, Defect::LongRow);
    }

    fn check_numbers<const N: usize>(&mut self, line: &[u8]) -> [usize; N] {
        let (mut values, mut digits, mut has_leading_zero) = ([0; N], 0, false);
        let numbers = line.split(|byte| !byte.is_ascii_digit()).filter(|number| !number.is_empty());
        for (value, number) in values.iter_mut().zip(numbers) {
            *value = number.iter().fold(0, |value: usize, digit| {
                value.saturating_mul(10).saturating_add((digit - b'0').into())
            });
            digits += number.len();
            has_leading_zero |= matches!(number, [b'0', _, ..]);
        }
        let spaces = line.iter().filter(|&&byte| byte == b' ').count();
        self.note_if(spaces != N - 1 || digits + spaces != line.len(), Defect::Spacing);
        self.note_if(has_leading_zero, Defect::LeadingZero);
        values
    }

    #[inline]
    fn note_if(&mut self, is_present: bool, defect: Defect) {
        if is_present && !matches!(self.role, Role::Ignored) {
            match self.findings.iter_mut().find(|finding| finding.defect == defect) {
                Some(finding) => finding.count += 1,
                None => self.findings.push(Finding { defect, first_line: self.line, count: 1 }),
            }
        }
    }
}
