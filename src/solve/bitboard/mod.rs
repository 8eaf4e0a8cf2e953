//! Two-ended flood fill of the whole board at once, for boards up to 126×126.
//!
//! The ringed board is cut into 16×16 equal patches of up to 8×8 cells. One vector holds
//! the same cell of every patch, so a ray crosses all 256 patches in a few plain ANDs and
//! ORs between vectors, and only its passage from patch to patch needs a fill within one.
//!
//! Costs O(cells / 256) per segment and needs little preparation, so it wins on boards of
//! the judge's size with few pairs, and loses where answers run to hundreds of segments.

mod line;

use super::flood::{Barriers, Heading, single_cell, sixteen_columns};
use super::meeting::{met, touching};
use super::search::{Budget, Search};
use super::{Cost, Kernel};
use crate::board::{Answer, Grid, Pair, Position};
use crate::simd::{InstructionSet, Lanes, Simd, Vector, vectorized};
use line::{HORIZONTAL, Line, VERTICAL, entering};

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

    fn load(&mut self, instructions: InstructionSet, grid: Grid) {
        vectorized!(instructions, |simd| self.layout.load(simd, grid));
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

impl Bitboard {
    #[inline(always)]
    fn meet<S: Simd>(&mut self, simd: S, pair: Pair, budget: &mut Budget) -> Option<Answer> {
        let Self { layout, reached: [from, to], across } = self;
        let level_cost = (24 + 3 * layout.patch_width * layout.patch_height) as Cost;
        budget.spent += level_cost / 2;
        layout.cast_rays(simd, pair.from, from);
        layout.cast_rays(simd, pair.to, to);
        if layout.overlap(simd, from, to) {
            return Some(met(pair, 2));
        }
        let (mut growing, mut waiting, mut levels) = (from, to, 2);
        let [mut row_rays, mut column_rays] = [[[simd.splat(0); 2]; MAX_PATCH_SIDE]; 2];
        loop {
            budget.spend(level_cost)?;
            // Each stage has its own loop: one line's stages wait on each other, but lines overlap.
            let (rows, columns) =
                (layout.patch_height.min(MAX_PATCH_SIDE), layout.patch_width.min(MAX_PATCH_SIDE));

            with_constant!(layout.patch_height, |SIDE| {
                for (column, rays) in column_rays[..columns].iter_mut().enumerate() {
                    *rays = layout.column::<S, SIDE>(simd, column, growing).leaving();
                }
            });
            with_constant!(layout.patch_width, |SIDE| {
                for (row, rays) in row_rays[..rows].iter_mut().enumerate() {
                    *rays = layout.row::<S, SIDE>(simd, row, growing).leaving();
                }
            });
            for (rays, barriers) in column_rays[..columns].iter_mut().zip(&layout.column_barriers) {
                *rays = entering(simd, *rays, VERTICAL, barriers);
            }
            for (rays, barriers) in row_rays[..rows].iter_mut().zip(&layout.row_barriers) {
                *rays = entering(simd, *rays, HORIZONTAL, barriers);
            }
            with_constant!(layout.patch_width, |SIDE| {
                for row in 0..rows {
                    let lit = layout.row::<S, SIDE>(simd, row, growing).fill(row_rays[row]);
                    for column in 0..SIDE {
                        across[row][column] = lit[column].lanes();
                    }
                }
            });
            let (mut gained, mut shared) = (simd.splat(0), simd.splat(0));
            with_constant!(layout.patch_height, |SIDE| {
                for column in 0..columns {
                    let lit =
                        layout.column::<S, SIDE>(simd, column, growing).fill(column_rays[column]);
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
        for row in 0..height {
            // This row of every patch, in strips of 16 columns.
            let mut strips = [simd.splat(0); MAX_PATCH_SIDE];
            for (index, strips) in strips[..width].chunks_mut(4).enumerate() {
                let mut words = [0; 16];
                for (patch, word) in words.iter_mut().enumerate() {
                    *word = grid.ringed_word(patch * height + row, index);
                }
                for (quarter, strip) in strips.iter_mut().enumerate() {
                    *strip = sixteen_columns(simd, &words, quarter);
                }
            }
            with_constant!(width, |SIDE| deal::<S, SIDE>(simd, &strips, &mut self.pieces[row]));
            let mut blocked = simd.splat(0);
            for pieces in &self.pieces[row][..width] {
                blocked = blocked | simd.load(pieces);
            }
            self.row_barriers[row] =
                [Heading::Right.stored_barriers(blocked), Heading::Left.stored_barriers(blocked)];
        }
        for column in 0..width {
            let mut blocked = simd.splat(0);
            for pieces in &self.pieces[..height] {
                blocked = blocked | simd.load(&pieces[column]);
            }
            self.column_barriers[column] =
                [Heading::Down.stored_barriers(blocked), Heading::Up.stored_barriers(blocked)];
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
            let line = self.row::<S, SIDE>(simd, row, cells);
            let lit =
                line.fill(entering(simd, line.leaving(), HORIZONTAL, &self.row_barriers[row]));
            for column in 0..SIDE {
                across[column] = lit[column].lanes();
            }
        });
        with_constant!(self.patch_height, |SIDE| {
            let line = self.column::<S, SIDE>(simd, column, cells);
            let lit =
                line.fill(entering(simd, line.leaving(), VERTICAL, &self.column_barriers[column]));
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
    fn row<S: Simd, const SIDE: usize>(
        &self,
        simd: S,
        row: usize,
        cells: &Cells,
    ) -> Line<S::Vector, SIDE> {
        Line::new(simd, |column| [&cells[row][column], &self.pieces[row][column]])
    }

    #[inline(always)]
    fn column<S: Simd, const SIDE: usize>(
        &self,
        simd: S,
        column: usize,
        cells: &Cells,
    ) -> Line<S::Vector, SIDE> {
        Line::new(simd, |row| [&cells[row][column], &self.pieces[row][column]])
    }
}

/// Deals the columns of `strips` out in turn to the columns of a patch.
#[inline(always)]
fn deal<S: Simd, const SIDE: usize>(
    simd: S,
    strips: &[S::Vector; MAX_PATCH_SIDE],
    columns: &mut [Lanes; MAX_PATCH_SIDE],
) {
    let (mut dealt, mut strip) = ([simd.splat(0); SIDE], simd.splat(0));
    for patch in 0..16 {
        for (column, dealt) in dealt.iter_mut().enumerate() {
            let x = patch * SIDE + column;
            strip = if x.is_multiple_of(16) { strips[x / 16] } else { strip.shift_right::<1>() };
            *dealt = dealt.shift_right::<1>() | strip.shift_left::<15>();
        }
    }
    for column in 0..SIDE {
        columns[column] = dealt[column].lanes();
    }
}
