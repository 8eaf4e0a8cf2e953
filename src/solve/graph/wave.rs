//! Breadth-first search of the run graph from 256 sources at once, one to each bit of a vector.

use super::{Port, RunGraph};
use crate::simd::{Lanes, Simd, Vector};

/// The sources of one wave.
pub(in crate::solve) const LANES: usize = 256;

/// Degrees from this one up are too rare to be worth sorting.
const MANY: usize = 32;

/// The run graph, renumbered so that a level's loops are predictable and its reads stay in
/// cache: all the horizontal runs by degree, then the vertical ones.
pub(in crate::solve) struct Adjacency {
    /// Per run, its new number. Run 0 keeps its own.
    nodes: Vec<u32>,
    /// Consecutive nodes of one degree: the degree, and how many.
    groups: Vec<(u32, u32)>,
    /// The neighbours of each node in turn, all below `nodes.len()`, as byte offsets of [`Lanes`].
    neighbours: Vec<u32>,
}

/// Where a wave keeps what is known about a port.
#[derive(Clone, Copy, Default)]
pub(in crate::solve) struct Probe(u32);

impl Adjacency {
    pub fn new(graph: &RunGraph) -> Self {
        let mut degrees = vec![0u32; graph.runs];
        for &run in graph.crossings.as_flattened() {
            degrees[run as usize] += 1;
        }
        let mut classes =
            Vec::from_iter(degrees.iter().map(|&degree| degree.min(MANY as u32) as u8));
        for &[_, down] in &graph.crossings {
            classes[down as usize] |= 2 * MANY as u8;
        }
        let mut next_node = [0; 256];
        for &class in &classes {
            next_node[usize::from(class)] += 1;
        }
        exclusive_sums(&mut next_node);
        let (mut nodes, mut starts) = (vec![0; graph.runs], vec![0; graph.runs]);
        for ((node, &class), &degree) in nodes.iter_mut().zip(&classes).zip(&degrees) {
            *node = next_node[usize::from(class)];
            next_node[usize::from(class)] += 1;
            starts[*node as usize] = degree;
        }
        let groups = starts.chunk_by(u32::eq).map(|group| (group[0], group.len() as u32)).collect();
        exclusive_sums(&mut starts);
        let mut neighbours = vec![0; 2 * graph.crossings.len()];
        for &[across, down] in &graph.crossings {
            let (across, down) = (nodes[across as usize], nodes[down as usize]);
            for (node, neighbour) in [(across, down), (down, across)] {
                neighbours[starts[node as usize] as usize] = neighbour * size_of::<Lanes>() as u32;
                starts[node as usize] += 1;
            }
        }
        Self { nodes, groups, neighbours }
    }

    /// A port that is one turn from its run reads the level before.
    #[inline(always)]
    pub fn probes(&self, [a, b, c, d]: [Port; 4]) -> [Probe; 4] {
        let probe = |port: Port| Probe(self.nodes[port.run()] + port.turns() * self.half() as u32);
        [probe(a), probe(b), probe(c), probe(d)]
    }

    #[inline(always)]
    fn half(&self) -> usize {
        self.nodes.len().next_power_of_two()
    }
}

fn exclusive_sums(counts: &mut [u32]) {
    let mut sum = 0;
    for count in counts {
        sum += std::mem::replace(count, sum);
    }
}

#[derive(Default)]
pub(in crate::solve) struct Wave {
    /// Per node, the sources that reach it with exactly this level's segments, and in the other
    /// half with one fewer. A walk can step back and forth, so a node that is reached once is
    /// reached again every second level.
    reached: Vec<Lanes>,
    /// Where this level's half starts.
    current: usize,
    segments: u32,
    /// Whether this level reached anything new, or may have.
    is_moving: bool,
    /// The nodes that a source gets onto with its second segment, and its lane.
    late_starts: Vec<(u32, u8)>,
}

