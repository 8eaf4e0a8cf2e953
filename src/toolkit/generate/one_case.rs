//! A board of any family, made into a case that keeps a problem's promises.

use super::builder::BoardBuilder;
use super::family::Family;
use super::generator::Case;
use super::recipe::Recipe;
use super::rng::Rng;
use crate::board::{Board, Pair, Position, Rules};
use crate::problem::Problem;
use crate::solve::Solver;

/// A start may lie in a small closed room, so up to this many are tried.
const STARTS: usize = 4;
const UNREACHED: u32 = u32::MAX;

/// Case `index` of `recipe`, whose sizes are moved into the problem's limits.
pub(super) fn case(problem: &Problem, recipe: &Recipe, index: u64) -> Case {
    let rng = &mut Rng::new(recipe.seed, &[index]);
    let (width, height) = recipe.sizes.within(problem).draw(problem.has_square_boards(), rng);
    let mut builder = BoardBuilder::new(width, height, rng);
    recipe.family.draw(&mut builder, rng.density(&recipe.density), rng);
    let mut board = builder.board;
    // A family puts pieces on the ends that it has in mind, and here those would be in the way.
    for Pair { from, to } in builder.intended_pairs {
        board.put(from, false);
        board.put(to, false);
    }
    let is_winding = matches!(recipe.family, Family::Maze | Family::Spiral | Family::Staircase);
    let pair = match problem.conventions.wording.most_segments() {
        Some(limit) => near_limit(&mut board, limit, problem.promises.path_exists, rng),
        None => joined(&mut board, is_winding || rng.below(3) == 0, rng),
    };
    Case { board, pairs: vec![problem.as_read(pair)] }
}

/// A pair with a path, which with `is_far` has about the most segments that any has.
fn joined(board: &mut Board, is_far: bool, rng: &mut Rng) -> Pair {
    let free_cells = board.grid().cells() - board.grid().piece_count();
    let distances =
        Distances::from_any(board, rng, |found| found.reached().count() >= free_cells / 4);
    if !is_far {
        return Pair::new(distances.start, distances.any(rng, is_joined).expect("a neighbour"));
    }
    let distances = Distances::new(board, distances.farthest(rng));
    Pair::new(distances.start, distances.farthest(rng))
}

/// A pair that takes at most `limit` segments half of the time. Most are just within it, or just past it.
fn near_limit(board: &mut Board, limit: u32, needs_path: bool, rng: &mut Rng) -> Pair {
    let distances =
        Distances::from_any(board, rng, |found| found.reached().any(|count| count > limit));
    let (is_within, is_near) = (rng.coin(), rng.below(4) > 0);
    let nearest = if is_within { limit } else { limit + 1 };
    let is_wanted =
        |count| count > 0 && (count <= limit) == is_within && (is_joined(count) || !needs_path);
    let goal = (distances.any(rng, |count| is_near && count == nearest))
        .or_else(|| distances.any(rng, is_wanted))
        .or_else(|| if needs_path { None } else { wall_in_a_cell(board, distances.start, rng) })
        .or_else(|| distances.any(rng, is_joined));
    Pair::new(distances.start, goal.expect("a neighbour"))
}

fn is_joined(segments: u32) -> bool {
    (1..UNREACHED).contains(&segments)
}

/// Makes a free cell that `start` cannot reach, unless every other cell is beside it.
fn wall_in_a_cell(board: &mut Board, start: Position, rng: &mut Rng) -> Option<Position> {
    let cell = choose(
        board.grid().positions().filter(|&cell| Pair::new(start, cell).distance() > 1),
        rng,
    )?;
    board.put(cell, false);
    neighbours(board, cell).into_iter().for_each(|wall| board.put(wall, true));
    Some(cell)
}

fn neighbours(board: &Board, Position { x, y }: Position) -> Vec<Position> {
    let beside = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].map(Position::from);
    beside.into_iter().filter(|&cell| board.grid().contains(cell)).collect()
}

/// One of `items`, all equally likely.
fn choose<T>(mut items: impl Iterator<Item = T> + Clone, rng: &mut Rng) -> Option<T> {
    let count = std::num::NonZero::new(items.clone().count())?;
    items.nth(rng.below(count.get()))
}

/// The fewest segments from one free cell to each, by paths that stay on the board.
struct Distances {
    start: Position,
    free: Vec<(Position, u32)>,
}

impl Distances {
    /// From a random start with a free neighbour, for which it may take pieces off `board`.
    fn from_any(board: &mut Board, rng: &mut Rng, is_enough: impl Fn(&Self) -> bool) -> Self {
        let mut tries = 0;
        loop {
            let start = choose(board.grid().positions().filter(|&cell| !board.is_piece(cell)), rng)
                .unwrap_or_else(|| {
                    choose(board.grid().positions(), rng).expect("a board has cells")
                });
            let beside = neighbours(board, start);
            board.put(start, false);
            if beside.iter().all(|&cell| board.is_piece(cell)) {
                board.put(beside[rng.below(beside.len())], false);
            }
            let distances = Self::new(board, start);
            tries += 1;
            if tries == STARTS || is_enough(&distances) {
                return distances;
            }
        }
    }

    fn new(board: &Board, start: Position) -> Self {
        let all = Solver::new()
            .with_rules(Rules::INSIDE)
            .distances(board, start)
            .expect("a cell of the board");
        let segments = all.iter().map(|answer| answer.segments().unwrap_or(UNREACHED));
        let free =
            board.grid().positions().zip(segments).filter(|&(cell, _)| !board.is_piece(cell));
        Self { start, free: free.collect() }
    }

    fn reached(&self) -> impl Iterator<Item = u32> {
        self.free.iter().map(|&(_, count)| count).filter(|&count| is_joined(count))
    }

    /// A free cell whose count of segments is wanted.
    fn any(&self, rng: &mut Rng, is_wanted: impl Fn(u32) -> bool) -> Option<Position> {
        choose(self.free.iter().filter(|&&(_, count)| is_wanted(count)), rng).map(|&(cell, _)| cell)
    }

    fn farthest(&self, rng: &mut Rng) -> Position {
        let most = self.reached().max();
        self.any(rng, |count| Some(count) == most).expect("a neighbour")
    }
}
