//! The answers of every kernel.

use rayon::prelude::*;

use super::boards::*;
use super::panel::{BOTH_RULES, Panel, solver};
use crate::board::{Answer, Board, Error, Pair, Ringed, Rules};
use crate::simd::InstructionSet;
use crate::solve::search::direct_segments;
use crate::solve::{Kernel, Meter, Replies, Solver};

#[test]
fn all_boards_up_to_4x4_with_all_pairs() {
    let sets = InstructionSet::available().count();
    for (width, height) in (1..=4).flat_map(|width| (1..=4).map(move |height| (width, height))) {
        // The boards of the largest size have only their pairs of pieces, and the instruction sets take turns.
        let is_largest = width * height == 16;
        for turn in 0..if is_largest { sets } else { 1 } {
            let panel = || Panel::on(|set| !is_largest || set == turn);
            let all_bits = (0..1u32 << (width * height)).into_par_iter();
            all_bits.filter(|&bits| !is_largest || bits as usize % sets == turn).for_each_init(
                panel,
                |panel, bits| {
                    let board = numbered(width, height, bits);
                    let ends =
                        if is_largest { board.grid().pieces().collect() } else { cells(&board) };
                    assert_eq!(panel.check(&board, &all_pairs_among(&ends)), []);
                },
            );
        }
    }
}

#[test]
fn direct_paths_are_optimal_and_cover_one_corner_and_every_board_of_one_line() {
    let random = &mut Random::seed_from_u64(8);
    let sizes = (1..=4).flat_map(|width| (1..=4).map(move |height| (width, height)));
    let mut boards = Vec::new();
    for (width, height) in sizes.filter(|(width, height)| width * height <= 12) {
        boards.extend((0..1 << (width * height)).map(|bits| numbered(width, height, bits)));
    }
    for (long, short) in [(63, 1), (64, 2), (65, 3), (129, 1), (200, 2), (130, 70)] {
        for percent in [0, 1, 5, 50] {
            boards.push(scattered(long, short, percent, random));
            boards.push(scattered(short, long, percent, random));
        }
    }
    boards.par_iter().enumerate().for_each(|(seed, board)| {
        let pairs = match cells(board) {
            ends if ends.len() <= 12 => all_pairs_among(&ends),
            ends => pairs_among(&ends, 200, &mut Random::seed_from_u64(seed as u64)),
        };
        for rules in BOTH_RULES {
            let expected = Solver::of(Kernel::Reference).with_rules(rules).solve_all(board, &pairs);
            let is_one_line = board.width().min(board.height()) == 1 && rules == Rules::JUDGE;
            for (&pair, expected) in pairs.iter().zip(expected.unwrap()) {
                let found = direct_segments(Ringed { grid: board.grid(), rules }, pair);
                if found.is_some() || is_one_line || matches!(expected, Answer::Segments(..=2)) {
                    assert_eq!(found, expected.segments(), "{rules:?}, {pair:?} on {board:#?}");
                }
            }
        }
    });
}

#[test]
fn chords_on_large_boards_of_every_kind() {
    (0..12).into_par_iter().for_each(|seed| {
        let random = &mut Random::seed_from_u64(seed);
        let (width, height) = (200 + below(random, 200), 120 + below(random, 200));
        let board = match seed % 6 {
            0 => open_map(width, height, 60, random),
            1 => open_map(5 * width, 40, 12, random),
            2 => magnified(&maze(width / 7, height / 7, 5, random), 7),
            3 => magnified(&scattered(width / 3, height / 3, 30, random), 3),
            4 => scattered(width, height, 1, random),
            _ => scattered(width / 2, height / 2, 20, random),
        };
        let mut pairs = some_pairs(&board, 300, random);
        // Ends that are close stay together down to the last parts.
        for from in pairs_among(&cells(&board), 600, random).into_iter().map(|pair| pair.from) {
            let mut near = |at: u16, side: usize| {
                (at + below(random, 25) as u16).saturating_sub(12).clamp(1, side as u16)
            };
            pairs
                .push(Pair::new(from, (near(from.x, board.width()), near(from.y, board.height()))));
        }
        pairs.extend(pairs_among(&cells(&board), 600, random));
        for rules in BOTH_RULES {
            // The reference takes every twentieth pair, and `tiles` them all.
            let expected =
                Solver::of(Kernel::Tiles).with_rules(rules).solve_all(&board, &pairs).unwrap();
            let mut reference = Solver::of(Kernel::Reference).with_rules(rules);
            for (&pair, &answer) in pairs.iter().zip(&expected).step_by(20) {
                assert_eq!(reference.solve(&board, pair), Ok(answer));
            }
            for instructions in InstructionSet::available() {
                let answers =
                    solver(Kernel::Chords, instructions, rules).solve_all(&board, &pairs).unwrap();
                let wrong = (0..pairs.len()).find(|&index| answers[index] != expected[index]);
                assert_eq!(wrong.map(|index| pairs[index]), None, "seed {seed}, {rules:?}");
            }
        }
    });
}

