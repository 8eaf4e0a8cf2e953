//! From boards in memory to answers in memory, with no text on the way.

use super::*;
use crate::board::{Answer, Board, Error, Pair, Point, Rules};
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

fn collect(cases: &[(Board, Vec<Pair>)], engine: &Engine) -> Collected {
    let (mut boards, mut points) = (Vec::<Vec<Answer>>::new(), Vec::new());
    let input =
        Input::from_boards(cases.iter().map(|(board, pairs)| (board, pairs.iter().copied())));
    let sink = |part: SolvedPart| {
        boards.extend(part.is_first().then(Vec::new));
        assert_eq!(part.board_number(), boards.len() as u64);
        let own = boards.last_mut().unwrap();
        assert_eq!(part.first_pair_number(), own.len() as u64 + 1);
        own.extend(part.answers());
        let all_pairs = &cases[part.board_number() as usize - 1].1;
        assert!(all_pairs[..own.len()].ends_with(part.pairs()));
        for (path, pair) in part.paths().zip(part.pairs()) {
            assert!(path.first().is_none_or(|&start| start == pair.from.into()));
            points.extend(path);
        }
        Ok(())
    };
    let summary = engine.solve(input, sink);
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
            collect(&cases, &Engine { paths: with_paths, ..Engine::new().with_threads(threads) });
        assert!(answers == expected && points == if with_paths { &paths[..] } else { &[] });
        let Summary { boards, pairs, .. } = summary.unwrap();
        assert_eq!((boards, pairs), (9, expected.concat().len() as u64));
    }
}

#[test]
fn shortest_paths_are_those_of_one_solver_on_any_threads() {
    let cases = cases();
    let mut solver = Solver::new();
    let mut expected = Vec::<Point>::new();
    for (board, pairs) in &cases {
        for &pair in pairs {
            let path = solver.shortest_path(board, pair).unwrap();
            expected.extend(path.iter().flat_map(|path| path.points()));
        }
    }
    for threads in [1, 3] {
        let (_, points, _) =
            collect(&cases, &Engine::new().with_threads(threads).with_shortest(true));
        assert!(points == expected);
    }
}

#[test]
fn a_failure_names_its_board_and_keeps_the_answers_above_it() {
    let mut cases = cases();
    let lockstep = Engine { kernel: Kernel::Lockstep, ..Engine::new().with_threads(2) };
    let (answers, _, failure) = collect(&cases, &lockstep);
    assert_eq!(answers.len(), 2);
    assert!(matches!(
        failure,
        Err(InputError::Board { board: 3, error: Error::Unsuited { .. }, .. })
    ));

    cases[2].1[30_000].to.x = 41;
    let (answers, _, failure) = collect(&cases, &Engine::new().with_threads(2));
    assert_eq!(Vec::from_iter(answers.iter().map(Vec::len)), [5, 0, 30_000]);
    assert!(matches!(
        failure,
        Err(InputError::Board { board: 3, error: Error::OffBoard { .. }, .. })
    ));
}

#[test]
fn an_error_from_the_sink_ends_an_endless_input() {
    let board = Board::from_rows(&["XXX"]).unwrap();
    let pairs = std::iter::repeat(Pair::new((1, 1), (3, 1)));
    for (rules, answer) in
        [(Rules::JUDGE, Answer::Segments(3)), (Rules::INSIDE, Answer::Impossible)]
    {
        let input = Input::from_boards([(&board, pairs.clone())]).with_rules(rules);
        let stopped = Engine::new().solve(input, |part| -> Result<(), Option<InputError>> {
            assert!(part.answers().iter().all(|&found| found == answer));
            if part.first_pair_number() > 100_000 { Err(None) } else { Ok(()) }
        });
        assert!(matches!(stopped, Err(None)));
    }
}

#[test]
fn boards_are_read_back_whole_up_to_a_fault() {
    let mut cases = cases();
    let read = |cases: &Vec<_>| Vec::from_iter(Input::from_boards(cases.clone()).read_boards());
    assert!(read(&cases).into_iter().map(Result::unwrap).eq(cases.clone()));
    cases[2].1[30_000].to.x = 41;
    assert!(matches!(read(&cases)[..], [Ok(_), Ok(_), Err(InputError::Board { board: 3, .. })]));
}
