//! Where a path may go.

/// Where a path may go. The default is the judge's rule, by which it may leave the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Rules {
    /// Whether paths must stay on the board.
    pub inside: bool,
}

impl Rules {
    /// Paths may leave the board, as at the judge.
    pub const JUDGE: Self = Self { inside: false };
    /// Paths stay on the board, as on a map.
    pub const INSIDE: Self = Self { inside: true };
}
