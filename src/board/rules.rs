//! Where a path may go.

/// Where a path may go. The default is the judge's rule, by which it may leave the board.
///
/// ```
/// use minlink::{Answer, Board, Pair, Rules, Solver};
///
/// let (board, pair) = (Board::from_rows(&["XXX"])?, Pair::new((1, 1), (3, 1)));
/// assert_eq!(Solver::new().solve(&board, pair)?, Answer::Segments(3));
/// assert_eq!(Solver::new().with_rules(Rules::INSIDE).solve(&board, pair)?, Answer::Impossible);
/// # Ok::<(), minlink::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rules {
    /// Whether paths must stay on the board.
    pub(crate) inside: bool,
}

impl Rules {
    /// Paths may leave the board, as at the judge.
    pub const JUDGE: Self = Self { inside: false };
    /// Paths stay on the board, as on a map.
    pub const INSIDE: Self = Self { inside: true };
}
