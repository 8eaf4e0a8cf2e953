//! A program's output against the right judge text, in one pass and bounded memory.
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

use std::io::{self, BufRead};

use memchr::{memchr_iter, memrchr};

use super::comparison::{Comparison, Difference, WrongPair};
use super::one_word;
use super::printed::{Line, LineKind};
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
    /// The output's lines read so far.
    lines: u64,
    /// The output's last line, and its kind for as long as it is unmatched.
    found: Line,
    unmatched: Option<LineKind>,
    /// The board whose header the output gave last.
    output_board: u64,
    expected: Line,
    /// Set while the output is compared word by word, and has matched so far.
    word_rules: Option<WordRules>,
}

impl<R: BufRead> Comparer<R> {
    pub fn new(wording: Wording, output: R) -> Self {
        let (found, expected) = Default::default();
        Self {
            wording,
            output: output.take(SLACK_BYTES),
            result: Comparison::default(),
            lines: 0,
            found,
            unmatched: None,
            output_board: 0,
            expected,
            word_rules: None,
        }
    }

    /// Compares word by word if there are `rules`. There is then no presentation error.
    pub fn with_word_rules(self, rules: Option<WordRules>) -> Self {
        Self { word_rules: rules, ..self }
    }

    /// Takes the next whole lines of the right text.
    pub fn expect(&mut self, mut right: &[u8]) -> io::Result<()> {
        if let left @ 1.. = self.output.limit() {
            self.output.set_limit(left + LENGTH_FACTOR * right.len() as u64);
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
        const BLOCK: usize = 128;
        let output = self.output.fill_buf()?;
        let blocks = right.chunks_exact(BLOCK).zip(output.chunks_exact(BLOCK));
        let start = blocks.take_while(|(right, output)| right == output).count() * BLOCK;
        let rest = right[start..].iter().zip(&output[start..]);
        let length = start + rest.take_while(|(right, output)| right == output).count();
        let Some(last) = memrchr(b'\n', &right[..length]) else { return Ok(0) };
        let equal = &right[..=last];
        // Of the three kinds of line, each has a byte that the others lack.
        self.lines += memchr_iter(b'\n', equal).count() as u64;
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
                (LineKind::Blank, _) => {
                    self.unmatched.take_if(|found| *found == LineKind::Blank);
                    return Ok(());
                }
                (_, LineKind::Blank) => {}
                (LineKind::End, _) => {
                    self.note_mistake();
                    return Ok(());
                }
                (LineKind::Board(_), LineKind::Board(number)) if number == board => {
                    (self.output_board, self.unmatched) = (board, None);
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
                _ if self.is_ahead(found, expected) => {
                    self.note_mistake();
                    if let LineKind::Pair(pair, right) = expected {
                        self.note_wrong_pair(WrongPair { board, pair, right, given: None });
                    }
                    return Ok(());
                }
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
        (self.word_rules, self.unmatched) = (None, Some(self.found.kind()));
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
        let (expected, found) = (self.expected.clone(), self.found.clone());
        Difference { line: self.lines, board: self.result.boards, expected, found }
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::*;
    use crate::board::Answer;
    use crate::problem::Reply;
    use crate::toolkit::judge::verdict::Verdict;

    const RIGHT: &str = "Board #1:\nPair 1: 3 segments.\nPair 2: impossible.\n\nBoard #2:\n\nBoard #3:\nPair 1: 12 segments.\n\n";

    /// The comparison, which must not depend on how the bytes arrive.
    fn judged(output: impl AsRef<[u8]>) -> Comparison {
        let whole = compare(Wording::Sentences, output.as_ref(), RIGHT.as_bytes()).unwrap();
        for (a, b) in [(1, 1), (7, 30), (30, 7)] {
            let pieces = compare(
                Wording::Sentences,
                BufReader::with_capacity(a, output.as_ref()),
                BufReader::with_capacity(b, RIGHT.as_bytes()),
            );
            assert_eq!(pieces.unwrap(), whole);
        }
        assert_eq!((whole.boards, whole.pairs), (3, 3));
        whole
    }

    #[test]
    fn only_equal_bytes_are_accepted() {
        assert_eq!(judged(RIGHT).verdict(), Verdict::Accepted);
        for index in 0..RIGHT.len() {
            let mut shorter = RIGHT.to_owned();
            let expected = if shorter.remove(index) == ' ' {
                Verdict::PresentationError
            } else {
                Verdict::WrongAnswer
            };
            let verdict = judged(&shorter).verdict();
            assert!(
                verdict == expected
                    || (RIGHT.as_bytes()[index], verdict) == (b'\n', Verdict::PresentationError),
                "{shorter:?}"
            );
        }
    }

    #[test]
    fn spacing_and_case_are_presentation() {
        let padded = RIGHT.replace("3 seg", &format!("3{}seg", " ".repeat(999)));
        let forms = [
            RIGHT.replace('\n', "\r\n"),
            RIGHT.replace("\n\n", "\n"),
            RIGHT.replace('\n', "\n\n"),
            RIGHT.trim_end().into(),
            RIGHT.to_uppercase(),
            format!("\u{feff}{RIGHT}"),
            padded,
        ];
        for form in forms {
            let comparison = judged(&form);
            assert_eq!(
                (comparison.verdict(), comparison.wrong_pairs),
                (Verdict::PresentationError, 0),
                "{form:?}"
            );
        }
        let shown = judged(RIGHT.replace("e.\n", "e. \r\n")).cause().unwrap().to_string();
        assert_eq!(
            shown,
            r#"line 3: expected "Pair 2: impossible.\n", found "Pair 2: impossible. \r\n""#
        );
    }

    #[test]
    fn each_wrong_or_missing_pair_counts_once() {
        let [three, twelve, thirteen] =
            [3, 12, 13].map(|count| Reply::Sentence(Answer::Segments(count)));
        let cases = [
            (RIGHT.replace("12", "13"), 1, Some((3, 1, twelve, Some(thirteen)))),
            (RIGHT.replace("12", "1 2"), 1, Some((3, 1, twelve, None))),
            (RIGHT.replace("12", "012"), 1, Some((3, 1, twelve, None))),
            (RIGHT.replace("Pair 1: 3 segments.\n", ""), 1, Some((1, 1, three, None))),
            (RIGHT.replace("segments", "segment"), 2, Some((1, 1, three, None))),
            (RIGHT[RIGHT.find("Board #2").unwrap()..].into(), 2, Some((1, 1, three, None))),
            (String::new(), 3, Some((1, 1, three, None))),
            (RIGHT.replace("Pair 2", "debug\nPair 2"), 0, None),
            (RIGHT.replace("Board #", "Case "), 0, None),
            (format!("{RIGHT}Board #4:\n"), 0, None),
        ];
        for (output, count, first) in cases {
            let comparison = judged(&output);
            assert_eq!(comparison.verdict(), Verdict::WrongAnswer, "{output:?}");
            let found =
                comparison.first_wrong_pair.map(|it| (it.board, it.pair, it.right, it.given));
            assert_eq!((comparison.wrong_pairs, found), (count, first), "{output:?}");
        }
    }

    fn judged_by_words(output: &str, rules: WordRules) -> Comparison {
        let output = BufReader::with_capacity(3, output.as_bytes());
        let mut comparer = Comparer::new(Wording::Sentences, output).with_word_rules(Some(rules));
        RIGHT.split_inclusive('\n').for_each(|line| comparer.expect(line.as_bytes()).unwrap());
        comparer.finish().unwrap()
    }

    #[test]
    fn word_by_word_agrees_with_splitting_both_texts() {
        let mut outputs = vec![RIGHT.replace('\n', " "), RIGHT.replace(' ', "\r\n"), "".into()];
        for index in 0..=RIGHT.len() {
            let (before, after) = RIGHT.split_at(index);
            let rests = [after, after.get(1..).unwrap_or(""), &after.to_uppercase(), ""];
            for added in ["", " ", "\n", "\x0b", "1", "\u{feff}"] {
                outputs.extend(rests.map(|rest| format!("{before}{added}{rest}")));
            }
        }
        for flags in 0..4 {
            let (case_sensitive, space_sensitive) = (flags & 1 != 0, flags & 2 != 0);
            let essence = |text: &str| {
                let text = if case_sensitive { text.into() } else { text.to_lowercase() };
                let words = Vec::from_iter(text.split_whitespace()).join(" ");
                if space_sensitive { text } else { words }
            };
            for output in &outputs {
                let is_same = essence(output) == essence(RIGHT);
                let expected = if is_same { Verdict::Accepted } else { Verdict::WrongAnswer };
                let rules = WordRules { case_sensitive, space_sensitive };
                assert_eq!(
                    judged_by_words(output, rules).verdict(),
                    expected,
                    "{flags} {output:?}"
                );
            }
        }
    }

    #[test]
    fn word_by_word_names_the_line_and_counts_the_pairs() {
        let output = RIGHT.replace("\n\n", "\n").replace("impossible", "2 segments");
        let comparison = judged_by_words(&output.replace("12", "13"), WordRules::default());
        assert_eq!((comparison.wrong_pairs, comparison.pairs), (2, 3));
        assert_eq!(
            comparison.cause().unwrap().to_string(),
            r#"line 3: expected "Pair 2: impossible.\n", found "Pair 2: 2 segments.\n""#
        );
    }

    #[test]
    fn a_long_binary_line_is_shown_short_and_escaped() {
        let comparison = judged([0xff, 0x1b, 0].repeat(5000));
        let shown = comparison.cause().unwrap().found.to_string();
        assert!(
            shown.starts_with(r#""\xff\u{1b}\u{0}"#)
                && shown.ends_with("\"...")
                && shown.len() < 1500,
            "{shown}"
        );
    }
}
