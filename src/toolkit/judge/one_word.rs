//! Comparing an output with a right one that is a single word.
//!
//! White space does not matter. Other letter case, or a byte-order mark, is a presentation error.

use std::io::{self, BufRead};

use super::comparison::{Comparison, Difference, WrongPair};
use super::printed::Line;
use super::words::{WordRules, is_space};
use crate::problem::Reply;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The words of `output`, each with the number of its line and that line.
fn words(output: &[u8]) -> impl Iterator<Item = (&[u8], u64, &[u8])> {
    let output = output.strip_prefix(BYTE_ORDER_MARK).unwrap_or(output);
    output.split_inclusive(|&byte| byte == b'\n').zip(1..).flat_map(|(line, number)| {
        let words = line.split(|&byte| is_space(byte)).filter(|word| !word.is_empty());
        words.map(move |word| (word, number, line))
    })
}

/// What an output says, if it is one word that can be read.
pub(super) fn reply(output: &[u8]) -> Option<Reply> {
    let mut words = words(output);
    Reply::of_word(words.next()?.0).filter(|_| words.next().is_none())
}

/// `right` is the word and its line end. With `rules` there is no presentation error.
pub(super) fn compare(
    mut output: impl BufRead,
    right: &[u8],
    rules: Option<WordRules>,
) -> io::Result<Comparison> {
    let mut text = Vec::new();
    output.read_to_end(&mut text)?;
    let (right_word, mut words) = (right.trim_ascii(), words(&text));
    let (word, number, line) = words.next().unwrap_or((&[], 1, &[]));
    let difference = |line: u64, expected: &[u8], found: &[u8]| {
        Some(Difference { line, board: 1, expected: Line::of(expected), found: Line::of(found) })
    };
    let mut result = Comparison { boards: 1, pairs: 1, ..Comparison::default() };
    if !word.eq_ignore_ascii_case(right_word) {
        let wrong = WrongPair {
            board: 1,
            pair: 1,
            right: Reply::of_word(right_word).expect("our own word"),
            given: reply(&text),
        };
        (result.wrong_pairs, result.first_wrong_pair) = (1, Some(wrong));
        result.first_mistake = difference(number, right, line);
    } else if let Some((_, extra_number, extra_line)) = words.next() {
        let expected = if extra_number == number { right } else { &[] };
        result.first_mistake = difference(extra_number, expected, extra_line);
    } else {
        let has_mark = text.starts_with(BYTE_ORDER_MARK);
        let shown = if has_mark { &text } else { line };
        let is_wrong = |WordRules { case_sensitive, space_sensitive }| {
            has_mark
                || case_sensitive && word != right_word
                || space_sensitive && !text.eq_ignore_ascii_case(right)
        };
        match rules {
            Some(rules) if is_wrong(rules) => {
                result.first_mistake = difference(number, right, shown)
            }
            None if has_mark || word != right_word => {
                result.first_difference = difference(number, right, shown);
            }
            _ => {}
        }
    }
    Ok(result)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::judge::verdict::Verdict::{self, *};

    fn verdict(output: &str, right: &str, rules: Option<WordRules>) -> Verdict {
        compare(output.as_bytes(), right.as_bytes(), rules).unwrap().verdict()
    }

    #[test]
    fn only_white_space_is_free() {
        for output in ["3\n", "3", " 3 \r\n\n", "\n\t3"] {
            assert_eq!(verdict(output, "3\n", None), Accepted, "{output:?}");
        }
        for output in ["", "\n", "4\n", "03\n", "+3\n", "3.0\n", "3 3\n", "3\nok\n", "3\0"] {
            assert_eq!(verdict(output, "3\n", None), WrongAnswer, "{output:?}");
        }
        assert_eq!(verdict("Yes\n", "YES\n", None), PresentationError);
        assert_eq!(verdict("\u{feff}YES\n", "YES\n", None), PresentationError);
        assert_eq!(verdict("no\n", "YES\n", None), WrongAnswer);
    }

    #[test]
    fn word_rules_leave_no_presentation_error() {
        let rules =
            |case_sensitive, space_sensitive| Some(WordRules { case_sensitive, space_sensitive });
        assert_eq!(verdict("yes", "YES\n", rules(false, false)), Accepted);
        assert_eq!(verdict("yes", "YES\n", rules(true, false)), WrongAnswer);
        assert_eq!(verdict("YES", "YES\n", rules(false, true)), WrongAnswer);
        assert_eq!(verdict("yes\n", "YES\n", rules(false, true)), Accepted);
    }
}
