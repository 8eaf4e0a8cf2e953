//! Eliminating the runs one by one, and joining each one's neighbours by weighted shortcuts.
//!
//! The neighbours that a run has when it goes are its ancestors in the elimination tree, and
//! some shortest path between two runs climbs from both to a common ancestor. Runs of low
//! degree go first, in independent rounds, which keeps the tree shallow. That is cheap only
//! while degrees stay small, as in mazes and on crowded boards, so it gives up when they grow.

use super::RunGraph;
use crate::solve::search::Budget;

/// Past this degree the shortcuts cost more than searching does.
const MAX_DEGREE: u32 = 160;
/// The memory budget, of 8 bytes each.
const MAX_SHORTCUTS: usize = 1 << 25;

#[derive(Clone, Copy, Default)]
pub(in crate::solve) struct Shortcut {
    pub to: u32,
    /// The turns along it.
    pub length: u32,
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
        let mut shrinking = Shrinking::new(graph);
        let mut left = Vec::from_iter(0..graph.runs as u32);
        let mut order = Vec::with_capacity(graph.runs);
        let mut limit = 2;
        for round in 1.. {
            let mut kept = 0;
            for index in 0..left.len() {
                let run = left[index];
                let list = shrinking.lists[run as usize];
                if list.length <= limit && list.touched_in != round {
                    budget.spend(shrinking.eliminate(run, round))?;
                    order.push(run);
                } else {
                    left[kept] = run;
                    kept += 1;
                }
            }
            left.truncate(kept);
            let degrees = left.iter().map(|&run| shrinking.lists[run as usize].length);
            let Some(least) = degrees.clone().min() else { break };
            let mean = degrees.map(u64::from).sum::<u64>() as f32 / kept as f32;
            limit = (least + 1).max((0.8 * mean) as u32).max(2);
            budget.spend(4 * kept as u64)?;
            if limit > MAX_DEGREE || shrinking.shortcuts.len() > MAX_SHORTCUTS {
                return None;
            }
        }
        Some(Self::from_order(&order, &shrinking))
    }

    fn from_order(order: &[u32], shrunk: &Shrinking) -> Self {
        let mut ranks = vec![0; order.len()];
        for (&run, rank) in order.iter().zip(0..) {
            ranks[run as usize] = rank;
        }
        let (mut parents, mut starts) =
            (Vec::with_capacity(order.len()), Vec::with_capacity(order.len() + 1));
        let mut shortcuts = Vec::with_capacity(2 * order.len());
        starts.push(0);
        for &run in order {
            let mut parent = Self::ROOT;
            for &Shortcut { to, length } in &shrunk.shortcuts[shrunk.lists[run as usize].range()] {
                parent = parent.min(ranks[to as usize]);
                shortcuts.push(Shortcut { to: ranks[to as usize], length });
            }
            parents.push(parent);
            starts.push(shortcuts.len() as u32);
        }
        let mut depths = vec![0; order.len()];
        for (rank, &parent) in parents.iter().enumerate().rev() {
            depths[rank] = depths.get(parent as usize).map_or(0, |depth| depth + 1);
        }
        let max_depth = depths.iter().copied().max().unwrap_or(0);
        Self { ranks, parents, depths, max_depth, starts, shortcuts }
    }

    /// The shortcuts from `rank`, all of which lead to ancestors.
    #[inline(always)]
    pub fn upward(&self, rank: usize) -> &[Shortcut] {
        &self.shortcuts[self.starts[rank] as usize..self.starts[rank + 1] as usize]
    }
}

/// The graph of the runs that are left. A run that has gone keeps its last list.
struct Shrinking {
    lists: Vec<List>,
    shortcuts: Vec<Shortcut>,
    /// Per run, its place in the list that was last looked through. Stale for runs not in it.
    places: Vec<u32>,
}

/// One run's part of `shortcuts`.
#[derive(Clone, Copy)]
struct List {
    start: u32,
    length: u32,
    capacity: u32,
    /// The last round in which a neighbour went.
    touched_in: u32,
}

impl List {
    #[inline(always)]
    fn range(self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

impl Shrinking {
    fn new(graph: &RunGraph) -> Self {
        let mut total = 0;
        let mut lists = Vec::from_iter(graph.degrees().into_iter().map(|capacity| {
            total += capacity;
            List { start: total - capacity, length: 0, capacity, touched_in: 0 }
        }));
        let mut shortcuts = vec![Shortcut::default(); total as usize];
        for &[across, down] in &graph.crossings {
            for (from, to) in [(across, down), (down, across)] {
                let list = &mut lists[from as usize];
                shortcuts[list.range().end] = Shortcut { to, length: 1 };
                list.length += 1;
            }
        }
        Self { lists, shortcuts, places: vec![0; graph.runs] }
    }

    /// Returns what it cost.
    #[inline(always)]
    fn eliminate(&mut self, run: u32, round: u32) -> u64 {
        let Self { lists, shortcuts, places } = self;
        let own = lists[run as usize].range();
        let mut steps = 0;
        for index in own.clone() {
            let Shortcut { to: neighbour, length: to_neighbour } = shortcuts[index];
            let mut list = lists[neighbour as usize];
            for (shortcut, place) in shortcuts[list.range()].iter().zip(0..) {
                places[shortcut.to as usize] = place;
            }
            steps += 10 + list.range().len() + 2 * own.len();
            list.length -= 1;
            let (last, gap) = (shortcuts[list.range().end], places[run as usize]);
            shortcuts[(list.start + gap) as usize] = last;
            places[last.to as usize] = gap;

            for other in own.clone().filter(|&other| other != index) {
                let Shortcut { to, length } = shortcuts[other];
                let (length, place) = (length + to_neighbour, places[to as usize] as usize);
                match shortcuts[list.range()].get_mut(place) {
                    Some(known) if known.to == to => known.length = known.length.min(length),
                    _ => push(shortcuts, &mut list, Shortcut { to, length }),
                }
            }
            lists[neighbour as usize] = List { touched_in: round, ..list };
        }
        10 + steps as u64
    }
}

#[inline(always)]
fn push(shortcuts: &mut Vec<Shortcut>, list: &mut List, shortcut: Shortcut) {
    if list.length == list.capacity {
        let start = shortcuts.len();
        shortcuts.extend_from_within(list.range());
        (list.start, list.capacity) = (start as u32, 2 * list.capacity + 2);
        shortcuts.resize(start + list.capacity as usize, Shortcut::default());
    }
    shortcuts[list.range().end] = shortcut;
    list.length += 1;
}
