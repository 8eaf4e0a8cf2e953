//! The table itself, and what the two kernels that fill it have in common.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::board::{Answer, Grid, Pair};
use crate::simd::{Simd, Vector, vectorized};
use crate::solve::graph::{Port, RunGraph, SOURCES, close_answer};
use crate::solve::index::bfs_cost;
use crate::solve::interface::{
    BoardContext, Budget, Offer, Operation, PAST_MEMORY, PendingPairs, Progress, Work,
    cache_slowdown,
};

const MAX_PIECES: u64 = 8192;
/// What a pair costs besides if it is declined, or its ends are close.
const DETOUR_LOOK_UPS: f64 = 4.0;

/// The look-ups that are under way together.
const UNDER_WAY: usize = 32;
/// The pieces that one [`Strip`] has answers from. A row of it is then as long as a cache line.
pub(super) const STRIP_WIDTH: usize = 64;
pub(super) const STRIPS_PER_BLOCK: usize = SOURCES / STRIP_WIDTH;
const MAX_STRIPS: usize = (MAX_PIECES as usize / SOURCES + 1) * STRIPS_PER_BLOCK;

/// The number of an empty cell, which the table does not cover.
const EMPTY: u16 = u16::MAX;

struct Table {
    /// Per cell, its piece's number. All the pieces without ports share number 0.
    numbers: Vec<u16>,
    pieces: Vec<[Port; 4]>,
    /// One for every [`SOURCES`] pieces. Workers that share the table each fill some.
    blocks: Vec<OnceLock<Block>>,
    /// Per block, held by the worker that is filling it.
    claims: Vec<Mutex<()>>,
}

/// The answers from 256 pieces, which are found together.
pub(super) type Block = [Strip; STRIPS_PER_BLOCK];

/// From 64 pieces to each piece from their first on, the segments, or zero if impossible.
#[derive(Default)]
pub(super) struct Strip {
    /// The low bytes, and then the high bytes. Any row that is missing from those is all zeros.
    pub rows: [Vec<Row>; 2],
}

pub(super) type Row = [u8; STRIP_WIDTH];

/// A block with no rows yet, and with room for those of so many pieces.
pub(super) fn empty_block(pieces: usize) -> Block {
    std::array::from_fn(|index| {
        let rows = pieces.saturating_sub(index * STRIP_WIDTH);
        Strip { rows: [Vec::with_capacity(rows), Vec::new()] }
    })
}

/// The bytes of two vectors, as a row.
#[inline(always)]
pub(super) fn row_of(first: impl Vector, second: impl Vector) -> Row {
    let mut row = [0; STRIP_WIDTH];
    row[..32].copy_from_slice(&first.lanes().bytes());
    row[32..].copy_from_slice(&second.lanes().bytes());
    row
}

pub(super) fn limit(board: BoardContext) -> Option<&'static str> {
    bfs_cost::limit(board)
        .or_else(|| (board.shape().pieces > MAX_PIECES).then_some("takes up to 8,192 pieces"))
}

/// The blocks that are still to be filled, and the pieces that they have rows for in all.
pub(super) fn unfilled(board: BoardContext) -> (f64, f64) {
    let table = board.built::<Table>();
    let pieces =
        table.map_or(board.shape().pieces_with_ports() as usize + 1, |table| table.pieces.len());
    let is_unfilled =
        |index: &usize| table.is_none_or(|table| table.blocks[*index].get().is_none());
    let unfilled = (0..pieces.div_ceil(SOURCES)).filter(is_unfilled);
    unfilled.fold((0.0, 0.0), |(blocks, rows), index| {
        (blocks + 1.0, rows + (pieces - index * SOURCES) as f64)
    })
}

/// The offer of a kernel whose `filling` offers to find the answers for the unfilled blocks.
pub(super) fn offer(board: BoardContext, pending: &PendingPairs, filling: Offer) -> Option<Offer> {
    let (blocks, rows) = unfilled(board);
    let per_pair = Operation::LookUp.times(look_ups(board));
    let offer = if blocks > 0.0 {
        Offer { setup: filling.setup + Operation::TableRow.times(rows), per_pair, ..filling }
    } else {
        Offer::index(0.0, per_pair)
    };
    let fits =
        board.built::<Table>().is_some() || board.has_room_for(most_bytes(board, rows as usize));
    fits.then_some(Offer { coverage: Some(pending.sample.share_of_pieces()), ..offer })
}

/// Only a board with so many runs can need two bytes for an answer.
fn most_bytes(board: BoardContext, rows: usize) -> usize {
    rows * SOURCES * if board.shape().runs < 250 { 1 } else { 2 } + 2 * board.grid.cells()
}

fn look_ups(board: BoardContext) -> f64 {
    cache_slowdown((board.shape().pieces_with_ports() as f64).powi(2) / 16.0)
}

/// Fills the blocks that no other worker has taken, and waits for the rest. `block` makes the one
/// from the first 256 of some pieces to all of them, unless it gives up.
pub(super) fn fill(
    board: BoardContext,
    budget: &mut Budget,
    mut block: impl FnMut(&[[Port; 4]], &mut Budget) -> Option<Block>,
) -> Progress {
    let Some(table) = board.build(|| {
        let table = Table::new(board.grid, board.graph());
        let rows = (0..table.blocks.len()).map(|index| table.pieces.len() - index * SOURCES).sum();
        board.reserve(most_bytes(board, rows)).map(|()| table)
    }) else {
        return Progress::Unable(PAST_MEMORY);
    };
    for waits in [false, true] {
        for (index, (place, claim)) in table.blocks.iter().zip(&table.claims).enumerate() {
            let claim = match place.get() {
                Some(_) => continue,
                None if waits => Some(claim.lock().unwrap_or_else(PoisonError::into_inner)),
                None => claim.try_lock().ok(),
            };
            if claim.is_some() && place.get().is_none() {
                let pieces = &table.pieces[index * SOURCES..];
                let Some(filled) = block(pieces, budget) else { return Progress::Paused };
                budget.spend(Operation::TableRow, pieces.len() as f64);
                place.get_or_init(|| filled);
            }
        }
    }
    Progress::Ready
}

