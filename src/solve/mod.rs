//! The solvers. No input, output or threads.

mod reference;

use crate::board::{Answer, Board, Error, Pair};

/// Answers pairs, and keeps its buffers from one call to the next.
#[derive(Default)]
pub struct Solver {
    reference: reference::Reference,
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
}
