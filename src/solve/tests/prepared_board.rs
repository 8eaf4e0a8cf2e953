//! Boards that outlive a call: changes and questions in any order, and boards that take turns.

use super::boards::*;
use super::panel::BOTH_RULES;
use super::paths::verify;
use crate::board::{Answer, Board, Error, Pair, Position, Rules};
use crate::simd::InstructionSet;
use crate::solve::{Kernel, Meter, PreparedBoard, Replies, Shared, Solver, Task};

/// Between them, these have every search as their first, and every way of finding paths.
fn boards(random: &mut Random) -> Vec<Board> {
    vec![
        scattered(9, 7, 30, random),
        scattered(30, 30, 20, random),
        scattered(140, 20, 35, random),
        maze(41, 37, 6, random),
        staircase(49, 25),
        open_map(130, 30, 12, random),
    ]
}

/// Some pairs whose answers are known. Asking them again and again earns an index cheaply.
fn known_pairs(board: &Board, rules: Rules, random: &mut Random) -> (Vec<Pair>, Vec<Answer>) {
    let pairs = some_pairs(board, 24, random);
    let answers = Solver::of(Kernel::Reference).with_rules(rules).solve_all(board, &pairs);
    (pairs, answers.unwrap())
}

/// Asks so many questions, each of a random kind.
fn ask(prepared: &mut PreparedBoard, questions: usize, random: &mut Random) {
    let board = prepared.board().clone();
    let (pairs, expected) = known_pairs(&board, prepared.rules(), random);
    for _ in 0..questions {
        let index = below(random, pairs.len());
        let pair = pairs[index];
        match below(random, 200) {
            0 => {
                let distances = prepared.distances(pair.from).unwrap();
                assert_eq!(distances.get(pair.to), Some(expected[index]));
            }
            1..4 => {
                let times = 1 + below(random, 4);
                let answers = prepared.solve_all(&pairs[index..].repeat(times)).unwrap();
                assert_eq!(answers, expected[index..].repeat(times), "{prepared:#?}");
            }
            4..40 => {
                let path = prepared.path(pair).unwrap();
                let points = path.as_ref().map_or(&[][..], |path| path.points());
                verify(&board, prepared.rules(), &[pair], &[expected[index]], points);
            }
            _ => assert_eq!(prepared.solve(pair), Ok(expected[index]), "{pair:?} {prepared:#?}"),
        }
    }
}

#[test]
fn no_answer_is_stale_while_indexes_are_built_and_dropped() {
    let random = &mut Random::seed_from_u64(1);
    let mut instruction_sets = Vec::from_iter(InstructionSet::available()).into_iter().cycle();
    for rules in BOTH_RULES {
        for mut board in boards(random) {
            let mut prepared = PreparedBoard::new(board.clone(), rules);
            prepared.instructions = instruction_sets.next().unwrap();
            let mut indexes_dropped = 0;
            for round in 0..40 {
                ask(&mut prepared, if round % 10 == 5 { 4000 } else { 12 }, random);
                indexes_dropped += usize::from(prepared.shared().index_bytes() > 0);
                // The ends of the last search are the cells that it has marked most.
                let Pair { from, to } = pairs_among(&cells(&board), 1, random)[0];
                prepared.solve(Pair { from, to }).unwrap();
                prepared.path(Pair { from, to }).unwrap();
                let others = pairs_among(&cells(&board), below(random, 12), random);
                for cell in others.iter().map(|pair| pair.from).chain([from, to]) {
                    let is_piece = !board.is_piece(cell);
                    board.put(cell, is_piece);
                    prepared.set_piece(cell, is_piece).unwrap();
                }
                assert_eq!((prepared.board(), prepared.shared().index_bytes()), (&board, 0));
            }
            assert!(indexes_dropped >= 2 || board.width() < 15, "{board:#?}");
        }
    }
}

