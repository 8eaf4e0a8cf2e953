//! Every kernel against `reference`, on the vector path and the portable one.

use rand_xoshiro::Xoshiro256PlusPlus as Random;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use super::*;
use crate::board::Position;

/// Every solver, kept from board to board so that stale buffers would show.
struct Panel {
    reference: Solver,
    solvers: Vec<Solver>,
}

impl Panel {
    fn new() -> Self {
        let on =
            |instructions| Kernel::ALL.map(|kernel| Solver { instructions, ..Solver::of(kernel) });
        let mut solvers = Vec::from_iter(on(InstructionSet::detect()));
        solvers.extend(
            on(InstructionSet::PORTABLE).into_iter().filter(|solver| !solver.kernel.is_plain()),
        );
        solvers.retain(|solver| solver.kernel != Kernel::Reference);
        Self { reference: Solver::of(Kernel::Reference), solvers }
    }

    /// Returns the kernels that refused the board.
    fn check(&mut self, board: &Board, pairs: &[Pair]) -> Vec<Kernel> {
        let expected = self.reference.solve_all(board, pairs).unwrap();
        let mut refused = Vec::new();
        for solver in &mut self.solvers {
            let (kernel, instructions) = (solver.kernel, solver.instructions.name());
            let Ok(answers) = solver.solve_all(board, pairs) else {
                refused.extend((!refused.contains(&kernel)).then_some(kernel));
                continue;
            };
            for ((pair, answer), expected) in pairs.iter().zip(answers).zip(&expected) {
                assert_eq!(
                    answer, *expected,
                    "{kernel:?} ({instructions}), {pair:?} on {board:#?}"
                );
            }
        }
        refused
    }
}

fn board_of(width: usize, height: usize, mut is_piece: impl FnMut(usize, usize) -> bool) -> Board {
    let mut board = Board::new(width, height).unwrap();
    for position in cells(&board) {
        board.put(position, is_piece(usize::from(position.x) - 1, usize::from(position.y) - 1));
    }
    board
}

fn cells(board: &Board) -> Vec<Position> {
    let (width, height) = (board.width() as u16, board.height() as u16);
    (1..=height).flat_map(|y| (1..=width).map(move |x| Position::new(x, y))).collect()
}

fn below(random: &mut Random, bound: usize) -> usize {
    random.next_u32() as usize % bound
}

fn scattered(width: usize, height: usize, percent: usize, random: &mut Random) -> Board {
    board_of(width, height, |_, _| below(random, 100) < percent)
}

/// A depth-first maze, with `loops` cells cleared at random.
fn maze(width: usize, height: usize, loops: usize, random: &mut Random) -> Board {
    let mut is_wall = vec![vec![true; width]; height];
    let mut trail = vec![(1usize, 1usize)];
    while let Some(&(x, y)) = trail.last() {
        is_wall[y][x] = false;
        let mut onward =
            vec![(x + 2, y), (x.wrapping_sub(2), y), (x, y + 2), (x, y.wrapping_sub(2))];
        onward.retain(|&(x, y)| x < width - 1 && y < height - 1 && is_wall[y][x]);
        if onward.is_empty() {
            trail.pop();
        } else {
            let next = onward[below(random, onward.len())];
            is_wall[(y + next.1) / 2][(x + next.0) / 2] = false;
            trail.push(next);
        }
    }
    for _ in 0..loops {
        is_wall[below(random, height)][below(random, width)] = false;
    }
    board_of(width, height, |x, y| is_wall[y][x])
}

/// One walled-in corridor that zigzags along bands four rows high, turning at nearly every cell.
fn staircase(width: usize, height: usize) -> Board {
    let (last_column, bands) = ((width - 3) / 4 * 4 + 1, (height - 1) / 4);
    board_of(width, height, |x, y| {
        if !(1..=last_column).contains(&x) || y == 0 || y >= 4 * bands {
            return true;
        }
        let (band, row, phase) = ((y - 1) / 4, (y - 1) % 4, (x - 1) % 4);
        let link = if band % 2 == 0 { last_column } else { 1 };
        let on_zigzag = matches!((row, phase), (0, 0 | 1 | 3) | (1, 1..=3));
        !(on_zigzag || x == link && band + 1 < bands && row > 0)
    })
}

fn pairs_among(ends: &[Position], count: usize, random: &mut Random) -> Vec<Pair> {
    let mut end = || ends[below(random, ends.len())];
    (0..count).map(|_| Pair::new(end(), end())).collect()
}

/// Pairs of pieces, and then a few on any cells.
fn some_pairs(board: &Board, count: usize, random: &mut Random) -> Vec<Pair> {
    let pieces = Vec::from_iter(board.grid().pieces());
    let mut pairs = pairs_among(&pieces, if pieces.is_empty() { 0 } else { count }, random);
    pairs.extend(pairs_among(&cells(board), count / 4, random));
    pairs
}

