//! The changes that the search makes to a specimen.
//!
//! A search has time for some hundreds of runs, so most changes are large ones.

use std::ops::RangeInclusive;

use super::scope::Scope;
use super::specimen::{Copies, Goal, Specimen};
use crate::board::{Board, Pair, Position};
use crate::toolkit::generate::{Case, Rng};
use crate::toolkit::testing::orientation::Orientation;

/// A rectangle of a board's cells.
struct Area {
    columns: RangeInclusive<u16>,
    rows: RangeInclusive<u16>,
}

/// A copy of `parent` with one to three random changes. `donor` is a board of the same size to take
/// parts from. `None` if the copy is not valid, or does not differ.
pub(super) fn mutated(
    parent: &Specimen,
    donor: &Board,
    scope: &Scope,
    rng: &mut Rng,
) -> Option<Specimen> {
    let Specimen { mut case, mut goal, mut copies } = parent.clone();
    let changes = rng.pick(&[1, 1, 1, 2, 2, 3]);
    for _ in 0..changes {
        let board = &mut case.board;
        let pair = &mut case.pairs[0];
        match rng.below(15) {
            0 => goal = rng.pick(&Goal::ALL),
            1 | 2 => pair.from = moved(pair.from, board, rng),
            3 => pair.to = moved(pair.to, board, rng),
            4 => *pair = Pair::new(pair.to, pair.from),
            5 => case = turned(case, rng),
            6 => redraw(board, random_area(board, rng), |_| false),
            7 => scatter(board, false, rng),
            8 => scatter(board, true, rng),
            9 => tile_with_a_random_pattern(board, rng),
            10 => tile_with_a_part(board, rng),
            11 => redraw(board, random_area(board, rng), |cell| donor.is_piece(cell)),
            12 => draw_wall(board, rng),
            13 => copies = rng.pick(&Copies::ALL),
            _ => redraw_edge(board, rng.coin()),
        }
    }
    Specimen::new(case, goal, copies, scope, rng).filter(|child| child != parent)
}

fn size(board: &Board) -> (u16, u16) {
    (board.width() as u16, board.height() as u16)
}

/// The whole board one time in three, and otherwise a rectangle of it.
fn random_area(board: &Board, rng: &mut Rng) -> Area {
    let (width, height) = size(board);
    if rng.below(3) == 0 {
        return Area { columns: 1..=width, rows: 1..=height };
    }
    Area { columns: random_stretch(width, rng), rows: random_stretch(height, rng) }
}

/// A stretch of a side. It is up to a whole side, a half, a quarter or an eighth long, each as likely.
fn random_stretch(side: u16, rng: &mut Rng) -> RangeInclusive<u16> {
    let longest = (side / rng.pick(&[1, 2, 4, 8])).max(1);
    let length = rng.side(longest.div_ceil(2)..=longest);
    let first = rng.side(1..=side - length + 1);
    first..=first + (length - 1)
}

fn redraw(board: &mut Board, area: Area, mut is_piece: impl FnMut(Position) -> bool) {
    for y in area.rows {
        for x in area.columns.clone() {
            let cell = Position::new(x, y);
            board.put(cell, is_piece(cell));
        }
    }
}

/// A cell near `end`, or anywhere, or in a corner.
fn moved(end: Position, board: &Board, rng: &mut Rng) -> Position {
    let (width, height) = size(board);
    let near = |coordinate: u16, side: u16| {
        coordinate.saturating_sub(3).max(1)..=coordinate.saturating_add(3).min(side)
    };
    match rng.below(3) {
        0 => Position::new(rng.side(near(end.x, width)), rng.side(near(end.y, height))),
        1 => Position::new(rng.side(1..=width), rng.side(1..=height)),
        _ => Position::new(rng.pick(&[1, width]), rng.pick(&[1, height])),
    }
}

/// The same case as a program with another order of directions would meet it.
fn turned(case: Case, rng: &mut Rng) -> Case {
    let orientation = rng.pick(&Orientation::ALL[1..]);
    let keeps_the_size = orientation.apply_to_size(size(&case.board)) == size(&case.board);
    if keeps_the_size { orientation.apply(&case) } else { case }
}

