//! What `auto` chooses on boards that mislead it, and what bounds an index.

use super::boards::*;
use crate::board::{Answer, Board, Pair, Position, Rules};
use crate::simd::InstructionSet;
use crate::solve::interface::{BoardContext, Budget, PAST_MEMORY, Progress, Store, Work};
use crate::solve::registry::Kernels;
use crate::solve::{Detail, Kernel, Meter, Replies, Shared, Solver, Task};

/// The kernel that `auto` answers most of `pairs` with.
fn main_kernel(board: &Board, pairs: &[Pair]) -> &'static str {
    let (mut answers, mut meter) =
        (vec![Answer::Impossible; pairs.len()], Meter::new(Detail::Boards));
    let task = Task { grid: board.grid(), pairs, slice: None };
    meter.start("auto");
    Solver::new().answer(task, Replies::answers(&mut answers), &mut meter).unwrap();
    assert!(answers == Solver::of(Kernel::Tiles).solve_all(board, pairs).unwrap());
    meter.stop().unwrap().kernel
}

fn prepared<'a>(board: &'a Board, store: &'a Store, memory_limit: usize) -> BoardContext<'a> {
    let (instructions, grid) = (InstructionSet::detect(), board.grid());
    let rules = Rules::JUDGE;
    BoardContext { instructions, grid, rules, store, memory_limit }
}

fn half_staircase(random: &mut Random) -> Board {
    let stairs = staircase(30, 60);
    board_of(60, 60, |x, y| match x {
        ..30 => stairs.is_piece(Position::new(x as u16 + 1, y as u16 + 1)),
        _ => below(random, 100) < 25,
    })
}

#[test]
fn a_board_that_is_deeper_than_its_first_pairs_show_is_not_searched_level_by_level() {
    let random = &mut Random::seed_from_u64(3);
    let board = half_staircase(random);
    let in_the_open = Vec::from_iter(board.grid().pieces().filter(|piece| piece.x > 31));
    for count in [3000, 20_000] {
        let mut pairs = pairs_among(&in_the_open, 40, random);
        pairs.extend(pairs_among(&Vec::from_iter(board.grid().pieces()), count, random));
        let kernel = main_kernel(&board, &pairs);
        assert!(["sweep", "labels", "climb"].contains(&kernel), "{kernel}");
    }
}

#[test]
fn a_few_ends_on_empty_cells_do_not_cost_a_board_its_table() {
    let random = &mut Random::seed_from_u64(4);
    let board = scattered(30, 30, 20, random);
    let mut pairs = pairs_among(&cells(&board), 20, random);
    pairs.extend(pairs_among(&Vec::from_iter(board.grid().pieces()), 30_000, random));
    assert!(["table", "sweep"].contains(&main_kernel(&board, &pairs)));
}

#[test]
fn an_open_map_gets_chords_for_many_pairs_and_no_index_for_few() {
    let random = &mut Random::seed_from_u64(5);
    let board = magnified(&open_map(60, 60, 30, random), 3);
    let free = Vec::from_iter(cells(&board).into_iter().filter(|&cell| !board.is_piece(cell)));
    assert_eq!(main_kernel(&board, &pairs_among(&free, 20_000, random)), "chords");
    assert!(["bitboard", "tiles"].contains(&main_kernel(&board, &pairs_among(&free, 5, random))));
}

#[test]
fn a_large_board_strewn_with_pieces_gets_landmarks_unless_it_is_walled_in() {
    let random = &mut Random::seed_from_u64(11);
    let mut board = scattered(600, 500, 20, random);
    let pairs = pairs_among(&Vec::from_iter(board.grid().pieces()), 500, random);
    assert_eq!(main_kernel(&board, &pairs), "landmarks");
    for cell in cells(&board) {
        if [1, 600].contains(&cell.x) || [1, 500].contains(&cell.y) {
            board.put(cell, true);
        }
    }
    assert_eq!(main_kernel(&board, &pairs), "tiles");
}

