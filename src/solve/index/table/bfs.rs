//! `table`: fills the table with a search from every 256 pieces.
//!
//! Costs O(edges) per segment for every 256 pieces. It wins on small and judge-sized open
//! boards that have several times more pairs than pieces.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::answers::{self, Block, STRIP_WIDTH, empty_block, row_of};
use crate::simd::{Lanes, Simd, Vector, vectorized};
use crate::solve::graph::{Adjacency, BfsPort, MultiSourceBfs, Port};
use crate::solve::index::bfs_cost;
use crate::solve::interface::{
    BoardContext, Budget, Method, Offer, Operation, PAST_MEMORY, PendingPairs, Progress, Work,
};

/// A search goes on to the farthest run, which is about this many times as far as a typical pair's end.
const FARTHEST: f64 = 2.5;

/// The most levels that a block of this board has taken, or twice those at which one was given up.
#[derive(Default)]
struct Depth(AtomicU32);

#[derive(Default)]
pub(in crate::solve) struct TableByBfs {
    bfs: MultiSourceBfs,
    pieces: Vec<[BfsPort; 4]>,
    /// Per bit of a Gray code, per piece, that bit of each lane's count.
    planes: Vec<Lanes>,
    /// Per piece, the lanes that have not reached it.
    unreached: Vec<Lanes>,
}

impl Method for TableByBfs {
    const IS_INDEX: bool = true;

    fn limit(board: BoardContext) -> Option<&'static str> {
        answers::limit(board)
    }

    fn offer(&self, board: BoardContext, pending: &PendingPairs) -> Option<Offer> {
        let (shape, (blocks, rows)) = (board.shape(), answers::unfilled(board));
        let in_a_maze = shape.depth_as_a_tree(board.grid).unwrap_or(0.0);
        let guess = FARTHEST * pending.sample.levels_or(in_a_maze / FARTHEST);
        let depth_seen = board.find::<Depth>().map_or(0, |depth| depth.0.load(Relaxed));
        let depth = if depth_seen > 0 { depth_seen.into() } else { guess };
        let level =
            bfs_cost::level(shape.runs as f64, shape.crossings as f64, rows / blocks.max(1.0));
        let adjacency = board.built::<Adjacency>().map_or(bfs_cost::adjacency(shape), |_| 0.0);
        let searches = Operation::GraphEdge.times(adjacency)
            + Operation::BfsEdge.times(blocks * depth * level);
        // A table that is full goes by the name of the kernel that filled it.
        answers::offer(board, pending, Offer::index(board.graph_cost() + searches, 0.0))
            .filter(|_| blocks > 0.0 || depth_seen > 0)
    }

    fn prepare(&mut self, board: BoardContext, budget: &mut Budget) -> Progress {
        if answers::unfilled(board).0 == 0.0 {
            return Progress::Ready;
        }
        let Some(adjacency) = board.build_graph(budget).and_then(|graph| {
            board.build(|| {
                board.reserve(Adjacency::bytes(board.shape()))?;
                budget.spend(Operation::GraphEdge, bfs_cost::adjacency(board.shape()));
                Some(Adjacency::new(graph, |_| true))
            })
        }) else {
            return Progress::Unable(PAST_MEMORY);
        };
        let (Depth(depth), (runs, crossings)) = (board.shared(), adjacency.size());
        answers::fill(board, budget, |pieces, budget| {
            // Each block gets its share of the budget, so that a deep board shows in the first.
            let (blocks, rows) = answers::unfilled(board);
            let [level, usual] = [pieces.len() as f64, rows / blocks]
                .map(|watched| bfs_cost::level(runs, crossings, watched));
            let most_levels = (budget.left() / Operation::BfsEdge.times(usual * blocks)) as u32;
            let most_levels = most_levels.max(depth.load(Relaxed)).max(2);
            let (block, levels) = vectorized!(board.instructions, |simd| self.block(
                simd,
                adjacency,
                pieces,
                most_levels
            ));
            budget.spend(Operation::BfsEdge, f64::from(levels) * level);
            depth.fetch_max(if block.is_some() { levels } else { 2 * levels }, Relaxed);
            block
        })
    }

    fn answer(&mut self, work: &mut Work, budget: &mut Budget) {
        answers::answer(work, budget);
    }
}

