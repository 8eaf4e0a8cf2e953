//! Paths by a breadth-first search of the run graph.
//!
//! In corridors one cell wide a flood fill gains only a few cells at each level, and the graph
//! has a third as many nodes as there are free cells.

use super::run_graph::{Port, RunGraph, close_answer};
use crate::board::{Answer, Grid, Pair, Point, Position};

/// Neighbours are taken this many at a time, which covers nearly every run of a maze, so that
/// the loop over them is predictable. Run 0 fills the gaps, and always counts as reached.
const AT_ONCE: usize = 4;
const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Visit {
    /// The turns from the pair's `to`.
    turns: u32,
    /// The run before it on that way, or 0 for a port.
    parent: u32,
}

const NO_VISIT: Visit = Visit { turns: UNREACHED, parent: 0 };

/// A board's run graph, with one worker's buffers for searching it.
pub(in crate::solve) struct Routes {
    graph: RunGraph,
    /// Per run, the row or column that it lies on.
    lines: Vec<u32>,
    /// Per run, where its neighbours start, and then where those of the last end.
    starts: Vec<u32>,
    neighbours: Vec<[u32; AT_ONCE]>,
    visits: Vec<Visit>,
    queue: Vec<u32>,
}

impl Routes {
    pub fn new(graph: RunGraph) -> Self {
        let mut lines = vec![0; graph.runs];
        let rows = graph.ports[0].chunks(graph.stride).zip(graph.ports[1].chunks(graph.stride));
        for ((sideways, upright), y) in rows.skip(1).zip(0..) {
            for ((sideways, upright), x) in sideways.iter().zip(upright).zip(0..) {
                // A port with a turn names a run of the other axis, and goes to run 0 here.
                lines[sideways.run() * (1 - sideways.turns() as usize)] = y;
                lines[upright.run() * (1 - upright.turns() as usize)] = x;
            }
        }
        let mut next = vec![0; graph.runs];
        graph.crossings.as_flattened().iter().for_each(|&run| next[run as usize] += 1);
        let mut starts = vec![0];
        for next in &mut next {
            let start = starts[starts.len() - 1];
            starts.push(start + usize::div_ceil(*next, AT_ONCE) as u32);
            *next = start as usize * AT_ONCE;
        }
        let mut neighbours = vec![[0; AT_ONCE]; starts[graph.runs] as usize];
        for &[across, down] in &graph.crossings {
            for (from, to) in [(across, down), (down, across)] {
                neighbours.as_flattened_mut()[next[from as usize]] = to;
                next[from as usize] += 1;
            }
        }
        let (mut visits, queue) = (vec![NO_VISIT; graph.runs], vec![0; graph.runs + 1]);
        visits[0].turns = 0;
        Self { graph, lines, starts, neighbours, visits, queue }
    }

    /// Adds the path of `pair`, and returns its answer. `grid` is the graph's board.
    pub fn trace(&mut self, grid: Grid, pair: Pair, points: &mut Vec<Point>) -> Answer {
        let Pair { from, to } = pair;
        if let Some(answer) = close_answer(grid, pair) {
            let corners = [Position::new(from.x, to.y), Position::new(to.x, from.y)];
            let path = [from, corners[usize::from(grid.is_piece(corners[0]))], to].map(Point::from);
            points.extend(&path[..answer.points() - 1]);
            points.push(to.into());
            return answer;
        }
        let (found, reached) = self.search(self.graph.ports(to), self.graph.ports(from));
        let answer = found.map_or(Answer::Impossible, |port| self.follow(port, pair, points));
        self.queue[..reached].iter().for_each(|&run| self.visits[run as usize] = NO_VISIT);
        answer
    }

    /// The best of `targets`, and how many runs were reached.
    fn search(&mut self, sources: [Port; 4], targets: [Port; 4]) -> (Option<Port>, usize) {
        let (visits, queue, mut queued) = (&mut self.visits[..], &mut self.queue[..], 0);
        let mut reach = |visits: &mut [Visit], queue: &mut [u32], run: u32, visit: Visit| {
            let known = &mut visits[run as usize];
            let is_new = known.turns == UNREACHED;
            (*known, queue[queued]) = (std::hint::select_unpredictable(is_new, visit, *known), run);
            queued += usize::from(is_new);
            queued
        };
        let (mut next, mut reached, mut best) = (0, 0, (UNREACHED, None));
        for turns in 0..2 {
            for port in sources.into_iter().filter(|port| port.turns() == turns) {
                reached = reach(visits, queue, port.run() as u32, Visit { turns, parent: 0 });
            }
        }
        let target_runs = targets.map(|port| port.run() as u32);
        while next < reached && visits[queue[next] as usize].turns < best.0 {
            let (run, turns) = (queue[next], visits[queue[next] as usize].turns);
            if target_runs.iter().fold(false, |any, &target| any | (target == run)) {
                for port in targets.into_iter().filter(|port| port.run() == run as usize) {
                    best = std::cmp::min_by_key(best, (turns + port.turns(), Some(port)), |best| {
                        best.0
                    });
                }
            }
            let own = self.starts[run as usize] as usize..self.starts[run as usize + 1] as usize;
            for &neighbours in &self.neighbours[own] {
                for neighbour in neighbours {
                    reached =
                        reach(visits, queue, neighbour, Visit { turns: turns + 1, parent: run });
                }
            }
            next += 1;
        }
        (best.1, reached)
    }

    /// Adds the path from `port` of the pair's `from`, by way of the parents.
    fn follow(&self, port: Port, Pair { from, to }: Pair, points: &mut Vec<Point>) -> Answer {
        // Each corner is the one before, moved along the last run onto the line of this one.
        let onto = |Point { x, y }, run: usize| {
            let is_vertical = run >= self.graph.first_down;
            if is_vertical {
                Point::new(self.lines[run], y)
            } else {
                Point::new(x, self.lines[run])
            }
        };
        let (start, mut corner, mut run) = (points.len(), Point::from(from), port.run());
        points.push(corner);
        if port.turns() == 1 {
            corner = onto(corner, run);
            points.push(corner);
        }
        while self.visits[run].parent != 0 {
            run = self.visits[run].parent as usize;
            corner = onto(corner, run);
            points.push(corner);
        }
        if self.visits[run].turns == 1 {
            points.push(onto(to.into(), run));
        }
        points.push(to.into());
        Answer::Segments((points.len() - start - 1) as u32)
    }
}
