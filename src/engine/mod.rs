//! Turning an input into jobs, and their results back into one ordered stream.

mod buffers;
mod jobs;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::Mutex;

use anyhow::{Context, Result};

use crate::input::{CHUNK_BYTES, Chunks, Excerpt, Scan, Source, Stitcher, Warnings};
use crate::output::table::CsvText;
use crate::output::timings::BoardTiming;
use crate::pipeline::{self, SerialTime};
use crate::solve::Kernel;
use buffers::SpareBuffers;
use jobs::Jobs;
pub(crate) use worker::Solved;
use worker::Worker;

/// How answers are written.
#[derive(Clone, Copy, PartialEq, Debug, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    Judge,
    Csv,
    #[serde(rename = "jsonl")]
    JsonLines,
}

#[derive(Clone)]
pub(crate) struct Settings {
    pub threads: usize,
    pub kernel: Kernel,
    /// Refuse what would be a warning.
    pub strict: bool,
    /// `None` leaves [`Solved::text`] empty.
    pub format: Option<Format>,
    /// Add each pair's path to a table.
    pub paths: bool,
    pub board_timings: bool,
    pub pair_timings: bool,
    pub chunk_bytes: usize,
}

impl Settings {
    /// Judge text from the `auto` solver.
    pub fn new(threads: usize) -> Self {
        Self {
            threads,
            kernel: Kernel::Auto,
            strict: false,
            format: Some(Format::Judge),
            paths: false,
            board_timings: false,
            pair_timings: false,
            chunk_bytes: CHUNK_BYTES,
        }
    }
}

/// What a whole input held.
#[derive(Default, Debug)]
pub(crate) struct Summary {
    pub boards: u64,
    pub pairs: u64,
    pub bytes: u64,
    pub warnings: Warnings,
    pub serial_time: SerialTime,
}

/// Answers `source` in parallel, and hands the results to `sink` in input order.
///
/// If the input is refused, the error is an [`input::Fault`](crate::input::Fault),
/// and `sink` has had the answers above that line and no others.
pub(crate) fn solve(
    source: Source,
    settings: &Settings,
    sink: impl FnMut(&Solved) -> Result<()> + Send,
) -> Result<Summary> {
    Ok(solve_excerpt(source, Excerpt::WHOLE, settings, sink)?.0)
}

/// [`solve`] for some of an input. Also returns the timing so far of a board that goes on after it.
pub(crate) fn solve_excerpt(
    source: Source,
    excerpt: Excerpt,
    settings: &Settings,
    mut sink: impl FnMut(&Solved) -> Result<()> + Send,
) -> Result<(Summary, Option<BoardTiming>)> {
    let name = source.name().clone();
    let stitcher = Stitcher::new(name.clone(), settings.strict, settings.board_timings);
    let spare_buffers = SpareBuffers::new(settings.threads);
    // Left for a worker to drop, since unmapping their text would hold up the serial sink.
    let spent_jobs = Mutex::new(Vec::new());
    let mut summary = Summary::default();
    let mut unfinished_timing: Option<BoardTiming> = None;
    summary.serial_time = pipeline::run(
        settings.threads,
        Chunks::new(source, settings.chunk_bytes),
        |chunk| Scan::new(chunk, settings.board_timings),
        &mut Jobs::new(stitcher.within(excerpt), settings),
        || Worker::new(settings),
        |worker, job| {
            let spent = std::mem::take(&mut *spent_jobs.lock().expect("never held in a panic"));
            drop(spent);
            worker.solve(job, spare_buffers.take())
        },
        |mut solved| -> Result<()> {
            if let Some((part, closes)) = solved.slice_timing {
                let whole = unfinished_timing.take().map_or(part, |mut whole| {
                    whole.add(&part);
                    whole
                });
                if closes {
                    whole.write(&mut CsvText::new(&mut solved.buffers.board_rows));
                } else {
                    unfinished_timing = Some(whole);
                }
            }
            sink(&solved)?;
            summary.boards = summary.boards.max(solved.last_board);
            summary.pairs += solved.buffers.answers.len() as u64;
            summary.bytes += solved.input_bytes();
            if let Some((board, error)) = solved.unsolved {
                return Err(error).with_context(|| format!("{name}: board {board}"));
            }
            solved.audit.conclude(&solved.job.batch, &mut summary.warnings)?;
            if solved.job.ends_batch {
                solved.job.batch.conclude(&mut summary.warnings)?;
            }
            spare_buffers.put(solved.buffers);
            spent_jobs.lock().expect("never held in a panic").push(solved.job);
            Ok(())
        },
    )?;
    Ok((summary, unfinished_timing))
}