#[test]
fn landmarks_on_large_boards_with_pockets_walls_and_detours() {
    (0..12).into_par_iter().for_each(|seed| {
        let random = &mut Random::seed_from_u64(seed);
        let width = 150 + below(random, 200);
        let height = 100 + below(random, 150);
        let percent = [3, 15, 30, 36][seed as usize % 4];
        let board = board_of(width, height, |x, y| {
            let is_wall = match seed % 3 {
                // One side of the ring is out of reach, and the bounds underrate the way round a wall.
                1 => x == 0 || (x == width / 2 && y > 10),
                // A large part touches no side, and two others are joined only by the ring.
                2 => y == height - 20 || x.abs_diff(70).max(y.abs_diff(40)) == 30,
                _ => false,
            };
            is_wall || below(random, 100) < percent
        });
        let mut pairs = some_pairs(&board, 300, random);
        pairs.extend(pairs_among(&cells(&board), 200, random));
        let sets = Vec::from_iter(InstructionSet::available());
        for (turn, rules) in BOTH_RULES.into_iter().enumerate() {
            // The reference takes every twentieth pair, and `tiles` them all.
            let expected =
                Solver::of(Kernel::Tiles).with_rules(rules).solve_all(&board, &pairs).unwrap();
            let mut reference = Solver::of(Kernel::Reference).with_rules(rules);
            for (&pair, &answer) in pairs.iter().zip(&expected).step_by(20) {
                assert_eq!(reference.solve(&board, pair), Ok(answer));
            }
            let instructions = sets[(seed as usize / 3 + turn) % sets.len()];
            let answers =
                solver(Kernel::Landmarks, instructions, rules).solve_all(&board, &pairs).unwrap();
            let wrong = (0..pairs.len()).find(|&index| answers[index] != expected[index]);
            assert_eq!(wrong.map(|index| pairs[index]), None, "seed {seed}, {rules:?}");
        }
    });
}

#[test]
fn random_boards_mazes_and_staircases_around_every_boundary() {
    let sides =
        [13, 14, 15, 16, 17, 30, 31, 47, 62, 63, 64, 65, 75, 79, 95, 111, 126, 127, 128, 129];
    sides.into_par_iter().for_each(|side| {
        // The sides lie next to each other, so the instruction sets can take turns on the large ones.
        let mut panel =
            Panel::on(|set| side < 60 || set == side % InstructionSet::available().count());
        let random = &mut Random::seed_from_u64(side as u64);
        let other = sides[below(random, sides.len())];
        let mut boards = vec![
            maze(side, side, 0, random),
            maze(side, other, side, random),
            // Searches from many sources take time for every level, so only the judge's size is a full square.
            staircase(side, if side == 75 { 75 } else { 17 }),
            staircase(15, side),
            scattered(side, 1, 50, random),
            scattered(2, side, 50, random),
            scattered(side, other, 30, random),
            scattered(other, side, 45, random),
            open_map(side, other, 12, random),
        ];
        boards.extend([2, 15, 40, 80, 100].map(|percent| scattered(side, side, percent, random)));
        for board in boards {
            let refused = panel.check(&board, &some_pairs(&board, 40, random));
            let longest = board.width().max(board.height());
            assert_eq!(refused.contains(&Kernel::Lockstep), longest > 14);
            assert_eq!(refused.contains(&Kernel::Bitboard), longest > 126);
            assert!(longest > 75 || refused.iter().all(|&kernel| kernel == Kernel::Lockstep));
            assert!(refused.iter().all(|kernel| !kernel.is_plain()
                && ![Kernel::Auto, Kernel::Tiles, Kernel::ManySource].contains(kernel)));
        }
    });
}

