//! Many pairs on a prepared board.
//!
//! A pair costs a thousand times as much without an index as with one, so the size of a batch does
//! not say whether threads would pay. The calling thread therefore begins alone, and only what is
//! left after a moment goes to other threads. They use the board's indexes, and add to them.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::background::{Interrupt, Stop, interruptibly};
use super::results::{Answers, Wanted};
use crate::board::{Answer, MAX_CELLS, Pair, Point};
use crate::engine::pipeline::{all_cores, ordered_map};
use crate::solve::{Meter, PreparedBoard, Replies, Solver, Task};

/// Several times what it costs to start threads.
const TIME_ALONE: Duration = Duration::from_millis(1);
/// The calling thread looks at the clock after searches that can visit so many cells.
const EFFORT_PER_STEP: usize = 1 << 24;
/// A job is worth handing to a thread even if an index answers it, and still ends soon without one.
const MAX_PAIRS_PER_JOB: usize = 1 << 10;
/// Several jobs for each thread even out their costs.
const JOBS_PER_THREAD: usize = 16;
/// Each thread's searches take memory for each cell, so a huge board gets only a few threads.
const MAX_CELLS_ON_ALL_THREADS: usize = 4 * MAX_CELLS as usize;

/// Answers `pairs`, which are on the board, and gives the board back.
pub(super) fn answer(
    py: Python<'_>,
    mut board: Box<PreparedBoard>,
    pairs: Vec<Pair>,
    wanted: Wanted,
    threads: Option<usize>,
) -> PyResult<(Box<PreparedBoard>, Answers)> {
    let mut answers = Answers::with_capacity(pairs.len());
    py.detach(|| begin_alone(&mut board, &pairs, wanted, &mut answers));
    if answers.count() == pairs.len() {
        return Ok((board, answers));
    }
    let most_threads = MAX_CELLS_ON_ALL_THREADS / board.board().grid().cells();
    let threads = threads.unwrap_or_else(all_cores).min(most_threads);
    interruptibly(py, move |interrupt| {
        let rest = &pairs[answers.count()..];
        finish_in_parallel(&board, rest, wanted, threads, &mut answers, interrupt)?;
        Ok((board, answers))
    })
}

/// Answers the first of `pairs`, or all of them if that is quick.
fn begin_alone(board: &mut PreparedBoard, pairs: &[Pair], wanted: Wanted, answers: &mut Answers) {
    let start = Instant::now();
    let pairs_per_step = EFFORT_PER_STEP / board.board().grid().cells();
    let mut buffers = ReplyBuffers::default();
    for step in pairs.chunks(pairs_per_step.clamp(1, MAX_PAIRS_PER_JOB)) {
        board.answer(step, buffers.replies(step.len(), wanted));
        answers.add(&buffers.answers, &buffers.points);
        if start.elapsed() > TIME_ALONE {
            break;
        }
    }
}

fn finish_in_parallel(
    board: &PreparedBoard,
    pairs: &[Pair],
    wanted: Wanted,
    threads: usize,
    answers: &mut Answers,
    interrupt: &Interrupt,
) -> Result<(), Stop> {
    let pairs_per_job = pairs.len().div_ceil(threads * JOBS_PER_THREAD).min(MAX_PAIRS_PER_JOB);
    let new_solver = || Solver::new().with_rules(board.rules());
    let work = |solver: &mut Solver, (index, job): (usize, &[Pair])| {
        let pairs_to_come = (pairs.len() - index * pairs_per_job) as u64;
        let slice = Some((&**board.shared(), pairs_to_come));
        let task = Task { grid: board.board().grid(), pairs: job, slice };
        let mut buffers = ReplyBuffers::default();
        let replies = buffers.replies(job.len(), wanted);
        solver.answer(task, replies, &mut Meter::default()).expect("auto takes any board");
        buffers
    };
    ordered_map(threads, pairs.chunks(pairs_per_job).enumerate(), new_solver, work, |buffers| {
        answers.add(&buffers.answers, &buffers.points);
        interrupt.check()
    })
}

/// The memory that a solver writes its replies into.
#[derive(Default)]
struct ReplyBuffers {
    answers: Vec<Answer>,
    points: Vec<Point>,
}

impl ReplyBuffers {
    /// Makes room for so many `pairs`, in place of any earlier replies.
    fn replies(&mut self, pairs: usize, wanted: Wanted) -> Replies<'_> {
        self.answers.resize(pairs, Answer::Impossible);
        self.points.clear();
        Replies {
            answers: &mut self.answers,
            points: (wanted != Wanted::Segments).then_some(&mut self.points),
            shortest: wanted == Wanted::ShortestPath,
        }
    }
}
