//! Shortest paths against Dijkstra's algorithm.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use rayon::prelude::*;

use super::boards::*;
use super::panel::{BOTH_RULES, solver};
use super::paths::verify;
use crate::board::{Answer, Board, Pair, Path, Point, Position, Rules};
use crate::simd::InstructionSet;
use crate::solve::{Kernel, Meter, PreparedBoard, Replies, Solver, Task};

/// The least segments and then the least length, over states of a cell and a heading.
fn dijkstra(board: &Board, rules: Rules, Pair { from, to }: Pair) -> Option<(u32, u32)> {
    let ring = i32::from(!rules.inside);
    let goal = (i32::from(to.x), i32::from(to.y));
    let is_open = |(x, y): (i32, i32)| {
        (1 - ring..=board.width() as i32 + ring).contains(&x)
            && (1 - ring..=board.height() as i32 + ring).contains(&y)
            && ((x, y) == goal || !board.is_piece(Position::new(x as u16, y as u16)))
    };
    let start = (i32::from(from.x), i32::from(from.y));
    let mut queue = BinaryHeap::from([Reverse((0, 0, start, (0, 0)))]);
    let mut settled = HashSet::new();
    while let Some(Reverse((segments, length, cell, heading))) = queue.pop() {
        if cell == goal {
            return Some((segments, length));
        }
        if !settled.insert((cell, heading)) {
            continue;
        }
        for step in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let next = (cell.0 + step.0, cell.1 + step.1);
            if is_open(next) {
                queue.push(Reverse((
                    segments + u32::from(step != heading),
                    length + 1,
                    next,
                    step,
                )));
            }
        }
    }
    None
}

fn check_path(board: &Board, rules: Rules, pair: Pair, path: Option<&Path>) {
    let expected = dijkstra(board, rules, pair);
    let found = path.map(|path| (path.segments(), path.length()));
    assert_eq!(found, expected, "{rules:?}, {pair:?} on {board:#?}");
    let answer = expected.map_or(Answer::Impossible, |(segments, _)| Answer::Segments(segments));
    verify(board, rules, &[pair], &[answer], path.map_or(&[], Path::points));
}

/// The paths of `pairs` end to end, unless the solver cannot take the board.
fn in_bulk(solver: &mut Solver, board: &Board, pairs: &[Pair]) -> Option<Vec<Point>> {
    let mut answers = vec![Answer::Impossible; pairs.len()];
    let mut points = Vec::new();
    let replies = Replies { answers: &mut answers, points: Some(&mut points), shortest: true };
    let task = Task { grid: board.grid(), pairs, slice: None };
    solver.answer(task, replies, &mut Meter::default()).ok()?;
    Some(points)
}

/// Each path is right, and is the same in bulk on every instruction set and from all of `kernels`.
fn check(board: &Board, pairs: &[Pair], kernels: &[Kernel]) {
    for rules in BOTH_RULES {
        let mut one_by_one = Solver::new().with_rules(rules);
        let mut points = Vec::new();
        for &pair in pairs {
            let path = one_by_one.shortest_path(board, pair).unwrap();
            check_path(board, rules, pair, path.as_ref());
            points.extend(path.iter().flat_map(Path::points));
        }
        for instructions in InstructionSet::available() {
            let found = in_bulk(&mut solver(Kernel::Auto, instructions, rules), board, pairs);
            assert_eq!(found.as_ref(), Some(&points));
        }
        for &kernel in kernels {
            let found = in_bulk(&mut Solver::of(kernel).with_rules(rules), board, pairs);
            assert!(found.is_none_or(|found| found == points), "{kernel:?}");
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
fn many_small_boards() {
    (0..1500).into_par_iter().for_each(|seed| {
        let random = &mut Random::seed_from_u64(seed);
        let [width, height] = [(); 2].map(|()| 3 + below(random, 14));
        let board = scattered(width, height, 10 + below(random, 35), random);
        check(&board, &some_pairs(&board, 6, random), &[]);
    });
}

#[test]
fn boards_of_every_kind_and_the_same_path_from_every_solver() {
    // With their rings, these end just before, at and after the end of a word.
    [30, 61, 62, 63, 126, 127].into_par_iter().for_each(|side| {
        let random = &mut Random::seed_from_u64(side as u64);
        let boards = [
            maze(side, 31, 20, random),
            staircase(side, 9),
            open_map(side, side, 25, random),
            magnified(&scattered(side / 4, 12, 30, random), 4),
            scattered(side, 40, 12, random),
            scattered(40, side, 30, random),
        ];
        for board in boards {
            check(&board, &some_pairs(&board, 10, random), &Kernel::ALL);
        }
    });
}

#[test]
fn mazes_have_the_same_paths_by_run_graph_and_by_flood_fill() {
    (0..60).into_par_iter().for_each(|seed| {
        let random = &mut Random::seed_from_u64(seed);
        let [width, height] = [(); 2].map(|()| 15 + below(random, 12));
        let board = maze(width, height, below(random, 4) * 4, random);
        let pairs = pairs_among(&cells(&board), 40, random);
        check(&board, &pairs, &[]);

        // A change drops the run graph, even if the change is undone.
        let mut prepared = PreparedBoard::new(board.clone(), Rules::default());
        let paths = Vec::from_iter(pairs.iter().map(|&pair| prepared.shortest_path(pair).unwrap()));
        let cell = pairs[0].from;
        prepared.set_piece(cell, !board.is_piece(cell)).unwrap();
        prepared.set_piece(cell, board.is_piece(cell)).unwrap();
        for (&pair, path) in pairs.iter().zip(paths) {
            assert_eq!(prepared.shortest_path(pair).unwrap(), path);
        }
    });
}

#[test]
fn a_changed_board_gives_the_paths_of_a_fresh_one() {
    let random = &mut Random::seed_from_u64(7);
    for rules in BOTH_RULES {
        for board in [
            scattered(9, 7, 30, random),
            scattered(30, 70, 25, random),
            scattered(140, 12, 25, random),
        ] {
            let cells = cells(&board);
            let mut prepared = PreparedBoard::new(board, rules);
            for pair in pairs_among(&cells, 40, random) {
                let path = prepared.shortest_path(pair).unwrap();
                check_path(prepared.board(), rules, pair, path.as_ref());
                assert_eq!(path, prepared.clone().shortest_path(pair).unwrap());
                for Pair { from: cell, .. } in pairs_among(&cells, 20, random) {
                    prepared.set_piece(cell, below(random, 4) == 0).unwrap();
                }
            }
        }
    }
}

#[test]
fn a_path_can_use_the_ring_past_the_longest_side() {
    let board = board_of(65535, 3, |_, _| true);
    let pair = Pair::new((65535, 1), (65535, 3));
    let path = Solver::new().shortest_path(&board, pair).unwrap().unwrap();
    assert_eq!((path.segments(), path.length()), (3, 4));
}
