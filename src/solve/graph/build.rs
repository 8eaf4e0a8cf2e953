//! Building the run graph from the free cells.

use super::free_cells::{FreeCells, Shape};
use super::run_graph::{Port, RunGraph};

/// Eight cells of a set, with a number for each so that the compiler can use vectors.
#[derive(Clone, Copy)]
struct EightCells {
    /// All ones for the cells that are in the set.
    masks: [u32; 8],
    /// How many of them lie at or before each cell.
    counts: [u32; 8],
}

static EIGHTS: [EightCells; 256] = {
    let (mut eights, mut index) = ([EightCells { masks: [0; 8], counts: [0; 8] }; 256], 0);
    while index < 256 * 8 {
        let (set, cell) = (index / 8, index % 8);
        eights[set].masks[cell] = u32::MAX * (set >> cell & 1) as u32;
        eights[set].counts[cell] = (set & ((2 << cell) - 1)).count_ones();
        index += 1;
    }
    eights
};

impl RunGraph {
    pub(super) fn bytes(free: &FreeCells, shape: Shape) -> usize {
        2 * free.len() * size_of::<Port>() + shape.crossings as usize * size_of::<[u32; 2]>()
    }

    /// Takes eight cells at a time, and has no branch on any, which a random board would defeat.
    #[inline(always)]
    pub fn new(free: &FreeCells, shape: Shape) -> Self {
        let stride = free.stride();
        let mut ports = [(); 2].map(|()| Vec::with_capacity(free.len() + 64));
        ports.iter_mut().for_each(|ports| ports.resize(stride, Port::NONE));
        let mut crossings = Vec::with_capacity(shape.crossings as usize);
        let (mut last_across, mut last_down) = (0, shape.runs_across as u32);
        // The vertical run of each eight cells of the row above.
        let (mut downs, mut column) = (vec![[0u32; 8]; stride / 8], 0);
        let [mut sideways, mut upright] = [[Port::NONE; 64]; 2];
        for base in free.word_starts() {
            let word = free.word(base);
            for first in (0..64).step_by(8) {
                let eight = |set: u64| &EIGHTS[(set >> first) as usize % 256];
                let (in_across, in_down) = (eight(word.in_across).masks, eight(word.in_down).masks);
                let (starts_across, starts_down) =
                    (eight(word.starts_across), eight(word.starts_down));
                let mut runs_down = downs[column];
                for cell in 0..8 {
                    // Masks stand in for branches. A run's number is the count of the starts so far,
                    // a port is twice that, and a cell that is in a run of one axis only takes the
                    // other's port with one added, for the turn.
                    let (is_new, new) =
                        (starts_down.masks[cell], last_down + starts_down.counts[cell]);
                    runs_down[cell] = new & is_new | runs_down[cell] & !is_new;
                    let across = (2 * (last_across + starts_across.counts[cell])) & in_across[cell];
                    let down = (2 * runs_down[cell]) & in_down[cell];
                    let (turning_across, turning_down) =
                        (across | in_across[cell] & 1, down | in_down[cell] & 1);
                    sideways[first + cell] = Port(across | turning_down & !in_across[cell]);
                    upright[first + cell] = Port(down | turning_across & !in_down[cell]);
                }
                last_across += starts_across.counts[7];
                last_down += starts_down.counts[7];
                downs[column] = runs_down;
                column = if column + 1 == downs.len() { 0 } else { column + 1 };
            }
            ports[0].extend_from_slice(&sideways);
            ports[1].extend_from_slice(&upright);
            let mut cells = word.in_across & word.in_down;
            crossings.extend((0..cells.count_ones()).map(|_| {
                let cell = cells.trailing_zeros() as usize % 64;
                cells &= cells - 1;
                [sideways[cell].0 / 2, upright[cell].0 / 2]
            }));
        }
        let first_down = shape.runs_across as usize + 1;
        Self { stride, ports, crossings, first_down, runs: shape.runs as usize + 1 }
    }
}
