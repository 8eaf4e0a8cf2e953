use clap::ValueEnum;

use super::Defect::*;
use super::*;
use crate::input::{CHUNK_BYTES, Source, WarningKind};
use crate::toolkit::generate::{self, Amount, Ends, Family, Recipe, Rng, Sizes};

const CLEAN: &str =
    "4 3\nX  X\n  X \nX  X\n1 1 4 3\n1 1 4 1\n0 0 0 0\n3 2\n   \nX X\n1 2 3 2\n0 0 0 0\n0 0\n";

fn examined_in_chunks(source: Source, chunk_bytes: usize, threads: usize) -> (Validation, Vec<u8>) {
    let input = JudgeInput::new(source).in_chunks_of(chunk_bytes);
    let mut canonical = Vec::new();
    let validation = validate_judge_text(input, 75, threads, Some(&mut canonical), |_| {});
    (validation.unwrap(), canonical)
}

/// Examines `input` whole, and requires the same findings from tiny chunks.
fn examined(input: impl Into<Vec<u8>>) -> (Validation, Vec<u8>) {
    let input = input.into();
    let source = || Source::from_bytes("a.in", &input);
    let whole = examined_in_chunks(source(), CHUNK_BYTES, 1);
    let (chunk_bytes, threads) = if input.len() < 1000 { (1, 1) } else { (500, 3) };
    let cut = examined_in_chunks(source(), chunk_bytes, threads);
    assert_eq!(format!("{:?}", whole.0), format!("{:?}", cut.0), "{}", input.escape_ascii());
    assert!(whole.1 == cut.1);
    whole
}

fn listed(validation: &Validation) -> Vec<(Defect, u64, u64)> {
    validation.findings.iter().map(|found| (found.defect, found.first_line, found.count)).collect()
}

fn generated(family: Family, boards: u64) -> String {
    let sizes = Sizes { widths: 1..=75, heights: 1..=75 };
    let recipe = Recipe {
        family,
        sizes,
        density: Recipe::DEFAULT_DENSITY,
        pairs: 0..=20,
        ends: Ends::Pieces,
        seed: 9,
    };
    let mut text = Vec::new();
    generate::write(&recipe, Amount::Boards(boards), 1, &mut text, |_, _| {}).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn each_unclean_form_is_named_placed_counted_and_fixed() {
    let utf16 =
        Vec::from_iter(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes));
    let changed = |old, new| CLEAN.replace(old, new).into_bytes();
    let forms = [
        (format!("\u{feff}{CLEAN}").into(), (Defect::ByteOrderMark, 1, 1)),
        (utf16, (Utf16, 1, 1)),
        (changed("3 2\n ", "\u{feff}3 2\n "), (InnerByteOrderMark, 8, 1)),
        (format!("{CLEAN}\x1a").into(), (EndOfFileMark, 14, 1)),
        (changed("4 3\n", "\u{ff14} 3\n"), (FullWidth, 1, 2)),
        (changed("\n", "\r\n"), (CarriageReturn, 1, 13)),
        (CLEAN.trim_end().into(), (NoFinalLineEnd, 13, 1)),
        (changed("0 0 0 0\n", "\n0 0 0 0\n \n"), (BlankLine, 7, 4)),
        (format!("{CLEAN}\n").into(), (BlankLine, 14, 1)),
        (changed("\n   \n", "\n\n"), (ShortRow, 9, 1)),
        (changed("X\n", "X \n"), (LongRow, 2, 3)),
        (changed("X  X", "x..X"), (CellSpelling, 2, 2)),
        (changed("X X", "X\u{a0}X"), (CellSpelling, 10, 1)),
        (changed("1 1 ", "1\t1 "), (Spacing, 5, 2)),
        (changed("1 1 4 1", " 1,1 4 1"), (Spacing, 6, 1)),
        (changed("3 2\n", "3 2 \n"), (Spacing, 8, 2)),
        (changed("0 0 0 0", "0 00 0 0"), (LeadingZero, 7, 2)),
        (format!("Test 1 2\n{CLEAN}").into(), (Warned(WarningKind::Title), 1, 1)),
        (CLEAN[..CLEAN.len() - 4].into(), (Warned(WarningKind::CutShort), 12, 1)),
        (CLEAN[..CLEAN.len() - 12].into(), (Warned(WarningKind::CutShort), 11, 1)),
        (format!("{CLEAN}1  1\r\n\n").into(), (Warned(WarningKind::TextAfterEnd), 14, 1)),
    ];
    for (input, finding) in forms {
        let (validation, canonical) = examined(input);
        assert_eq!(listed(&validation), [finding]);
        assert!(finding.0.remedy().is_some() && validation.refusal.is_none());
        assert_eq!(str::from_utf8(&canonical).unwrap(), CLEAN, "{finding:?}");
    }
}

