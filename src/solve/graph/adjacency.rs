//! The run graph as lists of neighbours, laid out for waves.

use super::{Port, RunGraph};
use crate::simd::Lanes;

/// Degrees from this one up are too rare to be worth sorting.
const MANY: u32 = 31;

/// What a wave keeps for a node.
pub(super) const NODE_BYTES: u32 = size_of::<Lanes>() as u32;

/// The runs are renumbered so that a level's loops are predictable and its reads stay in
/// cache: all the horizontal runs by degree, then the vertical ones.
pub(in crate::solve) struct Adjacency {
    /// Per run, its node's offset in bytes. Run 0, and every run that is left out, has node 0.
    offsets: Vec<u32>,
    pub(super) node_count: usize,
    /// Consecutive nodes of one degree, from node 1: the degree, and how many.
    pub(super) groups: Vec<(u32, u32)>,
    /// The offsets of the neighbours of each node in turn.
    pub(super) neighbours: Vec<u32>,
}

/// Where a wave keeps what is known about a port, in bytes.
#[derive(Clone, Copy, Default)]
pub(in crate::solve) struct Probe(pub(super) u32);

impl Adjacency {
    /// Has only the runs that are `wanted`, which make up whole components.
    #[inline(always)]
    pub fn new(graph: &RunGraph, wanted: impl Fn(usize) -> bool) -> Self {
        // Each edge, with its places in the lists of its two runs.
        let (mut edges, mut edge_count) = (vec![[0u32; 4]; graph.crossings.len() + 1], 0);
        for &[across, down] in &graph.crossings {
            edges[edge_count] = [across, down, 0, 0];
            edge_count += usize::from(wanted(across as usize));
        }
        edges.truncate(edge_count);
        let mut degrees = vec![0u32; graph.runs];
        let (mut last_across, mut degree) = (0, 0);
        for [across, down, in_across, in_down] in &mut edges {
            *in_across = std::hint::select_unpredictable(*across == last_across, degree, 0);
            *in_down = degrees[*down as usize];
            (last_across, degree) = (*across, *in_across + 1);
            (degrees[*across as usize], degrees[*down as usize]) = (degree, *in_down + 1);
        }

        let (mut kept, mut kept_count) = (vec![(0u32, 0u8); graph.runs], 0);
        for (run, &degree) in degrees.iter().enumerate().skip(1) {
            let class = degree.min(MANY) + (MANY + 1) * u32::from(run >= graph.first_down);
            kept[kept_count] = (run as u32, class as u8);
            kept_count += usize::from(wanted(run));
        }
        let order = sorted_by_class(&kept[..kept_count]);

        let (mut offsets, mut groups) = (vec![0; graph.runs], Vec::new());
        let (mut starts, mut start, mut group) = (degrees, 0, (0, 0));
        for (&run, node) in order.iter().zip(1..) {
            let degree = std::mem::replace(&mut starts[run as usize], start);
            (offsets[run as usize], start) = (node * NODE_BYTES, start + degree);
            if degree != group.0 {
                groups.push(std::mem::replace(&mut group, (degree, 0)));
            }
            group.1 += 1;
        }
        groups.push(group);

        let mut neighbours = vec![0; start as usize];
        for &[across, down, in_across, in_down] in &edges {
            let (across, down) = (across as usize, down as usize);
            neighbours[(starts[across] + in_across) as usize] = offsets[down];
            neighbours[(starts[down] + in_down) as usize] = offsets[across];
        }
        Self { offsets, node_count: order.len() + 1, groups, neighbours }
    }

    /// A port that is one turn from its run reads the level before, in the wave's other half.
    #[inline(always)]
    pub fn probes(&self, [a, b, c, d]: [Port; 4]) -> [Probe; 4] {
        let half = self.half() as u32 * NODE_BYTES;
        let probe = |port: Port| Probe(self.offsets[port.run()] + port.turns() * half);
        [probe(a), probe(b), probe(c), probe(d)]
    }

    /// The nodes that each half of a wave has room for.
    #[inline(always)]
    pub(super) fn half(&self) -> usize {
        self.node_count.next_power_of_two()
    }
}

/// A stable counting sort.
#[inline(always)]
pub(in crate::solve) fn sorted_by_class(items: &[(u32, u8)]) -> Vec<u32> {
    const CLASSES: usize = 2 * (MANY as usize + 1);
    let mut next = [0u32; CLASSES];
    let places = Vec::from_iter(items.iter().map(|&(_, class)| {
        let count = &mut next[usize::from(class) % CLASSES];
        std::mem::replace(count, *count + 1)
    }));
    let mut sum = 0;
    for count in &mut next {
        sum += std::mem::replace(count, sum);
    }
    let mut sorted = vec![0; items.len()];
    for (&(item, class), place) in items.iter().zip(places) {
        sorted[(next[usize::from(class) % CLASSES] + place) as usize] = item;
    }
    sorted
}
