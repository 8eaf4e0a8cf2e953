//! A board that stays prepared from one question to the next.

use std::sync::Arc;

use super::distances::Distances;
use super::interface::{BoardContext, Meter};
use super::registry::Kernel;
use super::shared::Shared;
use super::workspace::{Replies, Workspace};
use crate::board::{Answer, Board, Error, Pair, Path, Position, Ringed, Rules};
use crate::simd::InstructionSet;

/// A board with its rules, for a program that asks about it again and again.
///
/// It keeps its searches loaded, and builds an index once that pays, whether the pairs come one at
/// a time or in batches. Cells can be changed between questions, and every answer is that of the
/// board as it then is. It works on the calling thread.
///
/// ```
/// use minlink::{Answer, Board, Pair, PreparedBoard, Rules};
///
/// let mut board = PreparedBoard::new(Board::from_rows(&["....", "...."])?, Rules::INSIDE);
/// let pair = Pair::new((1, 1), (4, 1));
/// assert_eq!(board.solve(pair)?, Answer::Segments(1));
/// board.set_piece((2, 1), true)?;
/// assert_eq!(board.solve(pair)?, Answer::Segments(3));
/// # Ok::<(), minlink::Error>(())
/// ```
pub struct PreparedBoard {
    board: Board,
    rules: Rules,
    pub(super) instructions: InstructionSet,
    /// The indexes, which are replaced by none at every change.
    shared: Arc<Shared>,
    workspace: Box<Workspace>,
}

impl PreparedBoard {
    /// Takes `board`, on which answers and paths will follow `rules`. Nothing is built until it is needed.
    pub fn new(board: Board, rules: Rules) -> Self {
        Self {
            board,
            rules,
            instructions: InstructionSet::detect(),
            shared: Shared::lasting(),
            workspace: Box::default(),
        }
    }

    /// The board as it is now.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules that its answers follow.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Gives the board back, and frees the rest.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// Places a piece, or with `false` removes it.
    ///
    /// The searches follow the change at once, whatever the size of the board. Any index is
    /// dropped, and is built again only when enough pairs have been asked since.
    ///
    /// # Errors
    /// If `position` is off the board.
    pub fn set_piece(&mut self, position: impl Into<Position>, piece: bool) -> Result<(), Error> {
        let position = position.into();
        self.board.grid().require(position)?;
        if self.board.is_piece(position) != piece {
            self.board.put(position, piece);
            self.workspace.set_piece(position, piece);
            self.shared = Shared::lasting();
        }
        Ok(())
    }

    /// The fewest segments that join `pair`.
    ///
    /// # Errors
    /// If an end is off the board.
    pub fn solve(&mut self, pair: Pair) -> Result<Answer, Error> {
        self.board.grid().require_pair(pair)?;
        let mut answers = [Answer::Impossible];
        self.answer(&[pair], Replies::answers(&mut answers));
        Ok(answers[0])
    }

    /// The answers to `pairs`, in order.
    ///
    /// # Errors
    /// If an end is off the board.
    pub fn solve_all(&mut self, pairs: &[Pair]) -> Result<Vec<Answer>, Error> {
        pairs.iter().try_for_each(|&pair| self.board.grid().require_pair(pair))?;
        let mut answers = vec![Answer::Impossible; pairs.len()];
        self.answer(pairs, Replies::answers(&mut answers));
        Ok(answers)
    }

    /// A path with the fewest segments, or `None` if the pair is impossible. Which of several such
    /// paths it is may depend on the changes that the board has had.
    ///
    /// # Errors
    /// If an end is off the board.
    pub fn path(&mut self, pair: Pair) -> Result<Option<Path>, Error> {
        self.trace(pair, false)
    }

    /// The shortest of the paths with the fewest segments, or `None` if the pair is impossible.
    /// It is the one that [`Solver::shortest_path`](crate::Solver::shortest_path) gives.
    ///
    /// # Errors
    /// If an end is off the board.
    pub fn shortest_path(&mut self, pair: Pair) -> Result<Option<Path>, Error> {
        self.trace(pair, true)
    }

    fn trace(&mut self, pair: Pair, shortest: bool) -> Result<Option<Path>, Error> {
        self.board.grid().require_pair(pair)?;
        let mut points = Vec::new();
        let replies =
            Replies { answers: &mut [Answer::Impossible], points: Some(&mut points), shortest };
        self.answer(&[pair], replies);
        Ok((!points.is_empty()).then(|| Path::new(points)))
    }

    /// The answers from `start` to every cell, as [`Solver::distances`](crate::Solver::distances) gives them.
    ///
    /// # Errors
    /// If `start` is off the board.
    pub fn distances(&self, start: impl Into<Position>) -> Result<Distances, Error> {
        self.distances_from_nearest(&[start.into()])
    }

    /// For every cell, the least of its answers from `starts`, from a single search.
    ///
    /// # Errors
    /// If a start is off the board.
    pub fn distances_from_nearest(&self, starts: &[Position]) -> Result<Distances, Error> {
        Distances::checked(Ringed { grid: self.board.grid(), rules: self.rules }, starts)
    }

    /// Answers pairs that are known to be on the board.
    pub(crate) fn answer(&mut self, pairs: &[Pair], replies: Replies) {
        if pairs.is_empty() {
            return;
        }
        let grid = self.board.grid();
        let board = BoardContext {
            instructions: self.instructions,
            grid,
            rules: self.rules,
            store: &self.shared.store,
            memory_limit: Kernel::Auto.index_bytes(grid.cells(), u64::MAX),
        };
        let later_pairs = self.shared.expect_as_many_again(pairs.len());
        self.workspace
            .answer(Kernel::Auto, board, pairs, later_pairs, replies, &mut Meter::default())
            .expect("auto takes any board");
    }

    /// The indexes of the board as it is now, which solvers on other threads may use and add to.
    #[cfg(any(test, feature = "python"))]
    pub(crate) fn shared(&self) -> &Arc<Shared> {
        &self.shared
    }
}

/// The copy has the same cells and rules, and earns its own indexes.
impl Clone for PreparedBoard {
    fn clone(&self) -> Self {
        Self::new(self.board.clone(), self.rules)
    }
}

impl std::fmt::Debug for PreparedBoard {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { board, rules, .. } = self;
        f.debug_struct("PreparedBoard").field("board", board).field("rules", rules).finish()
    }
}
