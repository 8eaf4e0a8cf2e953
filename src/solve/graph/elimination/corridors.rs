//! Eliminating dead ends and corridors: the runs with at most two neighbours.
//!
//! That is nearly all of a maze. Such a run turns two edges into one, so a plain list of edges
//! will do. Whether a run or an edge stays is too hard to predict to branch on, so lists are
//! written either way and grow only if it does.

use super::log::{Edge, Log, Shortcut};
use crate::solve::interface::{Budget, Operation, cache_slowdown};

/// What a run or an edge costs in one round, in shortcuts.
const ROUND_SHORTCUTS: f64 = 7.0;

/// Rounds end when fewer than one run in this many goes.
const LEAST_YIELD: usize = 8;

#[derive(Clone, Copy, Default)]
struct Node {
    degree: u32,
    /// The last two of its edges to be linked, the later first. Run 0 stands for none.
    shortcuts: [Shortcut; 2],
    /// Whether a neighbour has gone in this round.
    must_stay: bool,
    is_gone: bool,
}

/// `runs` are all those from 1 up. Leaves in `runs` and `edges` what is left.
pub(super) fn eliminate(
    runs: &mut Vec<u32>,
    edges: &mut Vec<Edge>,
    log: &mut Log,
    budget: &mut Budget,
) {
    let mut nodes = vec![Node::default(); runs.len() + 1];
    while !runs.is_empty() {
        let slowdown = cache_slowdown(4.0 * nodes.len() as f64);
        budget.spend(
            Operation::Shortcut,
            ROUND_SHORTCUTS * (runs.len() + edges.len()) as f64 * slowdown,
        );
        link(edges, &mut nodes);
        let (before, first_gone) = (runs.len(), log.runs.len());
        choose(runs, &mut nodes, &mut log.runs);
        keep_where(edges, |edge| {
            !nodes[edge.ends[0] as usize].is_gone & !nodes[edge.ends[1] as usize].is_gone
        });
        bypass(first_gone, &nodes, edges, log);
        if (before - runs.len()) * LEAST_YIELD < before {
            break;
        }
        for &run in runs.iter() {
            nodes[run as usize] = Node::default();
        }
    }
}

fn link(edges: &[Edge], nodes: &mut [Node]) {
    for &Edge { ends: [one, other], length } in edges {
        for (from, to) in [(one, other), (other, one)] {
            let node = &mut nodes[from as usize];
            node.shortcuts = [Shortcut { to, length }, node.shortcuts[0]];
            node.degree += 1;
        }
    }
}

/// Moves runs of low degree, no two of them neighbours, from `runs` to `gone`.
fn choose(runs: &mut Vec<u32>, nodes: &mut [Node], gone: &mut Vec<u32>) {
    let mut count = gone.len();
    gone.resize(count + runs.len(), 0);
    let places = gone.as_mut_slice();
    keep_where(runs, |&run| {
        let node = &mut nodes[run as usize];
        let goes = (node.degree <= 2) & !node.must_stay;
        node.is_gone = goes;
        for Shortcut { to, .. } in node.shortcuts {
            nodes[to as usize].must_stay |= goes;
        }
        places[count] = run;
        count += usize::from(goes);
        !goes
    });
    gone.truncate(count);
}

/// Logs the shortcuts of the runs from `first_gone` on, and adds an edge that joins the ends of each.
fn bypass(first_gone: usize, nodes: &[Node], edges: &mut Vec<Edge>, log: &mut Log) {
    let (gone, mut listed, mut joined) =
        (&log.runs[first_gone..], log.shortcuts.len(), edges.len());
    log.shortcuts.resize(listed + 2 * gone.len(), Shortcut::default());
    log.starts.resize(log.runs.len() + 1, 0);
    edges.resize(joined + gone.len(), Edge::default());
    let (shortcuts, new_edges) = (log.shortcuts.as_mut_slice(), edges.as_mut_slice());
    for (&run, end) in gone.iter().zip(&mut log.starts[first_gone + 1..]) {
        // A dead end has its one shortcut twice, so its edge has equal ends and is not kept.
        let node = &nodes[run as usize];
        let (one, other) = (node.shortcuts[0], node.shortcuts[usize::from(node.degree == 2)]);
        new_edges[joined] = Edge { ends: [one.to, other.to], length: one.length + other.length };
        joined += usize::from(one.to != other.to);
        shortcuts[listed..listed + 2].copy_from_slice(&[one, other]);
        listed += 2 * usize::from(node.degree > 0);
        *end = listed as u32;
    }
    log.shortcuts.truncate(listed);
    edges.truncate(joined);
}

/// [`Vec::retain`] without a branch.
#[inline(always)]
fn keep_where<T: Copy>(list: &mut Vec<T>, mut is_kept: impl FnMut(&T) -> bool) {
    let (items, mut kept) = (list.as_mut_slice(), 0);
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(is_kept(&item));
    }
    list.truncate(kept);
}
