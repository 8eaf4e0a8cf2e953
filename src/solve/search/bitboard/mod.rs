//! Two-ended flood fill of the whole board at once, for boards up to 126×126.
//!
//! The ringed board is cut into 16×16 equal patches of up to 8×8 cells. One vector holds
//! the same cell of every patch, so a ray crosses all 256 patches in a few plain ANDs and
//! ORs between vectors, and only its passage from patch to patch needs a fill within one.
//!
//! Costs O(cells / 256) per segment and needs little preparation, so it wins on boards of
//! the judge's size with few pairs, and loses where answers run to hundreds of segments.
//!
//! Read this file first. `line.rs` casts the rays.

mod line;

use super::flood::{Barriers, Heading, first_cell, single_cell, sixteen_columns};
use super::meeting::met;
use super::one_by_one::{Search, tile_count};
use super::trail::{Tracing, Trail};
use crate::board::{Answer, Grid, Pair, Point, Position, Ringed};
use crate::simd::{InstructionSet, Lanes, Simd, Vector, vectorized};
use crate::solve::interface::{BoardContext, Budget, Operation};
use line::{HORIZONTAL, Line, VERTICAL, passed_on};

const MAX_PATCH_SIDE: usize = 8;

/// A set of cells, by row and column within a patch.
type Cells = [[Lanes; MAX_PATCH_SIDE]; MAX_PATCH_SIDE];

/// What a level costs besides its pass over the board, in vectors.
const LEVEL_VECTORS: f64 = 8.0;

fn fits(grid: Grid) -> bool {
    grid.width().max(grid.height()) + 2 <= 16 * MAX_PATCH_SIDE
}

/// Whether the board is of four tiles at most, and so all frontier.
fn is_small(grid: Grid) -> bool {
    tile_count(grid) <= 4.0
}

/// Whether it is likely to beat `tiles`. It pays for the whole board at every level, and `tiles`
/// for the frontier, which is small where pieces are many: from half of the cells on, or sooner
/// on a larger board.
pub(in crate::solve) fn is_likely_best(board: BoardContext) -> bool {
    let (grid, tiles) = (board.grid, tile_count(board.grid));
    let percent_for_tiles = if tiles > 9.0 { 50.0 - tiles / 2.0 } else { 65.0 };
    let pieces = || vectorized!(board.instructions, |_simd| grid.piece_count()) as f64;
    fits(grid) && (is_small(grid) || 100.0 * pieces() < percent_for_tiles * grid.cells() as f64)
}

#[derive(Default)]
pub(in crate::solve) struct Bitboard {
    layout: Layout,
    reached: [Cells; 2],
    /// What horizontal rays reach in the level under way.
    across: Cells,
    /// Those of both ends together, which take them in turns.
    levels: u32,
    tracing: Tracing,
    /// For a trail: per end, the cells that were reached an odd number of levels before its last.
    odd_age: Option<Box<[Cells; 2]>>,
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
    const OPERATION: Operation = Operation::BoardVector;

