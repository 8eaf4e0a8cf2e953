//! The solvers: one file per kernel, and a planner that chooses among them. No input, output or threads.

mod bitboard;
mod climb;
mod counting_sort;
mod flood;
mod graph;
mod indexes;
mod kernel;
mod kernels;
mod labels;
mod lockstep;
mod many_source;
mod meeting;
mod memo;
mod meter;
mod planner;
mod prices;
mod ray;
mod reference;
pub(crate) mod route;
mod search;
mod table;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use indexes::Indexes as Shared;
use indexes::Indexes;
pub(crate) use kernel::Kernel;
pub(crate) use meter::{Detail, Lap, Meter, Step};

use crate::board::{Answer, Board, Error, Grid, Pair, Path, Point, Rules};
use crate::simd::InstructionSet;
use indexes::Indexed;
use kernels::{Kernels, Work};

/// An estimate of work, from counted steps, in units of about a nanosecond.
type Cost = u64;

/// Some pairs, all on their board.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub grid: Grid<'a>,
    pub pairs: &'a [Pair],
    pub shared: Option<&'a Shared>,
    pub pairs_to_come: u64,
    pub known_pairs: &'a [Pair],
}

impl<'a> Task<'a> {
    pub fn whole(grid: Grid<'a>, pairs: &'a [Pair]) -> Self {
        Self { grid, pairs, shared: None, pairs_to_come: pairs.len() as u64, known_pairs: pairs }
    }
}

pub(crate) struct Replies<'a> {
    pub answers: &'a mut [Answer],
    pub points: Option<&'a mut Vec<Point>>,
}

/// Answers pairs, and keeps its buffers from one call to the next.
#[derive(Default)]
pub struct Solver {
    kernel: Kernel,
    instructions: InstructionSet,
    kernels: Kernels,
    router: route::Router,
}

impl std::fmt::Debug for Solver {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Solver").field(&self.kernel.name()).finish()
    }
}

impl Solver {
    /// The `auto` solver, which takes the fastest method for each board.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that `minlink solvers` lists. The names `auto`, `reference`, `ray` and
    /// `memo` are stable; others may come and go between releases.
    ///
    /// # Errors
    /// If no solver has that name.
    pub fn named(name: &str) -> Result<Self, Error> {
        Kernel::named(name).map(Self::of)
    }

    pub(crate) fn of(kernel: Kernel) -> Self {
        Self { kernel, ..Self::default() }
    }

    pub(crate) fn with_rules(self, rules: Rules) -> Self {
        assert_eq!(rules, Rules::JUDGE);
        self
    }

    /// The fewest segments that join `pair`.
    ///
    /// # Errors
    /// If an end is off the board, or a named solver cannot take the board.
    pub fn solve(&mut self, board: &Board, pair: Pair) -> Result<Answer, Error> {
        let mut answer = [Answer::Impossible];
        self.solve_into(board.grid(), &[pair], &mut answer)?;
        Ok(answer[0])
    }

    /// The answers to `pairs`, in order. With many pairs this is far faster than solving each alone.
    ///
    /// # Errors
    /// If an end is off the board, or a named solver cannot take the board.
    pub fn solve_all(&mut self, board: &Board, pairs: &[Pair]) -> Result<Vec<Answer>, Error> {
        let mut answers = vec![Answer::Impossible; pairs.len()];
        self.solve_into(board.grid(), pairs, &mut answers)?;
        Ok(answers)
    }

    fn solve_into(
        &mut self,
        grid: Grid,
        pairs: &[Pair],
        answers: &mut [Answer],
    ) -> Result<(), Error> {
        pairs.iter().try_for_each(|pair| grid.require(pair.from).and(grid.require(pair.to)))?;
        self.answer(
            Task::whole(grid, pairs),
            Replies { answers, points: None },
            &mut Meter::new(Detail::None),
        )
    }

    /// Answers the small boards at the start of `boards` together, which is faster than one by one,
    /// and returns how many there are. Each board in turn has the given number of `pairs`.
    pub(crate) fn answer_small<'a>(
        &mut self,
        boards: impl Iterator<Item = (Grid<'a>, usize)>,
        pairs: &[Pair],
        replies: &mut Replies,
        meter: &mut Meter,
    ) -> usize {
        let mut count = 0;
        let is_allowed =
            replies.points.is_none() && matches!(self.kernel, Kernel::Auto | Kernel::Lockstep);
        let small = boards.take_while(|&(grid, pairs)| {
            is_allowed && planner::is_for_lockstep(grid, pairs as u64)
        });
        let small = small.inspect(|(_, pairs)| count += pairs);
        let boards = self.kernels.lockstep.solve(self.instructions, small, pairs, replies.answers);
        meter.solved(Kernel::Lockstep, count);
        boards
    }

    /// Fills `answers`, which is as long as the task's pairs.
    pub(crate) fn answer(
        &mut self,
        Task { grid, pairs, shared, pairs_to_come, .. }: Task,
        Replies { answers, points }: Replies,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        let answers = &mut answers[..pairs.len()];
        let own_indexes = Indexes::default();
        let indexes = shared.unwrap_or(&own_indexes);
        let work = Work {
            board: Indexed { instructions: self.instructions, grid, indexes },
            pairs,
            answers,
            meter,
        };
        match self.kernel {
            _ if pairs.is_empty() => {}
            Kernel::Auto if planner::is_for_lockstep(grid, pairs_to_come) => {
                self.kernels.run(Kernel::Lockstep, work)?
            }
            Kernel::Auto => planner::run(&mut self.kernels, work, pairs_to_come),
            kernel => self.kernels.run(kernel, work)?,
        }
        if let Some(points) = points {
            self.router.load(grid);
            pairs
                .iter()
                .filter_map(|&pair| self.router.path(pair))
                .for_each(|path| points.extend(path.points()));
        }
        Ok(())
    }

    /// A path with the fewest segments, or `None` if the pair is impossible.
    /// Which of several such paths it is may change between releases.
    ///
    /// ```
    /// use minlink::{Board, Pair, Point, Solver};
    ///
    /// let board = Board::from_rows(&["XXX", "XXX"])?;
    /// let path = Solver::new().path(&board, Pair::new((1, 1), (3, 1)))?.unwrap();
    /// // Over the top, through row 0 of the ring.
    /// let points = [(1, 1), (1, 0), (3, 0), (3, 1)].map(|(x, y)| Point::new(x, y));
    /// assert_eq!((path.segments(), path.points()), (3, &points[..]));
    /// # Ok::<(), minlink::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an end is off the board.
    pub fn path(&mut self, board: &Board, pair: Pair) -> Result<Option<Path>, Error> {
        board.grid().require(pair.from)?;
        board.grid().require(pair.to)?;
        self.router.load(board.grid());
        Ok(self.router.path(pair))
    }
}
