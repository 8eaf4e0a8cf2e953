//! Reading an input on one thread, a part at a time.

use anyhow::Result;

use super::{Audit, Batch, CHUNK_BYTES, Chunks, Part, Scan, Source, Stitcher, Warnings};

pub(crate) struct Reader {
    chunks: Chunks,
    stitcher: Stitcher,
    strict: bool,
    batch: Option<Batch>,
    next_part: usize,
    audit: Audit,
    warnings: Warnings,
}

impl Reader {
    /// With `strict`, what would be a warning is refused.
    pub fn new(source: Source, strict: bool) -> Self {
        Self {
            stitcher: Stitcher::new(source.name().clone(), strict, false),
            chunks: Chunks::new(source, CHUNK_BYTES),
            strict,
            batch: None,
            next_part: 0,
            audit: Audit::new(strict),
            warnings: Warnings::default(),
        }
    }

    /// The next part, whose pairs are all on its board. A refusal is a [`Fault`](super::Fault),
    /// and comes after the pairs above it.
    pub fn next_part(&mut self) -> Result<Option<Part<'_>>> {
        self.next_part_showing(|_| {})
    }

    /// [`Self::next_part`], which shows each stretch of whole lines before it gives their parts or refuses one.
    pub fn next_part_showing(&mut self, mut show: impl FnMut(&[u8])) -> Result<Option<Part<'_>>> {
        while self.audit.has_refused()
            || self.batch.as_ref().is_none_or(|batch| self.next_part == batch.part_count())
        {
            if let Some(batch) = self.batch.take() {
                let audit = std::mem::replace(&mut self.audit, Audit::new(self.strict));
                audit.conclude(&batch, &mut self.warnings)?;
                batch.conclude(&mut self.warnings)?;
            }
            (self.batch, self.next_part) = (self.stitcher.pop(), 0);
            if let Some(batch) = &self.batch {
                show(&batch.text);
            } else {
                if self.stitcher.is_done() {
                    return Ok(None);
                }
                self.stitcher.push(self.chunks.next().map(|chunk| Scan::new(chunk, false)));
            }
        }
        self.next_part += 1;
        Ok(self.batch.as_ref().map(|batch| self.audit.admit(batch.part(self.next_part - 1))))
    }

    /// Complete once `next_part` has returned `None`.
    pub fn warnings(&self) -> &Warnings {
        &self.warnings
    }
}
