//! Two-ended flood fill on tiles of 16×16 cells, of which only those on the frontier are touched.
//!
//! Costs a few dozen instructions per frontier tile and segment, and one pass over the
//! bits to prepare. It takes a board of any size, and wins on large ones unless they are
//! maze-like and have many pairs.

use super::flood::{Heading, single_cell, sixteen_columns};
use super::meeting::{met, touching};
use super::search::{Budget, Search};
use super::{Cost, Kernel};
use crate::board::{Answer, Grid, Pair, Position};
use crate::simd::{InstructionSet, Lanes, Simd, Vector, vectorized};

const HEADINGS: [Heading; 4] = [Heading::Right, Heading::Left, Heading::Down, Heading::Up];

#[derive(Default)]
pub(super) struct Tiles {
    /// Row by row, inside a border of wholly blocked tiles.
    tiles: Vec<Tile>,
    columns: usize,
    marks: Vec<Marks>,
    frontiers: [List<Patch>; 2],
    /// Per heading, the rays that are about to enter a tile.
    rays: [List<Patch>; 4],
    /// The tiles with something lit.
    lit: List<u32>,
    /// The tiles that the search for this pair has changed.
    changed: List<u32>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Tile {
    /// Per end, the pieces and the cells reached in earlier levels. A ray may stop at
    /// such a cell, because the same ray has been, or is being, cast from there.
    closed: [Lanes; 2],
    /// What the level under way has reached.
    lit: Lanes,
    pieces: Lanes,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    is_lit: bool,
    is_changed: bool,
}

/// Some cells of a tile.
#[derive(Clone, Copy, Default)]
struct Patch {
    cells: Lanes,
    tile: u32,
}

/// A list that is added to without a branch, since whether to add is hard to predict.
#[derive(Default)]
struct List<T> {
    slots: Vec<T>,
}

/// A [`List`] in use, with its length in a register.
struct Filling<'a, T> {
    slots: &'a mut [T],
    length: usize,
}

impl<T: Copy + Default> List<T> {
    /// Keeps the first `length` items, with room for `extra` more.
    #[inline(always)]
    fn fill(&mut self, length: usize, extra: usize) -> Filling<'_, T> {
        if self.slots.len() <= length + extra {
            self.slots.resize(length + extra + 1, T::default());
        }
        Filling { slots: &mut self.slots, length }
    }
}

impl<T> Filling<'_, T> {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: T) {
        self.slots[self.length] = item;
        self.length += usize::from(wanted);
    }
}

impl Search for Tiles {
    fn kernel(&self) -> Kernel {
        Kernel::Tiles
    }

    fn load(&mut self, instructions: InstructionSet, grid: Grid) {
        vectorized!(instructions, |simd| self.lay(simd, grid));
    }

    fn search(
        &mut self,
        instructions: InstructionSet,
        pair: Pair,
        budget: &mut Budget,
    ) -> Option<Answer> {
        touching(pair).or_else(|| vectorized!(instructions, |simd| self.meet(simd, pair, budget)))
    }
}

impl Tiles {
    /// What the board does not cover of its tiles is left free, since a thicker ring changes no answer.
    #[inline(always)]
    fn lay<S: Simd>(&mut self, simd: S, grid: Grid) {
        let tile = |pieces| Tile { closed: [pieces; 2], lit: Lanes::ZERO, pieces };
        let (across, down) = ((grid.width() + 2).div_ceil(16), (grid.height() + 2).div_ceil(16));
        self.columns = across + 1;
        self.tiles.clear();
        self.tiles.reserve_exact(self.columns * (down + 2));
        self.tiles.resize(self.columns, tile(Lanes::FULL));
        for band in 0..down {
            for first in (0..across).step_by(4) {
                let mut rows = [0; 16];
                for (lane, row) in rows.iter_mut().enumerate() {
                    *row = grid.ringed_word(band * 16 + lane, first / 4);
                }
                for quarter in 0..(across - first).min(4) {
                    self.tiles.push(tile(sixteen_columns(simd, &rows, quarter).lanes()));
                }
            }
            self.tiles.push(tile(Lanes::FULL));
        }
        self.tiles.resize(self.columns * (down + 2), tile(Lanes::FULL));
        self.marks.resize(self.tiles.len(), Marks::default());
    }

    #[inline(always)]
    fn meet<S: Simd>(&mut self, simd: S, pair: Pair, budget: &mut Budget) -> Option<Answer> {
        for (end, Position { x, y }) in [pair.from, pair.to].into_iter().enumerate() {
            let (x, y) = (usize::from(x), usize::from(y));
            let tile = ((y / 16 + 1) * self.columns + x / 16) as u32;
            let cells = single_cell(simd, x, y).lanes();
            self.frontiers[end].fill(0, 1).push_if(true, Patch { cells, tile });
        }
        let (mut sizes, mut changed, mut levels) = ([1, 1], 0, 0);
        let answer = loop {
            let end = if levels < 2 { levels as usize } else { usize::from(sizes[1] < sizes[0]) };
            let lit = self.cast_rays(simd, end, sizes[end]);
            let have_met;
            (sizes[end], have_met) = self.close_level(simd, end, lit, &mut changed);
            levels += 1;
            let allowed = budget.spend(30 + 13 * lit as Cost);
            if have_met {
                break Some(met(pair, levels));
            }
            if sizes[end] == 0 {
                break Some(Answer::Impossible);
            }
            if allowed.is_none() {
                break None;
            }
        };
        for &index in &self.changed.slots[..changed] {
            let tile = &mut self.tiles[index as usize];
            tile.closed = [tile.pieces; 2];
            self.marks[index as usize].is_changed = false;
        }
        answer
    }

