//! One thread's solver, and how it goes through a job.

use std::cell::RefCell;

use super::Engine;
use super::jobs::Slice;
use super::on_maps::{Gathering, Tools, Unanswered};
use super::prepared_maps::PreparedMaps;
use super::solved::{Group, Results};
use crate::board::{Answer, Error, Rules};
use crate::input::{Boards, Span};
use crate::solve::{Meter, Replies, Solver, Task};

/// A worker gives back scratch above this size when a board ends, so that few hold that much at once.
const KEPT_SCRATCH_BYTES: usize = 32 << 20;

/// A thread keeps its buffers after a call only if no board had more cells than this.
const SPARE_CELLS: usize = 1 << 13;

thread_local! {
    /// Holds the buffers of this thread's last call, since making them costs more than a small input does.
    static SPARE: RefCell<Solver> = RefCell::default();
}

/// The number of a board that the solver cannot take, and the reason.
type Refusal = (u64, Error);

pub(super) struct Worker<'a> {
    engine: &'a Engine,
    rules: Rules,
    maps: &'a PreparedMaps,
    solver: Solver,
    meter: Meter,
    gathering: Gathering,
    /// The largest board that the solver has had, other than on a map.
    most_cells: usize,
}

impl<'a> Worker<'a> {
    pub fn new(engine: &'a Engine, rules: Rules, maps: &'a PreparedMaps) -> Self {
        let solver = Solver::of(engine.kernel).with_rules(rules);
        Self {
            engine,
            rules,
            maps,
            solver: SPARE.with_borrow_mut(|spare| solver.with_buffers_of(spare)),
            meter: Meter::new(engine.detail),
            gathering: Gathering::default(),
            most_cells: 0,
        }
    }

    /// Replaces `results` by those of `span`. If the solver cannot take a board, `span` is ended
    /// before that board.
    pub fn solve(
        &mut self,
        boards: &Boards,
        span: &mut Span,
        slice: Option<&Slice>,
        results: &mut Results,
    ) -> Result<(), Refusal> {
        results.points.clear();
        results.groups.clear();
        results.pair_times.clear();
        if boards.map_count() > 0 {
            self.solve_on_maps(boards, span, slice, results)
        } else {
            self.solve_in_turn(boards, span, slice, results)
        }
    }

    fn solve_on_maps(
        &mut self,
        boards: &Boards,
        span: &mut Span,
        slice: Option<&Slice>,
        results: &mut Results,
    ) -> Result<(), Refusal> {
        let tools = Tools {
            solver: &mut self.solver,
            meter: &mut self.meter,
            maps: self.maps,
            engine: self.engine,
        };
        let pairs_to_come = slice.map_or(span.pairs.len() as u64, |slice| slice.pairs_to_come);
        let answered = self.gathering.answer(boards, span, pairs_to_come, tools, results);
        let Err(Unanswered { part, error }) = answered else { return Ok(()) };
        // The boards above the refused one must still get their answers.
        span.parts.end = part;
        span.pairs.end = boards.pairs_before(part).max(span.pairs.start);
        results.answers.clear();
        if !span.parts.is_empty() {
            self.solve_on_maps(boards, span, slice, results)?;
        }
        Err((boards.board_number(part), error))
    }

    /// Solves boards that have cells of their own, a group after another.
    fn solve_in_turn(
        &mut self,
        boards: &Boards,
        span: &mut Span,
        slice: Option<&Slice>,
        Results { answers, points, groups, pair_times }: &mut Results,
    ) -> Result<(), Refusal> {
        // The answers that are left from an earlier job are overwritten.
        answers.resize(span.pairs.len(), Answer::Impossible);
        let mut rest = span.clone();
        let mut outcome = Ok(());
        while !rest.parts.is_empty() {
            let replies = Replies {
                answers: &mut answers[rest.pairs.start - span.pairs.start..],
                points: self.engine.finds_paths().then_some(&mut *points),
                shortest: self.engine.shortest,
            };
            self.meter.start(self.engine.kernel.name());
            match self.solve_group(boards, &rest, slice, replies) {
                Ok(solved) => {
                    let cells = boards.part(solved.parts.start).grid.cells();
                    self.most_cells = self.most_cells.max(cells);
                    rest.parts.start = solved.parts.end;
                    rest.pairs.start = solved.pairs.end;
                    groups.push(Group { span: solved, lap: self.meter.stop() });
                }
                Err(refusal) => {
                    span.parts.end = rest.parts.start;
                    span.pairs.end = rest.pairs.start;
                    answers.truncate(span.pairs.len());
                    outcome = Err(refusal);
                    break;
                }
            }
        }
        self.meter.move_pair_times_to(pair_times);
        let goes_on = slice.is_some_and(|slice| slice.pairs_to_come > span.pairs.len() as u64);
        if !goes_on && self.engine.kernel.scratch_bytes(self.most_cells) > KEPT_SCRATCH_BYTES {
            *self = Self::new(self.engine, self.rules, self.maps);
        }
        outcome
    }

    /// Answers the small boards at the start of `span` together, or else its first part. Returns
    /// the span that it has answered.
    fn solve_group(
        &mut self,
        boards: &Boards,
        span: &Span,
        slice: Option<&Slice>,
        mut replies: Replies,
    ) -> Result<Span, Refusal> {
        let first = span.parts.start;
        let pairs = &boards.pairs()[span.pairs.clone()];
        let whole_boards = boards.whole_boards(span);
        let small = self.solver.answer_small(whole_boards, pairs, &mut replies, &mut self.meter);
        if small > 0 {
            return Ok(boards.span(first..first + small));
        }
        let part = boards.part_within(first, &span.pairs);
        let slice = slice.map(|slice| (&*slice.shared, slice.pairs_to_come));
        let task = Task { grid: part.grid, pairs: part.pairs, slice };
        let answered = self.solver.answer(task, replies, &mut self.meter);
        answered.map_err(|error| (part.board, error))?;
        Ok(Span { parts: first..first + 1, pairs: part.offset..part.offset + part.pairs.len() })
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        // A panic may have left a search half done.
        if self.most_cells <= SPARE_CELLS && !std::thread::panicking() {
            SPARE.set(Solver::new().with_buffers_of(&mut self.solver));
        }
    }
}
