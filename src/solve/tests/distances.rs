//! The answers from one start to every cell.

use super::boards::*;
use crate::board::{Board, Error, Pair, Position, Rules};
use crate::solve::{Kernel, Solver};

/// Holds the distances from each of `starts` against the answers of `kernel`, under both rules.
fn check(board: &Board, starts: &[Position], kernel: Kernel) {
    for rules in [Rules::JUDGE, Rules::INSIDE] {
        let mut solver = Solver::of(kernel).with_rules(rules);
        for &start in starts {
            let pairs = Vec::from_iter(cells(board).into_iter().map(|end| Pair::new(start, end)));
            let expected = solver.solve_all(board, &pairs).unwrap();
            let distances = solver.distances(board, start).unwrap();
            assert!(distances.iter().eq(expected), "{start} {rules:?} {board:#?}");
            assert!(pairs.iter().filter_map(|pair| distances.get(pair.to)).eq(distances.iter()));
        }
    }
}

#[test]
fn every_start_on_every_tiny_board() {
    for (width, height) in [(1, 1), (1, 7), (7, 1), (2, 5), (5, 2), (3, 4), (4, 3)] {
        for bits in 0..1 << (width * height) {
            let board = numbered(width, height, bits);
            check(&board, &cells(&board), Kernel::Reference);
        }
    }
}

#[test]
fn runs_cross_the_ends_of_words() {
    let random = &mut Random::seed_from_u64(1);
    for width in (60..=66).chain(124..=130).chain([200]) {
        let scattered = [0, 3, 20, 40, 100].map(|percent| scattered(width, 9, percent, random));
        let drawn =
            [maze(width, 11, 9, random), staircase(width, 9), open_map(width, 20, 9, random)];
        for board in scattered.iter().chain(&drawn) {
            let columns = [1, 62, 63, 64, 65, 127, 128].map(|x| x.min(width as u16));
            check(board, &columns.map(|x| Position::new(x, 2 + x % 7)), Kernel::Ray);
        }
    }
}

#[test]
fn several_starts_give_the_least_of_their_own_answers() {
    let random = &mut Random::seed_from_u64(2);
    for round in 0..600 {
        let width = 1 + below(random, if round % 10 == 0 { 140 } else { 9 });
        let board = scattered(width, 1 + below(random, 9), below(random, 70), random);
        let cells = cells(&board);
        let starts = Vec::from_iter((0..round % 7).map(|_| cells[below(random, cells.len())]));
        for rules in [Rules::JUDGE, Rules::INSIDE] {
            let mut solver = Solver::of(Kernel::Reference).with_rules(rules);
            let distances = solver.distances_from_nearest(&board, &starts).unwrap();
            for (&cell, answer) in cells.iter().zip(distances.iter()) {
                let from_each = starts.iter().filter_map(|&start| {
                    solver.solve(&board, Pair::new(start, cell)).unwrap().segments()
                });
                assert_eq!(answer.segments(), from_each.min(), "{starts:?} {cell} {board:#?}");
            }
        }
    }
}

#[test]
fn a_cell_off_the_board_is_no_start_and_has_no_answer() {
    let (board, mut solver) = (Board::new(3, 2).unwrap(), Solver::new());
    let distances = solver.distances(&board, (1, 1)).unwrap();
    for position in [(0, 1), (1, 0), (4, 1), (1, 3)] {
        assert_eq!(distances.get(position), None);
        assert!(matches!(solver.distances(&board, position), Err(Error::OffBoard { .. })));
    }
}