#[test]
fn all_boards_up_to_4x4_with_all_pairs() {
    for (width, height) in (1..=4).flat_map(|width| (1..=4).map(move |height| (width, height))) {
        (0..1u32 << (width * height)).into_par_iter().for_each_init(Panel::new, |panel, bits| {
            let board = board_of(width, height, |x, y| bits >> (y * width + x) & 1 == 1);
            let mut ends = Vec::from_iter(board.grid().pieces());
            let piece_count = ends.len();
            if width * height <= 12 {
                ends.extend(cells(&board).into_iter().filter(|&cell| !board.is_piece(cell)));
            }
            // The pairs of pieces come first, since `table` hands over at the first empty end.
            let all_among = |ends: &[Position]| {
                Vec::from_iter(
                    ends.iter().flat_map(|&from| ends.iter().map(move |&to| Pair::new(from, to))),
                )
            };
            let mut pairs = all_among(&ends[..piece_count]);
            pairs.extend(
                all_among(&ends)
                    .into_iter()
                    .filter(|pair| !board.is_piece(pair.from) || !board.is_piece(pair.to)),
            );
            assert_eq!(panel.check(&board, &pairs), []);
        });
    }
}

#[test]
fn random_boards_mazes_and_staircases_around_every_boundary() {
    let sides =
        [13, 14, 15, 16, 17, 30, 31, 47, 62, 63, 64, 65, 75, 79, 95, 111, 126, 127, 128, 129];
    sides.into_par_iter().for_each_init(Panel::new, |panel, side| {
        let random = &mut Random::seed_from_u64(side as u64);
        let other = sides[below(random, sides.len())];
        let mut boards = vec![
            maze(side, side, 0, random),
            maze(side, other, side, random),
            // Waves take time for every level, so only the judge's size is a full square.
            staircase(side, if side == 75 { 75 } else { 17 }),
            staircase(15, side),
            scattered(side, 1, 50, random),
            scattered(2, side, 50, random),
            scattered(side, other, 30, random),
            scattered(other, side, 45, random),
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
fn enough_pairs_for_several_waves_and_every_choice_of_the_planner() {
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
fn a_board_that_is_deeper_than_its_first_pairs_show() {
    let random = &mut Random::seed_from_u64(3);
    let stairs = staircase(30, 60);
    let board = board_of(60, 60, |x, y| match x {
        ..30 => stairs.is_piece(Position::new(x as u16 + 1, y as u16 + 1)),
        _ => below(random, 100) < 25,
    });
    let in_the_open = Vec::from_iter(board.grid().pieces().filter(|piece| piece.x > 31));
    for count in [800, 20_000] {
        let mut pairs = pairs_among(&in_the_open, 40, random);
        pairs.extend(pairs_among(&Vec::from_iter(board.grid().pieces()), count, random));
        let (indexes, mut answers) = (Indexes::default(), vec![Answer::Impossible; pairs.len()]);
        let task = Task { shared: Some(&indexes), ..Task::whole(board.grid(), &pairs) };
        Solver::new()
            .answer(
                task,
                Replies { answers: &mut answers, points: None },
                &mut Meter::new(Detail::None),
            )
            .unwrap();
        assert_eq!(answers, Solver::of(Kernel::Ray).solve_all(&board, &pairs).unwrap());
        let board = Indexed {
            instructions: InstructionSet::detect(),
            grid: board.grid(),
            indexes: &indexes,
        };
        assert!(board.chosen_tree().is_some(), "waves went on to the end of the stairs");
    }
}

#[test]
fn tiny_boards_of_mixed_sizes_solved_together() {
    let random = &mut Random::seed_from_u64(4);
    let (mut boards, mut pairs, mut expected) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..2000 {
        let (width, height) = (1 + below(random, 14), 1 + below(random, 14));
        let board = scattered(width, height, below(random, 70), random);
        let own = some_pairs(&board, below(random, 20), random);
        expected.extend(Solver::of(Kernel::Reference).solve_all(&board, &own).unwrap());
        pairs.extend(&own);
        boards.push((board, own.len()));
    }
    boards.push((Board::new(15, 1).unwrap(), 0));
    for instructions in [InstructionSet::detect(), InstructionSet::PORTABLE] {
        let mut answers = vec![Answer::Impossible; pairs.len()];
        let grids = boards.iter().map(|(board, count)| (board.grid(), *count));
        let solved = Solver { instructions, ..Solver::new() }.answer_small(
            grids,
            &pairs,
            &mut Replies { answers: &mut answers, points: None },
            &mut Meter::new(Detail::None),
        );
        assert_eq!((solved, &answers), (2000, &expected));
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
            Kernel::ManySource,
            Kernel::Table,
            Kernel::Sweep,
            Kernel::Labels
        ]
    );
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
