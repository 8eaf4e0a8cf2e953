//! An input as whole boards, each with all its pairs.

use anyhow::Result;

use crate::generate::Case;
use crate::input::{Reader, Source, Warnings};

/// Hands each board of `source` to `take`, in order.
pub(crate) fn for_each(
    source: Source,
    mut take: impl FnMut(Case) -> Result<()>,
) -> Result<Warnings> {
    let mut reader = Reader::new(source, false);
    let mut open = None;
    while let Some(part) = reader.next_part()? {
        let case =
            open.get_or_insert_with(|| Case { board: part.grid.to_board(), pairs: Vec::new() });
        case.pairs.extend(part.pairs);
        open.take_if(|_| part.closes).map_or(Ok(()), &mut take)?;
    }
    Ok(reader.warnings().clone())
}

pub(crate) fn read(source: Source) -> Result<(Vec<Case>, Warnings)> {
    let mut cases = Vec::new();
    let warnings = for_each(source, |case| {
        cases.push(case);
        Ok(())
    })?;
    Ok((cases, warnings))
}
