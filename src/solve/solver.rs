//! The library's solver, and the engine's way in.

use std::sync::Weak;

use super::distances::Distances;
use super::interface::{BoardContext, Meter};
use super::planner;
use super::registry::Kernel;
use super::shared::Shared;
use super::workspace::{Replies, Workspace};
use crate::board::{Answer, Board, Error, Grid, Pair, Path, Position, Ringed, Rules};
use crate::simd::InstructionSet;

/// The most lasting boards that one solver keeps loaded.
const MOST_KEPT_BOARDS: usize = 64;

/// Some pairs, all on their board.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub grid: Grid<'a>,
    pub pairs: &'a [Pair],
    /// If the board has other pairs too: what is shared with them, and how many are expected
    /// from the first of these on.
    pub slice: Option<(&'a Shared, u64)>,
}

/// Answers pairs on any board, and keeps its buffers from one call to the next.
///
/// Each call starts afresh. For many calls on one board, use a [`PreparedBoard`](crate::PreparedBoard).
#[derive(Default)]
pub struct Solver {
    pub(super) kernel: Kernel,
    pub(super) instructions: InstructionSet,
    rules: Rules,
    /// The last identity that it gave to a board of its own.
    last_own_identity: u64,
    /// For the boards that come one after another, and the identity of the one that it is set for.
    workspace: Option<Box<Workspace>>,
    loaded_identity: u64,
    kept_boards: Vec<KeptBoard>,
}

/// The workspace of a [lasting](Shared::lasting) board.
struct KeptBoard {
    identity: u64,
    lifeline: Weak<()>,
    workspace: Box<Workspace>,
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

    /// The same solver, which takes over the buffers of `other`.
    pub(crate) fn with_buffers_of(self, other: &mut Self) -> Self {
        Self { workspace: other.workspace.take(), loaded_identity: 0, ..self }
    }

    /// The same solver, whose answers and paths follow `rules`.
    #[must_use]
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn set_rules(&mut self, rules: Rules) {
        self.rules = rules;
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
        board.grid().require_pair(pair)?;
        Ok(self.trace(board.grid(), pair, false))
    }

    /// The shortest of the paths with the fewest segments, or `None` if the pair is impossible.
    /// Which of several such paths it is may change between releases.
    ///
    /// ```
    /// use minlink::{Board, Pair, Solver};
    ///
    /// // Three segments can go round the middle pieces over the top, or underneath.
    /// let board = Board::from_rows(&[".X.", ".X.", "XXX", "..."])?;
    /// let path = Solver::new().shortest_path(&board, Pair::new((1, 3), (3, 3)))?.unwrap();
    /// assert_eq!((path.segments(), path.length()), (3, 4));
    /// # Ok::<(), minlink::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an end is off the board.
    pub fn shortest_path(&mut self, board: &Board, pair: Pair) -> Result<Option<Path>, Error> {
        board.grid().require_pair(pair)?;
        Ok(self.trace(board.grid(), pair, true))
    }

    /// The answers from `start` to every cell of the board, piece or not, from a single search.
    /// That search is the same whatever the solver's name.
    ///
    /// ```
    /// use minlink::{Answer, Board, Rules, Solver};
    ///
    /// let board = Board::from_rows(&["X.X.", "..X."])?;
    /// let distances = Solver::new().with_rules(Rules::INSIDE).distances(&board, (1, 1))?;
    /// assert_eq!(distances.get((3, 2)), Some(Answer::Segments(2)));
    /// let top_row = Vec::from_iter(distances.iter().take(4).map(Answer::segments));
    /// assert_eq!(top_row, [Some(0), Some(1), Some(1), None]);
    /// # Ok::<(), minlink::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `start` is off the board.
    pub fn distances(
        &mut self,
        board: &Board,
        start: impl Into<Position>,
    ) -> Result<Distances, Error> {
        self.distances_from_nearest(board, &[start.into()])
    }

    /// For every cell, the least of its answers from `starts`, from a single search.
    ///
    /// # Errors
    /// If a start is off the board.
    pub fn distances_from_nearest(
        &mut self,
        board: &Board,
        starts: &[Position],
    ) -> Result<Distances, Error> {
        Distances::checked(Ringed { grid: board.grid(), rules: self.rules }, starts)
    }

