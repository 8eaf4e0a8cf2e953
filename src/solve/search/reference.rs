//! Plain 0-1 BFS over (cell, heading): going on costs nothing, and a turn costs one.
//!
//! Costs O(cells) per pair and wins nowhere. It is the oracle for every other
//! solver, so it shares no code with them.

use std::collections::VecDeque;

use crate::board::{Answer, Grid, Pair, Position, Rules};
use crate::solve::interface::{BoardContext, Budget, Method, Progress, Work};

const STEPS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];

#[derive(Default)]
pub(in crate::solve) struct Reference {
    /// Per cell of the ringed board, one bit for each heading that has been expanded.
    expanded: Vec<u8>,
    queue: VecDeque<State>,
}

struct State {
    x: i32,
    y: i32,
    heading: u8,
    segments: u32,
}

impl Method for Reference {
    fn prepare(&mut self, _: BoardContext, _: &mut Budget) -> Progress {
        Progress::Ready
    }

    fn answer(&mut self, work: &mut Work, _: &mut Budget) {
        while let Some(pair) = work.next_pair() {
            work.answer_next(self.solve(work.board.grid, work.board.rules, pair), 0);
        }
    }
}

impl Reference {
    fn solve(&mut self, grid: Grid, rules: Rules, Pair { from, to }: Pair) -> Answer {
        if from == to {
            return Answer::Segments(0);
        }
        let (columns, rows) = (grid.width() as i32 + 2, grid.height() as i32 + 2);
        self.expanded.clear();
        self.expanded.resize((columns * rows) as usize, 0);
        self.queue.clear();
        let step = |x: i32, y: i32, heading: u8, segments| {
            let (dx, dy) = STEPS[usize::from(heading)];
            State { x: x + dx, y: y + dy, heading, segments }
        };
        self.queue.extend((0..4).map(|heading| step(from.x.into(), from.y.into(), heading, 1)));

        while let Some(State { x, y, heading, segments }) = self.queue.pop_front() {
            if (x, y) == (to.x.into(), to.y.into()) {
                return Answer::Segments(segments);
            }
            if !(0..columns).contains(&x) || !(0..rows).contains(&y) {
                continue;
            }
            let on_board = (1..columns - 1).contains(&x) && (1..rows - 1).contains(&y);
            let is_blocked = if on_board {
                grid.is_piece(Position::new(x as u16, y as u16))
            } else {
                rules.inside
            };
            if is_blocked {
                continue;
            }
            let expanded = &mut self.expanded[(y * columns + x) as usize];
            if *expanded >> heading & 1 == 1 {
                continue;
            }
            *expanded |= 1 << heading;
            for next in 0..4 {
                if next == heading {
                    self.queue.push_front(step(x, y, next, segments));
                } else {
                    self.queue.push_back(step(x, y, next, segments + 1));
                }
            }
        }
        Answer::Impossible
    }
}