    fn limit(grid: Grid) -> Option<&'static str> {
        (!fits(grid)).then_some("takes sides up to 126")
    }

    fn loading(grid: Grid) -> f64 {
        3.0 * Self::level(grid, 0.0)
    }

    fn level(grid: Grid, _frontier_tiles: f64) -> f64 {
        LEVEL_VECTORS + tile_count(grid)
    }

    fn load(&mut self, board: BoardContext, tracing: Tracing) {
        self.tracing = tracing;
        let is_traced = tracing != Tracing::Off;
        vectorized!(board.instructions, |simd| self.layout.load(simd, board.ringed()));
        self.odd_age = is_traced.then(|| self.odd_age.take().unwrap_or_default());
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

impl Trail for Bitboard {
    fn levels(&self) -> [u32; 2] {
        match self.tracing {
            Tracing::OneEnded => [self.levels - 1, 1],
            _ => [self.levels.div_ceil(2), self.levels / 2],
        }
    }

    fn meeting(&self) -> Point {
        let (Layout { patch_width, patch_height, .. }, [from, to]) = (&self.layout, &self.reached);
        for row in 0..*patch_height {
            for column in 0..*patch_width {
                let (from, to) = (from[row][column].0, to[row][column].0);
                let shared = Lanes(std::array::from_fn(|lane| from[lane] & to[lane]));
                if shared != Lanes::ZERO
                    && let Some((x, y)) = first_cell(shared)
                {
                    return Point::new(
                        (x * patch_width + column) as u32,
                        (y * patch_height + row) as u32,
                    );
                }
            }
        }
        unreachable!("the ends have met")
    }

    #[inline(always)]
    fn is_odd(&self, end: usize, Point { x, y }: Point) -> Option<bool> {
        let (across, column) = patch_and_place(x, self.layout.patch_width)?;
        let (down, row) = patch_and_place(y, self.layout.patch_height)?;
        let holds = |cells: &Cells| cells[row][column].0[down] >> across & 1 == 1;
        let is_last_odd = self.levels()[end] % 2 == 1;
        holds(&self.reached[end]).then_some(is_last_odd != holds(&self.odd_age.as_ref()?[end]))
    }
}

/// The quotient and remainder of a coordinate by a patch's side, if it is within the sixteen patches.
#[inline(always)]
fn patch_and_place(coordinate: u32, side: usize) -> Option<(usize, usize)> {
    // Dividing is multiplying by 2^16 / side, rounded up, which is exact for numbers so small.
    const RECIPROCALS: [usize; MAX_PATCH_SIDE] =
        [65536, 32768, 21846, 16384, 13108, 10923, 9363, 8192];
    let coordinate = coordinate as usize;
    let patch = coordinate.wrapping_mul(RECIPROCALS[(side - 1) % MAX_PATCH_SIDE]) >> 16;
    (coordinate < 16 * side).then(|| (patch % 16, (coordinate - patch * side) % MAX_PATCH_SIDE))
}

impl Bitboard {
    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        pair: Pair,
        resumes: bool,
        budget: &mut Budget,
    ) -> Option<Answer> {
        let Self { layout, reached: [from, to], across, levels, tracing, odd_age } = self;
        let level_vectors = LEVEL_VECTORS + (layout.patch_width * layout.patch_height) as f64;
        if !resumes {
            budget.spend(Operation::BoardVector, level_vectors);
            (*levels, budget.levels) = (2, budget.levels + 2.0);
            layout.cast_rays(simd, pair.from, from);
            layout.cast_rays(simd, pair.to, to);
            for cells in odd_age.iter_mut().flat_map(|ends| &mut **ends) {
                cells[..layout.patch_height].fill([Lanes::ZERO; _]);
            }
            if layout.overlap(simd, pair.from, from, to) {
                return Some(met(pair, 2));
            }
        }
        let takes_turns = *tracing != Tracing::OneEnded;
        let mut end = if takes_turns { *levels as usize % 2 } else { 0 };
        let (mut growing, mut waiting) = if end == 0 { (from, to) } else { (to, from) };
        let [mut row_rays, mut column_rays] = [[[simd.splat(0); 2]; MAX_PATCH_SIDE]; 2];
        loop {
            budget.spend(Operation::BoardVector, level_vectors);
            budget.levels += 1.0;
            if let Some(odd_age) = odd_age {
                // Every cell that has been reached grows one level older.
                let ages = &mut odd_age[end][..layout.patch_height];
                for (ages, cells) in ages.iter_mut().zip(&*growing) {
                    for (age, cells) in ages.iter_mut().zip(cells) {
                        *age = (simd.load(age) ^ simd.load(cells)).lanes();
                    }
                }
            }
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
                *rays = passed_on(simd, *rays, VERTICAL, barriers);
            }
            for (rays, barriers) in row_rays[..rows].iter_mut().zip(&layout.row_barriers) {
                *rays = passed_on(simd, *rays, HORIZONTAL, barriers);
            }
            with_constant!(layout.patch_width, |SIDE| {
                for row in 0..rows {
                    let lit =
                        layout.row::<S, SIDE>(simd, row, growing).fill(row_rays[row], HORIZONTAL);
                    for column in 0..SIDE {
                        across[row][column] = lit[column].lanes();
                    }
                }
            });
            // Once the rays of both axes light the same cells, no further ray can leave those.
            let mut unsettled = simd.splat(0);
            let mut shared = simd.splat(0);
            with_constant!(layout.patch_height, |SIDE| {
                for column in 0..columns {
                    let line = layout.column::<S, SIDE>(simd, column, growing);
                    let lit = line.fill(column_rays[column], VERTICAL);
                    for row in 0..SIDE {
                        let lit_across = simd.load(&across[row][column]);
                        let cells = lit[row] | lit_across;
                        unsettled = unsettled | (lit[row] ^ lit_across);
                        shared = shared | (cells & simd.load(&waiting[row][column]));
                        growing[row][column] = cells.lanes();
                    }
                }
            });
            *levels += 1;
            if !shared.is_zero() {
                return Some(Answer::Segments(*levels));
            }
            if unsettled.is_zero() {
                return Some(Answer::Impossible);
            }
            if budget.is_used_up() {
                return None;
            }
            if takes_turns {
                std::mem::swap(&mut growing, &mut waiting);
                end = 1 - end;
            }
        }
    }
}

