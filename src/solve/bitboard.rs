//! Two-ended flood fill of the whole board at once, for boards up to 126×126.
//!
//! The ringed board is cut into 16×16 equal patches of up to 8×8 cells. One vector holds
//! the same cell of every patch, so a ray crosses all 256 patches in a few plain ANDs and
//! ORs between vectors, and only its passage from patch to patch needs a fill within one.
//!
//! Costs O(cells / 256) per segment and needs little preparation, so it wins on boards of
//! the judge's size with few pairs, and loses where answers run to hundreds of segments.

use super::flood::{Barriers, Heading, single_cell};
use super::meeting::{met, touching};
use super::search::{Budget, Search};
use super::{Cost, Kernel};
use crate::board::{Answer, Grid, Pair, Position};
use crate::simd::{Lanes, Level, Simd, Vector, vectorized};

const MAX_PATCH_SIDE: usize = 8;

/// A set of cells, by row and column within a patch.
type Cells = [[Lanes; MAX_PATCH_SIDE]; MAX_PATCH_SIDE];

pub(super) fn fits(grid: Grid) -> bool {
    grid.width().max(grid.height()) + 2 <= 16 * MAX_PATCH_SIDE
}

#[derive(Default)]
pub(super) struct Bitboard {
    layout: Layout,
    reached: [Cells; 2],
    /// What horizontal rays reach in the level under way.
    across: Cells,
}

#[derive(Default)]
struct Layout {
    patch_width: usize,
    patch_height: usize,
    pieces: Cells,
    /// Per row of a patch, what stops a ray from going through patches rightwards and leftwards.
    row_barriers: [[Barriers<Lanes>; 2]; MAX_PATCH_SIDE],
    /// Per column, likewise downwards and upwards.
    column_barriers: [[Barriers<Lanes>; 2]; MAX_PATCH_SIDE],
}

/// Calls `$call` with `$side` as a constant, so that its loops unroll into registers.
macro_rules! with_constant {
    ($value:expr, |$side:ident| $call:expr) => {
        with_constant!($value, $side, $call, 1 2 3 4 5 6 7 8)
    };
    ($value:expr, $side:ident, $call:expr, $($each:literal)*) => {
        match $value {
            $($each => {
                const $side: usize = $each;
                $call
            })*
            _ => unreachable!("the board fits"),
        }
    };
}

impl Search for Bitboard {
    fn kernel(&self) -> Kernel {
        Kernel::Bitboard
    }

    fn load(&mut self, level: Level, grid: Grid) {
        vectorized!(level, |simd| self.layout.load(simd, grid));
    }

    fn search(&mut self, level: Level, pair: Pair, budget: &mut Budget) -> Option<Answer> {
        touching(pair).or_else(|| vectorized!(level, |simd| self.meet(simd, pair, budget)))
    }
}

impl Bitboard {
    #[inline(always)]
    fn meet<S: Simd>(&mut self, simd: S, pair: Pair, budget: &mut Budget) -> Option<Answer> {
        let Self { layout, reached: [from, to], across } = self;
        let level_cost = (24 + 3 * layout.patch_width * layout.patch_height) as Cost;
        layout.cast_rays(simd, pair.from, from);
        layout.cast_rays(simd, pair.to, to);
        if layout.overlap(simd, from, to) {
            return Some(met(pair, 2));
        }
        let (mut growing, mut waiting, mut levels) = (from, to, 2);
        loop {
            budget.spend(level_cost)?;
            with_constant!(layout.patch_width, |SIDE| {
                for row in 0..layout.patch_height.min(MAX_PATCH_SIDE) {
                    let lit = layout.fill_row::<S, SIDE>(simd, row, &growing[row]);
                    for column in 0..SIDE {
                        across[row][column] = lit[column].lanes();
                    }
                }
            });
            let (mut gained, mut shared) = (simd.splat(0), simd.splat(0));
            with_constant!(layout.patch_height, |SIDE| {
                for column in 0..layout.patch_width.min(MAX_PATCH_SIDE) {
                    let lit = layout.fill_column::<S, SIDE>(simd, column, growing);
                    for row in 0..SIDE {
                        let cells = lit[row] | simd.load(&across[row][column]);
                        gained = gained | (cells ^ simd.load(&growing[row][column]));
                        shared = shared | (cells & simd.load(&waiting[row][column]));
                        growing[row][column] = cells.lanes();
                    }
                }
            });
            levels += 1;
            if !shared.is_zero() {
                return Some(Answer::Segments(levels));
            }
            if gained.is_zero() {
                return Some(Answer::Impossible);
            }
            std::mem::swap(&mut growing, &mut waiting);
        }
    }
}

