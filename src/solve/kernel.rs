//! The solvers by name.

use super::indexes::MAX_GRAPH_CELLS;
use crate::board::Error;

#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub(crate) enum Kernel {
    #[default]
    Auto,
    Reference,
    Ray,
    Memo,
    Lockstep,
    Bitboard,
    Tiles,
    ManySource,
    Table,
    Sweep,
    Labels,
    Climb,
}

impl Kernel {
    pub const ALL: [Self; 12] = [
        Self::Auto,
        Self::Reference,
        Self::Ray,
        Self::Memo,
        Self::Lockstep,
        Self::Bitboard,
        Self::Tiles,
        Self::ManySource,
        Self::Table,
        Self::Sweep,
        Self::Labels,
        Self::Climb,
    ];

    pub fn named(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|kernel| kernel.name() == name);
        found.ok_or_else(|| Error::UnknownSolver { name: name.into() })
    }

    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn summary(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Auto => ("auto", "the fastest of the others for each board (the default)"),
            Self::Reference => ("reference", "plain 0-1 BFS over (cell, heading); the oracle"),
            Self::Ray => ("ray", "BFS whose step is a whole straight ray"),
            Self::Memo => ("memo", "the memoised recurrence over (cell, heading)"),
            Self::Lockstep => ("lockstep", "sixteen flood fills in one vector; boards up to 14x14"),
            Self::Bitboard => ("bitboard", "flood fill of the whole board; boards up to 126x126"),
            Self::Tiles => ("tiles", "flood fill of the frontier's 16x16 tiles; large boards"),
            Self::ManySource => ("many-source", "256 searches at once; hundreds of pairs a board"),
            Self::Table => ("table", "all answers in advance; far more pairs than pieces"),
            Self::Sweep => ("sweep", "that table, filled from an elimination tree; mazes"),
            Self::Labels => ("labels", "distances to ancestors in an elimination tree; mazes"),
            Self::Climb => ("climb", "a climb up an elimination tree; large mazes"),
        }
    }

    /// Whether it goes cell by cell, and so is orders of magnitude slower than the rest.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Reference | Self::Ray | Self::Memo)
    }

    /// Roughly the memory that one worker needs for a board of `cells`, apart from shared indexes.
    pub fn scratch_bytes(self, cells: usize) -> usize {
        match self {
            Self::Memo => 18 * cells,
            Self::Reference | Self::Ray => 3 * cells,
            _ => cells,
        }
    }

    /// Roughly the memory of the indexes that may be built for a board, and then shared.
    pub fn index_bytes(self, cells: usize, pairs: u64) -> usize {
        if self.is_plain() || pairs < 2 || cells > MAX_GRAPH_CELLS { 0 } else { 24 * cells }
    }

    pub(super) fn cannot(self, limit: &'static str) -> Error {
        Error::Unsuited { solver: self.name(), limit }
    }
}