impl TableByBfs {
    /// The block, unless it takes more than `most_levels`, and the levels that were taken.
    #[inline(always)]
    fn block<S: Simd>(
        &mut self,
        simd: S,
        adjacency: &Adjacency,
        ports: &[[Port; 4]],
        most_levels: u32,
    ) -> (Option<Block>, u32) {
        let Self { bfs, pieces, planes, unreached } = self;
        pieces.clear();
        pieces.extend(ports.iter().map(|&ports| adjacency.bfs_ports(ports)));
        // Every count starts at one, and rises with each level that falls short.
        planes.clear();
        planes.resize(pieces.len(), Lanes::FULL);
        unreached.clear();
        unreached.resize(pieces.len(), Lanes::FULL);
        bfs.clear(adjacency);
        for (byte, &source) in (0..=u8::MAX).zip(&*pieces) {
            // The lane that the transposition turns into this byte.
            bfs.seed(byte.rotate_left(3), source);
        }
        let (mut is_moving, mut segments) = (true, 0u32);
        loop {
            if segments == most_levels {
                return (None, segments);
            }
            segments += 1;
            // Counting in a Gray code changes one bit per level, and the same one in every lane.
            let start = (segments + 1).trailing_zeros() as usize * pieces.len();
            if planes.len() == start {
                planes.resize(start + pieces.len(), Lanes::ZERO);
            }
            let frontier = bfs.frontier();
            for ((bits, unreached), &piece) in
                planes[start..].iter_mut().zip(&mut *unreached).zip(&*pieces)
            {
                let still_short = simd.load(unreached).without(frontier.sources_at(simd, piece));
                *unreached = still_short.lanes();
                *bits = (simd.load(bits) ^ still_short).lanes();
            }
            if !is_moving {
                break;
            }
            is_moving =
                !bfs.advance(simd, adjacency, simd.splat(u16::MAX)).is_zero() || segments == 1;
        }
        let plane_count = planes.len() / pieces.len();
        let mut block = empty_block(pieces.len());
        for (piece, unreached) in unreached.iter().enumerate() {
            let mut binary = simd.splat(0);
            for half in (0..plane_count.div_ceil(8)).rev() {
                let mut bits = [simd.splat(0); 8];
                for (bit, bits) in bits.iter_mut().enumerate().rev() {
                    let plane = planes.get((8 * half + bit) * pieces.len() + piece);
                    // A binary digit is the XOR of the Gray code's digits from it upwards.
                    binary = binary ^ simd.load(plane.unwrap_or(&Lanes::ZERO));
                    *bits = binary.without(simd.load(unreached));
                }
                let bytes = transpose(simd, bits);
                for (index, strip) in block.iter_mut().enumerate() {
                    if piece >= index * STRIP_WIDTH {
                        strip.rows[half].push(row_of(bytes[2 * index], bytes[2 * index + 1]));
                    }
                }
            }
        }
        (Some(block), segments)
    }
}

/// Turns eight planes of bits into bytes, by swapping ever smaller squares of each 8×8 matrix.
#[inline(always)]
fn transpose<S: Simd>(simd: S, mut rows: [S::Vector; 8]) -> [S::Vector; 8] {
    #[inline(always)]
    fn swap<const SIDE: i32, V: Vector>(rows: &mut [V; 8], low_columns: V) {
        for upper in 0..8 {
            let lower = upper | SIDE as usize;
            if upper != lower {
                // Flipping both where they differ swaps the upper row's high columns with the lower's low ones.
                let differing = (rows[upper].shift_right::<SIDE>() ^ rows[lower]) & low_columns;
                rows[lower] = rows[lower] ^ differing;
                rows[upper] = rows[upper] ^ differing.shift_left::<SIDE>();
            }
        }
    }
    swap::<4, _>(&mut rows, simd.splat(0x0f0f));
    swap::<2, _>(&mut rows, simd.splat(0x3333));
    swap::<1, _>(&mut rows, simd.splat(0x5555));
    rows
}
