//! Optimal paths on every family, each walked independently. The solvers cannot use the generators.

use std::collections::HashMap;

use super::{Ends, Family, Generator, Recipe, Rng, Sizes};
use crate::board::{Board, Pair, Path, Point, Position};
use crate::solve::route::Router;
use crate::solve::{Kernel, Solver};

/// Walks the path cell by cell, and compares its length with the reference's answer.
fn verify(router: &mut Router, board: &Board, pair: Pair) {
    let path = router.path(pair);
    let answer = Solver::of(Kernel::Reference).solve(board, pair).unwrap();
    assert_eq!(path.as_ref().map(Path::segments), answer.segments(), "{board:?} {pair:?}");
    let Some(path) = path else { return };
    let points = path.points();
    assert_eq!((points[0], points[points.len() - 1]), (pair.from.into(), pair.to.into()));
    let mut at = points[0];
    for &corner in &points[1..] {
        assert!((at.x == corner.x) != (at.y == corner.y), "{path:?} is not straight");
        while at != corner {
            let towards = |from: u32, to: u32| from + u32::from(to > from) - u32::from(to < from);
            at = Point::new(towards(at.x, corner.x), towards(at.y, corner.y));
            assert!(at.x as usize <= board.width() + 1 && at.y as usize <= board.height() + 1);
            let is_piece = board.is_piece(Position::new(at.x as u16, at.y as u16));
            assert!(!is_piece || at == pair.to.into(), "{path:?} crosses a piece of {board:?}");
        }
    }
}

fn boards(side: u16, count: u64) -> impl Iterator<Item = (Board, Vec<Pair>)> {
    let sizes = Sizes { widths: 1..=side, heights: 1..=side };
    let recipe = Recipe {
        family: Family::Mixed,
        sizes,
        ends: Ends::Pieces,
        density: Recipe::DEFAULT_DENSITY,
        pairs: 10..=10,
        seed: 4,
    };
    (0..count)
        .map(move |index| Generator::default().case(&recipe, index))
        .map(|case| (case.board, case.pairs))
}

#[test]
fn every_pair_of_cells_on_every_tiny_board_has_an_optimal_path() {
    let mut router = Router::default();
    for (width, height) in [(1, 1), (1, 4), (4, 2), (3, 3)] {
        let cells = Vec::from_iter(
            (0..width * height).map(|cell| Position::new(cell % width + 1, cell / width + 1)),
        );
        for pieces in 0..1 << cells.len() {
            let mut board = Board::new(width.into(), height.into()).unwrap();
            cells
                .iter()
                .enumerate()
                .for_each(|(bit, &cell)| board.put(cell, pieces >> bit & 1 == 1));
            router.load(board.grid());
            for &from in &cells {
                cells.iter().for_each(|&to| verify(&mut router, &board, Pair { from, to }));
            }
        }
    }
}

#[test]
fn paths_are_optimal_in_every_family() {
    let (mut router, mut rng) = (Router::default(), Rng::new(1, &[]));
    for (board, mut pairs) in boards(12, 3000).chain(boards(140, 80)) {
        let mut any_cell =
            || (rng.side(1..=board.width() as u16), rng.side(1..=board.height() as u16));
        pairs.insert(3, Pair::new(any_cell(), any_cell()));
        router.load(board.grid());
        pairs.into_iter().for_each(|pair| verify(&mut router, &board, pair));
    }
}

#[test]
fn a_path_can_use_the_ring_past_the_longest_side() {
    let board =
        Board::from_rows(&["X".repeat(65535), "X".repeat(65535), "X".repeat(65535)]).unwrap();
    let mut router = Router::default();
    router.load(board.grid());
    let path = router.path(Pair::new((65535, 1), (65535, 3))).unwrap();
    assert_eq!(path.points()[1..3], [Point::new(65536, 1), Point::new(65536, 3)]);
}

#[test]
fn reach_first_gives_each_piece_its_answer() {
    let (mut router, mut reference) = (Router::default(), Solver::of(Kernel::Reference));
    for (board, pairs) in boards(14, 400) {
        let (from, mut reached) = (pairs[0].from, HashMap::new());
        router.load(board.grid());
        router.reach(from, |piece, segments| _ = reached.entry(piece).or_insert(segments));
        for to in board.grid().pieces().filter(|&to| to != from) {
            assert_eq!(
                reached.remove(&to),
                reference.solve(&board, Pair { from, to }).unwrap().segments()
            );
        }
        assert!(reached.is_empty());
    }
}