impl Layout {
    #[inline(always)]
    fn load<S: Simd>(&mut self, simd: S, board: Ringed) {
        let (width, height) = (board.columns().div_ceil(16), board.rows().div_ceil(16));
        (self.patch_width, self.patch_height) = (width, height);
        for row in 0..height {
            // This row of every patch, in strips of 16 columns.
            let mut strips = [simd.splat(0); MAX_PATCH_SIDE];
            for (index, strips) in strips[..width].chunks_mut(4).enumerate() {
                let mut words = [0; 16];
                for (patch, word) in words.iter_mut().enumerate() {
                    *word = board.blocked(patch * height + row, index);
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

    /// The row and the column of its patch that a cell is in.
    #[inline(always)]
    fn place_in_patch(&self, Position { x, y }: Position) -> (usize, usize) {
        let place =
            |coordinate: u16, side| patch_and_place(coordinate.into(), side).expect("it fits");
        (place(y, self.patch_height).1, place(x, self.patch_width).1)
    }

    /// Sets `cells` to those within one segment of `end`. Only one row and one column of the patches hold any.
    #[inline(always)]
    fn cast_rays<S: Simd>(&self, simd: S, end: Position, cells: &mut Cells) {
        let (across, column) = patch_and_place(end.x.into(), self.patch_width).expect("it fits");
        let (down, row) = patch_and_place(end.y.into(), self.patch_height).expect("it fits");
        let seed = single_cell(simd, across, down).lanes();
        with_constant!(self.patch_width, |SIDE| {
            for cells in &mut cells[..self.patch_height] {
                cells[..SIDE].fill(Lanes::ZERO);
            }
            cells[row][column] = seed;
            let line = self.row::<S, SIDE>(simd, row, cells);
            let leaving = passed_on(simd, line.leaving(), HORIZONTAL, &self.row_barriers[row]);
            for (cells, lit) in cells[row].iter_mut().zip(line.fill(leaving, HORIZONTAL)) {
                *cells = lit.lanes();
            }
        });
        // The upright rays must start from the end alone.
        let lit_across = std::mem::replace(&mut cells[row][column], seed);
        with_constant!(self.patch_height, |SIDE| {
            let line = self.column::<S, SIDE>(simd, column, cells);
            let leaving = passed_on(simd, line.leaving(), VERTICAL, &self.column_barriers[column]);
            for (cells, lit) in cells.iter_mut().zip(line.fill(leaving, VERTICAL)) {
                cells[column] = lit.lanes();
            }
        });
        cells[row][column] = (simd.load(&cells[row][column]) | simd.load(&lit_across)).lanes();
    }

    /// Whether the `rays` that were cast from `end` share a cell with `others`.
    #[inline(always)]
    fn overlap<S: Simd>(&self, simd: S, end: Position, rays: &Cells, others: &Cells) -> bool {
        let (own_row, own_column) = self.place_in_patch(end);
        let mut shared = simd.splat(0);
        for (rays, others) in rays[own_row][..self.patch_width].iter().zip(&others[own_row]) {
            shared = shared | (simd.load(rays) & simd.load(others));
        }
        for (rays, others) in rays[..self.patch_height].iter().zip(others) {
            shared = shared | (simd.load(&rays[own_column]) & simd.load(&others[own_column]));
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

/// Deals the columns of `strips` out in turn to the columns of a patch. Each column is shifted
/// out of its strip at the low end, and into its place from the high end.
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
