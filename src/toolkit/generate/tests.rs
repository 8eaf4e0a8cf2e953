use std::ops::RangeInclusive;

use clap::ValueEnum;

use super::generator::SLICE_PAIRS;
use super::*;
use crate::board::{Answer, Pair, Position};
use crate::solve::Solver;
use crate::toolkit::output::judge_input::{END_OF_INPUT, push_board};

fn recipe(family: Family, sizes: Sizes, pairs: RangeInclusive<u64>) -> Recipe {
    Recipe {
        family,
        sizes,
        density: Recipe::DEFAULT_DENSITY,
        pairs,
        ends: Ends::Pieces,
        seed: 1101,
    }
}

fn up_to(side: u16) -> Sizes {
    Sizes { widths: 1..=side, heights: 1..=side }
}

fn file(recipe: &Recipe, amount: Amount, threads: usize) -> Vec<u8> {
    let mut text = Vec::new();
    write(recipe, amount, threads, &mut text, |_, _| {}).unwrap();
    text
}

fn cases(recipe: Recipe, count: u64) -> impl Iterator<Item = (Case, Vec<Answer>)> {
    (0..count).map(move |index| {
        let case = Generator::default().case(&recipe, index);
        let answers = Solver::new().solve_all(&case.board, &case.pairs).unwrap();
        (case, answers)
    })
}

/// FNV-1a.
fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// Users store seeds in place of files. If this fails, undo the change and give it a new family.
#[test]
fn the_bytes_are_frozen() {
    let found = Family::value_variants().iter().map(|&family| {
        let shapes =
            [(up_to(6), 0..=9, 300), (up_to(140), 0..=30, 170), (up_to(20), 70_000..=70_000, 1)];
        let files = shapes.map(|(sizes, pairs, boards)| {
            file(&recipe(family, sizes, pairs), Amount::Boards(boards), 2)
        });
        format!("{family:?} {:016x}", fingerprint(&files.concat()))
    });
    let frozen = [
        "Random 751e5cd77e8630c0",
        "Maze e6e1beadaafbf16f",
        "Spiral b6944483af17a82f",
        "Staircase 5c6c6a2cedadb360",
        "Rooms 7ef34121700dd7da",
        "Full 609167458d5ef99d",
        "Sparse da99fed62faf9986",
        "Ring 61b051f624fd1fe5",
        "Mixed 3bca94f1a40fe70a",
        "Caves b509e0dfcb0edc4c",
        "Streets 6a180c02c80084b3",
    ];
    assert_eq!(Vec::from_iter(found), frozen);
}

#[test]
fn a_file_is_its_cases_in_order_on_any_number_of_threads() {
    for (pairs, boards) in
        [(0..=30, 500), (0..=3 * SLICE_PAIRS, 5), (SLICE_PAIRS..=SLICE_PAIRS + 1, 4)]
    {
        let recipe = recipe(Family::Mixed, up_to(75), pairs);
        let mut expected = Vec::new();
        for index in 0..boards {
            let Case { board, pairs } = Generator::default().case(&recipe, index);
            assert!(recipe.pairs.contains(&(pairs.len() as u64)));
            push_board(&mut expected, board.grid(), &pairs);
        }
        expected.extend(END_OF_INPUT);
        for threads in [1, 5] {
            assert!(file(&recipe, Amount::Boards(boards), threads) == expected);
            let size = expected.len() as u64;
            assert!(file(&recipe, Amount::Bytes(size), threads) == expected);
            assert!(file(&recipe, Amount::Bytes(size - 1), threads) == expected);
            assert!(file(&recipe, Amount::Bytes(size + 1), threads).len() > expected.len());
        }
    }
}

#[test]
fn every_family_gives_distinct_pieces_at_every_size() {
    let mut generator = Generator::default();
    let sides = || (1..=12).chain([63, 64, 65, 75]);
    for &family in Family::value_variants() {
        for (width, height) in
            sides().flat_map(|width| sides().map(move |height| (width, height))).skip(1)
        {
            let recipe = recipe(family, Sizes::exactly(width, height), 12..=12);
            for index in [0, 1, 101, 102] {
                let Case { board, pairs } = generator.case(&recipe, index);
                assert_eq!(
                    (board.width(), board.height(), pairs.len()),
                    (width.into(), height.into(), 12)
                );
                assert!(pairs.iter().all(|pair| pair.from != pair.to
                    && board.is_piece(pair.from)
                    && board.is_piece(pair.to)));
            }
        }
    }
}

