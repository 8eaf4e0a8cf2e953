//! The elimination tree.

use super::log::{Log, Shortcut};

/// Its nodes are ranks: places in the order of elimination.
pub(in crate::solve) struct Elimination {
    /// Per run, its rank. Run 0 has rank 0.
    pub ranks: Vec<u32>,
    /// Per rank, its lowest ancestor, or [`Self::ROOT`].
    pub parents: Vec<u32>,
    /// Per rank, how many ancestors it has.
    pub depths: Vec<u32>,
    pub size: TreeSize,
    starts: Vec<u32>,
    shortcuts: Vec<Shortcut>,
}

impl Elimination {
    pub const ROOT: u32 = u32::MAX;

    pub(super) fn new(Log { runs, starts, mut shortcuts }: Log) -> Self {
        let mut ranks = vec![0; runs.len()];
        for (&run, rank) in runs.iter().zip(0..) {
            ranks[run as usize] = rank;
        }
        for shortcut in &mut shortcuts {
            shortcut.to = ranks[shortcut.to as usize];
        }
        let depths = vec![0; runs.len()];
        let mut tree =
            Self { ranks, parents: runs, depths, size: TreeSize::default(), starts, shortcuts };
        for rank in (0..tree.ranks.len()).rev() {
            let parent = match tree.upward(rank) {
                [one, other] => one.to.min(other.to),
                upward => {
                    upward.iter().fold(Self::ROOT, |lowest, shortcut| lowest.min(shortcut.to))
                }
            };
            let depth = tree.depths.get(parent as usize).map_or(0, |depth| depth + 1);
            (tree.parents[rank], tree.depths[rank]) = (parent, depth);
        }
        tree.size = tree.measure();
        tree
    }

    pub(super) fn bytes(&self) -> usize {
        4 * size_of_val(&*self.ranks) + size_of_val(&*self.shortcuts)
    }

    /// The shortcuts from `rank`, all of which lead to ancestors. One may be listed twice.
    #[inline(always)]
    pub fn upward(&self, rank: usize) -> &[Shortcut] {
        &self.shortcuts[self.starts[rank] as usize..self.starts[rank + 1] as usize]
    }

    /// The typical climb is a mean over a few evenly spaced runs.
    fn measure(&self) -> TreeSize {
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
            depth: self.depths.iter().copied().max().unwrap_or(0),
            shortcuts: self.shortcuts.len() as f64,
            climbed_ranks: f64::from(ranks) / count,
            climbed_shortcuts: shortcuts as f64 / count,
        }
    }
}

/// The measures of an elimination tree that its kernels' prices follow.
#[derive(Clone, Copy, Default)]
pub(in crate::solve) struct TreeSize {
    pub runs: usize,
    pub depth: u32,
    pub shortcuts: f64,
    /// On a typical way to the root.
    pub climbed_ranks: f64,
    pub climbed_shortcuts: f64,
}
