//! Comparing an output with a right one that is a single word.
//!
//! White space does not matter. Other letter case, or a byte-order mark, is a presentation error.

use std::io::{self, BufRead};

use super::comparison::{Comparison, Difference, WrongPair};
use super::line::Line;
use super::words::{WordRules, is_space};
use crate::problem::Reply;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A word of an output, and where it stands.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a [u8],
    line: &'a [u8],
    line_number: u64,
}

fn words(output: &[u8]) -> impl Iterator<Item = Word<'_>> {
    let output = output.strip_prefix(BYTE_ORDER_MARK).unwrap_or(output);
    output.split_inclusive(|&byte| byte == b'\n').zip(1..).flat_map(|(line, line_number)| {
        let texts = line.split(|&byte| is_space(byte)).filter(|text| !text.is_empty());
        texts.map(move |text| Word { text, line, line_number })
    })
}

/// What an output says, if it is one word that can be read.
pub(super) fn reply(output: &[u8]) -> Option<Reply> {
    let mut words = words(output);
    match (words.next(), words.next()) {
        (Some(word), None) => Reply::of_word(word.text),
        _ => None,
    }
}

/// `right` is the word and its line end. Under `rules` there is no presentation error.
pub(super) fn compare(
    mut output: impl BufRead,
    right: &[u8],
    rules: Option<WordRules>,
) -> io::Result<Comparison> {
    let mut text = Vec::new();
    output.read_to_end(&mut text)?;
    let right_word = right.trim_ascii();
    let mut words = words(&text);
    let first = words.next().unwrap_or(Word { text: &[], line: &[], line_number: 1 });
    let mut result = Comparison { boards: 1, pairs: 1, ..Comparison::default() };

    if !first.text.eq_ignore_ascii_case(right_word) {
        let right_reply = Reply::of_word(right_word).expect("our own word");
        result.wrong_pairs = 1;
        result.first_wrong_pair =
            Some(WrongPair { board: 1, pair: 1, right: right_reply, given: reply(&text) });
        result.first_mistake = Some(difference(first.line_number, right, first.line));
        return Ok(result);
    }
    if let Some(extra) = words.next() {
        let expected = if extra.line_number == first.line_number { right } else { &[] };
        result.first_mistake = Some(difference(extra.line_number, expected, extra.line));
        return Ok(result);
    }

    // The word is right, and only its presentation may differ.
    let has_mark = text.starts_with(BYTE_ORDER_MARK);
    let has_other_case = first.text != right_word;
    let has_other_spacing = !text.eq_ignore_ascii_case(right);
    let shown = difference(first.line_number, right, if has_mark { &text } else { first.line });
    match rules {
        None => result.first_difference = (has_mark || has_other_case).then_some(shown),
        Some(rules) => {
            let breaks_a_rule = has_mark
                || (has_other_case && rules.case_sensitive)
                || (has_other_spacing && rules.space_sensitive);
            result.first_mistake = breaks_a_rule.then_some(shown);
        }
    }
    Ok(result)
}

fn difference(line: u64, expected: &[u8], found: &[u8]) -> Difference {
    Difference { line, board: 1, expected: Line::of(expected), found: Line::of(found) }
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
