//! Eliminating dead ends and corridors: the runs with at most two neighbours.
//!
//! That is nearly all of a maze. Such a run turns two edges into one, so a plain list of edges
//! will do. Whether a run or an edge stays is too hard to predict to branch on, so lists are
//! written either way and grow only if it does.

use std::hint::select_unpredictable as pick;

use super::log::{Edge, Log, Shortcut};
use crate::solve::graph::run_graph::RunGraph;
use crate::solve::interface::{Budget, Operation, cache_slowdown};

/// What a run or an edge costs in one round, in shortcuts.
const ROUND_SHORTCUTS: f64 = 7.0;

/// Rounds end when fewer than one run in this many goes.
const LEAST_YIELD: usize = 8;

/// Added to a run's degree once a neighbour has gone, so that the run itself stays for this round.
const MUST_STAY: u32 = 1 << 31;

#[derive(Clone, Copy, Default)]
struct Node {
    degree: u32,
    /// The last two of its edges to be linked, the later first. Run 0 stands for none.
    neighbours: [u32; 2],
    lengths: [u32; 2],
}

impl Node {
    #[inline(always)]
    fn link(&mut self, to: u32, length: u32) {
        self.degree += 1;
        self.neighbours = [to, self.neighbours[0]];
        self.lengths = [length, self.lengths[0]];
    }

    #[inline(always)]
    fn stays(&self) -> bool {
        self.degree > 2
    }
}

/// Returns the runs and the edges that are left.
pub(super) fn eliminate(
    graph: &RunGraph,
    log: &mut Log,
    budget: &mut Budget,
) -> (Vec<u32>, Vec<Edge>) {
    let mut nodes = vec![Node::default(); graph.runs];
    let mut runs = Vec::from_iter(1..graph.runs as u32);
    let mut edges = Vec::from_iter(graph.crossings.iter().map(|&ends| Edge { ends, length: 1 }));
    let slowdown = cache_slowdown(4.0 * nodes.len() as f64);
    log.reserve(graph.runs);
    while !runs.is_empty() {
        let items = (runs.len() + edges.len()) as f64;
        budget.spend(Operation::Shortcut, ROUND_SHORTCUTS * items * slowdown);
        for &Edge { ends: [one, other], length } in &edges {
            nodes[one as usize].link(other, length);
            nodes[other as usize].link(one, length);
        }
        let runs_before = runs.len();
        let first_gone = log.runs.len();
        choose(&mut runs, &mut nodes, &mut log.runs);
        let stays = |run: u32| nodes[run as usize].stays();
        keep_where(&mut edges, |edge| stays(edge.ends[0]) & stays(edge.ends[1]));
        bypass(first_gone, &nodes, &mut edges, log);
        if (runs_before - runs.len()) * LEAST_YIELD < runs_before {
            break;
        }
        for &run in &runs {
            nodes[run as usize] = Node::default();
        }
    }
    (runs, edges)
}

/// Moves runs of low degree, no two of them neighbours, from `runs` to `gone`.
fn choose(runs: &mut Vec<u32>, nodes: &mut [Node], gone: &mut Vec<u32>) {
    let mut count = gone.len();
    gone.resize(count + runs.len(), 0);
    let places = gone.as_mut_slice();
    keep_where(runs, |&run| {
        let node = &nodes[run as usize];
        let goes = !node.stays();
        let [one, other] = node.neighbours;
        nodes[one as usize].degree |= pick(goes, MUST_STAY, 0);
        nodes[other as usize].degree |= pick(goes, MUST_STAY, 0);
        places[count] = run;
        count += usize::from(goes);
        !goes
    });
    gone.truncate(count);
}

/// Logs the shortcuts of the runs from `first_gone` on, and adds an edge that joins the ends of each.
fn bypass(first_gone: usize, nodes: &[Node], edges: &mut Vec<Edge>, log: &mut Log) {
    let gone = &log.runs[first_gone..];
    let mut listed = log.shortcuts.len();
    let mut joined = edges.len();
    log.shortcuts.resize(listed + 2 * gone.len(), Shortcut::default());
    log.starts.resize(log.runs.len() + 1, 0);
    edges.resize(joined + gone.len(), Edge::default());
    let shortcuts = log.shortcuts.as_mut_slice();
    let new_edges = edges.as_mut_slice();
    for (&run, end) in gone.iter().zip(&mut log.starts[first_gone + 1..]) {
        // A dead end has its one shortcut twice, so its edge has equal ends and is not kept.
        let Node { degree, neighbours, lengths } = &nodes[run as usize];
        let [one, other] = [0, usize::from(*degree == 2)]
            .map(|slot| Shortcut { to: neighbours[slot], length: lengths[slot] });
        new_edges[joined] = Edge { ends: [one.to, other.to], length: one.length + other.length };
        joined += usize::from(one.to != other.to);
        shortcuts[listed..listed + 2].copy_from_slice(&[one, other]);
        listed += 2 * usize::from(*degree > 0);
        *end = listed as u32;
    }
    log.shortcuts.truncate(listed);
    edges.truncate(joined);
}

/// [`Vec::retain`] without a branch.
#[inline(always)]
fn keep_where<T: Copy>(list: &mut Vec<T>, mut is_kept: impl FnMut(&T) -> bool) {
    let items = list.as_mut_slice();
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(is_kept(&item));
    }
    list.truncate(kept);
}