impl Layout {
    /// What the board does not cover is left free, since a thicker ring changes no answer.
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, grid: Grid) {
        let (width, height) = ((grid.width() + 2).div_ceil(16), (grid.height() + 2).div_ceil(16));
        (self.patch_width, self.patch_height) = (width, height);
        // Per row of a patch, the rows of the board in strips of 16 columns.
        let mut strips = Cells::default();
        for patch in 0..16 {
            for (row, strips) in strips[..height].iter_mut().enumerate() {
                let y = patch * height + row;
                let bits =
                    u128::from(grid.ringed_word(y, 0)) | u128::from(grid.ringed_word(y, 1)) << 64;
                for (index, strip) in strips.iter_mut().enumerate() {
                    strip.0[patch] = (bits >> (16 * index)) as u16;
                }
            }
        }
        for row in 0..height {
            with_constant!(width, |SIDE| deal::<S, SIDE>(
                simd,
                &strips[row],
                &mut self.pieces[row]
            ));
            let mut blocked = simd.splat(0);
            for pieces in &self.pieces[row][..width] {
                blocked = blocked | simd.load(pieces);
            }
            self.row_barriers[row] = barriers([Heading::Right, Heading::Left], blocked);
        }
        for column in 0..width {
            let mut blocked = simd.splat(0);
            for pieces in &self.pieces[..height] {
                blocked = blocked | simd.load(&pieces[column]);
            }
            self.column_barriers[column] = barriers([Heading::Down, Heading::Up], blocked);
        }
    }

    /// Sets `cells` to those within one segment of `end`. Only one row and one column of the patches hold any.
    #[inline(always)]
    fn cast_rays<S: Simd>(&self, simd: S, end: Position, cells: &mut Cells) {
        let (x, y) = (u32::from(end.x), u32::from(end.y));
        let (width, height) = (self.patch_width as u32, self.patch_height as u32);
        let (column, row) = ((x % width) as usize, (y % height) as usize);
        for row in &mut cells[..self.patch_height] {
            *row = [Lanes::ZERO; _];
        }
        cells[row][column] = single_cell(simd, (x / width) as usize, (y / height) as usize).lanes();
        let mut across = cells[row];
        with_constant!(self.patch_width, |SIDE| {
            let lit = self.fill_row::<S, SIDE>(simd, row, &cells[row]);
            for column in 0..SIDE {
                across[column] = lit[column].lanes();
            }
        });
        with_constant!(self.patch_height, |SIDE| {
            let lit = self.fill_column::<S, SIDE>(simd, column, cells);
            across[column] = (simd.load(&across[column]) | lit[row]).lanes();
            for row in 0..SIDE {
                cells[row][column] = lit[row].lanes();
            }
        });
        cells[row] = across;
    }

    #[inline(always)]
    fn overlap<S: Simd>(&self, simd: S, one: &Cells, other: &Cells) -> bool {
        let mut shared = simd.splat(0);
        for (one, other) in one[..self.patch_height].iter().zip(other) {
            for column in 0..MAX_PATCH_SIDE {
                shared = shared | (simd.load(&one[column]) & simd.load(&other[column]));
            }
        }
        !shared.is_zero()
    }

    #[inline(always)]
    fn fill_row<S: Simd, const SIDE: usize>(
        &self,
        simd: S,
        row: usize,
        cells: &[Lanes; MAX_PATCH_SIDE],
    ) -> [S::Vector; SIDE] {
        let (mut seeds, mut pieces) = ([simd.splat(0); SIDE], [simd.splat(0); SIDE]);
        for column in 0..SIDE {
            seeds[column] = simd.load(&cells[column]);
            pieces[column] = simd.load(&self.pieces[row][column]);
        }
        fill_line(simd, seeds, pieces, [Heading::Right, Heading::Left], &self.row_barriers[row])
    }

    #[inline(always)]
    fn fill_column<S: Simd, const SIDE: usize>(
        &self,
        simd: S,
        column: usize,
        cells: &Cells,
    ) -> [S::Vector; SIDE] {
        let (mut seeds, mut pieces) = ([simd.splat(0); SIDE], [simd.splat(0); SIDE]);
        for row in 0..SIDE {
            seeds[row] = simd.load(&cells[row][column]);
            pieces[row] = simd.load(&self.pieces[row][column]);
        }
        fill_line(simd, seeds, pieces, [Heading::Down, Heading::Up], &self.column_barriers[column])
    }
}

