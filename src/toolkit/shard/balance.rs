//! Choosing the cuts that share the work equally.
//!
//! The estimate's checkpoints are a chunk or more apart, and a few kilobytes of pairs on a large
//! board can be most of the work. So the stretch around each cut is read again, line by line.

use std::path::Path;

use anyhow::Result;

use super::cut::Cut;
use super::estimate::{Checkpoint, Work, work_per_line};
use super::fingerprint::{checksum_of_board, checksum_of_range};
use crate::input::Stitch;
use crate::input::judge::Excerpt;
use crate::input::{BoardSource, JudgeInput, Source};

/// A cut moves by up to a part's work divided by this, to keep a board whole and prepare it once.
const TOLERANCE_DIVISOR: Work = 32;

/// The cut at which each of `parts` starts. `checkpoints` run from the input's start to its end.
pub(super) fn choose_cuts(
    input: &Path,
    checkpoints: &[Checkpoint],
    parts: u32,
) -> Result<Vec<Cut>> {
    let parts = Work::from(parts);
    let total = checkpoints[checkpoints.len() - 1].work;
    let tolerance = total / parts / TOLERANCE_DIVISOR;
    let inner_checkpoints = &checkpoints[1..checkpoints.len() - 1];

    let mut cuts = vec![checkpoints[0].cut];
    // The stretch that was last read again, by its first checkpoint, and the possible cuts in it.
    let mut stretch_read = None;
    let mut candidates = Vec::new();
    for part in 1..parts {
        let target = total * part / parts;
        let stretch = inner_checkpoints.partition_point(|checkpoint| checkpoint.work <= target);
        let start = checkpoints[stretch];
        if stretch_read != Some(stretch) {
            candidates = checkpoints_between(input, start, checkpoints[stretch + 1].cut.offset)?;
            stretch_read = Some(stretch);
        }
        let chosen = nearest(&candidates, target, tolerance);
        let previous = cuts[cuts.len() - 1];
        if chosen.offset > previous.offset {
            cuts.push(with_checksums(input, chosen, start.cut, previous)?);
        } else {
            // The part before this one is empty.
            cuts.push(previous);
        }
    }
    Ok(cuts)
}

/// `start` and every possible cut from there to the offset `end`, with the checksum of `start`.
fn checkpoints_between(input: &Path, start: Checkpoint, end: u64) -> Result<Vec<Checkpoint>> {
    let Checkpoint { mut cut, mut work } = start;
    let source = Source::open_range(input, cut.offset..end)?;
    let excerpt = Excerpt { start: cut.place, board: cut.open_board(input)?, ends_input: false };
    let (chunks, mut stitcher) = JudgeInput::new(source).within(excerpt).stages(false);
    let mut checkpoints = vec![start];
    let mut batch_offset = cut.offset;
    for chunk in chunks {
        stitcher.push(Some(JudgeInput::scan(chunk)));
        while let Some((batch, _)) = stitcher.pop() {
            for (offset, place, part) in batch.places() {
                let offset = batch_offset + offset as u64;
                work += Work::from(offset - cut.offset) + work_per_line(&part);
                let board_offset = if place.pairs.is_some() { cut.board_offset } else { offset };
                cut = Cut { offset, place, board_offset, ..cut };
                checkpoints.push(Checkpoint { cut, work });
            }
            batch_offset += batch.text().len() as u64;
        }
    }
    Ok(checkpoints)
}

/// The cut whose work is nearest to `target`. One between boards is preferred, within `tolerance`.
fn nearest(checkpoints: &[Checkpoint], target: Work, tolerance: Work) -> Cut {
    let distance = |checkpoint: &&Checkpoint| checkpoint.work.abs_diff(target);
    let first = checkpoints.partition_point(|checkpoint| checkpoint.work + tolerance < target);
    let last = checkpoints.partition_point(|checkpoint| checkpoint.work <= target + tolerance);
    let between_boards =
        checkpoints[first..last].iter().filter(|checkpoint| checkpoint.cut.place.pairs.is_none());
    let around = &checkpoints[first.saturating_sub(1)..checkpoints.len().min(last + 1)];
    let best = between_boards.min_by_key(distance).or_else(|| around.iter().min_by_key(distance));
    best.expect("a stretch has its start").cut
}

/// Completes `cut` from the checkpoint above it, and from the one chosen before it.
fn with_checksums(input: &Path, cut: Cut, checkpoint: Cut, previous: Cut) -> Result<Cut> {
    let known = std::cmp::max_by_key(checkpoint, previous, |cut| cut.offset);
    let checksum = checksum_of_range(input, known.offset..cut.offset, known.checksum)?;
    let board_checksum = match previous.board_checksum {
        Some(same) if previous.board_offset == cut.board_offset => Some(same),
        _ => cut.open_board(input)?.as_ref().map(checksum_of_board),
    };
    Ok(Cut { checksum, board_checksum, ..cut })
}
