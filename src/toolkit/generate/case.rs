//! The unit of test data.

use crate::board::{Board, Pair};

/// A board and its pairs. A file is a list of these.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub board: Board,
    pub pairs: Vec<Pair>,
}