/// Casts rays both ways along one line of cells of every patch.
#[inline(always)]
fn fill_line<S: Simd, const SIDE: usize>(
    simd: S,
    seeds: [S::Vector; SIDE],
    pieces: [S::Vector; SIDE],
    [onward, back]: [Heading; 2],
    [onward_barriers, back_barriers]: &[Barriers<Lanes>; 2],
) -> [S::Vector; SIDE] {
    // Which rays leave each patch at either end…
    let (mut leaving, mut returning) = (seeds[0], seeds[SIDE - 1]);
    for index in 1..SIDE {
        leaving = leaving.without(pieces[index]) | seeds[index];
        returning = returning.without(pieces[SIDE - 1 - index]) | seeds[SIDE - 1 - index];
    }
    // …and so which enter it, from however many clear patches away.
    let mut ray = onward.step(onward.fill(leaving, &load_barriers(simd, onward_barriers)));
    let mut lit = seeds;
    for index in 0..SIDE {
        ray = ray.without(pieces[index]) | seeds[index];
        lit[index] = ray;
    }
    ray = back.step(back.fill(returning, &load_barriers(simd, back_barriers)));
    for index in (0..SIDE).rev() {
        ray = ray.without(pieces[index]) | lit[index];
        lit[index] = ray;
    }
    lit
}

/// Deals the columns of `strips` out in turn to the columns of a patch.
#[inline(always)]
fn deal<S: Simd, const SIDE: usize>(
    simd: S,
    strips: &[Lanes; MAX_PATCH_SIDE],
    columns: &mut [Lanes; MAX_PATCH_SIDE],
) {
    let (mut dealt, mut strip) = ([simd.splat(0); SIDE], simd.splat(0));
    for patch in 0..16 {
        for (column, dealt) in dealt.iter_mut().enumerate() {
            let x = patch * SIDE + column;
            strip = if x.is_multiple_of(16) {
                simd.load(&strips[x / 16])
            } else {
                strip.shift_right::<1>()
            };
            *dealt = dealt.shift_right::<1>() | strip.shift_left::<15>();
        }
    }
    for column in 0..SIDE {
        columns[column] = dealt[column].lanes();
    }
}

#[inline(always)]
fn barriers<V: Vector>([onward, back]: [Heading; 2], blocked: V) -> [Barriers<Lanes>; 2] {
    let ([a, b, c, d], [e, f, g, h]) = (onward.barriers(blocked), back.barriers(blocked));
    [[a.lanes(), b.lanes(), c.lanes(), d.lanes()], [e.lanes(), f.lanes(), g.lanes(), h.lanes()]]
}

#[inline(always)]
fn load_barriers<S: Simd>(simd: S, [a, b, c, d]: &Barriers<Lanes>) -> Barriers<S::Vector> {
    [simd.load(a), simd.load(b), simd.load(c), simd.load(d)]
}
