//! Holding an input to the judge's exact format.
//!
//! The parser says what an input means, and refuses or warns as it does for any command. Each
//! batch of boards is then written out again in the exact format, which is its *canonical* form.
//! That is nearly always the batch's own text, and only a batch that differs is examined line by
//! line, in `spelling.rs`. Read `defect.rs` first, for what can be found.

mod defect;
mod one_case;
mod spelling;
#[cfg(test)]
mod tests;

use std::io::Write;

use anyhow::Result;

pub(crate) use defect::Finding;
use defect::{Defect, Findings};

use crate::engine::pipeline;
use crate::input::judge::JudgeBatch;
use crate::input::{
    Batch, BoardSource, ByteOrderMark, Fault, InputError, JudgeInput, Source, Warnings,
};
use crate::problem::Problem;
use crate::toolkit::output::judge_input::{END_OF_INPUT, END_OF_PAIRS, push_grid, push_pairs};

#[derive(Debug, Default)]
pub(crate) struct Validation {
    pub boards: u64,
    pub pairs: u64,
    /// In the order of their first lines.
    pub findings: Vec<Finding>,
    /// The line that cannot be read at all. Nothing from there on was examined.
    pub refusal: Option<Fault>,
}

impl Validation {
    pub fn is_valid(&self) -> bool {
        self.findings.is_empty() && self.refusal.is_none()
    }

    /// Sets the findings, from those in the spelling, the parser's warnings and the file's encoding.
    fn conclude(&mut self, spelling: Findings, warnings: &Warnings, mark: Option<&ByteOrderMark>) {
        let mut findings = spelling.0;
        for warning in warnings.iter() {
            let defect = Defect::Warned(warning.kind);
            findings.push(Finding { defect, first_line: warning.first_line, count: warning.count });
        }
        // An input without a header is refused at its first line, but only once all of it has been
        // read. What was found on the way does not count.
        if let Some(refusal) = &self.refusal {
            findings.retain(|found| found.first_line < refusal.line);
        }
        if let Some(mark) = mark {
            let defect = match mark {
                ByteOrderMark::Utf8 => Defect::ByteOrderMark,
                ByteOrderMark::Utf16 => Defect::Utf16,
            };
            findings.insert(0, Finding { defect, first_line: 1, count: 1 });
        }
        findings.sort_by_key(|finding| finding.first_line);
        self.findings = findings;
    }
}

/// Examines an input of `problem`, and writes its canonical form to `canonical` as far as it can
/// be read. `progress` gets the bytes of input that each step covers.
pub(crate) fn validate(
    problem: &Problem,
    source: Source,
    max_side: u16,
    threads: usize,
    canonical: Option<&mut (dyn Write + Send)>,
    progress: impl FnMut(u64) + Send,
) -> Result<Validation> {
    if !problem.holds_one_case() {
        return validate_judge_text(
            JudgeInput::new(source),
            max_side,
            threads,
            canonical,
            progress,
        );
    }
    let (validation, text) = one_case::validate(problem, source, max_side)?;
    if let Some(canonical) = canonical {
        canonical.write_all(&text)?;
    }
    Ok(validation)
}

/// Examines the batches in parallel, and gathers their findings in order.
fn validate_judge_text(
    input: JudgeInput,
    max_side: u16,
    threads: usize,
    mut canonical: Option<&mut (dyn Write + Send)>,
    mut progress: impl FnMut(u64) + Send,
) -> Result<Validation> {
    let mark = input.byte_order_mark();
    let keeps_text = canonical.is_some();
    let mut validation = Validation::default();
    let mut spelling = Findings::default();
    let mut warnings = Warnings::default();
    let archive = input.archive();
    let (chunks, mut batches) = input.stages(false);
    let ended = pipeline::run(
        threads,
        chunks,
        JudgeInput::scan,
        &mut batches,
        Vec::new,
        |text, batch| {
            let examined = Examined::new(&batch, max_side, text);
            (examined, if keeps_text { std::mem::take(text) } else { Vec::new() })
        },
        |(examined, text)| -> Result<()> {
            validation.boards += examined.boards;
            validation.pairs += examined.pairs;
            spelling.extend(examined.spelling);
            warnings.extend(&examined.warnings);
            progress(examined.bytes);
            if let Some(canonical) = &mut canonical {
                canonical.write_all(&text)?;
            }
            Ok(examined.outcome.map_err(|error| archive.explain(error))?)
        },
    );
    match ended {
        Ok(_) => {
            archive.confirm()?;
            if let Some(canonical) = canonical {
                canonical.write_all(END_OF_INPUT)?;
            }
        }
        // A line that the parser refuses is a verdict on the input. Anything else is an error.
        Err(error) => match error.downcast::<InputError>()? {
            InputError::Refused(fault) => validation.refusal = Some(fault),
            other => return Err(other.into()),
        },
    }

    validation.conclude(spelling, &warnings, mark.get());
    Ok(validation)
}

/// What one batch holds above any refused line, worked out apart from the other batches.
struct Examined {
    boards: u64,
    pairs: u64,
    bytes: u64,
    spelling: Findings,
    warnings: Warnings,
    /// An error if the parser refused a line.
    outcome: Result<(), InputError>,
}

impl Examined {
    /// Leaves the batch's canonical form in `text`.
    fn new(batch: &JudgeBatch, max_side: u16, text: &mut Vec<u8>) -> Self {
        let mut span = batch.boards().span(0..batch.boards().part_count());
        let audit = batch.audit(&mut span);
        let mut warnings = Warnings::default();
        let outcome = batch.report(audit, &mut warnings).and(batch.conclude(&mut warnings));

        let mut boards = 0;
        let mut longest_side = 0;
        text.clear();
        for part in span.parts.map(|index| batch.boards().part_within(index, &span.pairs)) {
            if part.opens {
                boards += 1;
                longest_side = longest_side.max(part.grid.width()).max(part.grid.height());
                push_grid(text, part.grid);
            }
            push_pairs(text, part.pairs);
            if part.closes {
                text.extend_from_slice(END_OF_PAIRS);
            }
        }
        // The file's last batch also holds the line that ends the input.
        let is_canonical = matches!(batch.text().strip_prefix(&text[..]), Some(b"" | END_OF_INPUT));
        let spelling = match &outcome {
            _ if is_canonical && longest_side <= max_side.into() => Findings::default(),
            Err(InputError::Refused(fault)) => spelling::examine(batch, fault.line, max_side),
            _ => spelling::examine(batch, u64::MAX, max_side),
        };
        let pairs = span.pairs.len() as u64;
        let bytes = batch.input_bytes() as u64;
        Self { boards, pairs, bytes, spelling, warnings, outcome }
    }
}
