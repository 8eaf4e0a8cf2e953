//! Breadth-first search of the run graph from 256 sources at once, one to each bit of a vector.

use super::adjacency::{Adjacency, BfsPort, NODE_BYTES};
use crate::simd::{Lanes, Simd, Vector};

/// The sources that are searched from at once. Each has a *lane* here: one bit of every vector.
pub(in crate::solve) const SOURCES: usize = 256;

#[derive(Default)]
pub(in crate::solve) struct MultiSourceBfs {
    /// Per node, the sources that reach it with exactly this level's segments, and in the other
    /// half with one fewer. A walk can step back and forth, so a node that is reached once is
    /// reached again every second level. The length is a power of two.
    reached: Vec<Lanes>,
    /// Where this level's half starts, in bytes.
    current: u32,
    /// The nodes that new sources get onto with their second segment, and their lanes.
    late_starts: Vec<(u32, u8)>,
    late_count: usize,
}

impl MultiSourceBfs {
    /// Leaves every lane without a source.
    #[inline(always)]
    pub fn clear(&mut self, adjacency: &Adjacency) {
        let half = adjacency.half();
        self.reached.resize(2 * half, Lanes::ZERO);
        self.reached[..adjacency.node_count].fill(Lanes::ZERO);
        self.reached[half..][..adjacency.node_count].fill(Lanes::ZERO);
        self.late_starts.resize(4 * SOURCES + 1, (0, 0));
        (self.current, self.late_count) = (0, 0);
    }

    /// Starts a source in an empty lane. For that lane, this level is one segment.
    #[inline(always)]
    pub fn seed(&mut self, lane: u8, bfs_ports: [BfsPort; 4]) {
        let half = self.reached.len() as u32 / 2 * NODE_BYTES;
        for BfsPort(offset) in bfs_ports {
            let is_late = offset >= half;
            self.set(std::hint::select_unpredictable(is_late, 0, offset), lane);
            self.late_starts[self.late_count] = (offset & !half, lane);
            self.late_count += usize::from(is_late);
        }
        self.reached[(self.current / NODE_BYTES) as usize] = Lanes::ZERO;
    }

    /// Takes the `live` lanes one segment further, and empties the others. Returns the
    /// lanes that differ from two levels ago, which from their third level on means that they still move.
    #[inline(always)]
    pub fn advance<S: Simd>(
        &mut self,
        simd: S,
        adjacency: &Adjacency,
        live: S::Vector,
    ) -> S::Vector {
        let (count, half) = (adjacency.node_count, adjacency.half());
        let (first, second) = self.reached.split_at_mut(half);
        let (before, after) = if self.current == 0 { (first, second) } else { (second, first) };
        let mut step = LevelUpdate {
            simd,
            before: &before[..count],
            after: &mut after[1..count],
            neighbours: &adjacency.neighbours,
            live,
            changed: simd.splat(0),
        };
        for &(degree, nodes) in &adjacency.groups {
            match (degree as usize, nodes as usize) {
                (0, nodes) => step.clear(nodes),
                (1, nodes) => step.gather(1, nodes),
                (2, nodes) => step.gather(2, nodes),
                (3, nodes) => step.gather(3, nodes),
                (4, nodes) => step.gather(4, nodes),
                (5, nodes) => step.gather(5, nodes),
                (6, nodes) => step.gather(6, nodes),
                (7, nodes) => step.gather(7, nodes),
                (8, nodes) => step.gather(8, nodes),
                (9, nodes) => step.gather(9, nodes),
                (10, nodes) => step.gather(10, nodes),
                (degree, nodes) => step.gather(degree, nodes),
            }
        }
        let changed = step.changed;
        self.current ^= half as u32 * NODE_BYTES;
        for index in 0..std::mem::take(&mut self.late_count) {
            let (offset, lane) = self.late_starts[index];
            self.set(offset, lane);
        }
        self.reached[(self.current / NODE_BYTES) as usize] = Lanes::ZERO;
        changed
    }

    #[inline(always)]
    pub fn frontier(&self) -> Frontier<'_> {
        assert!(self.reached.len().is_power_of_two(), "a search is cleared first");
        let mask = (self.reached.len() as u32 - 1) * NODE_BYTES;
        Frontier { reached: &self.reached, current: self.current, mask }
    }

    #[inline(always)]
    fn set(&mut self, offset: u32, lane: u8) {
        self.reached[((self.current | offset) / NODE_BYTES) as usize].set_bit(lane);
    }
}

/// What a search has reached in its latest level.
#[derive(Clone, Copy)]
pub(in crate::solve) struct Frontier<'a> {
    reached: &'a [Lanes],
    current: u32,
    /// The offset of the last of `reached`, whose length is a power of two.
    mask: u32,
}

impl<'a> Frontier<'a> {
    /// The sources that reach a cell with these ports.
    #[inline(always)]
    pub fn sources_at<S: Simd>(self, simd: S, [a, b, c, d]: [BfsPort; 4]) -> S::Vector {
        (simd.load(self.read(a)) | simd.load(self.read(b)))
            | (simd.load(self.read(c)) | simd.load(self.read(d)))
    }

    /// Whether the source in `lane` reaches a cell with these ports.
    #[inline(always)]
    pub fn has_source_at(self, lane: u8, ports: [BfsPort; 4]) -> bool {
        let word = |port| self.read(port).0[usize::from(lane / 16)];
        let [a, b, c, d] = ports;
        (word(a) | word(b) | word(c) | word(d)) >> (lane % 16) & 1 == 1
    }

    #[inline(always)]
    fn read(self, BfsPort(offset): BfsPort) -> &'a Lanes {
        // SAFETY: the mask leaves a multiple of an item's size, no greater than the last item's offset.
        unsafe { &*self.reached.as_ptr().byte_add(((offset ^ self.current) & self.mask) as usize) }
    }
}

/// One level, part done.
struct LevelUpdate<'a, S: Simd> {
    simd: S,
    /// As long as the [`Adjacency`] has nodes.
    before: &'a [Lanes],
    /// The nodes that are still to be updated, and their neighbours.
    after: &'a mut [Lanes],
    neighbours: &'a [u32],
    live: S::Vector,
    changed: S::Vector,
}

impl<S: Simd> LevelUpdate<'_, S> {
    #[inline(always)]
    fn clear(&mut self, nodes: usize) {
        self.after.split_off_mut(..nodes).expect("as many as the groups").fill(Lanes::ZERO);
    }

    /// Updates the next `nodes` nodes, which have `degree` neighbours each.
    #[inline(always)]
    fn gather(&mut self, degree: usize, nodes: usize) {
        let group = self.after.split_off_mut(..nodes).expect("as many as the groups");
        let all_neighbours =
            self.neighbours.split_off(..degree * nodes).expect("as many as the degrees");
        for (after, neighbours) in group.iter_mut().zip(all_neighbours.chunks_exact(degree)) {
            let mut reached = self.simd.splat(0);
            for &neighbour in neighbours {
                // SAFETY: it is the offset of a node of the adjacency, and `before` has an item for each.
                let theirs = unsafe { &*self.before.as_ptr().byte_add(neighbour as usize) };
                reached = reached | self.simd.load(theirs);
            }
            self.changed = self.changed | (reached ^ self.simd.load(after));
            *after = (reached & self.live).lanes();
        }
    }
}
