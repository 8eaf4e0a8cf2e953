//! The families of boards, a file for each. Read `sparse.rs` first, as a short example.
//!
//! To add one, write its `draw` function in a new file, append it to [`Family`], and give it a row
//! in `docs/generate.md` and in the test of frozen bytes. A released family never changes: a better
//! one gets a new name.

mod caves;
mod full;
mod maze;
mod random;
mod ring;
mod rooms;
mod sparse;
mod spiral;
mod staircase;
mod streets;

use std::fmt;

use clap::ValueEnum;

use super::builder::BoardBuilder;
use super::rng::{Density, Rng};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Family {
    /// Each cell holds a piece by chance, at --density
    Random,
    /// Corridors one cell wide; half of the boards have loops
    Maze,
    /// One corridor that winds to the centre
    Spiral,
    /// One corridor that turns at almost every cell: the longest answers
    Staircase,
    /// Walled regions, most of them sealed
    Rooms,
    /// A piece on every cell
    Full,
    /// A few pieces on an open board
    Sparse,
    /// Pairs that must leave the board, on each of its sides
    Ring,
    /// Each board from one of the families above
    Mixed,
    /// Large caverns with jagged walls, like a game's map
    Caves,
    /// Blocks of buildings at many angles, like a city's map
    Streets,
}

impl Family {
    /// What `mixed` draws from. Random boards differ most from each other, so they get a triple share.
    const MIX: [Self; 10] = {
        use Family::*;
        [Random, Random, Random, Maze, Spiral, Staircase, Rooms, Full, Sparse, Ring]
    };

    /// Whether its boards resemble real maps, with open areas and thick walls.
    pub(super) fn is_map(self) -> bool {
        matches!(self, Self::Caves | Self::Streets)
    }

    /// Whether its boards have long, winding corridors.
    pub(super) fn is_winding(self) -> bool {
        matches!(self, Self::Maze | Self::Spiral | Self::Staircase)
    }

    /// Draws on an empty `builder`. Only random boards use `density`.
    pub(super) fn draw(self, builder: &mut BoardBuilder, density: Density, rng: &mut Rng) {
        match self {
            Self::Random => random::draw(builder, density, rng),
            Self::Maze => maze::draw(builder, rng),
            Self::Spiral => spiral::draw(builder),
            Self::Staircase => staircase::draw(builder, rng),
            Self::Rooms => rooms::draw(builder, rng),
            Self::Full => full::draw(builder),
            Self::Sparse => sparse::draw(builder, rng),
            Self::Ring => ring::draw(builder, rng),
            Self::Caves => caves::draw(builder, rng),
            Self::Streets => streets::draw(builder, rng),
            Self::Mixed => rng.pick(&Self::MIX).draw(builder, density, rng),
        }
    }
}

/// As `--family` spells it.
impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().expect("no family is hidden").get_name())
    }
}
