//! Choosing few sources that between them are in every pair: a greedy vertex cover.

use std::hint::select_unpredictable as pick;

use crate::board::{Grid, Pair, Position};
use crate::solve::graph::RunGraph;
use crate::solve::graph::counting_sort::sorted_by_class;

const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct SourceCover {
    /// Per cell. All are the default between calls.
    ends: Vec<End>,
    /// Those whose searches look longest come first, so that all lanes finish at about one time.
    pub sources: Vec<Source>,
    targets: Vec<Target>,
}

#[derive(Clone, Copy, Default)]
struct End {
    /// The pairs that are not covered yet.
    pairs: u32,
    /// One more than its index among the sources, if it is one.
    source: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Source {
    pub position: Position,
    first_target: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub position: Position,
    pub pair: u32,
    /// The next of the same source.
    next: u32,
}

impl SourceCover {
    /// Covers the `open` ones of `pairs`.
    #[inline(always)]
    pub fn choose(&mut self, grid: Grid, graph: &RunGraph, pairs: &[Pair], open: &[u32]) {
        let Self { ends, sources, targets } = self;
        ends.resize(graph.cell_count(), End::default());
        let ends = ends.as_mut_slice();
        let classed = Vec::from_iter(open.iter().map(|&index| {
            let pair = pairs[index as usize];
            ends[graph.cell(pair.from)].pairs += 1;
            ends[graph.cell(pair.to)].pairs += 1;
            (index, nearness(grid, pair))
        }));
        let mut source_count = 0;
        sources.clear();
        sources.resize(open.len(), Source { position: Position::new(0, 0), first_target: NONE });
        targets.clear();
        targets.extend(sorted_by_class(&classed).into_iter().zip(0..).map(|(pair, target)| {
            let Pair { from, to } = pairs[pair as usize];
            let merit = |end: End| (u64::from(end.source != 0) << 32) + u64::from(end.pairs);
            let is_forward = merit(ends[graph.cell(from)]) >= merit(ends[graph.cell(to)]);
            let (start, position) = pick(is_forward, (from, to), (to, from));
            ends[graph.cell(position)].pairs -= 1;
            let number = &mut ends[graph.cell(start)].source;
            source_count += u32::from(*number == 0);
            *number = pick(*number == 0, source_count, *number);
            let source = &mut sources[*number as usize - 1];
            let next = source.first_target;
            *source = Source { position: start, first_target: target };
            Target { position, pair, next }
        }));
        sources.truncate(source_count as usize);
        for source in &*sources {
            ends[graph.cell(source.position)] = End::default();
        }
    }

    #[inline(always)]
    pub fn targets(&self, source: Source) -> impl Iterator<Item = &Target> {
        let target = |index: u32| self.targets.get(index as usize);
        std::iter::successors(target(source.first_target), move |last| target(last.next))
    }
}

/// From 0 for the farthest ends up to 31. The way round the ring takes next to no segments.
#[inline(always)]
fn nearness(grid: Grid, pair: Pair) -> u8 {
    let (width, height) = (grid.width() as u32, grid.height() as u32);
    let depth = |Position { x, y }| {
        let (x, y) = (u32::from(x), u32::from(y));
        x.min(width + 1 - x).min(y.min(height + 1 - y))
    };
    let cells = pair.distance().min(depth(pair.from) + depth(pair.to));
    31 - (cells * 32 / (width.min(height) + 2).next_power_of_two()) as u8
}
