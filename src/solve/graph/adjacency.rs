//! The run graph as lists of neighbours, laid out for a search from many sources.

use std::hint::select_unpredictable as pick;

use super::counting_sort::{CLASSES, sorted_by_class};
use super::free_cells::Shape;
use super::run_graph::{Port, RunGraph};
use crate::simd::Lanes;

/// Degrees from this one up are too rare to be worth sorting.
const MANY: u32 = CLASSES as u32 / 2 - 1;

/// What the search keeps for a node.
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

/// Where the search keeps what is known about a port, in bytes.
#[derive(Clone, Copy, Default)]
pub(in crate::solve) struct BfsPort(pub(super) u32);

impl Adjacency {
    /// Has only the runs that are `wanted`, which make up whole components.
    #[inline(always)]
    pub fn new(graph: &RunGraph, wanted: impl Fn(usize) -> bool) -> Self {
        let degrees = degrees(graph);
        let order = order(graph, &degrees, wanted);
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
        let (starts, mut last_across, mut place) = (&mut starts[..offsets.len()], 0, 0);
        for &[across, down] in &graph.crossings {
            let (across, down) = (across as usize, down as usize);
            if offsets[across] != 0 {
                (last_across, place) =
                    (across, pick(across == last_across, place + 1, starts[across]));
                neighbours[place as usize] = offsets[down];
                neighbours[starts[down] as usize] = offsets[across];
                starts[down] += 1;
            }
        }
        Self { offsets, node_count: order.len() + 1, groups, neighbours }
    }

    /// With the two halves of the search that uses it.
    pub fn bytes(shape: Shape) -> usize {
        (shape.runs as usize + 1).next_power_of_two() * (2 * NODE_BYTES as usize + 4)
            + 8 * shape.crossings as usize
    }

    /// Its nodes and its edges.
    pub fn size(&self) -> (f64, f64) {
        (self.node_count as f64, (self.neighbours.len() / 2) as f64)
    }

    /// A port that is one turn from its run reads the level before, in the search's other half.
    #[inline(always)]
    pub fn bfs_ports(&self, [a, b, c, d]: [Port; 4]) -> [BfsPort; 4] {
        let half = self.half() as u32 * NODE_BYTES;
        let bfs_port = |port: Port| BfsPort(self.offsets[port.run()] + port.turns() * half);
        [bfs_port(a), bfs_port(b), bfs_port(c), bfs_port(d)]
    }

    /// The nodes that each half of the search has room for.
    #[inline(always)]
    pub(super) fn half(&self) -> usize {
        self.node_count.next_power_of_two()
    }
}

#[inline(always)]
fn degrees(graph: &RunGraph) -> Vec<u32> {
    let mut degrees = vec![0u32; graph.runs];
    // A horizontal run's crossings come together, so its count stays in a register.
    let (mut last_across, mut degree) = (0, 0);
    for &[across, down] in &graph.crossings {
        (last_across, degree) = (across, pick(across == last_across, degree, 0) + 1);
        degrees[across as usize] = degree;
        degrees[down as usize] += 1;
    }
    degrees
}

/// The `wanted` runs, in the order of their nodes.
#[inline(always)]
fn order(graph: &RunGraph, degrees: &[u32], wanted: impl Fn(usize) -> bool) -> Vec<u32> {
    let (mut kept, mut kept_count) = (vec![(0, 0); graph.runs], 0);
    for (run, &degree) in degrees.iter().enumerate().skip(1) {
        let class = degree.min(MANY) + (MANY + 1) * u32::from(run >= graph.first_down);
        kept[kept_count] = (run as u32, class as u8);
        kept_count += usize::from(wanted(run));
    }
    sorted_by_class(&kept[..kept_count])
}