#[test]
fn what_would_change_the_test_has_no_remedy() {
    let forms = [
        (
            CLEAN.replace("1 1 4 1", "1 1 2 1"),
            (Warned(WarningKind::EmptyEnd { short_row: false }), 6, 1),
        ),
        (CLEAN.replace("1 1 4 1", "1 1 1 1"), (Warned(WarningKind::SameCell), 6, 1)),
        (format!("1 76\n{}0 0 0 0\n0 0\n", "X\n".repeat(76)), (SideAbove(75), 1, 1)),
    ];
    for (input, finding) in forms {
        let (validation, canonical) = examined(input.clone());
        assert_eq!((listed(&validation), finding.0.remedy()), (vec![finding], None));
        assert_eq!(canonical, input.as_bytes());
    }
}

#[test]
fn every_family_is_valid() {
    for &family in Family::value_variants() {
        let (validation, _) = examined(generated(family, 150));
        assert!(validation.is_valid() && validation.boards == 150, "{family:?}: {validation:?}");
    }
}

#[test]
fn counts_span_a_long_file_and_stop_at_a_refusal() {
    let text = generated(Family::Mixed, 500);
    let (before, after) = text.split_at(text[..text.len() * 3 / 4].rfind("0 0 0 0\n").unwrap());
    let lines = before.lines().count() as u64;
    let (validation, _) = examined(format!("{before}1 1 99 1\n{after}").replace('\n', "\r\n"));
    assert_eq!(listed(&validation), [(CarriageReturn, 1, lines)]);
    assert_eq!(validation.refusal.unwrap().line, lines + 1);
}

#[test]
fn rows_are_examined_in_a_batch_that_starts_among_them() {
    let rows = format!("{}X\n{}", "XX\n".repeat(60), "XX\n".repeat(9));
    let (validation, _) = examined(format!("2 70\n{rows}0 0 0 0\n0 0\n"));
    assert_eq!(listed(&validation), [(ShortRow, 62, 1)]);
}

#[test]
fn a_file_without_a_header_gets_only_its_refusal() {
    let (validation, _) = examined("some\r\nprose");
    assert_eq!((listed(&validation), validation.refusal.unwrap().line), (vec![], 1));
}

#[test]
fn a_damaged_file_is_free_of_fixable_defects_exactly_when_it_is_canonical() {
    let scraps = [
        "", " ", "\n", "\r", "\t", ",", "0", "1", "X", "x", ".", "\u{a0}", "\u{feff}", "a",
        "0 0\n", "\x1a", "\u{ff11}", "\u{3000}",
    ];
    let mut rng = Rng::new(3, &[]);
    for _ in 0..10_000 {
        let mut input = CLEAN.as_bytes().to_vec();
        for _ in 0..=rng.below(3) {
            let at = rng.below(input.len() + 1);
            input.splice(
                at..input.len().min(at + rng.below(2)),
                scraps[rng.below(scraps.len())].bytes(),
            );
        }
        let (validation, canonical) = examined(input.clone());
        if validation.refusal.is_none() {
            let is_fixable =
                validation.findings.iter().any(|found| found.defect.remedy().is_some());
            assert_eq!(is_fixable, canonical != input, "{}", input.escape_ascii());
        }
    }
}
