//! From boards in memory to answers in memory, with no text on the way.

use super::*;
use crate::board::{Answer, Board, Error, Pair, Point};
use crate::input::memory;
use crate::solve::{Kernel, Solver};

/// Boards from tiny to sliced, with no pairs, a few, or more than a batch holds.
fn cases() -> Vec<(Board, Vec<Pair>)> {
    let sizes = [(3, 5), (9, 0), (40, 40_000), (12, 7), (5, 2), (130, 30)];
    Vec::from_iter(sizes.into_iter().cycle().take(9).map(|(side, count)| {
        let cell = |x: usize, y| if (x * x + y * 7) % 5 < 2 { 'X' } else { '.' };
        let rows =
            Vec::from_iter((0..side).map(|y| String::from_iter((0..side).map(|x| cell(x, y)))));
        let end = |n: usize| ((n % side + 1) as u16, (n * n / 7 % side + 1) as u16);
        let pairs = (0..count).map(|n| Pair::new(end(n % 300), end(n % 211 + 2)));
        (Board::from_rows(&rows).unwrap(), pairs.collect())
    }))
}

type Collected = (Vec<Vec<Answer>>, Vec<Point>, Result<Summary, InputError>);

fn collect(cases: &[(Board, Vec<Pair>)], settings: &Settings) -> Collected {
    let (mut boards, mut points) = (Vec::<Vec<Answer>>::new(), Vec::new());
    let source = memory::source(cases.iter().map(|(board, pairs)| (board, pairs.iter().copied())));
    let sink = |solved: Solved, (): &mut ()| {
        for (part, answers) in solved.parts() {
            boards.extend(part.opens.then(Vec::new));
            assert_eq!(part.board, boards.len() as u64);
            let own = boards.last_mut().unwrap();
            assert_eq!(part.first_pair, own.len() as u64 + 1);
            own.extend(answers);
        }
        points.extend(solved.points());
        Ok(())
    };
    let summary = solve(source, settings, |_, ()| {}, sink);
    (boards, points, summary)
}

#[test]
fn answers_and_paths_are_those_of_one_solver_on_any_threads() {
    let (cases, mut solver) = (cases(), Solver::of(Kernel::Ray));
    let expected =
        Vec::from_iter(cases.iter().map(|(board, pairs)| solver.solve_all(board, pairs).unwrap()));
    let mut paths = Vec::<Point>::new();
    for (board, pair) in
        cases.iter().flat_map(|(board, pairs)| pairs.iter().map(move |&pair| (board, pair)))
    {
        paths.extend(solver.path(board, pair).unwrap().iter().flat_map(|path| path.points()));
    }
    for (threads, with_paths) in [(1, false), (4, false), (1, true), (3, true)] {
        let (answers, points, summary) =
            collect(&cases, &Settings { paths: with_paths, ..Settings::new(threads) });
        assert!(answers == expected && points == if with_paths { &paths[..] } else { &[] });
        let Summary { boards, pairs, .. } = summary.unwrap();
        assert_eq!((boards, pairs), (9, expected.concat().len() as u64));
    }
}

#[test]
fn a_failure_names_its_board_and_keeps_the_answers_above_it() {
    let mut cases = cases();
    let lockstep = Settings { kernel: Kernel::Lockstep, ..Settings::new(2) };
    let (answers, _, failure) = collect(&cases, &lockstep);
    assert_eq!(answers.len(), 2);
    assert!(matches!(
        failure,
        Err(InputError::Board { board: 3, error: Error::Unsuited { .. }, .. })
    ));

    cases[2].1[30_000].to.x = 41;
    let (answers, _, failure) = collect(&cases, &Settings::new(2));
    assert_eq!(Vec::from_iter(answers.iter().map(Vec::len)), [5, 0, 30_000]);
    assert!(matches!(
        failure,
        Err(InputError::Board { board: 3, error: Error::OffBoard { .. }, .. })
    ));
}
