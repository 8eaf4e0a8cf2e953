//! One run of the pipeline, from a source of boards to a sink.

use std::sync::Mutex;

use super::Engine;
use super::jobs::{Job, Jobs};
use super::prepared_maps::PreparedMaps;
use super::solved::{Results, Solved};
use super::spares::Spares;
use super::summary::Summary;
use super::worker::Worker;
use crate::board::Rules;
use crate::engine::pipeline;
use crate::input::{Batch, BoardSource, InputError};
use crate::solve::Detail;

/// [`Engine::solve_with`] for one kind of source. The closures are called once for a whole job,
/// so they are `dyn`, which spares a copy of the pipeline for each caller.
pub(super) fn run<S: BoardSource, T: Default + Send, E: From<InputError> + Send>(
    engine: &Engine,
    source: S,
    rules: Rules,
    format: &(dyn Fn(Solved, &mut T) + Sync),
    sink: &mut (dyn FnMut(Solved, &mut T) -> Result<(), E> + Send),
) -> Result<Summary, E> {
    let file = source.name();
    let integrity = source.archive();
    let maps = PreparedMaps::default();
    let (chunks, batches) = source.stages(engine.detail != Detail::None);
    let spares = Spares::<(Results, T)>::new(engine.threads);
    // Left for a worker to drop, since unmapping their text would hold up the serial sink.
    let spent_jobs = Mutex::new(Vec::new());
    let mut summary = Summary::default();
    summary.serial_time = pipeline::run(
        engine.threads,
        chunks,
        S::scan,
        &mut Jobs::new(batches, engine),
        || Worker::new(engine, rules, &maps),
        |worker, mut job| {
            let spent = std::mem::take(&mut *spent_jobs.lock().expect("never held in a panic"));
            drop(spent);
            let audit = job.batch.audit(&mut job.span);
            let mut buffers = spares.take();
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
            let explain = |error| integrity.explain(error);
            job.batch.report(audit, &mut summary.warnings).map_err(explain)?;
            if job.ends_batch {
                job.batch.conclude(&mut summary.warnings).map_err(explain)?;
            }
            spares.put(buffers);
            spent_jobs.lock().expect("never held in a panic").push(job);
            Ok(())
        },
    )?;
    integrity.confirm()?;
    Ok(summary)
}

fn solved<'a>(job: &'a Job<impl Batch>, results: &'a Results) -> Solved<'a> {
    let input_bytes = if job.ends_batch { job.batch.input_bytes() as u64 } else { 0 };
    Solved { boards: job.batch.boards(), span: &job.span, results, input_bytes }
}
