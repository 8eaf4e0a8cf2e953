//! One parallel pass over the input, which checks it and notes how its work is spread.

use std::io;

use anyhow::Result;
use crc32fast::Hasher;

use super::cut::Cut;
use crate::engine::Summary;
use crate::input::{Audit, Batch, CHUNK_BYTES, Chunks, Part, Place, Scan, Source, Stitcher};
use crate::pipeline::{self, Stitch};

/// Bounds the memory for an input of any size.
const MAX_MARKS: u64 = 1 << 18;

/// Estimated work, in units of what reading one byte takes.
pub(super) type Work = u128;

/// The work of a pair of `part`, and also that of loading its board, which its `0 0 0 0` is charged.
pub(super) fn work_per_line(part: &Part) -> Work {
    16 + part.grid.cells() as Work / 8
}

/// A cut, and the work above it.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub cut: Cut,
    pub work: Work,
}

pub(super) struct Survey {
    /// From the input's start to the end of what matters in it.
    pub marks: Vec<Mark>,
    pub summary: Summary,
}

/// Reads `source`, which starts at `offset` in its file, and tells `progress` of the bytes as they pass.
pub(super) fn survey(
    source: Source,
    offset: u64,
    threads: usize,
    strict: bool,
    mut progress: impl FnMut(u64) + Send,
) -> Result<Survey> {
    let spacing = source.size().unwrap_or(0) / MAX_MARKS;
    let mut here = Mark { cut: Cut::first(offset), work: 0 };
    let (mut marks, mut summary, mut hasher) = (vec![here], Summary::default(), Hasher::new());
    let mut batches = Batches(Stitcher::new(source.name().clone(), strict, false));
    pipeline::run(
        threads,
        Chunks::new(source, CHUNK_BYTES),
        |chunk| Scan::new(chunk, false),
        &mut batches,
        || (),
        |(), (place, batch)| (place, Findings::of(&batch, strict), batch),
        |(place, findings, batch)| -> Result<()> {
            findings.audit.conclude(&batch, &mut summary.warnings)?;
            batch.conclude(&mut summary.warnings)?;
            let Mark { cut, work } = here;
            if let Some(place) = place
                && marks.last().is_some_and(|last| cut.offset - last.cut.offset > spacing)
            {
                marks.push(Mark { cut: Cut { place, ..cut }, work });
            }
            let bytes = batch.text_bytes() as u64;
            hasher.combine(&findings.hasher);
            here.work += findings.work;
            here.cut.offset += bytes;
            here.cut.checksum = hasher.clone().finalize();
            if let Some(end) = findings.last_board_end {
                here.cut.board_offset = cut.offset + end as u64;
            }
            summary.boards += findings.boards;
            summary.pairs += batch.pairs(0..batch.part_count()).len() as u64;
            summary.bytes += bytes;
            progress(bytes);
            Ok(())
        },
    )?;
    marks.push(here);
    Ok(Survey { marks, summary })
}

/// What can be learnt of a batch apart from the others.
struct Findings {
    audit: Audit,
    boards: u64,
    work: Work,
    hasher: Hasher,
    last_board_end: Option<usize>,
}

impl Findings {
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