    /// [`Self::shortest_path`] for a pair that is known to be on the board. Drawings show this one.
    #[cfg(feature = "cli")]
    pub(crate) fn path_on(&mut self, grid: Grid, pair: Pair) -> Option<Path> {
        self.trace(grid, pair, true)
    }

    fn trace(&mut self, grid: Grid, pair: Pair, shortest: bool) -> Option<Path> {
        let mut points = Vec::new();
        let task = Task { grid, pairs: &[pair], slice: None };
        let replies =
            Replies { answers: &mut [Answer::Impossible], points: Some(&mut points), shortest };
        self.answer_by(Kernel::Auto, task, replies, &mut Meter::default())
            .expect("auto takes any board");
        (!points.is_empty()).then(|| Path::new(points))
    }

    fn solve_into(
        &mut self,
        grid: Grid,
        pairs: &[Pair],
        answers: &mut [Answer],
    ) -> Result<(), Error> {
        pairs.iter().try_for_each(|&pair| grid.require_pair(pair))?;
        let mut replies = Replies::answers(answers);
        let meter = &mut Meter::default();
        match self.answer_small([(grid, pairs.len())].into_iter(), pairs, &mut replies, meter) {
            0 => self.answer(Task { grid, pairs, slice: None }, replies, meter),
            _ => Ok(()),
        }
    }

    /// Answers the small boards at the start of `boards` together, which is faster than one by one,
    /// and returns how many there are. Each board in turn has the given number of `pairs`.
    #[inline(always)]
    pub(crate) fn answer_small<'a>(
        &mut self,
        boards: impl Iterator<Item = (Grid<'a>, usize)>,
        pairs: &[Pair],
        Replies { answers, points, shortest }: &mut Replies,
        meter: &mut Meter,
    ) -> usize {
        let is_allowed = !*shortest && matches!(self.kernel, Kernel::Auto | Kernel::Lockstep);
        let small = boards.take_while(|&(grid, pairs)| {
            is_allowed && planner::is_for_lockstep(grid, pairs as u64)
        });
        let lockstep = &mut self.workspace.get_or_insert_default().kernels.lockstep;
        let (board_count, pair_count) = lockstep.load(self.instructions, self.rules, small);
        if board_count > 0 {
            lockstep.search(&pairs[..pair_count], answers, points.as_deref_mut());
            meter.switch_to(Kernel::Lockstep.name());
            meter.solved(0..pair_count);
        }
        board_count
    }

    pub(crate) fn answer(
        &mut self,
        task: Task,
        replies: Replies,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        self.answer_by(self.kernel, task, replies, meter)
    }

    fn answer_by(
        &mut self,
        kernel: Kernel,
        Task { grid, pairs, slice }: Task,
        replies: Replies,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        if pairs.is_empty() {
            return Ok(());
        }
        let own;
        let (shared, pairs_to_come) = match slice {
            Some(slice) => slice,
            None => {
                self.last_own_identity += 2;
                own = Shared::for_one_call(self.last_own_identity);
                (&own, 0)
            }
        };
        let most_pairs = if slice.is_some() { u64::MAX } else { pairs.len() as u64 };
        let board = BoardContext {
            instructions: self.instructions,
            grid,
            rules: self.rules,
            store: &shared.store,
            memory_limit: kernel.index_bytes(grid.cells(), most_pairs),
        };
        let workspace = self.workspace_for(shared);
        let mut later_pairs = pairs_to_come.saturating_sub(pairs.len() as u64);
        if shared.is_lasting() {
            later_pairs = later_pairs.max(shared.expect_as_many_again(pairs.len()));
        }
        workspace.answer(kernel, board, pairs, later_pairs, replies, meter)
    }

    fn workspace_for(&mut self, shared: &Shared) -> &mut Workspace {
        let identity = shared.identity;
        if !shared.is_lasting() {
            let workspace = self.workspace.get_or_insert_default();
            if self.loaded_identity != identity {
                self.loaded_identity = identity;
                workspace.forget_board();
            }
            return workspace;
        }
        let kept = &mut self.kept_boards;
        let place = kept.iter().position(|board| board.identity == identity).unwrap_or_else(|| {
            kept.retain(|board| board.lifeline.strong_count() > 0);
            // The newest makes way. If the oldest did, boards that take turns would all miss.
            kept.truncate(MOST_KEPT_BOARDS - 1);
            kept.push(KeptBoard { identity, lifeline: shared.watch(), workspace: Box::default() });
            kept.len() - 1
        });
        &mut kept[place].workspace
    }
}