#[test]
fn a_board_of_one_line_is_not_even_loaded_for_a_few_pairs() {
    let random = &mut Random::seed_from_u64(9);
    for board in [scattered(1, 3000, 30, random), scattered(3000, 1, 30, random)] {
        assert_eq!(main_kernel(&board, &some_pairs(&board, 20, random)), "direct");
    }
}

#[test]
fn workers_on_one_boards_slices_build_its_index_together() {
    let random = &mut Random::seed_from_u64(6);
    let board = scattered(120, 100, 15, random);
    let pairs = some_pairs(&board, 400, random);
    let expected = Solver::of(Kernel::Tiles).solve_all(&board, &pairs).unwrap();
    for kernel in [
        Kernel::Auto,
        Kernel::Landmarks,
        Kernel::Chords,
        Kernel::Table,
        Kernel::Sweep,
        Kernel::Labels,
    ] {
        let (shared, mut answers) = (Shared::for_slices(), vec![Answer::Impossible; pairs.len()]);
        std::thread::scope(|scope| {
            for (pairs, answers) in pairs.chunks(100).zip(answers.chunks_mut(100)) {
                let task = Task { grid: board.grid(), pairs, slice: Some((&shared, 1 << 20)) };
                let replies = Replies::answers(answers);
                scope.spawn(move || {
                    Solver::of(kernel).answer(task, replies, &mut Meter::default()).unwrap()
                });
            }
        });
        assert!(answers == expected, "{kernel:?}");
    }
}

#[test]
fn every_index_gives_up_cleanly_at_any_memory_budget() {
    let random = &mut Random::seed_from_u64(7);
    let board = scattered(70, 50, 30, random);
    let pairs = pairs_among(&Vec::from_iter(board.grid().pieces()), 50, random);
    let expected = Solver::of(Kernel::Reference).solve_all(&board, &pairs).unwrap();
    for kernel in [
        Kernel::Landmarks,
        Kernel::ManySource,
        Kernel::Table,
        Kernel::Sweep,
        Kernel::Labels,
        Kernel::Climb,
        Kernel::Chords,
    ] {
        let outcomes = Vec::from_iter((10..24).map(|power| {
            let store = Store::default();
            let prepared = prepared(&board, &store, 1 << power);
            let (mut answers, mut meter) =
                (vec![Answer::Impossible; pairs.len()], Meter::default());
            let (mut kernels, mut work) =
                (Kernels::default(), Work::new(prepared, &pairs, &mut answers, &mut meter));
            while work.left() > 0 {
                if let Progress::Unable(limit) =
                    kernels.run(kernel, &mut work, &mut Budget::unlimited()).progress
                {
                    assert_eq!(limit, PAST_MEMORY);
                    return false;
                }
            }
            assert_eq!(answers, expected);
            true
        }));
        assert!(outcomes.is_sorted() && !outcomes[0] && outcomes[13], "{kernel:?}: {outcomes:?}");
    }
}

#[test]
fn many_source_keeps_its_answers_when_its_budget_ends_and_declines_the_rest() {
    let random = &mut Random::seed_from_u64(11);
    let board = half_staircase(random);
    let pairs = some_pairs(&board, 1500, random);
    let expected = Solver::of(Kernel::Reference).solve_all(&board, &pairs).unwrap();
    let store = Store::default();
    let mut kernels = Kernels::default();
    let mut declined_within = |mut budget: Budget| {
        let (mut answers, mut meter) = (vec![Answer::Impossible; pairs.len()], Meter::default());
        let mut work =
            Work::new(prepared(&board, &store, 1 << 24), &pairs, &mut answers, &mut meter);
        kernels.run(Kernel::ManySource, &mut work, &mut budget);
        assert_eq!(work.left(), 0);
        let declined = work.declined;
        declined.iter().for_each(|&index| answers[index] = expected[index]);
        assert_eq!(answers, expected);
        declined.len()
    };
    assert_eq!(declined_within(Budget::unlimited()), 0);
    let counts =
        Vec::from_iter((10..26).map(|power| declined_within(Budget::of(2f64.powi(power)))));
    assert!(counts.iter().rev().is_sorted() && counts[15] == 0, "{counts:?}");
    assert!(counts.iter().any(|&count| 0 < count && count < counts[0]), "{counts:?}");
}
