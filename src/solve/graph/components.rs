//! The connected components of the run graph, which show at once that a pair is impossible.

use super::run_graph::{Port, RunGraph};

pub(in crate::solve) struct Components {
    /// Per run, the lowest run that it is connected to.
    roots: Vec<u32>,
}

impl Components {
    /// A union-find in which a parent is never above its child.
    pub fn new(graph: &RunGraph) -> Self {
        let mut parents = Vec::from_iter(0..graph.runs as u32);
        let (mut last_across, mut own_root) = (0, 0);
        for &[across, down] in &graph.crossings {
            // A horizontal run's crossings come together, and before them it is alone.
            own_root = std::hint::select_unpredictable(across == last_across, own_root, across);
            last_across = across;
            let mut root = parents[parents[down as usize] as usize];
            while parents[root as usize] != root {
                let grandparent = parents[parents[root as usize] as usize];
                parents[root as usize] = grandparent;
                root = grandparent;
            }
            let higher = own_root.max(root);
            own_root = own_root.min(root);
            parents[higher as usize] = own_root;
            parents[down as usize] = own_root;
        }
        for run in 0..parents.len() {
            parents[run] = parents[parents[run] as usize];
        }
        Self { roots: parents }
    }

    /// Per run, a number for its component, below the count of runs. Run 0 alone has 0.
    pub fn numbers(&self) -> &[u32] {
        &self.roots
    }

    /// A component's number for each of `from` that is connected to one of `to`, and 0 for the others.
    #[inline(always)]
    pub fn shared(&self, from: [Port; 4], to: [Port; 4]) -> [u32; 4] {
        let numbers = |[a, b, c, d]: [Port; 4]| {
            [self.roots[a.run()], self.roots[b.run()], self.roots[c.run()], self.roots[d.run()]]
        };
        let (mut shared, [a, b, c, d]) = (numbers(from), numbers(to));
        for own in &mut shared {
            *own *= u32::from((*own == a) | (*own == b) | (*own == c) | (*own == d));
        }
        shared
    }
}
