//! Holding a file of one case to its problem's exact format and promises.

use super::defect::{Defect, Findings};
use super::{Validation, spelling};
use crate::input::judge::tolerant::{skip_separators, split_digit, strip_file_marks, strip_return};
use crate::input::one_case::{self, OneCase, Parsed};
use crate::input::{InputError, Source};
use crate::problem::Problem;
use crate::toolkit::output::input_text;

/// Examines the file. Also returns its canonical form, which is empty if the file cannot be read.
pub(super) fn validate(
    problem: &Problem,
    mut source: Source,
    max_side: u16,
) -> Result<(Validation, Vec<u8>), InputError> {
    let Parsed { text, case } = one_case::parse(problem, &mut source)?;
    let case = match case {
        Ok(case) => case,
        Err(fault) => {
            return Ok((Validation { refusal: Some(fault), ..Validation::default() }, Vec::new()));
        }
    };
    let canonical = input_text::text(problem, [(case.board.grid(), &[case.pair][..])]);
    let mut findings = spelling_of(&text, &case, &canonical);
    let longer_side = case.board.width().max(case.board.height());
    let shorter_side = case.board.width().min(case.board.height());
    let least_side = *problem.promises.sides.start();
    let first_line = *case.lines.start();
    findings.note_if(longer_side > max_side.into(), Defect::SideAbove(max_side), first_line);
    findings.note_if(shorter_side < least_side.into(), Defect::SideBelow(least_side), first_line);
    let mut validation = Validation { boards: 1, pairs: 1, ..Validation::default() };
    validation.conclude(findings, &case.warnings, source.byte_order_mark().get());
    Ok((validation, canonical))
}

/// How `text` differs from the `canonical` form of its case. Text before and after the case is
/// left out, since the parser warns of it.
fn spelling_of(text: &[u8], case: &OneCase, canonical: &[u8]) -> Findings {
    let mut findings = Findings::default();
    let is_numbers = |line: &[u8]| split_digit(skip_separators(line)).is_some();
    let (canonical_numbers, canonical_rows): (Vec<_>, Vec<_>) =
        canonical.trim_ascii_end().split(|&byte| byte == b'\n').partition(|line| is_numbers(line));
    let mut numbers = canonical_numbers.into_iter();
    let mut rows = canonical_rows.into_iter();
    for (line, number) in text.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        // The line is peeled in three steps: its line feed, its carriage return, and its file marks.
        let without_feed = line.strip_suffix(b"\n");
        let with_return = without_feed.unwrap_or(line);
        let with_marks = strip_return(with_return);
        let bare = strip_file_marks(with_marks);
        if skip_separators(bare.trim_ascii()).is_empty() {
            findings.note_if(without_feed.is_some() || !bare.is_empty(), Defect::BlankLine, number);
        } else if number > *case.lines.end() {
            break;
        } else if number < *case.lines.start() {
            continue;
        } else if is_numbers(bare.trim_ascii()) {
            spelling::check_numbers(bare, number, &mut findings);
            let count = numbers.next().map(count_numbers);
            findings.note_if(count != Some(count_numbers(bare)), Defect::NumbersRearranged, number);
        } else {
            findings.note_if(rows.next() != Some(bare), Defect::RowSpelling, number);
        }
        spelling::check_marks(with_marks, number, &mut findings);
        findings.note_if(with_marks.len() < with_return.len(), Defect::CarriageReturn, number);
        findings.note_if(
            without_feed.is_none() && !bare.is_empty(),
            Defect::NoFinalLineEnd,
            number,
        );
    }
    // Whatever else the parser lets pass, such as a form feed, is still not the exact format.
    if findings.0.is_empty() && case.warnings.iter().next().is_none() && text != canonical {
        let same = text.iter().zip(canonical).take_while(|(given, exact)| given == exact);
        let line = 1 + same.filter(|&(&byte, _)| byte == b'\n').count() as u64;
        findings.add(Defect::Spacing, line, 1);
    }
    findings
}

fn count_numbers(line: &[u8]) -> usize {
    let line = String::from_utf8_lossy(line);
    line.split(|letter: char| !letter.is_numeric()).filter(|digits| !digits.is_empty()).count()
}
