//! Paths by a breadth-first search of the run graph.
//!
//! In corridors one cell wide a flood fill gains only a few cells at each level, and the graph
//! has a third as many nodes as there are free cells. Most of those are in *dead ends*: trees that
//! hang from the graph's cycles, or make up a whole component. A shortest path only ever climbs out
//! of the dead end at either of its ends, so the search never goes down into one.

use super::run_graph::{Port, RunGraph, close_answer};
use crate::board::{Answer, Grid, Pair, Point, Position};
use crate::solve::interface::BoardContext;

/// Each worker has its own run graph, at about 24 bytes a cell, so only smaller boards get one.
const MAX_CELLS: usize = 1 << 20;
const UNREACHED: u32 = u32::MAX / 2;

#[derive(Clone, Copy)]
struct Visit {
    /// The turns from one end of the pair.
    turns: u32,
    /// The run before it on that way, or 0 for a port.
    previous: u32,
}

const NO_VISIT: Visit = Visit { turns: UNREACHED, previous: 0 };

/// A board's run graph, with one worker's buffers for searching it.
pub(in crate::solve) struct Routes {
    graph: RunGraph,
    /// Per run, the row or column that it lies on.
    lines: Vec<u32>,
    /// Per run in a dead end, the next on the way out. Zero for any other run.
    ways_out: Vec<u32>,
    /// Per run, where its neighbours start, and then where those of the last end.
    /// They leave out any step down into a dead end.
    starts: Vec<u32>,
    neighbours: Vec<u32>,
    /// Per end and run. The pair's `from` only climbs out of its dead ends, and its `to` searches.
    visits: [Vec<Visit>; 2],
    /// Per end, the runs that it has visited, in order.
    visited: [Vec<u32>; 2],
}

/// The fewest segments from one end of a pair to the cells on its paths of the fewest segments.
pub(in crate::solve) struct Levels<'a> {
    graph: &'a RunGraph,
    visits: &'a [Visit],
    from: Point,
}

impl Levels<'_> {
    /// The level of a free cell. For a cell on no such path it may be too high.
    #[inline(always)]
    pub fn of(&self, cell: Point) -> u32 {
        // The step to a neighbour may be along a run of one cell, which the graph leaves out.
        if cell.steps_to(self.from) == 1 {
            return 1;
        }
        let index = (cell.y as usize + 1) * self.graph.stride + cell.x as usize;
        let turns = |axis: usize| self.visits[self.graph.ports[axis][index].run()].turns;
        turns(0).min(turns(1)) + 1
    }
}

/// Takes away runs that have one neighbour, until there are none. The XOR of a run's remaining
/// neighbours names the last of them, with no list.
fn ways_out(graph: &RunGraph) -> Vec<u32> {
    let (mut degrees, mut remaining) = (vec![0u32; graph.runs], vec![0; graph.runs]);
    for &[across, down] in &graph.crossings {
        for (from, to) in [(across as usize, down), (down as usize, across)] {
            (degrees[from], remaining[from]) = (degrees[from] + 1, remaining[from] ^ to);
        }
    }
    let mut ways_out = vec![0; graph.runs];
    for mut run in 1..graph.runs {
        while degrees[run] == 1 {
            let next = remaining[run] as usize;
            (degrees[run], ways_out[run]) = (0, next as u32);
            (degrees[next], remaining[next]) = (degrees[next] - 1, remaining[next] ^ run as u32);
            run = next;
        }
    }
    ways_out
}

impl Routes {
    /// What timings call this search.
    pub const NAME: &str = "run-graph";

    /// The routes of `board`, unless it is too large.
    pub fn of(board: BoardContext) -> Option<Self> {
        (board.grid.cells() <= MAX_CELLS).then(|| Self::new(board.new_graph()))
    }

    fn new(graph: RunGraph) -> Self {
        let mut lines = vec![0; graph.runs];
        let rows = graph.ports[0].chunks(graph.stride).zip(graph.ports[1].chunks(graph.stride));
        for ((sideways, upright), y) in rows.skip(1).zip(0..) {
            for ((sideways, upright), x) in sideways.iter().zip(upright).zip(0..) {
                // A port with a turn names a run of the other axis, and goes to run 0 here.
                lines[sideways.run() * (1 - sideways.turns() as usize)] = y;
                lines[upright.run() * (1 - upright.turns() as usize)] = x;
            }
        }
        let ways_out = ways_out(&graph);
        let both_ways =
            graph.crossings.iter().flat_map(|&[across, down]| [(across, down), (down, across)]);
        let steps = both_ways.filter(|&(from, to)| ways_out[to as usize] != from);
        // Each list is filled from its end, which leaves its start behind.
        let (mut starts, mut count) = (vec![0; graph.runs + 1], 0);
        steps.clone().for_each(|(from, _)| starts[from as usize] += 1);
        for start in &mut starts {
            count += *start;
            *start = count;
        }
        let mut neighbours = vec![0; count as usize];
        for (from, to) in steps {
            starts[from as usize] -= 1;
            neighbours[starts[from as usize] as usize] = to;
        }
        let visits = [(); 2].map(|()| vec![NO_VISIT; graph.runs]);
        Self { graph, lines, ways_out, starts, neighbours, visits, visited: Default::default() }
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
        self.clear();
        self.climb(from);
        self.search(to).map_or(Answer::Impossible, |run| self.follow(run, pair, points))
    }

