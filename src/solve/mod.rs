//! The solvers. No input, output or threads.

mod reference;
pub(crate) mod route;

use crate::board::{Answer, Board, Error, Pair, Path};

/// Answers pairs, and keeps its buffers from one call to the next.
#[derive(Default)]
pub struct Solver {
    reference: reference::Reference,
    router: route::Router,
}

impl Solver {
    /// A solver.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fewest segments that join `pair`.
    ///
    /// # Errors
    /// If an end is off the board.
    pub fn solve(&mut self, board: &Board, pair: Pair) -> Result<Answer, Error> {
        board.grid().require(pair.from)?;
        board.grid().require(pair.to)?;
        Ok(self.reference.solve(board.grid(), pair))
    }

    /// The answers to `pairs`, in order.
    ///
    /// # Errors
    /// If an end is off the board.
    pub fn solve_all(&mut self, board: &Board, pairs: &[Pair]) -> Result<Vec<Answer>, Error> {
        pairs.iter().map(|&pair| self.solve(board, pair)).collect()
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
