//! Holding an input to the judge's exact format.
//!
//! The parser says what an input means, and refuses or warns as it does for any
//! command. What it passes in silence is then checked for its spelling.

mod defect;
mod spelling;
#[cfg(test)]
mod tests;

use std::io::{Cursor, Read, Write};

use anyhow::{Context, Result};

use defect::Defect;
pub(crate) use defect::Finding;
use spelling::Spelling;

use crate::input::{Fault, InputError, Reader, Source};
use crate::output::problem::{END_OF_INPUT, END_OF_PAIRS, push_grid, push_pair};

/// The longest side that judges allow.
pub(crate) const JUDGE_SIDE: u16 = 75;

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
}

/// Examines `input` in one pass, and writes its canonical form to `canonical` as far as it can be read.
pub(crate) fn validate(
    name: &str,
    mut input: impl Read + Send + 'static,
    max_side: u16,
    mut canonical: Option<&mut dyn Write>,
) -> Result<Validation> {
    // The parser's source hides the encoding, so it is seen here first.
    let mut start = Vec::new();
    input
        .by_ref()
        .take(3)
        .read_to_end(&mut start)
        .with_context(|| format!("cannot read {name}"))?;
    let encoding = match start[..] {
        [0xef, 0xbb, 0xbf] => Some(Defect::ByteOrderMark),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Some(Defect::Utf16),
        _ => None,
    };
    let mut reader = Reader::new(Source::from_reader(name, Cursor::new(start).chain(input)), false);

    let (mut validation, mut spelling) = (Validation::default(), Spelling::new(max_side));
    // A stretch of text is known to be readable only once the parser has moved on from it.
    let (mut unchecked, mut text) = (Vec::new(), Vec::new());
    loop {
        let next = reader.next_part_showing(|batch| {
            spelling.check(&unchecked, u64::MAX);
            batch.text().clone_into(&mut unchecked);
        });
        let part = match next {
            Ok(Some(part)) => part,
            Ok(None) => break,
            Err(InputError::Refused(fault)) => {
                validation.refusal = Some(fault);
                break;
            }
            Err(error) => return Err(error.into()),
        };
        validation.boards = part.board;
        validation.pairs += part.pairs.len() as u64;
        if let Some(canonical) = &mut canonical {
            text.clear();
            if part.opens {
                push_grid(&mut text, part.grid);
            }
            part.pairs.iter().for_each(|&pair| push_pair(&mut text, pair));
            if part.closes {
                text.extend_from_slice(END_OF_PAIRS);
            }
            canonical.write_all(&text)?;
        }
    }
    let stop = validation.refusal.as_ref().map_or(u64::MAX, |fault| fault.line);
    spelling.check(&unchecked, stop);
    if let (Some(canonical), None) = (canonical, &validation.refusal) {
        canonical.write_all(END_OF_INPUT)?;
    }

    let findings = &mut validation.findings;
    findings.extend(spelling.findings);
    findings.extend(reader.warnings().iter().map(|warning| Finding {
        defect: Defect::Warned(warning.kind),
        first_line: warning.first_line,
        count: warning.count,
    }));
    // An input without a header is refused at its first title, but only once all of it has been read.
    findings.retain(|finding| finding.first_line < stop);
    findings.splice(..0, encoding.map(|defect| Finding { defect, first_line: 1, count: 1 }));
    findings.sort_by_key(|finding| finding.first_line);
    Ok(validation)
}