#[test]
fn enough_pairs_for_several_blocks_and_every_choice_of_the_planner() {
    let random = &mut Random::seed_from_u64(1);
    let boards = [
        scattered(12, 9, 30, random),
        staircase(14, 14),
        scattered(44, 40, 35, random),
        maze(41, 45, 9, random),
        staircase(45, 45),
    ];
    let mut panel = Panel::new();
    for board in &boards {
        for count in [1, 8, 300, 2500] {
            let refused = panel.check(board, &some_pairs(board, count, random));
            assert!(
                refused.iter().all(|kernel| [Kernel::Lockstep].contains(kernel)),
                "{refused:?}"
            );
        }
    }
}

#[test]
fn tiny_boards_of_mixed_sizes_solved_together() {
    let random = &mut Random::seed_from_u64(4);
    let mut boards = Vec::from_iter((0..2000).map(|_| {
        let (width, height) = (1 + below(random, 14), 1 + below(random, 14));
        let board = scattered(width, height, below(random, 70), random);
        let pairs = some_pairs(&board, below(random, 20), random);
        (board, pairs)
    }));
    boards.push((Board::new(15, 1).unwrap(), Vec::new()));
    let pairs = Vec::from_iter(boards.iter().flat_map(|(_, pairs)| pairs).copied());
    for rules in BOTH_RULES {
        let mut reference = Solver::of(Kernel::Reference).with_rules(rules);
        let expected = Vec::from_iter(
            boards.iter().flat_map(|(board, pairs)| reference.solve_all(board, pairs).unwrap()),
        );
        for instructions in InstructionSet::available() {
            let mut answers = vec![Answer::Impossible; pairs.len()];
            let grids = boards.iter().map(|(board, pairs)| (board.grid(), pairs.len()));
            let replies = &mut Replies::answers(&mut answers);
            let solved = solver(Kernel::Auto, instructions, rules).answer_small(
                grids,
                &pairs,
                replies,
                &mut Meter::default(),
            );
            assert_eq!((solved, &answers), (2000, &expected));
        }
    }
}

#[test]
fn sweeps_on_either_side_of_what_fits_a_byte() {
    let (mut panel, mut longest) = (Panel::new(), Vec::new());
    for width in (20..=100).step_by(4) {
        let board = staircase(width, 21);
        let pairs = Vec::from_iter(board.grid().pieces().map(|to| Pair::new((1, 2), to)));
        assert_eq!(panel.check(&board, &pairs), [Kernel::Lockstep]);
        let answers = Solver::of(Kernel::Sweep).solve_all(&board, &pairs).unwrap();
        longest.push(answers.iter().filter_map(|answer| answer.segments()).max().unwrap());
    }
    assert!(longest[0] < 125 && longest[longest.len() - 1] > 255, "{longest:?}");
}

#[test]
fn the_table_counts_past_255() {
    let board = staircase(45, 45);
    let pairs = Vec::from_iter(
        (1..=45).map(|y| Pair::new((1, 2), (23, y))).filter(|pair| board.is_piece(pair.to)),
    );
    let answers = Solver::of(Kernel::Table).solve_all(&board, &pairs).unwrap();
    assert!(answers.iter().any(|answer| answer.segments() > Some(255)), "{answers:?}");
    assert_eq!(Panel::new().check(&board, &pairs), [Kernel::Lockstep]);
}

