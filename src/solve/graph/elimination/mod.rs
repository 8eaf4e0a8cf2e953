//! Eliminating the runs one by one, and joining each one's neighbours by weighted shortcuts.
//!
//! The neighbours that a run has when it goes are its ancestors in the elimination tree, and
//! some shortest path between two runs climbs from both to a common ancestor. Runs of low
//! degree go first, in independent rounds, which keeps the tree shallow. That is cheap only
//! while degrees stay small, as in mazes and on crowded boards, so it gives up when they grow.

mod corridors;
mod junctions;

use super::RunGraph;
use crate::solve::search::Budget;

#[derive(Clone, Copy, Default)]
pub(in crate::solve) struct Shortcut {
    pub to: u32,
    /// The turns along it.
    pub length: u32,
}

/// An edge between two runs that are left.
#[derive(Clone, Copy, Default)]
struct Edge {
    ends: [u32; 2],
    length: u32,
}

/// The runs that have gone, in order, with the shortcuts that each had then.
struct Log {
    runs: Vec<u32>,
    /// Where the shortcuts of each start, and then where those of the last end.
    starts: Vec<u32>,
    shortcuts: Vec<Shortcut>,
}

/// The result. Its nodes are ranks: places in the order of elimination.
pub(in crate::solve) struct Elimination {
    /// Per run, its rank. Run 0 has rank 0.
    pub ranks: Vec<u32>,
    /// Per rank, its lowest ancestor, or [`Self::ROOT`].
    pub parents: Vec<u32>,
    /// Per rank, how many ancestors it has.
    pub depths: Vec<u32>,
    pub max_depth: u32,
    starts: Vec<u32>,
    shortcuts: Vec<Shortcut>,
}

impl Elimination {
    pub const ROOT: u32 = u32::MAX;

    pub fn new(graph: &RunGraph, budget: &mut Budget) -> Option<Self> {
        let mut log = Log { runs: vec![0], starts: vec![0, 0], shortcuts: Vec::new() };
        let mut runs = Vec::from_iter(1..graph.runs as u32);
        let mut edges =
            Vec::from_iter(graph.crossings.iter().map(|&ends| Edge { ends, length: 1 }));
        corridors::eliminate(&mut runs, &mut edges, &mut log);
        junctions::eliminate(runs, &edges, &mut log, budget)?;
        Some(Self::from_log(log))
    }

    fn from_log(Log { runs, starts, mut shortcuts }: Log) -> Self {
        let mut ranks = vec![0; runs.len()];
        for (&run, rank) in runs.iter().zip(0..) {
            ranks[run as usize] = rank;
        }
        for shortcut in &mut shortcuts {
            shortcut.to = ranks[shortcut.to as usize];
        }
        let depths = vec![0; runs.len()];
        let mut tree = Self { ranks, parents: runs, depths, max_depth: 0, starts, shortcuts };
        for rank in (0..tree.ranks.len()).rev() {
            let parent = match tree.upward(rank) {
                [one, other] => one.to.min(other.to),
                upward => {
                    upward.iter().fold(Self::ROOT, |lowest, shortcut| lowest.min(shortcut.to))
                }
            };
            let depth = tree.depths.get(parent as usize).map_or(0, |depth| depth + 1);
            (tree.parents[rank], tree.depths[rank]) = (parent, depth);
            tree.max_depth = tree.max_depth.max(depth);
        }
        tree
    }

    /// The shortcuts from `rank`, all of which lead to ancestors. One may be listed twice.
    #[inline(always)]
    pub fn upward(&self, rank: usize) -> &[Shortcut] {
        &self.shortcuts[self.starts[rank] as usize..self.starts[rank + 1] as usize]
    }

    /// The typical climb is a mean over a few evenly spaced runs.
    pub fn size(&self) -> TreeSize {
        let starts = self.ranks.iter().skip(1).step_by(self.ranks.len() / 8 + 1);
        let (count, mut ranks, mut shortcuts) = (starts.len().max(1) as f64, 0, 0);
        for &start in starts {
            let mut rank = start;
            while rank != Self::ROOT {
                (ranks, shortcuts) = (ranks + 1, shortcuts + self.upward(rank as usize).len());
                rank = self.parents[rank as usize];
            }
        }
        TreeSize {
            runs: self.ranks.len(),
            depth: self.max_depth,
            shortcuts: self.shortcuts.len() as f64,
            climbed_ranks: f64::from(ranks) / count,
            climbed_shortcuts: shortcuts as f64 / count,
        }
    }
}

/// The measures of an elimination tree that its kernels' prices follow.
#[derive(Clone, Copy)]
pub(in crate::solve) struct TreeSize {
    pub runs: usize,
    pub depth: u32,
    pub shortcuts: f64,
    /// On a typical way to the root.
    pub climbed_ranks: f64,
    pub climbed_shortcuts: f64,
}
