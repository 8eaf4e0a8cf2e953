//! Comparing a program's output with the right text, in one pass and in bounded memory.
//!
//! Equal bytes are accepted, and are skipped a buffer at a time. From the first
//! difference on, lines are matched by their board and pair numbers, so one
//! missing line is one wrong pair. If they then differ only in white space,
//! blank lines, letter case or a byte order mark, that is a presentation error.
//!
//! Under [`WordRules`] the verdict comes from the words alone. Lines are then
//! matched only from the first wrong word on, to count the wrong pairs.
//!
//! An output of one word is left to [`one_word`].
//!
//! Read this file first. `tests.rs` has examples.

#[cfg(test)]
mod tests;

use std::io::{self, BufRead};

use memchr::{memchr_iter, memrchr};

use super::comparison::{Comparison, Difference, WrongPair};
use super::line::{Line, LineKind};
use super::one_word;
use super::words::WordRules;
use crate::problem::Wording;

/// An output may be endless. So it is read only to this many times the right text so far, plus the slack.
const LENGTH_FACTOR: u64 = 4;
const SLACK_BYTES: u64 = 16 << 20;

/// Compares a program's `output` with `right`, which must be exactly as `wording` has it.
pub(crate) fn compare(
    wording: Wording,
    output: impl BufRead,
    mut right: impl BufRead,
) -> io::Result<Comparison> {
    let mut comparer = Comparer::new(wording, output);
    let mut split_line = Vec::new();
    loop {
        let bytes = right.fill_buf()?;
        if bytes.is_empty() {
            return comparer.finish();
        }
        // The comparer takes whole lines. One that the buffer's end has split is put together first.
        if let Some(last) = memrchr(b'\n', bytes) {
            comparer.expect(&bytes[..=last])?;
            right.consume(last + 1);
        } else {
            split_line.clear();
            right.read_until(b'\n', &mut split_line)?;
            comparer.expect(&split_line)?;
        }
    }
}

/// [`compare`] for right text that arrives in pieces.
pub(crate) struct Comparer<R> {
    wording: Wording,
    output: io::Take<R>,
    result: Comparison,
    /// How many lines of the output have been read.
    lines: u64,
    /// The last of those lines.
    found: Line,
    /// Its kind, for as long as it has been neither matched nor passed over.
    unmatched: Option<LineKind>,
    /// The board whose header the output gave last.
    output_board: u64,
    /// The line of the right text that is being looked for.
    expected: Line,
    /// Set while the output is compared word by word, and has matched so far.
    word_rules: Option<WordRules>,
}

impl<R: BufRead> Comparer<R> {
    pub fn new(wording: Wording, output: R) -> Self {
        Self {
            wording,
            output: output.take(SLACK_BYTES),
            result: Comparison::default(),
            lines: 0,
            found: Line::default(),
            unmatched: None,
            output_board: 0,
            expected: Line::default(),
            word_rules: None,
        }
    }

    /// Compares word by word if there are `rules`. There is then no presentation error.
    pub fn with_word_rules(self, rules: Option<WordRules>) -> Self {
        Self { word_rules: rules, ..self }
    }

    /// Takes the next whole lines of the right text.
    pub fn expect(&mut self, mut right: &[u8]) -> io::Result<()> {
        // Once the output has used up its allowance, it gets no more.
        let allowance = self.output.limit();
        if allowance > 0 {
            self.output.set_limit(allowance + LENGTH_FACTOR * right.len() as u64);
        }
        if self.wording.is_one_word() && !right.is_empty() {
            self.result = one_word::compare(&mut self.output, right, self.word_rules)?;
            return Ok(());
        }
        while !right.is_empty() {
            let is_in_step = self.unmatched.is_none() && self.output_board == self.result.boards;
            if is_in_step && self.word_rules.is_none() {
                right = &right[self.skip_equal_lines(right)?..];
            }
            if !right.is_empty() {
                self.expected.read(&mut right)?;
                self.match_line()?;
            }
        }
        Ok(())
    }

    /// Ends the right text.
    pub fn finish(mut self) -> io::Result<Comparison> {
        self.expected = Line::default();
        if !self.wording.is_one_word() {
            self.match_line()?;
        }
        self.result.is_overlong = self.output.limit() == 0;
        if self.result.is_overlong {
            // Even blank lines are a mistake then, since the rest may hold anything.
            let cause = self.result.cause().cloned();
            self.result.first_mistake = cause.or_else(|| Some(self.difference()));
        }
        Ok(self.result)
    }

    /// The comparison so far.
    pub fn so_far(&self) -> &Comparison {
        &self.result
    }

    /// Passes the whole lines that start both `right` and the output's buffer, and returns their length.
    fn skip_equal_lines(&mut self, right: &[u8]) -> io::Result<usize> {
        let output = self.output.fill_buf()?;
        let length = common_prefix(right, output);
        let Some(last) = memrchr(b'\n', &right[..length]) else { return Ok(0) };
        let equal = &right[..=last];
        self.lines += memchr_iter(b'\n', equal).count() as u64;
        // In the right text, only a pair's line has a `P` and only a board's has a `#`.
        self.result.pairs += memchr_iter(b'P', equal).count() as u64;
        self.result.boards += memchr_iter(b'#', equal).count() as u64;
        self.output_board = self.result.boards;
        self.output.consume(equal.len());
        Ok(equal.len())
    }

