//! Two-ended flood fill on tiles of 16×16 cells, of which only those on the frontier are touched.
//!
//! Costs a few dozen instructions per frontier tile and segment, and one pass over the
//! bits to prepare. It takes a board of any size, and wins on large ones unless they are
//! maze-like and have many pairs.

use super::flood::{Heading, first_cell, single_cell, sixteen_columns};
use super::meeting::met;
use super::one_by_one::{LEVEL_TILES, Search, tile_count};
use super::trail::{Tracing, Trail};
use crate::board::{Answer, Grid, Pair, Point, Position, Ringed};
use crate::simd::{InstructionSet, Lanes, Simd, Vector, vectorized};
use crate::solve::interface::{BoardContext, Budget, Operation};

const HEADINGS: [Heading; 4] = [Heading::Right, Heading::Left, Heading::Down, Heading::Up];

#[derive(Default)]
pub(in crate::solve) struct Tiles {
    /// Row by row, inside a border of wholly blocked tiles.
    tiles: Vec<Tile>,
    columns: usize,
    marks: Vec<Marks>,
    frontiers: [List<Fragment>; 2],
    /// Per heading, the rays that are about to enter a tile.
    rays: [List<Fragment>; 4],
    /// The tiles with something lit.
    lit: List<u32>,
    /// The tiles that the search for this pair has changed.
    changed: List<u32>,
    changed_count: usize,
    /// Per end, the tiles of its frontier and the levels that it has taken.
    sizes: [usize; 2],
    levels: [u32; 2],
    tracing: Tracing,
    /// For a trail: per tile and end, which of the reached cells came at an odd level.
    odd: Vec<[Lanes; 2]>,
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
pub(in crate::solve) struct Fragment {
    pub cells: Lanes,
    pub tile: u32,
}

/// A list that is added to without a branch, since whether to add is hard to predict.
#[derive(Default)]
struct List<T> {
    slots: Vec<T>,
}

/// A [`List`] in use, with its length in a register.
struct Appender<'a, T> {
    slots: &'a mut [T],
    length: usize,
}

impl<T: Copy + Default> List<T> {
    /// Keeps the first `length` items, with room for `extra` more.
    #[inline(always)]
    fn fill(&mut self, length: usize, extra: usize) -> Appender<'_, T> {
        if self.slots.len() <= length + extra {
            self.slots.resize(length + extra + 1, T::default());
        }
        Appender { slots: &mut self.slots, length }
    }
}

impl<T> Appender<'_, T> {
    #[inline(always)]
    fn push_if(&mut self, wanted: bool, item: T) {
        self.slots[self.length] = item;
        self.length += usize::from(wanted);
    }
}

impl Search for Tiles {
    const OPERATION: Operation = Operation::Tile;

    fn loading(grid: Grid) -> f64 {
        tile_count(grid)
    }

    fn level(_: Grid, frontier_tiles: f64) -> f64 {
        LEVEL_TILES + frontier_tiles
    }

    fn load(&mut self, board: BoardContext, tracing: Tracing) {
        self.tracing = tracing;
        let is_traced = tracing != Tracing::Off;
        vectorized!(board.instructions, |simd| self.lay(simd, board.ringed()));
        self.odd.resize(if is_traced { self.tiles.len() } else { 0 }, [Lanes::ZERO; 2]);
    }

    fn set_piece(&mut self, Position { x, y }: Position, is_piece: bool) -> bool {
        let index = self.tile_at(x.into(), y.into());
        let tile = &mut self.tiles[index as usize];
        let row = &mut tile.pieces.0[usize::from(y) % 16];
        *row = *row & !(1 << (x % 16)) | u16::from(is_piece) << (x % 16);
        tile.closed = [tile.pieces; 2];
        true
    }

    fn meet(
        &mut self,
        instructions: InstructionSet,
        pair: Pair,
        resumes: bool,
        budget: &mut Budget,
    ) -> Option<Answer> {
        vectorized!(instructions, |simd| self.fill(simd, pair, resumes, budget))
    }
}

impl Trail for Tiles {
    fn levels(&self) -> [u32; 2] {
        self.levels
    }

    fn meeting(&self) -> Point {
        // Both ends reached it at their last level, so it is in either frontier.
        let end = self.narrower_end();
        let found = self.frontier(end).iter().find_map(|fragment| {
            let (tile, cells) = (fragment.tile as usize, fragment.cells.0);
            let theirs = self.tiles[tile].closed[1 - end].0;
            let (x, y) = first_cell(Lanes(std::array::from_fn(|lane| cells[lane] & theirs[lane])))?;
            Some((tile % self.columns * 16 + x, (tile / self.columns - 1) * 16 + y))
        });
        let (x, y) = found.expect("the ends have met");
        Point::new(x as u32, y as u32)
    }