/// Answers the pairs of pieces from the filled table, and declines the others.
pub(super) fn answer(work: &mut Work, budget: &mut Budget) {
    let Work { board, pairs, answers, declined, .. } = work;
    let table: &Table = board.built().expect("it is prepared");
    let close = vectorized!(board.instructions, |simd| table.look_up(
        simd,
        board.grid,
        board.graph(),
        pairs,
        answers,
        declined
    ));
    budget.spend(
        Operation::LookUp,
        look_ups(*board) * pairs.len() as f64 + DETOUR_LOOK_UPS * (close + declined.len()) as f64,
    );
    work.finish();
}

impl Table {
    /// A table with nothing in it yet. The board has at most [`MAX_PIECES`] pieces.
    fn new(grid: Grid, graph: &RunGraph) -> Self {
        let mut numbers = vec![EMPTY; graph.cell_count()];
        let mut pieces = vec![[Port::NONE; 4]];
        for piece in grid.pieces() {
            let ports = graph.ports(piece);
            numbers[graph.cell(piece)] = if ports == [Port::NONE; 4] {
                0
            } else {
                pieces.push(ports);
                pieces.len() as u16 - 1
            };
        }
        let blocks = Vec::from_iter(pieces.chunks(SOURCES).map(|_| OnceLock::new()));
        let claims = Vec::from_iter(blocks.iter().map(|_| Mutex::default()));
        Self { numbers, pieces, blocks, claims }
    }

    /// Adds the pairs that end on an empty cell to `declined`. Returns how many pairs have close ends.
    #[inline(always)]
    fn look_up(
        &self,
        simd: impl Simd,
        grid: Grid,
        graph: &RunGraph,
        pairs: &[Pair],
        answers: &mut [Answer],
        declined: &mut Vec<usize>,
    ) -> usize {
        let [low, high] = [0, 1].map(|half| {
            let mut bytes = [&[][..]; MAX_STRIPS];
            let strips = self.blocks.iter().flat_map(|block| block.get().expect("filled"));
            for (bytes, strip) in bytes.iter_mut().zip(strips) {
                *bytes = strip.rows[half].as_flattened();
            }
            bytes
        });
        let answer_of = |segments: u16| Answer::unless_impossible(segments > 0, segments.into());

        // The reads miss the cache, so each is asked for some pairs before it is needed.
        let mut entries = [&0; UNDER_WAY];
        for index in 0..pairs.len() + UNDER_WAY {
            let entry = &mut entries[index % UNDER_WAY];
            if let Some(answer) = answers.get_mut(index.wrapping_sub(UNDER_WAY)) {
                *answer = answer_of((**entry).into());
            }
            if let Some(&pair) = pairs.get(index) {
                let (strip, offset) = self.place(graph, pair).unwrap_or_else(|| {
                    declined.push(index);
                    (0, 0)
                });
                *entry = &low[strip][offset];
                simd.prefetch(*entry);
            }
        }
        if high.iter().any(|bytes| !bytes.is_empty()) {
            for (answer, &pair) in answers.iter_mut().zip(pairs) {
                let (strip, offset) = self.place(graph, pair).unwrap_or_default();
                let high_byte = *high[strip].get(offset).unwrap_or(&0);
                *answer = answer_of(u16::from_le_bytes([low[strip][offset], high_byte]));
            }
        }
        correct_close_pairs(grid, pairs, answers)
    }

    /// The strip of a pair of pieces, and its offset there.
    #[inline(always)]
    fn place(&self, graph: &RunGraph, pair: Pair) -> Option<(usize, usize)> {
        let (from, to) = (self.numbers[graph.cell(pair.from)], self.numbers[graph.cell(pair.to)]);
        let (lower, upper) = (usize::from(from.min(to)), usize::from(from.max(to)));
        let strip = lower / STRIP_WIDTH;
        (upper != usize::from(EMPTY))
            .then_some((strip, (upper - strip * STRIP_WIDTH) * STRIP_WIDTH + lower % STRIP_WIDTH))
    }
}

/// The table knows only paths through the run graph. Returns how many pairs may have another.
#[inline(always)]
fn correct_close_pairs(grid: Grid, pairs: &[Pair], answers: &mut [Answer]) -> usize {
    let mut count = 0;
    for (pairs, answers) in pairs.chunks(32).zip(answers.chunks_mut(32)) {
        // Without an early exit, so that it is vectorized.
        let is_near = |&Pair { from, to }: &Pair| {
            from.x.abs_diff(to.x).saturating_add(from.y.abs_diff(to.y)) < 3
        };
        let mut near = pairs
            .iter()
            .enumerate()
            .fold(0u32, |near, (index, pair)| near | u32::from(is_near(pair)) << index);
        count += near.count_ones() as usize;
        while near != 0 {
            let index = near.trailing_zeros() as usize;
            answers[index] = close_answer(grid, pairs[index]).unwrap_or(answers[index]);
            near &= near - 1;
        }
    }
    count
}
