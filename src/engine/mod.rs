//! Answering the boards of any source in parallel, and handing the answers to any sink in order.
//!
//! ```text
//! source ─► batches ─► jobs ─► solve ─► format ─► sink
//!                     ordered  parallel parallel ordered
//! ```
//!
//! The engine knows no format. A [`BoardSource`] gives it boards, and two closures take the
//! answers: one that runs on the workers, and one that runs in input order.

mod jobs;
mod settings;
mod solved;
mod spares;
#[cfg(test)]
mod tests;
mod worker;

use std::sync::Mutex;

use crate::input::{Batch, BoardSource, InputError, Warnings};
use crate::pipeline::{self, SerialTime};
use crate::solve::Detail;
use jobs::{Job, Jobs};
pub(crate) use settings::Settings;
use solved::Results;
pub(crate) use solved::{Group, Solved};
use spares::Spares;
use worker::Worker;

/// What a whole input held.
#[derive(Default, Debug)]
pub(crate) struct Summary {
    pub boards: u64,
    pub pairs: u64,
    pub bytes: u64,
    pub warnings: Warnings,
    pub serial_time: SerialTime,
}

/// Answers `source` in parallel. On a worker, `format` turns each job's answers into a `T`,
/// which may hold what an earlier job left in it. In input order, `sink` then gets both.
///
/// If the input is refused, `sink` has had the answers above that line and no others.
pub(crate) fn solve<S: BoardSource, T: Default + Send, E: From<InputError> + Send>(
    source: S,
    settings: &Settings,
    format: impl Fn(Solved, &mut T) + Sync,
    mut sink: impl FnMut(Solved, &mut T) -> Result<(), E> + Send,
) -> Result<Summary, E> {
    let file = source.name();
    let (chunks, batches) = source.stages(settings.detail != Detail::None);
    let spares = Spares::<(Results, T)>::new(settings.threads);
    // Left for a worker to drop, since unmapping their text would hold up the serial sink.
    let spent_jobs = Mutex::new(Vec::new());
    let mut summary = Summary::default();
    summary.serial_time = pipeline::run(
        settings.threads,
        chunks,
        S::scan,
        &mut Jobs::new(batches, settings),
        || Worker::new(settings),
        |worker, mut job| {
            let spent = std::mem::take(&mut *spent_jobs.lock().expect("never held in a panic"));
            drop(spent);
            let (audit, mut buffers) = (job.batch.audit(&mut job.span), spares.take());
            let (results, formatted) = &mut buffers.value;
            let outcome =
                worker.solve(job.batch.boards(), &mut job.span, job.slice.as_ref(), results);
            format(solved(&job, results), formatted);
            (job, audit, outcome, buffers)
        },
        |(job, audit, outcome, mut buffers)| -> Result<(), E> {
            let (results, formatted) = &mut buffers.value;
            let solved = solved(&job, results);
            sink(solved, formatted)?;
            summary.boards = solved.last_board().unwrap_or(summary.boards);
            summary.pairs += solved.answers().len() as u64;
            summary.bytes += solved.input_bytes();
            outcome.map_err(|(board, error)| InputError::Board {
                file: file.clone(),
                board,
                error,
            })?;
            job.batch.report(audit, &mut summary.warnings)?;
            if job.ends_batch {
                job.batch.conclude(&mut summary.warnings)?;
            }
            spares.put(buffers);
            spent_jobs.lock().expect("never held in a panic").push(job);
            Ok(())
        },
    )?;
    Ok(summary)
}

fn solved<'a>(job: &'a Job<impl Batch>, results: &'a Results) -> Solved<'a> {
    let input_bytes = if job.ends_batch { job.batch.input_bytes() as u64 } else { 0 };
    Solved { boards: job.batch.boards(), span: &job.span, results, input_bytes }
}