#[test]
fn an_answer_above_65535() {
    let board = staircase(603, 601);
    // Walls inside the corridor's first and last bands, which the ring cannot reach.
    let pair = Pair::new((3, 2), (3, 598));
    let answer = Solver::of(Kernel::Reference).solve(&board, pair).unwrap();
    assert!(answer.segments() > Some(65_535), "{answer}");
    let refused = Panel::new().check(&board, &[pair]);
    assert_eq!(
        refused,
        [
            Kernel::Lockstep,
            Kernel::Bitboard,
            Kernel::Landmarks,
            Kernel::ManySource,
            Kernel::Table,
            Kernel::Sweep,
            Kernel::Labels,
            Kernel::Chords
        ]
    );
}

#[test]
fn strips_whose_long_runs_cross_hundreds_of_others() {
    let (random, mut panel) = (&mut Random::seed_from_u64(8), Panel::on(|set| set == 0));
    for (width, height, percent) in [(1500, 4, 25), (5, 900, 10), (700, 40, 0), (2000, 1, 30)] {
        let board = scattered(width, height, percent, random);
        let refused = panel.check(
            &board,
            &some_pairs(&board, 40, random)
                .into_iter()
                .chain([Pair::new((1, 1), (4, 1))])
                .collect::<Vec<_>>(),
        );
        assert_eq!(refused, [Kernel::Lockstep, Kernel::Bitboard]);
    }
}

#[test]
fn the_longest_sides() {
    let random = &mut Random::seed_from_u64(2);
    let mut solver = Solver::new();
    for board in [scattered(65_535, 3, 40, random), scattered(3, 65_535, 40, random)] {
        let mut pairs = some_pairs(&board, 4, random);
        pairs.push(Pair::new((1, 1), (board.width() as u16, board.height() as u16)));
        assert_eq!(
            solver.solve_all(&board, &pairs),
            Solver::of(Kernel::Reference).solve_all(&board, &pairs)
        );
    }
}

#[test]
fn the_reference_gives_answers_worked_out_on_paper() {
    let board = Board::from_rows(&["XXXXX", "X...X", "XXX.X", ".XXX."]).unwrap();
    let mut solver = Solver::of(Kernel::Reference);
    let mut segments = |from, to| solver.solve(&board, Pair::new(from, to)).unwrap().segments();
    assert_eq!(segments((1, 1), (2, 1)), Some(1));
    assert_eq!(segments((1, 2), (5, 2)), Some(1));
    assert_eq!(segments((1, 2), (4, 4)), Some(2));
    assert_eq!(segments((1, 1), (5, 1)), Some(3));
    assert_eq!(segments((1, 3), (4, 4)), Some(3));
    assert_eq!(segments((2, 3), (5, 3)), Some(4));
    assert_eq!(segments((2, 3), (3, 4)), None);
    assert_eq!(segments((3, 3), (3, 3)), Some(0));

    let mut solver = solver.with_rules(Rules::INSIDE);
    let mut segments = |from, to| solver.solve(&board, Pair::new(from, to)).unwrap().segments();
    assert_eq!(segments((1, 2), (4, 4)), Some(2));
    assert_eq!(segments((1, 1), (5, 1)), None);
    assert_eq!(segments((2, 3), (5, 3)), Some(4));
    assert_eq!(segments((1, 3), (4, 4)), None);
}

#[test]
fn misuse_is_an_error() {
    let board = Board::new(20, 3).unwrap();
    for end in [(0, 1), (21, 1), (1, 4)] {
        assert!(matches!(
            Solver::new().solve(&board, Pair::new((1, 1), end)),
            Err(Error::OffBoard { .. })
        ));
    }
    let refusal = Solver::named("lockstep").unwrap().solve(&board, Pair::new((1, 1), (3, 3)));
    assert!(refusal.unwrap_err().to_string().contains("cannot take this board"));
    assert!(matches!(Solver::named("dijkstra"), Err(Error::UnknownSolver { .. })));
    assert!(matches!(Board::new(8193, 8192), Err(Error::Size { .. })));
    assert!(matches!(Board::from_rows(&["X#"]), Err(Error::UnknownCell { .. })));
}
