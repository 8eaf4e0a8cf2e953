//! The graph of one region, with its nodes numbered afresh so that work on it stays in the cache.

use super::nodes::Nodes;

/// Where a node is, after a cut: in which region, and its number there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place {
    pub region: u32,
    pub node: u32,
}

impl Place {
    /// For a node that the cut has taken out, or has left alone.
    pub const NOWHERE: Self = Self { region: u32::MAX, node: 0 };
}

/// The horizontal nodes come first.
#[derive(Default)]
pub(super) struct Subgraph {
    /// Per node, its number on the whole board.
    pub members: Vec<u32>,
    pub horizontal_count: usize,
    /// Per node, where its neighbours end.
    ends: Vec<u32>,
    neighbours: Vec<u32>,
    /// How many neighbours there is room for.
    most_edges: usize,
}

impl Subgraph {
    /// The graph of the whole board, unless `reserve` refuses its bytes.
    #[inline(always)]
    pub fn whole(nodes: &Nodes, mut reserve: impl FnMut(usize) -> Option<()>) -> Option<Self> {
        // Each node has at most a neighbour for each cell of one line.
        let lengths = nodes.rectangles.iter().enumerate().map(|(node, rectangle)| {
            let axis = usize::from(node >= nodes.horizontal_count);
            (rectangle.high[axis] - rectangle.low[axis]) as usize + 1
        });
        let (count, most_edges) = (nodes.rectangles.len(), lengths.sum::<usize>());
        let mut graph = Self {
            members: Vec::from_iter(0..count as u32),
            horizontal_count: nodes.horizontal_count,
            most_edges,
            ..Self::default()
        };
        reserve(graph.bytes())?;
        let (mut ends, mut neighbours, mut length) =
            (Vec::with_capacity(count), vec![0; most_edges + 1], 0);
        for axis in 0..2 {
            nodes.for_each_crossing(
                axis,
                #[inline(always)]
                |crossers| {
                    let (places, mut kept, mut last) = (&mut neighbours[length..], 0, u32::MAX);
                    for &crosser in crossers {
                        places[kept] = crosser;
                        kept += usize::from(std::mem::replace(&mut last, crosser) != crosser);
                    }
                    length += kept;
                    ends.push(length as u32);
                },
            );
        }
        neighbours.truncate(length);
        (graph.ends, graph.neighbours) = (ends, neighbours);
        Some(graph)
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.members.len()
    }

    /// Each crossing counts twice.
    pub fn edge_count(&self) -> usize {
        self.neighbours.len()
    }

    pub fn bytes(&self) -> usize {
        4 * (2 * self.len() + self.most_edges)
    }

    #[inline(always)]
    pub fn neighbours(&self, node: usize) -> &[u32] {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.neighbours[start as usize..self.ends[node] as usize]
    }

    /// The graphs of the components that have more than one node, and where each node is in them.
    /// Regions are numbered from 0.
    pub fn split(&self, components: &mut Components) -> (Vec<Self>, Vec<Place>) {
        let (mut regions, mut places) = (Vec::<Self>::new(), vec![Place::NOWHERE; self.len()]);
        // A component's root is its first node, so it has its place before the others.
        for node in 0..self.len() {
            let root = components.root(node as u32) as usize;
            let size = components.sizes[root] as usize;
            if size < 2 {
                continue;
            }
            if root == node {
                places[root].region = regions.len() as u32;
                regions.push(Self {
                    members: Vec::with_capacity(size),
                    ends: Vec::with_capacity(size),
                    ..Self::default()
                });
            }
            let region = &mut regions[places[root].region as usize];
            places[node] = Place { region: places[root].region, node: region.len() as u32 };
            region.members.push(self.members[node]);
            region.horizontal_count += usize::from(node < self.horizontal_count);
            region.most_edges += self.neighbours(node).len();
        }
        for region in &mut regions {
            region.neighbours = vec![0; region.most_edges + 1];
        }
        for (node, place) in places.iter().enumerate() {
            let Some(Self { ends, neighbours, .. }) = regions.get_mut(place.region as usize) else {
                continue;
            };
            let mut length = ends.last().map_or(0, |&end| end as usize);
            for &neighbour in self.neighbours(node) {
                let theirs = places[neighbour as usize];
                neighbours[length] = theirs.node;
                length += usize::from(theirs.region == place.region);
            }
            ends.push(length as u32);
        }
        for region in &mut regions {
            region.neighbours.truncate(region.ends[region.len() - 1] as usize);
        }
        (regions, places)
    }
}

/// A union-find over the nodes that a cut leaves, in which a parent is never above its child.
pub(super) struct Components {
    parents: Vec<u32>,
    /// For a root, the nodes of its component. Zero for a node that is out.
    pub sizes: Vec<u32>,
}

impl Components {
    pub fn without(graph: &Subgraph, out: impl Iterator<Item = u32>) -> Self {
        let mut components =
            Self { parents: Vec::from_iter(0..graph.len() as u32), sizes: vec![1; graph.len()] };
        out.for_each(|node| components.sizes[node as usize] = 0);
        for node in 0..graph.horizontal_count {
            if components.sizes[node] > 0 {
                components.join_neighbours(graph, node as u32);
            }
        }
        components
    }

    /// Brings back a node that was out.
    pub fn restore(&mut self, graph: &Subgraph, node: u32) {
        self.sizes[node as usize] = 1;
        self.join_neighbours(graph, node);
    }

    #[inline(always)]
    fn join_neighbours(&mut self, graph: &Subgraph, node: u32) {
        let mut own = self.root(node);
        for &neighbour in graph.neighbours(node as usize) {
            if self.parents[neighbour as usize] == own || self.sizes[neighbour as usize] == 0 {
                continue;
            }
            let theirs = self.root(neighbour);
            if theirs != own {
                let higher = own.max(theirs) as usize;
                own = own.min(theirs);
                self.parents[higher] = own;
                self.sizes[own as usize] += self.sizes[higher];
            }
            self.parents[neighbour as usize] = own;
        }
    }

    #[inline(always)]
    pub fn root(&mut self, mut node: u32) -> u32 {
        while self.parents[node as usize] != node {
            let grandparent = self.parents[self.parents[node as usize] as usize];
            self.parents[node as usize] = grandparent;
            node = grandparent;
        }
        node
    }
}