    #[inline(always)]
    fn is_odd(&self, end: usize, Point { x, y }: Point) -> Option<bool> {
        // The signed shifts take a coordinate of -1 into the border.
        let index = ((y as i32 >> 4) + 1) * self.columns as i32 + (x as i32 >> 4);
        let holds = |cells: &Lanes| cells.0[y as usize % 16] >> (x % 16) & 1 == 1;
        let tile = &self.tiles[index as usize];
        (holds(&tile.closed[end]) & !holds(&tile.pieces))
            .then(|| holds(&self.odd[index as usize][end]))
    }
}

impl Tiles {
    pub fn tile_count_with_border(grid: Grid) -> usize {
        ((grid.width() + 2).div_ceil(16) + 1) * ((grid.height() + 2).div_ceil(16) + 2)
    }

    /// One more than the greatest number of a tile.
    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// The number of the tile that holds a cell of the ringed board.
    #[inline(always)]
    pub fn tile_at(&self, x: usize, y: usize) -> u32 {
        ((y / 16 + 1) * self.columns + x / 16) as u32
    }

    /// The cells that the last level of `end` has reached.
    #[inline(always)]
    pub fn frontier(&self, end: usize) -> &[Fragment] {
        &self.frontiers[end].slots[..self.sizes[end]]
    }

    /// The end whose frontier has fewer tiles.
    #[inline(always)]
    pub fn narrower_end(&self) -> usize {
        usize::from(self.sizes[1] < self.sizes[0])
    }

    #[inline(always)]
    pub fn lay<S: Simd>(&mut self, simd: S, board: Ringed) {
        let tile = |pieces| Tile { closed: [pieces; 2], lit: Lanes::ZERO, pieces };
        let (across, down) = (board.columns().div_ceil(16), board.rows().div_ceil(16));
        self.columns = across + 1;
        self.tiles.clear();
        self.tiles.reserve_exact(self.columns * (down + 2));
        self.tiles.resize(self.columns, tile(Lanes::FULL));
        for band in 0..down {
            for first in (0..across).step_by(4) {
                let mut rows = [0; 16];
                for (lane, row) in rows.iter_mut().enumerate() {
                    *row = board.blocked(band * 16 + lane, first / 4);
                }
                for quarter in 0..(across - first).min(4) {
                    self.tiles.push(tile(sixteen_columns(simd, &rows, quarter).lanes()));
                }
            }
            self.tiles.push(tile(Lanes::FULL));
        }
        self.tiles.resize(self.columns * (down + 2), tile(Lanes::FULL));
        self.changed_count = 0;
        self.marks.clear();
        self.marks.resize(self.tiles.len(), Marks::default());
    }

    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        pair: Pair,
        resumes: bool,
        budget: &mut Budget,
    ) -> Option<Answer> {
        if !resumes {
            self.start(simd, pair);
        }
        loop {
            let end = match self.levels {
                [0, _] => 0,
                [_, 0] => 1,
                _ if self.tracing == Tracing::OneEnded => 0,
                _ => self.narrower_end(),
            };
            budget.levels += 1.0;
            if self.advance(simd, end, budget) {
                return Some(met(pair, self.levels[0] + self.levels[1]));
            }
            if self.sizes[end] == 0 {
                return Some(Answer::Impossible);
            }
            if budget.is_used_up() {
                return None;
            }
        }
    }

    /// Starts a search in which each end is its own frontier.
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, simd: S, Pair { from, to }: Pair) {
        let from = self.single_cell(simd, from);
        let to = self.single_cell(simd, to);
        self.start_from([&[from], &[to]]);
    }

    #[inline(always)]
    fn single_cell<S: Simd>(&self, simd: S, Position { x, y }: Position) -> Fragment {
        let cells = single_cell(simd, x.into(), y.into()).lanes();
        Fragment { cells, tile: self.tile_at(x.into(), y.into()) }
    }

    /// Clears the last search away, and starts one with these frontiers.
    #[inline(always)]
    pub fn start_from(&mut self, frontiers: [&[Fragment]; 2]) {
        for &index in &self.changed.slots[..self.changed_count] {
            let tile = &mut self.tiles[index as usize];
            tile.closed = [tile.pieces; 2];
            self.marks[index as usize].is_changed = false;
        }
        self.changed_count = 0;
        self.levels = [0, 0];
        for (end, seeds) in frontiers.into_iter().enumerate() {
            self.frontiers[end].fill(0, seeds.len()).slots[..seeds.len()].copy_from_slice(seeds);
            self.sizes[end] = seeds.len();
        }
    }

    /// Takes `end` one level further. Returns whether it has met the other end.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, end: usize, budget: &mut Budget) -> bool {
        let (lit, steps) = self.cast_rays(simd, end, self.sizes[end]);
        // A lone ray that goes from tile to tile waits for each, where many rays would overlap.
        budget.spend(Operation::Tile, LEVEL_TILES + lit.max(2 * steps) as f64);
        self.close_level(simd, end, lit)
    }

    /// Leaves of each fragment in the frontier of `end` the cells that `kept` returns, so that no
    /// path turns at the others. Returns whether any cell was dropped.
    #[inline(always)]
    pub fn prune<S: Simd>(
        &mut self,
        simd: S,
        end: usize,
        kept: impl Fn(&Fragment) -> S::Vector,
    ) -> bool {
        let mut frontier = Appender { slots: &mut self.frontiers[end].slots, length: 0 };
        let mut dropped = simd.splat(0);
        for index in 0..self.sizes[end] {
            let fragment = frontier.slots[index];
            let cells = kept(&fragment);
            dropped = dropped | (cells ^ simd.load(&fragment.cells));
            frontier.push_if(!cells.is_zero(), Fragment { cells: cells.lanes(), ..fragment });
        }
        self.sizes[end] = frontier.length;
        !dropped.is_zero()
    }

    /// Lights all that is one segment from the frontier of `end`. Counts the lit tiles, and the
    /// steps from tile to tile that the longest rays have taken.
    #[inline(always)]
    fn cast_rays<S: Simd>(&mut self, simd: S, end: usize, frontier_size: usize) -> (usize, usize) {
        let mut caster = RayCaster {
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
        for &Fragment { cells, tile } in &self.frontiers[end].slots[..frontier_size] {
            let seeds = simd.load(&cells);
            let lit = caster.cast(HEADINGS[0], tile, seeds, &mut rays[0])
                | caster.cast(HEADINGS[1], tile, seeds, &mut rays[1])
                | caster.cast(HEADINGS[2], tile, seeds, &mut rays[2])
                | caster.cast(HEADINGS[3], tile, seeds, &mut rays[3]);
            caster.light(tile, lit);
        }
        let steps = caster.follow(HEADINGS[0], &mut rays[0])
            + caster.follow(HEADINGS[1], &mut rays[1])
            + caster.follow(HEADINGS[2], &mut rays[2])
            + caster.follow(HEADINGS[3], &mut rays[3]);
        (caster.lit.length, steps)
    }

    /// Makes the newly lit cells the frontier of `end`. Returns whether the other end has been there.
    #[inline(always)]
    fn close_level<S: Simd>(&mut self, simd: S, end: usize, lit: usize) -> bool {
        let mut frontier = self.frontiers[end].fill(0, lit);
        let mut changes = self.changed.fill(self.changed_count, lit);
        let mut shared = simd.splat(0);
        for &index in &self.lit.slots[..lit] {
            let (tile, marks) = (&mut self.tiles[index as usize], &mut self.marks[index as usize]);
            let closed = simd.load(&tile.closed[end]);
            let gained = simd.load(&tile.lit).without(closed);
            shared = shared | (gained & simd.load(&tile.closed[1 - end]));
            tile.closed[end] = (closed | gained).lanes();
            tile.lit = Lanes::ZERO;
            frontier.push_if(!gained.is_zero(), Fragment { cells: gained.lanes(), tile: index });
            changes.push_if(!marks.is_changed, index);
            *marks = Marks { is_lit: false, is_changed: true };
        }
        (self.changed_count, self.sizes[end]) = (changes.length, frontier.length);
        self.levels[end] += 1;
        if !self.odd.is_empty() {
            let parity = simd.splat(if self.levels[end] % 2 == 1 { u16::MAX } else { 0 });
            for Fragment { cells, tile } in &frontier.slots[..frontier.length] {
                let (odd, gained) = (&mut self.odd[*tile as usize][end], simd.load(cells));
                *odd = (simd.load(odd).without(gained) | (gained & parity)).lanes();
            }
        }
        !shared.is_zero()
    }
}

