//! The runs of a board, with twins merged, and the way from a cell to its two.
//!
//! *Twins* are runs that lie side by side and are equally long. They cross the same runs, so they
//! are equally far from every other. A room or a wide corridor is then two nodes, not hundreds.

use crate::board::Ringed;
use crate::solve::transpose::transpose;

/// Horizontal runs have axis 0, and lie on the lines that `y` counts. Vertical ones have axis 1.
pub(super) type Axis = usize;

/// The cells of a node: per axis, the first and the last coordinate along it.
#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub low: [u32; 2],
    pub high: [u32; 2],
}

/// The horizontal nodes come first.
pub(super) struct Nodes {
    lines: [Lines; 2],
    pub rectangles: Vec<Rectangle>,
    pub horizontal_count: usize,
}

/// The rows or the columns of the ringed board. A node is found by counting bits, so that a large
/// board's look-ups stay in the cache, which a number for each cell would not.
struct Lines {
    words: Vec<Word>,
    /// The words of one line.
    stride: usize,
    /// The node of each stretch of free cells within a word, in order.
    nodes: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Word {
    free: u64,
    /// How many stretches the words before it have.
    before: u32,
}

/// The cells of a run along its line.
struct Run {
    first: u32,
    last: u32,
    node: u32,
}

/// The first cell of each stretch: a free one whose neighbour before it is not.
#[inline(always)]
fn starts(free: u64) -> u64 {
    free & !(free << 1)
}

impl Nodes {
    /// The most memory that so many runs of a board can take.
    pub fn bytes(board: Ringed, runs: usize) -> usize {
        let words = board.columns().div_ceil(64) * board.rows()
            + board.rows().div_ceil(64) * board.columns();
        words * (size_of::<Word>() + 4) + runs * (size_of::<Rectangle>() + 4)
    }

    #[inline(always)]
    pub fn new(board: Ringed) -> Self {
        let strides = [board.columns().div_ceil(64), board.rows().div_ceil(64)];
        let mut rows = vec![Word::default(); strides[0] * board.rows()];
        let mut columns = vec![Word::default(); strides[1] * board.columns()];
        for (band, rows) in rows.chunks_mut(64 * strides[0]).enumerate() {
            for (index, columns) in columns.chunks_mut(64 * strides[1]).enumerate() {
                let mut square = [0; 64];
                for (line, row) in rows.chunks_exact_mut(strides[0]).enumerate() {
                    square[line] = board.free(64 * band + line, index);
                    row[index].free = square[line];
                }
                transpose(&mut square);
                for (column, free) in columns.chunks_exact_mut(strides[1]).zip(square) {
                    column[band].free = free;
                }
            }
        }
        let mut rectangles = Vec::new();
        let rows = Lines::new(rows, strides[0], 0, &mut rectangles);
        let horizontal_count = rectangles.len();
        let columns = Lines::new(columns, strides[1], 1, &mut rectangles);
        Self { lines: [rows, columns], rectangles, horizontal_count }
    }

    #[inline(always)]
    pub fn is_free(&self, [x, y]: [u32; 2]) -> bool {
        self.lines[0].word(y, x).free >> (x % 64) & 1 == 1
    }

    /// The node along `axis` through a free cell.
    #[inline(always)]
    pub fn at(&self, axis: Axis, cell: [u32; 2]) -> u32 {
        let (lines, along) = (&self.lines[axis], cell[axis]);
        let Word { free, before } = lines.word(cell[1 - axis], along);
        // The shift drops the stretches that start after the cell, so its own is the last counted.
        lines.nodes[(before + (starts(free) << (63 - along % 64)).count_ones()) as usize - 1]
    }

    /// Calls `visit` for each node along `axis` in turn, with the node that crosses each of its
    /// cells on one line. Twins that cross it come several times in a row.
    #[inline(always)]
    pub fn for_each_crossing(&self, axis: Axis, mut visit: impl FnMut(&[u32])) {
        let (horizontal, vertical) = self.rectangles.split_at(self.horizontal_count);
        let (Lines { words, stride, .. }, mut own) =
            (&self.lines[axis], [horizontal, vertical][axis]);
        // Going line by line, the crosser at a place changes only where a new one starts.
        let mut crossers = vec![0; 64 * stride];
        for (line, cells) in words.chunks_exact(*stride).enumerate() {
            for (index, word) in cells.iter().enumerate() {
                let before =
                    line.checked_sub(1).map_or(0, |before| words[before * stride + index].free);
                let mut new = word.free & !before;
                while new != 0 {
                    let place = 64 * index + new.trailing_zeros() as usize;
                    let mut cell = [line as u32; 2];
                    cell[axis] = place as u32;
                    crossers[place] = self.at(1 - axis, cell);
                    new &= new - 1;
                }
            }
            while let [Rectangle { low, high }, later @ ..] = own
                && low[1 - axis] as usize == line
            {
                visit(&crossers[low[axis] as usize..=high[axis] as usize]);
                own = later;
            }
        }
    }
}

impl Lines {
    /// Adds the nodes along `axis` to `rectangles`, in the order of their first lines.
    #[inline(always)]
    fn new(
        mut words: Vec<Word>,
        stride: usize,
        axis: Axis,
        rectangles: &mut Vec<Rectangle>,
    ) -> Self {
        let (mut nodes, mut runs, mut last_line) =
            (Vec::new(), Vec::<Run>::new(), Vec::<Run>::new());
        for (line, words) in (0..).zip(words.chunks_exact_mut(stride)) {
            let mut count = nodes.len() as u32;
            for (base, word) in (0..).step_by(64).zip(words) {
                word.before = count;
                let (mut firsts, mut lasts) = (starts(word.free), word.free & !(word.free >> 1));
                while firsts != 0 {
                    let (first, last) =
                        (base + firsts.trailing_zeros(), base + lasts.trailing_zeros());
                    match runs.last_mut() {
                        Some(run) if run.last + 1 == first => run.last = last,
                        _ => runs.push(Run { first, last, node: 0 }),
                    }
                    (firsts, lasts, count) =
                        (firsts & (firsts - 1), lasts & (lasts - 1), count + 1);
                }
            }
            let mut beside = last_line.as_slice();
            for Run { first, last, node } in &mut runs {
                while let [earlier, later @ ..] = beside
                    && earlier.first < *first
                {
                    beside = later;
                }
                *node = match beside {
                    [twin, ..] if (twin.first, twin.last) == (*first, *last) => twin.node,
                    _ => {
                        let (mut low, mut high) = ([line; 2], [line; 2]);
                        (low[axis], high[axis]) = (*first, *last);
                        rectangles.push(Rectangle { low, high });
                        rectangles.len() as u32 - 1
                    }
                };
                rectangles[*node as usize].high[1 - axis] = line;
                (*first / 64..=*last / 64).for_each(|_| nodes.push(*node));
            }
            std::mem::swap(&mut runs, &mut last_line);
            runs.clear();
        }
        Self { words, stride, nodes }
    }

    #[inline(always)]
    fn word(&self, line: u32, along: u32) -> Word {
        self.words[line as usize * self.stride + along as usize / 64]
    }
}
