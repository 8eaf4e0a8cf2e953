//! Choosing where to cut a region.

use super::nodes::{Axis, Nodes, Rectangle};
use super::subgraph::{Components, Subgraph};

/// The crossers of one chord that are in the region.
pub(super) type Chord = Vec<u32>;

/// The crossers that one lane of a label has bits for, and the lanes of a vector.
pub(super) const LANE: usize = 16;
/// Every cut takes a vector of every label, and so is worth about so many lanes.
const CUT_LANES: f64 = 10.0;
/// A chord is left uncut if no component then has more than this share of the region.
const BALANCE: f64 = 0.6;

/// The chords to cut `graph` by, and the components that are left.
pub(super) fn cut(nodes: &Nodes, graph: &Subgraph) -> (Vec<Chord>, Option<Components>) {
    let sides = [0..graph.horizontal_count, graph.horizontal_count..graph.len()];
    if let Some(side) = sides.iter().filter(|side| side.len() <= LANE).min_by_key(|side| side.len())
    {
        // Every path uses both directions, and a vector has a lane for each run of this one.
        return (side.clone().map(|node| vec![node as u32]).collect(), None);
    }
    let rectangles =
        Vec::from_iter(graph.members.iter().map(|&member| nodes.rectangles[member as usize]));
    let [across, down] = [0, 1].map(|axis| best_line(&rectangles, graph.horizontal_count, axis));
    let (axis, (_, line)) = if across.0 <= down.0 { (0, across) } else { (1, down) };

    let mut crossers = Vec::from_iter(sides[1 - axis].clone().filter_map(|node| {
        let Rectangle { low: mut cell, high } = rectangles[node];
        let crosses = (cell[1 - axis]..=high[1 - axis]).contains(&line);
        cell[1 - axis] = line;
        crosses.then(|| (nodes.at(axis, cell), cell[axis], node as u32))
    }));
    crossers.sort_unstable();
    let mut components = Components::without(graph, crossers.iter().map(|&(.., node)| node));
    let chords = crossers.chunk_by(|one, next| one.0 == next.0);
    let mut chords =
        Vec::from_iter(chords.map(|chord| Chord::from_iter(chord.iter().map(|&(.., node)| node))));
    leave_needless_chords_uncut(graph, &mut chords, &mut components);
    (chords, Some(components))
}

/// The line along `axis` whose chords take the fewest lanes for what they cut off, after that ratio.
fn best_line(rectangles: &[Rectangle], horizontal_count: usize, axis: Axis) -> (f64, u32) {
    let span = |rectangle: &Rectangle| (rectangle.low[1 - axis], rectangle.high[1 - axis]);
    let (first, last) = rectangles
        .iter()
        .map(span)
        .fold((u32::MAX, 0), |all, one| (all.0.min(one.0), all.1.max(one.1)));
    // Only every 2^shift-th line is tried, so that a few long runs cost no more than short ones.
    let shift = ((last - first) / (2 * rectangles.len() as u32) + 1).ilog2();
    let lines = ((last - first) >> shift) as usize + 1;
    // Per line and direction, how many nodes it is the first to touch, and how many the first to miss.
    let (mut entered, mut left) = (vec![[0u32; 2]; lines + 1], vec![[0u32; 2]; lines + 1]);
    for (node, (low, high)) in rectangles.iter().map(span).enumerate() {
        let is_crosser = usize::from((node < horizontal_count) == (axis == 1));
        entered[((low - first + (1 << shift) - 1) >> shift) as usize][is_crosser] += 1;
        left[((high - first) >> shift) as usize + 1][is_crosser] += 1;
    }
    let (mut best, mut touched, mut before) = ((f64::INFINITY, first), [0; 2], 0);
    for (line, (entered, left)) in (0..lines as u32).zip(entered.into_iter().zip(left)) {
        touched = [0, 1].map(|kind| touched[kind] + entered[kind] - left[kind]);
        before += left[0] + left[1];
        let [chords, crossers] = touched;
        let after = rectangles.len() as u32 - before - chords - crossers;
        let lanes = CUT_LANES + f64::from(chords) + f64::from(crossers) / LANE as f64;
        let ratio = lanes / f64::from(rectangles.len() as u32 - before.max(after));
        if crossers > 0 && ratio < best.0 {
            best = (ratio, first + (line << shift));
        }
    }
    best
}

/// A line also passes through bays and side passages, which need not be cut off yet. In a maze,
/// one chord of hundreds may be enough.
fn leave_needless_chords_uncut(
    graph: &Subgraph,
    chords: &mut Vec<Chord>,
    components: &mut Components,
) {
    let most = (BALANCE * graph.len() as f64) as usize;
    let mut counted_for = vec![0; graph.len()];
    chords.sort_by_key(|chord| std::cmp::Reverse(chord.len()));
    let mut number = 0;
    chords.retain(|chord| {
        number += 1;
        let mut joined = chord.len();
        for &neighbour in chord.iter().flat_map(|&crosser| graph.neighbours(crosser as usize)) {
            let root = components.root(neighbour) as usize;
            if std::mem::replace(&mut counted_for[root], number) != number {
                joined += components.sizes[root] as usize;
            }
            if joined > most {
                return true;
            }
        }
        chord.iter().for_each(|&crosser| components.restore(graph, crosser));
        false
    });
}
