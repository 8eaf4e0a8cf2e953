//! A map, which all of a scenario's boards on it share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::{Board, Grid, Pair};

/// What a pair is answered over. Water can be crossed, but not entered from land.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Terrain {
    #[default]
    Land,
    Water,
}

pub(crate) struct Map {
    /// What the scenario calls it.
    pub name: String,
    /// A number that no other map has, not even one that is read from the same file again.
    pub identity: u64,
    /// The board on which water is a piece.
    pub(super) land: Board,
    /// The board on which everything but water is a piece, if the map has any water.
    water: Option<Board>,
}

impl Map {
    pub(super) fn new(name: String, land: Board, water: Option<Board>) -> Self {
        static NEXT_IDENTITY: AtomicU64 = AtomicU64::new(0);
        Self { name, identity: NEXT_IDENTITY.fetch_add(1, Relaxed), land, water }
    }

    /// Water if both ends are on water, and else land. The ends must be on the map.
    #[inline]
    pub fn terrain_of(&self, Pair { from, to }: Pair) -> Terrain {
        match self.water.as_ref().map(Board::grid) {
            Some(water) if !water.is_piece(from) && !water.is_piece(to) => Terrain::Water,
            _ => Terrain::Land,
        }
    }

    #[inline]
    pub fn grid(&self, terrain: Terrain) -> Grid<'_> {
        match (terrain, &self.water) {
            (Terrain::Water, Some(water)) => water.grid(),
            _ => self.land.grid(),
        }
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let boards = 1 + usize::from(self.water.is_some());
        size_of::<Self>() + self.name.len() + boards * size_of_val(self.land.grid().words())
    }
}