#[test]
fn single_pairs_earn_an_index_that_only_a_true_change_drops() {
    let random = &mut Random::seed_from_u64(2);
    let board = magnified(&open_map(60, 60, 30, random), 3);
    let free = Vec::from_iter(cells(&board).into_iter().filter(|&cell| !board.is_piece(cell)));
    let budget = Kernel::Auto.index_bytes(board.grid().cells(), u64::MAX);
    let mut prepared = PreparedBoard::new(board, Rules::INSIDE);
    for (number, pair) in pairs_among(&free, 5000, random).into_iter().enumerate() {
        prepared.solve(pair).unwrap();
        assert!(number > 10 || prepared.shared().index_bytes() == 0);
    }
    prepared.set_piece(free[0], false).unwrap();
    assert!((1..=budget).contains(&prepared.shared().index_bytes()));
    assert_eq!(prepared.clone().shared().index_bytes(), 0);
}

#[test]
fn pairs_count_towards_an_index_whichever_solver_answers_them() {
    let random = &mut Random::seed_from_u64(5);
    let board = magnified(&open_map(60, 60, 30, random), 3);
    let free = Vec::from_iter(cells(&board).into_iter().filter(|&cell| !board.is_piece(cell)));
    let shared = Shared::lasting();
    // No batch is worth an index by itself.
    for pairs in pairs_among(&free, 5000, random).chunks(50) {
        let task = Task { grid: board.grid(), pairs, slice: Some((&shared, 50)) };
        let mut solver = Solver::new().with_rules(Rules::INSIDE);
        let mut answers = [Answer::Impossible; 50];
        solver.answer(task, Replies::answers(&mut answers), &mut Meter::default()).unwrap();
    }
    assert!(shared.index_bytes() > 0);
}

#[test]
fn lasting_boards_take_turns_at_every_pair_on_several_solvers() {
    let random = &mut Random::seed_from_u64(3);
    // More boards than a solver keeps loaded.
    let boards = Vec::from_iter((0..12).flat_map(|_| boards(random)));
    let mut boards = Vec::from_iter(boards.into_iter().map(|board| {
        let known = known_pairs(&board, Rules::JUDGE, random);
        (board, Shared::lasting(), known)
    }));
    let mut solvers = [Solver::new(), Solver::new()];
    for round in 0..60_000 {
        let among = if round % 50 == 0 { boards.len() } else { 6 };
        let (board, shared, (pairs, expected)) = &mut boards[below(random, among)];
        if round % 20_000 == 100 {
            *shared = Shared::lasting();
        }
        let index = below(random, pairs.len());
        let task = Task { grid: board.grid(), pairs: &[pairs[index]], slice: Some((shared, 1)) };
        let mut answers = [Answer::Impossible];
        let replies = Replies::answers(&mut answers);
        solvers[below(random, 2)].answer(task, replies, &mut Meter::default()).unwrap();
        assert_eq!(answers[0], expected[index]);
    }
    assert!(boards[1..6].iter().all(|(_, shared, _)| shared.index_bytes() > 0));
}

#[test]
fn a_position_off_the_board_is_an_error_and_changes_nothing() {
    fn is_send_and_sync(_: &(impl Send + Sync)) {}
    let board = Board::from_rows(&["X.X"]).unwrap();
    let mut prepared = PreparedBoard::new(board.clone(), Rules::JUDGE);
    is_send_and_sync(&prepared);
    for off in [Position::new(0, 1), Position::new(4, 1), Position::new(1, 2)] {
        let pair = Pair::new((1, 1), off);
        let errors = [
            prepared.set_piece(off, true).err(),
            prepared.solve(pair).err(),
            prepared.solve_all(&[pair]).err(),
            prepared.path(pair).err(),
            prepared.distances_from_nearest(&[pair.from, off]).err(),
        ];
        assert!(errors.iter().all(|error| matches!(error, Some(Error::OffBoard { .. }))));
    }
    assert_eq!(prepared.into_board(), board);
}
