//! One parallel pass over the input, which checks it and estimates how its work is spread.

use std::io;

use anyhow::Result;
use crc32fast::Hasher;

use super::cut::Cut;
use crate::engine::Summary;
use crate::input::{Audit, Batch, CHUNK_BYTES, Chunks, Part, Place, Scan, Source, Stitcher};
use crate::pipeline::{self, Stitch};

/// Bounds the memory for an input of any size.
const MAX_CHECKPOINTS: u64 = 1 << 18;

/// Estimated work, in units of what reading one byte takes.
pub(super) type Work = u128;

/// The work of one pair of `part`. Loading the board costs as much, and is charged to its `0 0 0 0`.
pub(super) fn work_per_line(part: &Part) -> Work {
    16 + part.grid.cells() as Work / 8
}

/// A cut, and the work above it.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub cut: Cut,
    pub work: Work,
}

pub(super) struct Estimate {
    /// From the input's start to the end of what matters in it.
    pub checkpoints: Vec<Checkpoint>,
    pub summary: Summary,
}

/// Reads `source`, which starts at `offset` in its file, and tells `progress` of the bytes as they pass.
pub(super) fn estimate_work(
    source: Source,
    offset: u64,
    threads: usize,
    strict: bool,
    mut progress: impl FnMut(u64) + Send,
) -> Result<Estimate> {
    let spacing = source.size().unwrap_or(0) / MAX_CHECKPOINTS;
    let mut here = Checkpoint { cut: Cut::first(offset), work: 0 };
    let (mut checkpoints, mut summary, mut hasher) =
        (vec![here], Summary::default(), Hasher::new());
    let mut batches = Batches(Stitcher::new(source.name().clone(), strict, false));
    pipeline::run(
        threads,
        Chunks::new(source, CHUNK_BYTES),
        |chunk| Scan::new(chunk, false),
        &mut batches,
        || (),
        |(), (place, batch)| (place, BatchTotals::of(&batch, strict), batch),
        |(place, totals, batch)| -> Result<()> {
            totals.audit.conclude(&batch, &mut summary.warnings)?;
            batch.conclude(&mut summary.warnings)?;
            let Checkpoint { cut, work } = here;
            if let Some(place) = place
                && checkpoints.last().is_some_and(|last| cut.offset - last.cut.offset > spacing)
            {
                checkpoints.push(Checkpoint { cut: Cut { place, ..cut }, work });
            }
            let bytes = batch.text_bytes() as u64;
            hasher.combine(&totals.hasher);
            here.work += totals.work;
            here.cut.offset += bytes;
            here.cut.checksum = hasher.clone().finalize();
            if let Some(end) = totals.last_board_end {
                here.cut.board_offset = cut.offset + end as u64;
            }
            summary.boards += totals.boards;
            summary.pairs += batch.pairs(0..batch.part_count()).len() as u64;
            summary.bytes += bytes;
            progress(bytes);
            Ok(())
        },
    )?;
    checkpoints.push(here);
    Ok(Estimate { checkpoints, summary })
}

/// What one batch adds to the estimate, worked out apart from the other batches.
struct BatchTotals {
    audit: Audit,
    boards: u64,
    work: Work,
    hasher: Hasher,
    last_board_end: Option<usize>,
}

impl BatchTotals {
    fn of(batch: &Batch, strict: bool) -> Self {
        let (mut audit, mut boards, mut work) = (Audit::new(strict), 0, batch.text_bytes() as Work);
        for index in 0..batch.part_count() {
            let part = audit.admit(batch.part(index));
            if audit.has_refused() {
                break;
            }
            boards += u64::from(part.opens);
            work += (part.pairs.len() as Work + Work::from(part.closes)) * work_per_line(&part);
        }
        let mut hasher = Hasher::new();
        hasher.update(batch.text());
        Self { audit, boards, work, hasher, last_board_end: batch.last_board_end() }
    }
}

/// Each batch as one job, with the place where it starts.
struct Batches(Stitcher);

impl Stitch for Batches {
    type Scan = io::Result<Scan>;
    type Job = (Option<Place>, Batch);

    fn push(&mut self, scan: Option<Self::Scan>) {
        self.0.push(scan);
    }

    fn pop(&mut self) -> Option<(Self::Job, usize)> {
        let place = self.0.place();
        let batch = self.0.pop()?;
        let weight = batch.weight();
        Some(((place, batch), weight))
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }
}
