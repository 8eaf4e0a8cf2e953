//! The kinds of board. A family's bytes never change: a better one gets a new name.

use super::canvas::Canvas;
use super::{Density, Dice, maze, ring, rooms, sparse, spiral, staircase};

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
}

impl Family {
    /// What `mixed` draws from. Random boards differ most from each other, so they get a triple share.
    const MIX: [Self; 10] = {
        use Family::*;
        [Random, Random, Random, Maze, Spiral, Staircase, Rooms, Full, Sparse, Ring]
    };

    /// Draws on an empty `canvas`.
    pub(super) fn draw(self, canvas: &mut Canvas, density: Density, dice: &mut Dice) {
        match self {
            Self::Random => canvas.scatter(density, dice),
            Self::Maze => maze::draw(canvas, dice),
            Self::Spiral => spiral::draw(canvas),
            Self::Staircase => staircase::draw(canvas, dice),
            Self::Rooms => rooms::draw(canvas, dice),
            Self::Full => canvas.fill(),
            Self::Sparse => sparse::draw(canvas, dice),
            Self::Ring => ring::draw(canvas, dice),
            Self::Mixed => Self::MIX[dice.below(Self::MIX.len())].draw(canvas, density, dice),
        }
    }
}