/// The tiles, while one end casts one level's rays on them.
struct RayCaster<'a, S> {
    simd: S,
    end: usize,
    columns: u32,
    tiles: &'a mut [Tile],
    marks: &'a mut [Marks],
    lit: Appender<'a, u32>,
}

impl<S: Simd> RayCaster<'_, S> {
    /// What rays from `seeds` pass in their tile. Those that get into the next are added to `onward`.
    #[inline(always)]
    fn cast(
        &self,
        heading: Heading,
        tile: u32,
        seeds: S::Vector,
        onward: &mut Appender<Fragment>,
    ) -> S::Vector {
        let lit = heading.fill(seeds, &heading.barriers(self.closed(tile)));
        let (next, entering) = match heading {
            Heading::Right => (tile + 1, lit.shift_right::<15>()),
            Heading::Left => (tile - 1, lit.shift_left::<15>()),
            Heading::Down => (tile + self.columns, lit.last_lane_to_first()),
            Heading::Up => (tile - self.columns, lit.first_lane_to_last()),
        };
        let entering = entering.without(self.closed(next));
        onward.push_if(!entering.is_zero(), Fragment { cells: entering.lanes(), tile: next });
        lit
    }

    /// Takes `rays` on from tile to tile until all have stopped. Returns the steps that that took.
    #[inline(always)]
    fn follow(&mut self, heading: Heading, rays: &mut Appender<Fragment>) -> usize {
        let mut steps = 0;
        while rays.length > 0 {
            steps += 1;
            for index in 0..std::mem::take(&mut rays.length) {
                let Fragment { cells, tile } = rays.slots[index];
                let lit = self.cast(heading, tile, self.simd.load(&cells), rays);
                self.light(tile, lit);
            }
        }
        steps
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