    /// The levels from the pair's `from`, of the cells on its paths of the fewest segments.
    pub fn levels(&mut self, Pair { from, to }: Pair) -> Levels<'_> {
        self.clear();
        self.climb(to);
        self.search(from);
        // The search goes down into no dead end, so its turns are carried down the ways that `to` climbed.
        let ([climbed, visits], [climb, visited]) = (&mut self.visits, &mut self.visited);
        for &run in climb.iter() {
            climbed[run as usize] = NO_VISIT;
        }
        for port in self.graph.ports(to) {
            climb.clear();
            let mut run = port.run() as u32;
            while run != 0 {
                climb.push(run);
                run = self.ways_out[run as usize];
            }
            let mut turns = UNREACHED;
            for &run in climb.iter().rev() {
                let visit = &mut visits[run as usize];
                if turns + 1 < visit.turns {
                    visit.turns = turns + 1;
                    visited.push(run);
                }
                turns = visit.turns;
            }
        }
        Levels { graph: &self.graph, visits, from: from.into() }
    }

    fn clear(&mut self) {
        for (visits, visited) in self.visits.iter_mut().zip(&mut self.visited) {
            visited.drain(..).for_each(|run| visits[run as usize] = NO_VISIT);
        }
    }

    fn climb(&mut self, from: Position) {
        let ([visits, _], [visited, _]) = (&mut self.visits, &mut self.visited);
        for port in self.graph.ports(from) {
            let (mut run, mut visit) =
                (port.run() as u32, Visit { turns: port.turns(), previous: 0 });
            while run != 0 && visit.turns < visits[run as usize].turns {
                visits[run as usize] = visit;
                visited.push(run);
                (run, visit) =
                    (self.ways_out[run as usize], Visit { turns: visit.turns + 1, previous: run });
            }
        }
    }

    /// The best run at which to meet the climb.
    fn search(&mut self, to: Position) -> Option<u32> {
        let ([climbed, visits], [_, queue]) = (&mut self.visits, &mut self.visited);
        let reach = |visits: &mut [Visit], queue: &mut Vec<u32>, run: u32, visit| {
            if visits[run as usize].turns == UNREACHED {
                visits[run as usize] = visit;
                queue.push(run);
            }
        };
        for turns in 0..2 {
            for port in self
                .graph
                .ports(to)
                .into_iter()
                .filter(|&port| port != Port::NONE && port.turns() == turns)
            {
                reach(visits, queue, port.run() as u32, Visit { turns, previous: 0 });
            }
        }
        let (mut next, mut best) = (0, (UNREACHED, None));
        while let Some(&run) = queue.get(next)
            && let turns = visits[run as usize].turns
            && turns < best.0
        {
            if turns + climbed[run as usize].turns < best.0 {
                best = (turns + climbed[run as usize].turns, Some(run));
            }
            let own = self.starts[run as usize] as usize..self.starts[run as usize + 1] as usize;
            for &neighbour in &self.neighbours[own] {
                reach(visits, queue, neighbour, Visit { turns: turns + 1, previous: run });
            }
            next += 1;
        }
        best.1
    }

    /// Adds the path through the run at which the ends have met.
    fn follow(&self, meeting: u32, Pair { from, to }: Pair, points: &mut Vec<Point>) -> Answer {
        // A corner is the one before, moved along its run onto the line of the next.
        let onto = |Point { x, y }, run: u32| {
            let (line, is_vertical) =
                (self.lines[run as usize], run as usize >= self.graph.first_down);
            if is_vertical { Point::new(line, y) } else { Point::new(x, line) }
        };
        let start = points.len();
        for (visits, end) in self.visits.iter().zip([from, to]) {
            // What this end has added runs outwards, and the first half must run inwards.
            points[start..].reverse();
            let (mut run, mut corner) = (meeting, onto(end.into(), meeting));
            while let previous @ 1.. = visits[run as usize].previous {
                (run, corner) = (previous, onto(corner, previous));
                points.push(corner);
            }
            if visits[run as usize].turns == 1 {
                points.push(onto(end.into(), run));
            }
            points.push(end.into());
        }
        Answer::Segments((points.len() - start - 1) as u32)
    }
}