    /// Lights all that is one segment from the frontier of `end`, and counts the lit tiles.
    #[inline(always)]
    fn cast_rays<S: Simd>(&mut self, simd: S, end: usize, frontier_size: usize) -> usize {
        let mut canvas = Canvas {
            simd,
            end,
            columns: self.columns as u32,
            lit: self.lit.fill(0, self.tiles.len()),
            tiles: &mut self.tiles,
            marks: &mut self.marks,
        };
        let [right, left, down, up] = &mut self.rays;
        let mut rays = [
            right.fill(0, frontier_size),
            left.fill(0, frontier_size),
            down.fill(0, frontier_size),
            up.fill(0, frontier_size),
        ];
        for &Patch { cells, tile } in &self.frontiers[end].slots[..frontier_size] {
            let seeds = simd.load(&cells);
            let lit = canvas.cast(HEADINGS[0], tile, seeds, &mut rays[0])
                | canvas.cast(HEADINGS[1], tile, seeds, &mut rays[1])
                | canvas.cast(HEADINGS[2], tile, seeds, &mut rays[2])
                | canvas.cast(HEADINGS[3], tile, seeds, &mut rays[3]);
            canvas.light(tile, lit);
        }
        canvas.follow(HEADINGS[0], &mut rays[0]);
        canvas.follow(HEADINGS[1], &mut rays[1]);
        canvas.follow(HEADINGS[2], &mut rays[2]);
        canvas.follow(HEADINGS[3], &mut rays[3]);
        canvas.lit.length
    }

    /// Makes the newly lit cells the frontier of `end`. Returns its size, and whether the other end has been there.
    #[inline(always)]
    fn close_level<S: Simd>(
        &mut self,
        simd: S,
        end: usize,
        lit: usize,
        changed: &mut usize,
    ) -> (usize, bool) {
        let mut frontier = self.frontiers[end].fill(0, lit);
        let mut changes = self.changed.fill(*changed, lit);
        let mut shared = simd.splat(0);
        for &index in &self.lit.slots[..lit] {
            let (tile, marks) = (&mut self.tiles[index as usize], &mut self.marks[index as usize]);
            let closed = simd.load(&tile.closed[end]);
            let gained = simd.load(&tile.lit).without(closed);
            shared = shared | (gained & simd.load(&tile.closed[1 - end]));
            tile.closed[end] = (closed | gained).lanes();
            tile.lit = Lanes::ZERO;
            frontier.push_if(!gained.is_zero(), Patch { cells: gained.lanes(), tile: index });
            changes.push_if(!marks.is_changed, index);
            *marks = Marks { is_lit: false, is_changed: true };
        }
        *changed = changes.length;
        (frontier.length, !shared.is_zero())
    }
}

/// The tiles, while one end casts one level's rays on them.
struct Canvas<'a, S> {
    simd: S,
    end: usize,
    columns: u32,
    tiles: &'a mut [Tile],
    marks: &'a mut [Marks],
    lit: Filling<'a, u32>,
}

impl<S: Simd> Canvas<'_, S> {
    /// What rays from `seeds` pass in their tile. Those that get into the next are added to `onward`.
    #[inline(always)]
    fn cast(
        &self,
        heading: Heading,
        tile: u32,
        seeds: S::Vector,
        onward: &mut Filling<Patch>,
    ) -> S::Vector {
        let lit = heading.fill(seeds, &heading.barriers(self.closed(tile)));
        let (next, entering) = match heading {
            Heading::Right => (tile + 1, lit.shift_right::<15>()),
            Heading::Left => (tile - 1, lit.shift_left::<15>()),
            Heading::Down => (tile + self.columns, lit.last_lane_to_first()),
            Heading::Up => (tile - self.columns, lit.first_lane_to_last()),
        };
        let entering = entering.without(self.closed(next));
        onward.push_if(!entering.is_zero(), Patch { cells: entering.lanes(), tile: next });
        lit
    }

    /// Takes `rays` on from tile to tile until all have stopped.
    #[inline(always)]
    fn follow(&mut self, heading: Heading, rays: &mut Filling<Patch>) {
        while rays.length > 0 {
            for index in 0..std::mem::take(&mut rays.length) {
                let Patch { cells, tile } = rays.slots[index];
                let lit = self.cast(heading, tile, self.simd.load(&cells), rays);
                self.light(tile, lit);
            }
        }
    }

    #[inline(always)]
    fn light(&mut self, index: u32, cells: S::Vector) {
        let tile = &mut self.tiles[index as usize];
        tile.lit = (self.simd.load(&tile.lit) | cells).lanes();
        let was_lit = std::mem::replace(&mut self.marks[index as usize].is_lit, true);
        self.lit.push_if(!was_lit, index);
    }

    #[inline(always)]
    fn closed(&self, tile: u32) -> S::Vector {
        self.simd.load(&self.tiles[tile as usize].closed[self.end % 2])
    }
}
