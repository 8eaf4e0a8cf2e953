//! The kinds of board. A family's bytes never change: a better one gets a new name.

use super::builder::BoardBuilder;
use super::rng::{Density, Rng};
use super::{caves, maze, ring, rooms, sparse, spiral, staircase, streets};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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

    /// Draws on an empty `builder`.
    pub(super) fn draw(self, builder: &mut BoardBuilder, density: Density, rng: &mut Rng) {
        match self {
            Self::Random => builder.scatter(density, rng),
            Self::Maze => maze::draw(builder, rng),
            Self::Spiral => spiral::draw(builder),
            Self::Staircase => staircase::draw(builder, rng),
            Self::Rooms => rooms::draw(builder, rng),
            Self::Full => builder.fill(),
            Self::Sparse => sparse::draw(builder, rng),
            Self::Ring => ring::draw(builder, rng),
            Self::Caves => caves::draw(builder, rng),
            Self::Streets => streets::draw(builder, rng),
            Self::Mixed => Self::MIX[rng.below(Self::MIX.len())].draw(builder, density, rng),
        }
    }
}
