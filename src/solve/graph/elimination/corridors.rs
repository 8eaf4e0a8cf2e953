//! Eliminating dead ends and corridors: the runs with at most two neighbours.
//!
//! That is nearly all of a maze. Such a run turns two edges into one, so a plain list of edges
//! will do. Whether a run goes is too hard to predict to branch on, so the writes for one that
//! stays are made too, to run 0 and to edge 0, which stand for none.

use std::hint::select_unpredictable as pick;

use super::{Edge, Log, Shortcut};

/// Rounds end when fewer than one run in this many goes.
const LEAST_YIELD: usize = 8;

#[derive(Clone, Copy, Default)]
struct Node {
    degree: u32,
    /// The last two of its edges, in 32 bits each.
    edges: u64,
    /// Whether a neighbour has gone in this round.
    must_stay: bool,
}

/// `runs` are all those from 1 up. Leaves in `runs` and `edges` what is left.
pub(super) fn eliminate(runs: &mut Vec<u32>, edges: &mut Vec<Edge>, log: &mut Log) {
    let mut nodes = vec![Node::default(); runs.len() + 1];
    edges.insert(0, Edge::default());
    while !runs.is_empty() {
        for (edge, index) in edges.iter().zip(0..).skip(1) {
            for end in edge.ends {
                let node = &mut nodes[end as usize];
                node.edges = node.edges << 32 | index;
                node.degree += 1;
            }
        }
        let before = runs.len();
        round(runs, edges, &mut nodes, log);
        let mut kept = 1;
        for index in 1..edges.len() {
            edges[kept] = edges[index];
            kept += usize::from(edges[kept].ends[0] != edges[kept].ends[1]);
        }
        edges.truncate(kept);
        if (before - runs.len()) * LEAST_YIELD < before {
            break;
        }
        for &run in runs.iter() {
            nodes[run as usize] = Node::default();
        }
    }
    edges.remove(0);
}

/// An edge that is no more is left with equal ends.
fn round(runs: &mut Vec<u32>, edges: &mut [Edge], nodes: &mut [Node], log: &mut Log) {
    let (mut gone, mut listed, mut kept) = (log.runs.len(), log.shortcuts.len(), 0);
    log.runs.resize(gone + runs.len(), 0);
    log.starts.resize(gone + runs.len() + 1, 0);
    log.shortcuts.resize(listed + 2 * runs.len(), Shortcut::default());
    for index in 0..runs.len() {
        let run = runs[index];
        let Node { degree, edges: both, must_stay } = nodes[run as usize];
        let (first, second) = (both as u32, (both >> 32) as u32);
        let goes = (degree <= 2) & !must_stay;
        // A dead end has its one edge twice, so the edge that replaces them has equal ends.
        let own = [first, pick(degree == 2, second, first)];
        let [one, other] = own.map(|edge| {
            let Edge { ends, length } = edges[edge as usize];
            Shortcut { to: pick(goes & (edge != 0), ends[0] ^ ends[1] ^ run, 0), length }
        });
        edges[pick(goes, own[1], 0) as usize] = Edge::default();
        edges[pick(goes, own[0], 0) as usize] =
            Edge { ends: [one.to, other.to], length: pick(goes, one.length + other.length, 0) };
        nodes[one.to as usize].must_stay = true;
        nodes[other.to as usize].must_stay = true;

        log.shortcuts[listed..listed + 2].copy_from_slice(&[one, other]);
        listed += 2 * usize::from(goes & (degree > 0));
        (log.runs[gone], log.starts[gone + 1]) = (run, listed as u32);
        gone += usize::from(goes);
        runs[kept] = run;
        kept += usize::from(!goes);
    }
    log.runs.truncate(gone);
    log.starts.truncate(gone + 1);
    log.shortcuts.truncate(listed);
    runs.truncate(kept);
}