#[test]
fn every_family_gives_distinct_empty_ends_at_every_size() {
    for &family in Family::value_variants() {
        for sizes in [up_to(3), up_to(70)] {
            let recipe = Recipe { ends: Ends::Empty, ..recipe(family, sizes, 12..=12) };
            for index in 0..40 {
                let Case { board, pairs } = Generator::default().case(&recipe, index);
                let is_empty = |end| board.grid().contains(end) && !board.is_piece(end);
                let is_right =
                    |&Pair { from, to }: &Pair| from != to && is_empty(from) && is_empty(to);
                assert!(pairs.len() == 12 && pairs.iter().all(is_right), "{family:?} {board:?}");
            }
        }
    }
}

#[test]
fn maps_have_walls_and_long_runs_and_most_of_their_pairs_are_possible() {
    for family in [Family::Caves, Family::Streets] {
        for ends in [Ends::Empty, Ends::Pieces] {
            let recipe = Recipe { ends, ..recipe(family, Sizes::exactly(256, 256), 50..=50) };
            let mut possible = 0;
            for (Case { board, .. }, answers) in cases(recipe, 4) {
                let grid = board.grid();
                let starts_wall =
                    |piece: &Position| !board.is_piece(Position::new(piece.x - 1, piece.y));
                assert!(
                    (20..70).contains(&(100 * grid.piece_count() / grid.cells())),
                    "{family:?}"
                );
                assert!(
                    grid.pieces().filter(starts_wall).count() * 16 < grid.cells(),
                    "{family:?}"
                );
                possible += answers.iter().filter(|&&answer| answer != Answer::Impossible).count();
            }
            assert!(possible > 100, "{family:?} {ends:?}: {possible} of 200");
        }
    }
}

#[test]
fn random_boards_have_the_density_asked_for() {
    for percent in [0, 1, 30, 50, 99, 100] {
        let density = Density::percent(percent)..=Density::percent(percent);
        let recipe =
            Recipe { density, ..recipe(Family::Random, Sizes::exactly(1000, 1000), 0..=0) };
        let pieces = Generator::default().case(&recipe, 0).board.grid().piece_count();
        let slack = if percent % 100 == 0 { 0 } else { 2000 };
        assert!(pieces.abs_diff(usize::from(percent) * 10_000) <= slack, "{percent}%: {pieces}");
    }
}

#[test]
fn a_staircase_s_only_pair_takes_over_three_thousand_segments() {
    for (_, answers) in cases(recipe(Family::Staircase, Sizes::exactly(75, 75), 1..=1), 24) {
        assert!(answers[0].segments().unwrap() > 3300);
    }
}

#[test]
fn a_spiral_s_pair_goes_round_every_turn() {
    for (_, answers) in cases(recipe(Family::Spiral, Sizes::exactly(75, 74), 1..=1), 8) {
        assert!(answers[0].segments().unwrap() >= 70);
    }
}

#[test]
fn ring_pairs_leave_the_board_on_each_side() {
    let sizes = Sizes { widths: 3..=20, heights: 3..=20 };
    for (Case { board, pairs }, _) in cases(recipe(Family::Ring, sizes, 4..=4), 200) {
        let paths = pairs.iter().map(|&pair| Solver::new().path(&board, pair).unwrap().unwrap());
        let points = Vec::from_iter(paths.flat_map(|path| path.points().to_vec()));
        let right = board.width() as u32 + 1;
        let bottom = board.height() as u32 + 1;
        assert!([0, right].iter().all(|&x| points.iter().any(|point| point.x == x)), "{board:?}");
        assert!([0, bottom].iter().all(|&y| points.iter().any(|point| point.y == y)), "{board:?}");
    }
}

#[test]
fn eight_pairs_hold_an_adjacent_a_corner_a_farthest_and_an_impossible_one() {
    let density = Density::percent(50)..=Density::percent(50);
    let recipe = Recipe { density, ..recipe(Family::Random, Sizes::exactly(16, 16), 8..=8) };
    for (Case { board, pairs }, answers) in cases(recipe, 20) {
        let pairs = &pairs[..4];
        let answers = &answers[..4];
        let corners = pieces::corners(board.grid());
        let is_farthest = |from: Position, answer: Answer| {
            let all = Vec::from_iter(board.grid().pieces().map(|to| Pair { from, to }));
            let answers = Solver::new().solve_all(&board, &all).unwrap();
            answers.into_iter().filter_map(Answer::segments).max() == answer.segments()
        };
        assert!(
            pairs
                .iter()
                .any(|Pair { from, to }| from.x.abs_diff(to.x) + from.y.abs_diff(to.y) == 1)
        );
        assert!(
            pairs.iter().any(|pair| corners.contains(&pair.from) && corners.contains(&pair.to))
        );
        assert!(
            pairs
                .iter()
                .zip(answers)
                .any(|(pair, &answer)| is_farthest(pair.from, answer)
                    || is_farthest(pair.to, answer))
        );
        assert!(answers.contains(&Answer::Impossible));
    }
}
