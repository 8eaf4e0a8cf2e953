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
        let found = comparison.first_wrong_pair.map(|it| (it.board, it.pair, it.right, it.given));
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
        let case_sensitive = flags & 1 != 0;
        let space_sensitive = flags & 2 != 0;
        let essence = |text: &str| {
            let text = if case_sensitive { text.into() } else { text.to_lowercase() };
            let words = Vec::from_iter(text.split_whitespace()).join(" ");
            if space_sensitive { text } else { words }
        };
        for output in &outputs {
            let is_same = essence(output) == essence(RIGHT);
            let expected = if is_same { Verdict::Accepted } else { Verdict::WrongAnswer };
            let rules = WordRules { case_sensitive, space_sensitive };
            assert_eq!(judged_by_words(output, rules).verdict(), expected, "{flags} {output:?}");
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
        shown.starts_with(r#""\xff\u{1b}\u{0}"#) && shown.ends_with("\"...") && shown.len() < 1500,
        "{shown}"
    );
}
