//! Answering a scenario's pairs, which may change their map from one line to the next.
//!
//! Pairs are answered much faster together than one by one. So a job's pairs are gathered by the
//! grid that they are on, each grid's are answered in one call, and the results are put back in order.

use std::ops::Range;

use super::Engine;
use super::prepared_maps::PreparedMaps;
use super::solved::{Group, Results};
use crate::board::{Answer, Error, Pair, Point};
use crate::input::{Boards, Map, Span, Terrain};
use crate::solve::{Lap, Meter, PairTime, Replies, Solver, Task};

/// The pairs of one job, gathered by grid. A worker keeps it for its buffers.
#[derive(Default)]
pub(super) struct Gathering {
    /// For each of the batch's maps and each terrain, the index of its list, once it has one.
    list_indexes: Vec<[Option<usize>; 2]>,
    /// The first [`Self::list_count`] of these are in use, in the order of their first pairs.
    lists: Vec<List>,
    list_count: usize,
    /// For each of the job's pairs, the index of its list.
    order: Vec<u32>,
}

/// A job's pairs on one grid, and their results.
#[derive(Default)]
struct List {
    /// The part that the first pair is in.
    first_part: usize,
    terrain: Terrain,
    pairs: Vec<Pair>,
    answers: Vec<Answer>,
    points: Vec<Point>,
    pair_times: Vec<PairTime>,
    /// How many of its answers and points have been put back in order.
    answers_taken: usize,
    points_taken: usize,
}

/// What answering takes, apart from the pairs.
pub(super) struct Tools<'a> {
    pub solver: &'a mut Solver,
    pub meter: &'a mut Meter,
    pub maps: &'a PreparedMaps,
    pub engine: &'a Engine,
}

/// The part on whose board a solver that was chosen by name gave up, and why.
pub(super) struct Unanswered {
    pub part: usize,
    pub error: Error,
}

impl Gathering {
    /// Adds the results of `span`, which must have a part, to `results`, or else leaves them as they are.
    /// `pairs_to_come` is how many pairs are expected on its maps, its own included.
    pub fn answer(
        &mut self,
        boards: &Boards,
        span: &Span,
        pairs_to_come: u64,
        mut tools: Tools,
        results: &mut Results,
    ) -> Result<(), Unanswered> {
        self.gather(boards, span);
        let mut lap = None;
        for list in &mut self.lists[..self.list_count] {
            let map = boards.part(list.first_part).map.expect("the boards are on maps");
            let its_share = pairs_to_come * list.pairs.len() as u64 / span.pairs.len() as u64;
            let answered = list.answer(map, its_share, &mut tools);
            let its_lap = answered.map_err(|error| Unanswered { part: list.first_part, error })?;
            lap = joined(lap, its_lap);
        }
        self.put_in_order(results);
        // A group of several parts must be whole boards, and a refused pair may have cut the last short.
        let mut rest = span.clone();
        let last = span.parts.end - 1;
        if span.parts.len() > 1 && !boards.part_within(last, &span.pairs).closes {
            let whole = boards.span(span.parts.start..last);
            rest = Span { parts: last..last + 1, pairs: whole.pairs.end..span.pairs.end };
            results.groups.push(Group { span: whole, lap: lap.take() });
        }
        results.groups.push(Group { span: rest, lap: lap.or_else(|| idle_lap(&mut tools)) });
        Ok(())
    }

    fn gather(&mut self, boards: &Boards, span: &Span) {
        self.list_indexes.clear();
        self.list_indexes.resize(boards.map_count(), [None; 2]);
        self.list_count = 0;
        self.order.clear();
        for part_index in span.parts.clone() {
            let part = boards.part_within(part_index, &span.pairs);
            let map = part.map.expect("the boards are on maps");
            let map_index = boards.map_index(part_index);
            for &pair in part.pairs {
                let terrain = map.terrain_of(pair);
                let index = match self.list_indexes[map_index][terrain as usize] {
                    Some(index) => index,
                    None => self.start_list(part_index, map_index, terrain),
                };
                self.lists[index].pairs.push(pair);
                self.order.push(index as u32);
            }
        }
    }

    fn start_list(&mut self, first_part: usize, map_index: usize, terrain: Terrain) -> usize {
        let index = self.list_count;
        self.list_count += 1;
        self.list_indexes[map_index][terrain as usize] = Some(index);
        if index == self.lists.len() {
            self.lists.push(List::default());
        }
        let list = &mut self.lists[index];
        list.first_part = first_part;
        list.terrain = terrain;
        list.pairs.clear();
        index
    }

    fn put_in_order(&mut self, results: &mut Results) {
        results.answers.clear();
        for &index in &self.order {
            let list = &mut self.lists[index as usize];
            let answer = list.answers[list.answers_taken];
            results.answers.push(answer);
            // Times and points are there only if they were asked for.
            results.pair_times.extend(list.pair_times.get(list.answers_taken));
            list.answers_taken += 1;
            if !list.points.is_empty() {
                let path = list.next_path(answer);
                results.points.extend_from_slice(&list.points[path]);
            }
        }
    }
}

impl List {
    fn answer(
        &mut self,
        map: &Map,
        pairs_to_come: u64,
        tools: &mut Tools,
    ) -> Result<Option<Lap>, Error> {
        self.answers.resize(self.pairs.len(), Answer::Impossible);
        self.points.clear();
        self.answers_taken = 0;
        self.points_taken = 0;
        let points = tools.engine.finds_paths().then_some(&mut self.points);
        let replies =
            Replies { answers: &mut self.answers, points, shortest: tools.engine.shortest };
        tools.meter.start(tools.engine.kernel.name());
        let answered = tools.maps.with(map, self.terrain, |shared| {
            let slice = Some((shared, pairs_to_come));
            let task = Task { grid: map.grid(self.terrain), pairs: &self.pairs, slice };
            tools.solver.answer(task, replies, tools.meter)
        });
        let lap = tools.meter.stop();
        tools.meter.move_pair_times_to(&mut self.pair_times);
        answered.map(|()| lap)
    }

    /// Where the points of the next pair are, given its `answer`.
    fn next_path(&mut self, answer: Answer) -> Range<usize> {
        let start = self.points_taken;
        self.points_taken += answer.points();
        start..self.points_taken
    }
}

/// Two laps as one, which is put down to the kernel that answered more pairs.
fn joined(earlier: Option<Lap>, later: Option<Lap>) -> Option<Lap> {
    let Some(earlier) = earlier else { return later };
    let later = later?;
    let prepare_ns = earlier.prepare_ns + later.prepare_ns;
    let solve_ns = earlier.solve_ns + later.solve_ns;
    let busier = std::cmp::max_by_key(earlier, later, |lap| lap.its_pairs);
    Some(Lap { prepare_ns, solve_ns, ..busier })
}

/// The lap of a span without pairs. It is needed if the work is timed, since the span may end a board.
fn idle_lap(tools: &mut Tools) -> Option<Lap> {
    tools.meter.start(tools.engine.kernel.name());
    tools.meter.stop()
}
