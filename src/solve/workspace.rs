//! One thread's buffers for answering one board, and the way that pairs go through them.

use super::interface::{BoardContext, Budget, Detail, Meter, Progress, Work};
use super::paths::Tracer;
use super::planner::{self, Pairs, Turn};
use super::registry::{Kernel, Kernels};
use super::shortest::ShortestTracer;
use crate::board::{Answer, Error, Pair, Point, Position};

/// Where the results go.
pub(crate) struct Replies<'a> {
    /// The first of these are overwritten, one for each pair.
    pub answers: &'a mut [Answer],
    /// If present, each pair's path is added to it.
    pub points: Option<&'a mut Vec<Point>>,
    /// Whether each path must be the shortest of those with the fewest segments.
    pub shortest: bool,
}

impl<'a> Replies<'a> {
    /// Asks for no paths.
    pub fn answers(answers: &'a mut [Answer]) -> Self {
        Self { answers, points: None, shortest: false }
    }
}

/// The searches stay loaded from call to call, so every call must be for the same board until
/// [`Self::forget_board`].
#[derive(Default)]
pub(super) struct Workspace {
    pub kernels: Kernels,
    tracer: Option<Box<Tracer>>,
    shortest_tracer: Option<Box<ShortestTracer>>,
    /// The planner's turn, if the last call ran out of pairs before the turn was over.
    open_turn: Option<Turn>,
}

impl Workspace {
    /// Makes it ready for another board. The buffers are kept.
    pub fn forget_board(&mut self) {
        self.kernels.unload();
        if let Some(tracer) = &mut self.tracer {
            tracer.unload();
        }
        if let Some(tracer) = &mut self.shortest_tracer {
            tracer.unload();
        }
        self.open_turn = None;
    }

    /// Follows a change of one cell of the board, without loading the board again.
    pub fn set_piece(&mut self, position: Position, is_piece: bool) {
        self.kernels.set_piece(position, is_piece);
        if let Some(tracer) = &mut self.tracer {
            tracer.set_piece(position, is_piece);
        }
        if let Some(tracer) = &mut self.shortest_tracer {
            tracer.set_piece(position, is_piece);
        }
        self.open_turn = None;
    }

    /// Answers `pairs`, after which the board is thought to have `later_pairs` more.
    ///
    /// # Errors
    /// If `kernel` cannot take the board. [`Kernel::Auto`] takes any.
    pub fn answer(
        &mut self,
        kernel: Kernel,
        board: BoardContext,
        pairs: &[Pair],
        later_pairs: u64,
        Replies { answers, points, shortest }: Replies,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let answers = &mut answers[..pairs.len()];
        let later_pairs = later_pairs as f64;
        // A plain path's search gives the answer too, so then only a solver that was asked for by name runs.
        if points.is_none() || shortest || kernel != Kernel::Auto {
            let mut work = Work::new(board, pairs, answers, meter);
            if kernel == Kernel::Auto {
                let Self { kernels, open_turn, .. } = self;
                planner::run(kernels, open_turn, &mut work, Pairs::All, later_pairs);
            } else {
                self.run_named(kernel, &mut work)?;
            }
            if !work.declined.is_empty() {
                self.answer_declined(work, later_pairs);
            }
        }
        if let Some(points) = points {
            let mut work = Work::new(board, pairs, answers, meter);
            if shortest {
                self.shortest_tracer.get_or_insert_default().trace(&mut work, points);
            } else {
                self.tracer.get_or_insert_default().trace(&mut work, points);
            }
        }
        Ok(())
    }

    fn run_named(&mut self, kernel: Kernel, work: &mut Work) -> Result<(), Error> {
        let unsuited = |limit| Error::Unsuited { solver: kernel.name(), limit };
        if let Some(limit) = kernel.limit(work.board) {
            return Err(unsuited(limit));
        }
        while work.left() > 0 {
            let outcome = self.kernels.run(kernel, work, &mut Budget::unlimited());
            if let Progress::Unable(limit) = outcome.progress {
                return Err(unsuited(limit));
            }
        }
        Ok(())
    }

    /// Plans the pairs that a kernel has declined as a board of their own, with the same indexes.
    fn answer_declined(&mut self, work: Work, later_pairs: f64) {
        let Work { board, pairs: all_pairs, answers: all_answers, meter, declined, .. } = work;
        let pairs = Vec::from_iter(declined.iter().map(|&index| all_pairs[index]));
        let mut answers = vec![Answer::Impossible; pairs.len()];
        // Their time goes to the kernel that declined them. This meter only has their work counted.
        let mut meter = Meter::new(if meter.is_running() { Detail::Boards } else { Detail::None });
        meter.start(Kernel::Auto.name());
        let later_pairs = later_pairs * pairs.len() as f64 / all_pairs.len() as f64;
        let mut work = Work::new(board, &pairs, &mut answers, &mut meter);
        planner::run(&mut self.kernels, &mut None, &mut work, Pairs::Declined, later_pairs);
        if !work.declined.is_empty() {
            self.answer_declined(work, later_pairs);
        }
        for (index, answer) in declined.into_iter().zip(answers) {
            all_answers[index] = answer;
        }
    }
}
