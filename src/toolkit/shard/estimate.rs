//! One parallel pass over the input, which checks it and estimates how its work is spread.

use anyhow::Result;
use crc32fast::Hasher;

use super::cut::Cut;
use crate::engine::Summary;
use crate::engine::pipeline;
use crate::input::judge::JudgeBatch;
use crate::input::{Batch, BoardSource, JudgeInput, Part, Source};

/// The most checkpoints that are kept, so that an input of any size takes bounded memory.
const MAX_CHECKPOINTS: u64 = 1 << 18;

/// Estimated work, in units of what reading one byte takes.
pub(super) type Work = u128;

/// The work of answering one pair of `part`. Loading the board costs about as much, and is
/// counted as the work of its line `0 0 0 0`.
pub(super) fn work_per_line(part: &Part) -> Work {
    16 + part.grid.cells() as Work / 8
}

/// A place where the input could be cut, and the work of all that comes before it.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub cut: Cut,
    pub work: Work,
}

pub(super) struct Estimate {
    /// They run in order from the input's start to the end of the text that was parsed.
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
    // The fewest bytes between two checkpoints.
    let spacing = source.size().unwrap_or(0) / MAX_CHECKPOINTS;
    // The start of the next batch.
    let mut here = Checkpoint { cut: Cut::first(offset), work: 0 };
    let mut checkpoints = vec![here];
    let mut summary = Summary::default();
    let mut hasher = Hasher::new();
    let (chunks, mut batches) = JudgeInput::new(source).strict(strict).stages(false);
    pipeline::run(
        threads,
        chunks,
        JudgeInput::scan,
        &mut batches,
        || (),
        |(), batch| (BatchTotals::of(&batch), batch),
        |(totals, batch)| -> Result<()> {
            batch.report(totals.audit, &mut summary.warnings)?;
            batch.conclude(&mut summary.warnings)?;
            let Checkpoint { cut, work } = here;
            if let Some(place) = batch.start
                && checkpoints.last().is_some_and(|last| cut.offset - last.cut.offset > spacing)
            {
                checkpoints.push(Checkpoint { cut: Cut { place, ..cut }, work });
            }
            let bytes = batch.text().len() as u64;
            hasher.combine(&totals.hasher);
            here.work += totals.work;
            here.cut.offset += bytes;
            here.cut.checksum = hasher.clone().finalize();
            if let Some(end) = totals.last_board_end {
                here.cut.board_offset = cut.offset + end as u64;
            }
            summary.boards += totals.boards;
            summary.pairs += batch.boards().pairs().len() as u64;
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
    audit: <JudgeBatch as Batch>::Audit,
    boards: u64,
    work: Work,
    hasher: Hasher,
    last_board_end: Option<usize>,
}

impl BatchTotals {
    fn of(batch: &JudgeBatch) -> Self {
        let mut span = batch.boards().span(0..batch.boards().part_count());
        let audit = batch.audit(&mut span);
        let mut boards = 0;
        let mut work = batch.text().len() as Work;
        for part in span.parts.map(|index| batch.boards().part(index)) {
            boards += u64::from(part.opens);
            work += (part.pairs.len() as Work + Work::from(part.closes)) * work_per_line(&part);
        }
        let mut hasher = Hasher::new();
        hasher.update(batch.text());
        Self { audit, boards, work, hasher, last_board_end: batch.last_board_end() }
    }
}
