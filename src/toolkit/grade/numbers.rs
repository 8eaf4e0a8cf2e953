//! Recognising an output whose numbers are right, although the words around them are wrong.

use std::io::BufRead;

use anyhow::Result;

use crate::toolkit::judge::submission::Test;
use crate::toolkit::system::process::Capture;

/// Whether `output` has the numbers of the right output for `test`, in order, and no others.
/// It may leave out the numbers of the boards and pairs, and give the answers alone.
pub(super) fn are_right(output: &Capture, test: Test) -> Result<bool> {
    // An output without numbers would otherwise match any right output that has none, such as `YES`.
    if numbers(output.reader()?).next().is_none() {
        return Ok(false);
    }
    if numbers(output.reader()?).eq(numbers(test.answers.reader()?)) {
        return Ok(true);
    }
    // In `Pair 2: 3 segments.` the answer is the second number. No other line has two.
    let right_lines = test.answers.reader()?.split(b'\n').map_while(Result::ok);
    let answers = right_lines.filter_map(|line| numbers(&line[..]).nth(1));
    Ok(numbers(output.reader()?).eq(answers))
}

/// The whole numbers in `text`, each with its sign. One that is too large counts as `i64::MAX`.
fn numbers(text: impl BufRead) -> impl Iterator<Item = i64> {
    let mut bytes = text.bytes().map_while(Result::ok).peekable();
    std::iter::from_fn(move || {
        let mut is_negative = false;
        while let Some(byte) = bytes.next_if(|byte| !byte.is_ascii_digit()) {
            is_negative = byte == b'-';
        }
        let mut number = i64::from(bytes.next()? - b'0');
        while let Some(digit) = bytes.next_if(u8::is_ascii_digit) {
            number = number.saturating_mul(10).saturating_add(i64::from(digit - b'0'));
        }
        Some(if is_negative { -number } else { number })
    })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;
    use crate::problem::GAME;
    use crate::toolkit::system::process::Content;

    fn are_right_for(right: &str, printed: &str) -> bool {
        let output = Capture::new(0).unwrap();
        output.writer().unwrap().write_all(printed.as_bytes()).unwrap();
        let answers = Content::Bytes(right.as_bytes());
        are_right(&output, Test { input: Content::Bytes(b""), answers, problem: &GAME }).unwrap()
    }

    #[test]
    fn only_the_words_may_differ() {
        let right = "Board #1:\nPair 1: 12 segments.\nPair 2: impossible.\nPair 3: 4 segments.\n\n";
        assert!(are_right_for(right, "Case 1\nPair 1: 12 segment\nPair 2: no\nPair 3: 4"));
        assert!(are_right_for(right, "12\nimpossible\n4\n"));
        assert!(!are_right_for(right, "Case 1\nPair 1: 12\nPair 2: 4\nPair 3: no"));
        assert!(!are_right_for(right, "12\n"));
        assert!(are_right_for("-1\n", "The answer is -1."));
        assert!(!are_right_for("-1\n", "1"));
        assert!(!are_right_for("YES\n", "NO\n"));
    }
}