impl Wave {
    /// Goes to level 1 from up to [`LANES`] sources.
    #[inline(always)]
    pub fn start(&mut self, adjacency: &Adjacency, sources: &[[Probe; 4]]) {
        let half = adjacency.half();
        self.reached.resize(2 * half, Lanes::ZERO);
        self.reached[..adjacency.nodes.len()].fill(Lanes::ZERO);
        self.reached[half..][..adjacency.nodes.len()].fill(Lanes::ZERO);
        (self.current, self.segments, self.is_moving) = (0, 1, true);
        self.late_starts.resize(4 * LANES + 1, (0, 0));
        let mut late_count = 0;
        for (probes, lane) in sources.iter().zip(0..=u8::MAX) {
            for &Probe(slot) in probes {
                let is_late = slot as usize >= half;
                self.set(if is_late { 0 } else { slot as usize }, lane);
                self.late_starts[late_count] = (slot % half as u32, lane);
                late_count += usize::from(is_late);
            }
        }
        self.late_starts.truncate(late_count);
        self.reached[0] = Lanes::ZERO;
    }

    /// The level: how many segments the wave has gone.
    #[inline(always)]
    pub fn segments(&self) -> u32 {
        self.segments
    }

    /// Goes one segment further, unless that can reach no more ports.
    #[inline(always)]
    pub fn advance<S: Simd>(&mut self, simd: S, adjacency: &Adjacency) -> bool {
        if !self.is_moving {
            return false;
        }
        let (count, half) = (adjacency.nodes.len(), adjacency.half());
        let (first, second) = self.reached.split_at_mut(half);
        let (before, after) = if self.current == 0 { (first, second) } else { (second, first) };
        let mut step = Step {
            simd,
            before: &before[..count],
            after: &mut after[..count],
            node: 0,
            neighbours: &adjacency.neighbours,
            gained: simd.splat(0),
        };
        for &(degree, nodes) in &adjacency.groups {
            match (degree as usize, nodes as usize) {
                (0, nodes) => step.node += nodes,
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
        self.is_moving = !step.gained.is_zero() || self.segments == 1;
        self.current ^= half;
        self.segments += 1;
        while let Some((node, lane)) = self.late_starts.pop() {
            self.set(self.current + node as usize, lane);
        }
        true
    }

    /// The sources that reach a cell with these ports in this level.
    #[inline(always)]
    pub fn sources_at<S: Simd>(&self, simd: S, [a, b, c, d]: [Probe; 4]) -> S::Vector {
        (simd.load(self.read(a)) | simd.load(self.read(b)))
            | (simd.load(self.read(c)) | simd.load(self.read(d)))
    }

    /// One lane of [`Self::sources_at`].
    #[inline(always)]
    pub fn reaches(&self, lane: u8, [a, b, c, d]: [Probe; 4]) -> bool {
        let word = |probe| self.read(probe).0[usize::from(lane / 16)];
        (word(a) | word(b) | word(c) | word(d)) >> (lane % 16) & 1 == 1
    }

    #[inline(always)]
    fn read(&self, Probe(slot): Probe) -> &Lanes {
        &self.reached[slot as usize ^ self.current]
    }

    #[inline(always)]
    fn set(&mut self, slot: usize, lane: u8) {
        self.reached[slot].0[usize::from(lane / 16)] |= 1 << (lane % 16);
    }
}

/// One level, part done.
struct Step<'a, S: Simd> {
    simd: S,
    /// As long as the [`Adjacency`] has nodes.
    before: &'a [Lanes],
    after: &'a mut [Lanes],
    node: usize,
    neighbours: &'a [u32],
    gained: S::Vector,
}

impl<S: Simd> Step<'_, S> {
    /// Updates the next `nodes` nodes, which have `degree` neighbours each.
    #[inline(always)]
    fn gather(&mut self, degree: usize, nodes: usize) {
        let group = self.node..self.node + nodes;
        let all_neighbours =
            self.neighbours.split_off(..degree * nodes).expect("as many as the degrees");
        for (after, neighbours) in
            self.after[group].iter_mut().zip(all_neighbours.chunks_exact(degree))
        {
            let mut reached = self.simd.splat(0);
            for &neighbour in neighbours {
                // SAFETY: it is the offset of a node of the adjacency, and `before` has an item for each.
                let theirs = unsafe { &*self.before.as_ptr().byte_add(neighbour as usize) };
                reached = reached | self.simd.load(theirs);
            }
            self.gained = self.gained | (reached ^ self.simd.load(after));
            *after = reached.lanes();
        }
        self.node += nodes;
    }
}
