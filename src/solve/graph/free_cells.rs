//! The free cells of the ringed board as one string of bits, in which runs are found 64 cells at a time.

use crate::board::{Grid, Ringed};

pub(in crate::solve) struct FreeCells {
    /// Row by row, inside a blocked border.
    bytes: Vec<u8>,
    /// A multiple of eight.
    stride: usize,
    rows: usize,
}

/// Which of 64 cells lie in runs of two cells or more, and which start them.
pub(super) struct Word {
    pub in_across: u64,
    pub in_down: u64,
    pub starts_across: u64,
    pub starts_down: u64,
    /// The first cells of runs of any length.
    first_across: u64,
    first_down: u64,
    /// The cells at whose top left a wall turns.
    corners: u64,
    /// Those with free cells to their left, above them, and between those two.
    squares: u64,
    /// The blocked cells beside a free one.
    walls: u64,
}

/// The size of a board's run graph, known without building it.
#[derive(Clone, Copy, Default)]
pub(in crate::solve) struct Shape {
    pub runs: u64,
    /// The horizontal ones.
    pub runs_across: u64,
    pub crossings: u64,
    /// With those of one cell.
    pub all_runs: u64,
    /// The points where a wall turns.
    pub corners: u64,
    /// The squares of 2×2 free cells.
    squares: u64,
    pub pieces: u64,
    /// The blocked cells beside a free one, some of which are not on the board.
    walls: u64,
}

impl Shape {
    pub fn free_cells(self, grid: Grid) -> u64 {
        grid.cells() as u64 - self.pieces
    }

    pub fn crossings_per_run(self) -> f64 {
        self.crossings as f64 / self.runs.max(1) as f64
    }

    /// If the graph has about as many edges as a tree, as in a maze, a guess at its longer paths.
    pub fn depth_as_a_tree(self, grid: Grid) -> Option<f64> {
        if self.turns_at_most_cells(grid) {
            return Some(self.runs as f64 / 2.0);
        }
        (0.97..1.05).contains(&self.crossings_per_run()).then_some(self.runs as f64 / 8.0)
    }

    /// Roughly how many pieces have a port. On a crowded board most have none.
    pub fn pieces_with_ports(self) -> u64 {
        self.pieces.min(self.walls)
    }

    /// Whether it is made of corridors one cell wide, as a maze is: about half free, with hardly a free square.
    pub fn is_corridors(self, grid: Grid) -> bool {
        let free = self.free_cells(grid);
        5 * free > 2 * grid.cells() as u64 && 16 * self.squares < free
    }

    /// Whether there is a run for most free cells, as in a staircase.
    fn turns_at_most_cells(self, grid: Grid) -> bool {
        5 * self.runs > 3 * self.free_cells(grid)
            && self.crossings < self.runs * 21 / 20 + 4 * (grid.width() + grid.height()) as u64
    }
}

impl FreeCells {
    #[inline(always)]
    pub fn new(board: Ringed) -> Self {
        let (columns, rows) = (board.columns(), board.rows());
        let stride = (columns + 1).next_multiple_of(8);
        // Each word is written whole, and the next row overwrites what runs over.
        let mut bytes = vec![0; (rows + 2) * stride / 8 + 16];
        for y in 0..rows {
            for index in 0..columns.div_ceil(64) {
                let free = board.free(y, index);
                bytes[(y + 1) * stride / 8 + 8 * index..][..8].copy_from_slice(&free.to_le_bytes());
            }
        }
        Self { bytes, stride, rows }
    }

    pub(super) fn stride(&self) -> usize {
        self.stride
    }

    /// The cells up to the end of the last row of the ring.
    pub(super) fn len(&self) -> usize {
        (self.rows + 1) * self.stride
    }

    /// The first cell of each [`Word`].
    #[inline(always)]
    pub(super) fn word_starts(&self) -> impl Iterator<Item = usize> {
        (self.stride..self.len()).step_by(64)
    }

    #[inline(always)]
    pub(super) fn word(&self, base: usize) -> Word {
        let (free, above) = (self.at(base), self.at(base - self.stride));
        // Shifting a word puts each cell's neighbour at its own bit, with one bit from the next word.
        let left = free << 1 | u64::from(self.bytes[base / 8 - 1] >> 7);
        let above_left = above << 1
            | self
                .bytes
                .get(((base - self.stride) / 8).wrapping_sub(1))
                .map_or(0, |&byte| u64::from(byte >> 7));
        let beside = left | free >> 1 | self.at(base + 8) >> 56 << 63;
        let above_or_below = above | self.at(base + self.stride);
        let (in_across, in_down) = (free & beside, free & above_or_below);
        Word {
            in_across,
            in_down,
            starts_across: in_across & !left,
            starts_down: in_down & !above,
            first_across: free & !left,
            first_down: free & !above,
            // Of the four cells round a corner, an odd number are free.
            corners: free ^ left ^ above ^ above_left,
            walls: !free & (beside | above_or_below),
            squares: free & left & above & above_left,
        }
    }

    #[inline(always)]
    pub fn shape(&self, grid: Grid) -> Shape {
        let mut shape = Shape { pieces: grid.piece_count() as u64, ..Shape::default() };
        for base in self.word_starts() {
            let word = self.word(base);
            shape.runs +=
                u64::from(word.starts_across.count_ones() + word.starts_down.count_ones());
            shape.all_runs +=
                u64::from(word.first_across.count_ones() + word.first_down.count_ones());
            shape.walls += u64::from(word.walls.count_ones());
            shape.squares += u64::from(word.squares.count_ones());
            shape.corners += u64::from(word.corners.count_ones());
            shape.runs_across += u64::from(word.starts_across.count_ones());
            shape.crossings += u64::from((word.in_across & word.in_down).count_ones());
        }
        shape
    }

    /// The 64 cells from one that starts a byte.
    #[inline(always)]
    fn at(&self, cell: usize) -> u64 {
        u64::from_le_bytes(*self.bytes[cell / 8..].first_chunk().expect("padded"))
    }
}