/// Sets a share of an area's cells to `piece`. The share is from one in 2 to one in 128.
fn scatter(board: &mut Board, piece: bool, rng: &mut Rng) {
    let before = board.clone();
    let one_in = 2 << rng.below(7);
    let area = random_area(board, rng);
    redraw(board, area, |cell| if rng.below(one_in) == 0 { piece } else { before.is_piece(cell) });
}

/// Fills an area with copies of a small random pattern. Each band of copies is shifted against the one above.
fn tile_with_a_random_pattern(board: &mut Board, rng: &mut Rng) {
    let width = 1 + rng.below(6);
    let height = 1 + rng.below(4);
    let shift = rng.below(width);
    let one_in = 2 + rng.below(4);
    let pattern = Vec::from_iter((0..width * height).map(|_| rng.below(one_in) == 0));
    redraw(board, random_area(board, rng), |Position { x, y }| {
        let band = usize::from(y) / height;
        let row = usize::from(y) % height;
        let column = (usize::from(x) + band * shift) % width;
        pattern[row * width + column]
    });
}

/// Fills an area with copies of a part of the board, which spreads whatever makes that part costly.
fn tile_with_a_part(board: &mut Board, rng: &mut Rng) {
    let before = board.clone();
    let part = random_area(board, rng);
    let wrapped_into = |coordinate: u16, stretch: &RangeInclusive<u16>| {
        let offset = i32::from(coordinate) - i32::from(*stretch.start());
        stretch.start() + offset.rem_euclid(stretch.len() as i32) as u16
    };
    redraw(board, random_area(board, rng), |Position { x, y }| {
        before.is_piece(Position::new(wrapped_into(x, &part.columns), wrapped_into(y, &part.rows)))
    });
}

/// Draws a straight or diagonal line of pieces from a random cell to the edge, which makes paths go round.
fn draw_wall(board: &mut Board, rng: &mut Rng) {
    let (width, height) = size(board);
    let mut cell = Position::new(rng.side(1..=width), rng.side(1..=height));
    let (across, down) = rng.pick(&[(1, 0), (0, 1), (1, 1), (1, -1)]);
    let sign = if rng.coin() { 1 } else { -1 };
    while board.set_piece(cell, true).is_ok() {
        cell.x = cell.x.wrapping_add_signed(sign * across);
        cell.y = cell.y.wrapping_add_signed(sign * down);
    }
}

/// Closes the board off from the ring, or opens it.
fn redraw_edge(board: &mut Board, piece: bool) {
    let (width, height) = size(board);
    for y in [1, height] {
        redraw(board, Area { columns: 1..=width, rows: y..=y }, |_| piece);
    }
    for x in [1, width] {
        redraw(board, Area { columns: x..=x, rows: 1..=height }, |_| piece);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::generate::Family;
    use crate::{Answer, Solver};

    #[test]
    fn any_chain_of_changes_keeps_the_size_the_goal_and_a_valid_pair() {
        for max_size in [(2, 1), (1, 9), (3, 3), (12, 7), (70, 70)] {
            let scope = Scope::new(&crate::problem::GAME, max_size).unwrap();
            let rng = &mut Rng::new(1, &[]);
            let mut cases = scope.generate(Family::Random, scope.full_shape(), 1);
            let mut specimen =
                Specimen::new(cases.remove(0), Goal::Kept, Copies::Exact, &scope, rng).unwrap();
            let mut changes = 0;
            for _ in 0..500 {
                let Some(changed) = mutated(&specimen, &cases[0].board, &scope, rng) else {
                    continue;
                };
                specimen = changed;
                changes += 1;
                for Case { board, pairs } in specimen.cases(3, 4, &scope) {
                    assert_eq!((size(&board), pairs.len()), (max_size, 4));
                    let is_valid = |it: &Pair| {
                        board.is_piece(it.from) && board.is_piece(it.to) && it.from != it.to
                    };
                    assert!(pairs.iter().all(is_valid));
                }
                let board = &specimen.case.board;
                let pair = specimen.case.pairs[0];
                let is_impossible = Solver::new().solve(board, pair) == Ok(Answer::Impossible);
                match specimen.goal {
                    Goal::Kept => {}
                    Goal::Farthest => assert!(!is_impossible),
                    Goal::WalledIn => assert!(is_impossible || pair.distance() == 1),
                }
            }
            assert!(changes > 20, "{max_size:?}");
        }
    }
}
