//! Paths, each walked cell by cell.

use std::collections::HashMap;

use rayon::prelude::*;

use super::boards::*;
use super::panel::{BOTH_RULES, solver};
use crate::board::{Answer, Board, Pair, Point, Position, Ringed, Rules};
use crate::simd::InstructionSet;
use crate::solve::graph::Routes;
use crate::solve::interface::{BoardContext, Budget, Store};
use crate::solve::search::{Bitboard, Ray, Search, Tiles, Tracing, trace_path};
use crate::solve::{Kernel, Meter, Reach, Replies, Solver, Task};

/// `points` must be the optimal paths of `pairs`, end to end.
pub fn verify(
    board: &Board,
    rules: Rules,
    pairs: &[Pair],
    expected: &[Answer],
    mut points: &[Point],
) {
    for (pair, answer) in pairs.iter().zip(expected) {
        let path = points.split_off(..answer.points()).unwrap();
        let (Some(&first), Some(&last)) = (path.first(), path.last()) else { continue };
        assert_eq!((first, last), (pair.from.into(), pair.to.into()), "{board:?}");
        let mut at = first;
        for &corner in &path[1..] {
            assert!(
                (at.x == corner.x) != (at.y == corner.y),
                "{path:?} is not straight on {board:?}"
            );
            while at != corner {
                let towards =
                    |from: u32, to: u32| from + u32::from(to > from) - u32::from(to < from);
                at = Point::new(towards(at.x, corner.x), towards(at.y, corner.y));
                let ring = u32::from(!rules.inside);
                assert!((1 - ring..=board.width() as u32 + ring).contains(&at.x), "{path:?}");
                assert!((1 - ring..=board.height() as u32 + ring).contains(&at.y), "{path:?}");
                let is_piece = board.is_piece(Position::new(at.x as u16, at.y as u16));
                assert!(!is_piece || at == last, "{path:?} crosses a piece of {board:?}");
            }
        }
    }
    assert_eq!(points, []);
}

fn traced_by<S: Search>(board: BoardContext, pairs: &[Pair]) -> Option<Vec<Point>> {
    let (mut search, mut points) = (S::default(), Vec::new());
    S::limit(board.grid).is_none().then(|| search.load(board, Tracing::TwoEnded))?;
    for &pair in pairs {
        let answer = search.search(board.instructions, pair, false, &mut Budget::unlimited());
        trace_path(&search, board.grid, pair, answer.unwrap(), &mut points);
    }
    Some(points)
}

fn paths_of(solver: &mut Solver, board: &Board, pairs: &[Pair]) -> Option<Vec<Point>> {
    let (mut answers, mut points) = (vec![Answer::Impossible; pairs.len()], Vec::new());
    let replies = Replies { answers: &mut answers, points: Some(&mut points), shortest: false };
    let task = Task { grid: board.grid(), pairs, slice: None };
    solver.answer(task, replies, &mut Meter::default()).ok().map(|()| points)
}

/// Each search's own paths, and those that `kernels` give, which must all be the same.
fn check(board: &Board, pairs: &[Pair], kernels: &[Kernel]) {
    for rules in BOTH_RULES {
        let expected =
            Solver::of(Kernel::Reference).with_rules(rules).solve_all(board, pairs).unwrap();
        let chosen = paths_of(&mut Solver::new().with_rules(rules), board, pairs).unwrap();
        verify(board, rules, pairs, &expected, &chosen);
        for &kernel in kernels {
            let points = paths_of(&mut Solver::of(kernel).with_rules(rules), board, pairs);
            assert!(points.is_none_or(|points| points == chosen), "{kernel:?}");
        }
        for instructions in InstructionSet::available() {
            let store = &Store::default();
            let prepared =
                BoardContext { instructions, grid: board.grid(), rules, store, memory_limit: 0 };
            let (mut routes, mut points) = (Routes::of(prepared).unwrap(), Vec::new());
            let answers = pairs.iter().map(|&pair| routes.trace(board.grid(), pair, &mut points));
            assert!(answers.eq(expected.iter().copied()));
            verify(board, rules, pairs, &expected, &points);
            for trace in [traced_by::<Bitboard>, traced_by::<Tiles>, traced_by::<Ray>] {
                trace(prepared, pairs)
                    .inspect(|points| verify(board, rules, pairs, &expected, points));
            }
            let points = paths_of(&mut solver(Kernel::Auto, instructions, rules), board, pairs);
            assert_eq!(points.as_ref(), Some(&chosen));
        }
    }
}

#[test]
fn every_pair_of_cells_on_every_tiny_board() {
    for (width, height) in [(1, 1), (1, 4), (4, 2), (3, 3)] {
        (0..1 << (width * height)).into_par_iter().for_each(|bits| {
            let board = numbered(width, height, bits);
            check(&board, &all_pairs_among(&cells(&board)), &[]);
        });
    }
}

#[test]
fn boards_of_every_kind_and_the_same_path_from_every_solver() {
    [9, 13, 14, 15, 30, 46, 75, 126, 140].into_par_iter().for_each(|side| {
        let random = &mut Random::seed_from_u64(side as u64);
        let mut boards =
            vec![maze(side, side, 3, random), staircase(side, 9), open_map(side, side, 12, random)];
        boards.extend(
            [10, 30, 45].map(|percent| scattered(side, 1 + below(random, side), percent, random)),
        );
        for board in boards {
            check(&board, &some_pairs(&board, 24, random), &Kernel::ALL);
        }
    });
}

#[test]
fn a_path_can_use_the_ring_past_the_longest_side() {
    let board = board_of(65535, 3, |_, _| true);
    let path = Solver::new().path(&board, Pair::new((65535, 1), (65535, 3))).unwrap().unwrap();
    assert_eq!(path.points()[1..3], [Point::new(65536, 1), Point::new(65536, 3)]);
}

#[test]
fn reach_first_gives_each_piece_its_answer() {
    let (mut reach, random) = (Reach::default(), &mut Random::seed_from_u64(5));
    for rules in BOTH_RULES.into_iter().cycle().take(400) {
        let board = scattered(1 + below(random, 14), 1 + below(random, 14), 40, random);
        let mut reference = Solver::of(Kernel::Reference).with_rules(rules);
        reach.load(Ringed { grid: board.grid(), rules });
        for from in board.grid().pieces().step_by(9) {
            let mut reached = HashMap::new();
            reach.pieces(from, |piece, segments| _ = reached.entry(piece).or_insert(segments));
            for to in board.grid().pieces().filter(|&to| to != from) {
                assert_eq!(
                    reached.remove(&to),
                    reference.solve(&board, Pair { from, to }).unwrap().segments()
                );
            }
            assert!(reached.is_empty());
        }
    }
}
