//! A case for a problem whose files hold one: a board of any family, and a pair of free cells that
//! keeps the problem's promises.

use super::builder::BoardBuilder;
use super::case::Case;
use super::recipe::Recipe;
use super::rng::Rng;
use crate::board::{Board, Pair, Position, Rules};
use crate::problem::Problem;
use crate::solve::Solver;

/// A start may lie in a small closed room, so up to this many are tried.
const STARTS: usize = 4;
/// Stands for the segments to a cell that no path reaches.
const UNREACHED: u32 = u32::MAX;

/// Case `index` of `recipe`, whose sizes are moved into the problem's limits.
pub(super) fn case(problem: &Problem, recipe: &Recipe, index: u64) -> Case {
    let rng = &mut Rng::new(recipe.seed, &[index]);
    let (width, height) = recipe.sizes.within(problem).draw(problem.has_square_boards(), rng);
    let mut builder = BoardBuilder::new(width, height, rng);
    recipe.family.draw(&mut builder, rng.density(&recipe.density), rng);
    builder.clear_intended_ends();
    let mut board = builder.board;
    let pair = match problem.conventions.wording.most_segments() {
        Some(limit) => pair_near_limit(&mut board, limit, problem.promises.path_exists, rng),
        None => {
            let is_far = recipe.family.is_winding() || rng.below(3) == 0;
            joined_pair(&mut board, is_far, rng)
        }
    };
    Case { board, pairs: vec![problem.as_read(pair)] }
}

/// A pair that has a path. With `is_far`, it takes about the most segments that any pair does.
fn joined_pair(board: &mut Board, is_far: bool, rng: &mut Rng) -> Pair {
    let free_cells = board.grid().cells() - board.grid().piece_count();
    let reaches_much = |distances: &Distances| distances.reached().count() >= free_cells / 4;
    let distances = Distances::from_a_random_start(board, rng, reaches_much);
    if !is_far {
        let goal = distances.random_cell(rng, is_joined).expect("the start has a free neighbour");
        return Pair::new(distances.start, goal);
    }
    let distances = Distances::new(board, distances.farthest(rng));
    Pair::new(distances.start, distances.farthest(rng))
}

/// For a problem that asks whether `limit` segments are enough, a pair for which they are half of
/// the time. Where the board allows it, three pairs in four are just within the limit or just past it.
fn pair_near_limit(board: &mut Board, limit: u32, needs_path: bool, rng: &mut Rng) -> Pair {
    let reaches_past_limit = |distances: &Distances| distances.reached().any(|count| count > limit);
    let distances = Distances::from_a_random_start(board, rng, reaches_past_limit);
    let wants_within = rng.coin();
    let wants_near = rng.below(4) > 0;

    let mut goal = None;
    if wants_near {
        let nearest = if wants_within { limit } else { limit + 1 };
        goal = distances.random_cell(rng, |segments| segments == nearest);
    }
    if goal.is_none() {
        goal = distances.random_cell(rng, |segments| {
            let is_allowed = is_joined(segments) || (segments == UNREACHED && !needs_path);
            is_allowed && (segments <= limit) == wants_within
        });
    }
    if goal.is_none() && !needs_path {
        goal = wall_in_a_cell(board, distances.start, rng);
    }
    if goal.is_none() {
        goal = distances.random_cell(rng, is_joined);
    }
    Pair::new(distances.start, goal.expect("the start has a free neighbour"))
}

/// Whether a cell that takes this many segments has a path, and is not the start itself.
fn is_joined(segments: u32) -> bool {
    (1..UNREACHED).contains(&segments)
}

/// Makes a free cell that `start` cannot reach, unless every other cell is beside it.
fn wall_in_a_cell(board: &mut Board, start: Position, rng: &mut Rng) -> Option<Position> {
    let is_apart = |&cell: &Position| Pair::new(start, cell).distance() > 1;
    let cell = choose(board.grid().positions().filter(is_apart), rng)?;
    board.put(cell, false);
    for wall in neighbours(board, cell) {
        board.put(wall, true);
    }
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
    /// Each free cell, with its segments.
    free: Vec<(Position, u32)>,
}

impl Distances {
    /// Tries random starts until the distances from one are `good_enough`, or else takes the last.
    fn from_a_random_start(
        board: &mut Board,
        rng: &mut Rng,
        good_enough: impl Fn(&Self) -> bool,
    ) -> Self {
        let mut tries = 0;
        loop {
            let start = random_start(board, rng);
            let distances = Self::new(board, start);
            tries += 1;
            if tries == STARTS || good_enough(&distances) {
                return distances;
            }
        }
    }

    fn new(board: &Board, start: Position) -> Self {
        let mut solver = Solver::new().with_rules(Rules::INSIDE);
        let answers = solver.distances(board, start).expect("a cell of the board");
        let mut free = Vec::new();
        for (cell, answer) in board.grid().positions().zip(answers.iter()) {
            if !board.is_piece(cell) {
                free.push((cell, answer.segments().unwrap_or(UNREACHED)));
            }
        }
        Self { start, free }
    }

    /// The segments to each of the other cells that have a path.
    fn reached(&self) -> impl Iterator<Item = u32> {
        self.free.iter().map(|&(_, segments)| segments).filter(|&segments| is_joined(segments))
    }

    /// One of the free cells whose number of segments is wanted.
    fn random_cell(&self, rng: &mut Rng, is_wanted: impl Fn(u32) -> bool) -> Option<Position> {
        let wanted = self.free.iter().filter(|&&(_, segments)| is_wanted(segments));
        choose(wanted.map(|&(cell, _)| cell), rng)
    }

    fn farthest(&self, rng: &mut Rng) -> Position {
        let most = self.reached().max();
        self.random_cell(rng, |segments| Some(segments) == most)
            .expect("the start has a free neighbour")
    }
}

/// A free cell with a free neighbour. It takes pieces off `board` if it must.
fn random_start(board: &mut Board, rng: &mut Rng) -> Position {
    let free_cells = board.grid().positions().filter(|&cell| !board.is_piece(cell));
    let start = match choose(free_cells, rng) {
        Some(free_cell) => free_cell,
        None => choose(board.grid().positions(), rng).expect("a board has cells"),
    };
    board.put(start, false);
    let beside = neighbours(board, start);
    if beside.iter().all(|&cell| board.is_piece(cell)) {
        board.put(rng.pick(&beside), false);
    }
    start
}