    /// Finds the output's line for `self.expected`, passing those that belong before it.
    fn match_line(&mut self) -> io::Result<()> {
        let expected = self.expected.kind();
        match expected {
            LineKind::Board(_) => self.result.boards += 1,
            LineKind::Pair(..) => self.result.pairs += 1,
            _ => {}
        }
        let board = self.result.boards;
        if let Some(rules) = self.word_rules
            && self.match_words(rules)?
        {
            self.output_board = board;
            return Ok(());
        }
        loop {
            let found = self.peek()?;
            if self.result.first_difference.is_none() && self.found != self.expected {
                self.result.first_difference = Some(self.difference());
            }
            let in_board = self.output_board == board;
            match (expected, found) {
                (LineKind::End, LineKind::End) => return Ok(()),
                // A blank line that is missing, or one too many, is only a matter of presentation.
                (LineKind::Blank, _) => {
                    self.unmatched.take_if(|found| *found == LineKind::Blank);
                    return Ok(());
                }
                (_, LineKind::Blank) => {}
                // The output goes on after the right text has ended.
                (LineKind::End, _) => {
                    self.note_mistake();
                    return Ok(());
                }
                (LineKind::Board(_), LineKind::Board(number)) if number == board => {
                    self.output_board = board;
                    self.unmatched = None;
                    return Ok(());
                }
                // The header is missing or misspelt, and its first pair shows where the board starts.
                (LineKind::Board(_), LineKind::Pair(1, _) | LineKind::MalformedPair(1)) => {
                    self.note_mistake();
                    self.output_board = board;
                    return Ok(());
                }
                (
                    LineKind::Pair(pair, right),
                    LineKind::Pair(number, _) | LineKind::MalformedPair(number),
                ) if in_board && number == pair => {
                    let given =
                        if let LineKind::Pair(_, given) = found { Some(given) } else { None };
                    if given != Some(right) {
                        self.note_wrong_pair(WrongPair { board, pair, right, given });
                    }
                    self.unmatched = None;
                    return Ok(());
                }
                // The output lacks the expected line. Its own line waits for a later one.
                _ if self.is_ahead(found, expected) => {
                    self.note_mistake();
                    if let LineKind::Pair(pair, right) = expected {
                        self.note_wrong_pair(WrongPair { board, pair, right, given: None });
                    }
                    return Ok(());
                }
                // The output has a stray line, which is passed over.
                _ => self.note_mistake(),
            }
            self.unmatched = None;
        }
    }

    /// Whether the output goes on with the words of `self.expected`. If not, that is a
    /// mistake, and the line that holds it is left to be matched as a line.
    fn match_words(&mut self, rules: WordRules) -> io::Result<bool> {
        let Self { output, expected, found, lines, .. } = self;
        if rules.read_matching(expected.bytes(), output, found, lines)? {
            return Ok(true);
        }
        found.read_rest(output)?;
        self.lines += 1;
        self.word_rules = None;
        self.unmatched = Some(self.found.kind());
        self.note_mistake();
        Ok(false)
    }

    /// Whether `found` belongs after `expected`, which the output therefore lacks.
    fn is_ahead(&self, found: LineKind, expected: LineKind) -> bool {
        match (found, expected) {
            (LineKind::End, _) => true,
            (LineKind::Board(number), _) => number > self.result.boards,
            (
                LineKind::Pair(number, _) | LineKind::MalformedPair(number),
                LineKind::Pair(pair, _),
            ) => number > pair,
            _ => false,
        }
    }

    /// The kind of the output's next line that has been neither matched nor passed over.
    fn peek(&mut self) -> io::Result<LineKind> {
        if let Some(kind) = self.unmatched {
            return Ok(kind);
        }
        self.found.read(&mut self.output)?;
        self.lines += 1;
        Ok(*self.unmatched.insert(self.found.kind()))
    }

    fn note_wrong_pair(&mut self, wrong: WrongPair) {
        self.note_mistake();
        self.result.wrong_pairs += 1;
        self.result.first_wrong_pair.get_or_insert(wrong);
    }

    fn note_mistake(&mut self) {
        if self.result.first_mistake.is_none() {
            self.result.first_mistake = Some(self.difference());
        }
    }

    fn difference(&self) -> Difference {
        Difference {
            line: self.lines,
            board: self.result.boards,
            expected: self.expected.clone(),
            found: self.found.clone(),
        }
    }
}

/// How many bytes are equal at the start of both. Whole blocks are compared first, which is far quicker.
fn common_prefix(one: &[u8], other: &[u8]) -> usize {
    const BLOCK: usize = 128;
    let blocks = one.chunks_exact(BLOCK).zip(other.chunks_exact(BLOCK));
    let start = blocks.take_while(|(one, other)| one == other).count() * BLOCK;
    let bytes = one[start..].iter().zip(&other[start..]);
    start + bytes.take_while(|(one, other)| one == other).count()
}
