//! The changes that the search makes to a board and its one pair.
//!
//! A search has time for some hundreds of runs, so most changes are large ones.

use super::scope::Scope;
use crate::board::{Board, Pair, Position};
use crate::toolkit::generate::{Case, Rng};
use crate::toolkit::testing::orientation::Orientation;

/// A board with one pair, and the way to fill a file with them.
#[derive(Clone, PartialEq)]
pub(super) struct Specimen {
    pub case: Case,
    goal: Goal,
    copies: Copies,
}

/// How the boards and pairs of a file differ. A program may remember its answers, and a processor
/// learns the branches of a search that it has seen before.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Copies {
    Exact,
    /// The pairs of a board start on neighbouring pieces.
    OtherStarts,
    /// So they do, and each board is also scrolled beneath them by a distance of its own.
    Scrolled,
}

/// What is done to the pair's second end after every change, since almost any would undo it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Kept,
    /// It moves as far from the first as it can, which makes a search deep.
    Farthest,
    /// It is walled in, which makes a search cover all that it can reach.
    WalledIn,
}

/// The first and last columns and rows of a part of a board.
type Area = [(u16, u16); 2];

impl Goal {
    pub const ALL: [Self; 3] = [Self::WalledIn, Self::Farthest, Self::Kept];
}

impl Copies {
    pub const ALL: [Self; 3] = [Self::Exact, Self::OtherStarts, Self::Scrolled];
}

impl Specimen {
    /// From the first pair of `case`. `None` if that makes no valid case.
    pub fn new(
        mut case: Case,
        goal: Goal,
        copies: Copies,
        scope: &Scope,
        rng: &mut Rng,
    ) -> Option<Self> {
        case.pairs.truncate(1);
        let Pair { from, to } = case.pairs[0];
        match goal {
            Goal::Kept => {}
            Goal::Farthest => {
                case.board.put(from, true);
                case.pairs[0].to = scope.farthest_end(&case, from, rng)?;
            }
            Goal::WalledIn if scope.problem.promises.path_exists => return None,
            Goal::WalledIn => {
                // On the edge, the ring would reach it.
                let (width, height) = size(&case.board);
                let inside = |at: u16, side: u16| (side > 2).then(|| at.clamp(2, side - 1));
                let (x, y) = (inside(to.x, width)?, inside(to.y, height)?);
                for wall in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
                    case.board.put(wall.into(), true);
                }
                case.pairs[0].to = Position::new(x, y);
            }
        }
        Some(Self { case: scope.mend(case)?, goal, copies })
    }

    /// The cases of a file. One that has more boards than the judge's repeats them.
    pub fn cases(&self, boards: usize, pairs_per_board: usize, scope: &Scope) -> Vec<Case> {
        let copy = |index: usize| {
            let rng = &mut Rng::new(0, &[index as u64]);
            let scrolled = (self.copies == Copies::Scrolled && index > 0).then(|| {
                let case =
                    Case { board: scrolled(&self.case.board, rng), pairs: self.case.pairs.clone() };
                Self::new(case, self.goal, self.copies, scope, rng)
            });
            let case = scrolled.flatten().map_or_else(|| self.case.clone(), |it| it.case);
            let pairs = match self.copies {
                Copies::Exact => vec![case.pairs[0]; pairs_per_board],
                _ => scope.similar_pairs(&case, pairs_per_board),
            };
            Case { pairs, ..case }
        };
        let distinct = if self.copies == Copies::Scrolled { boards.min(scope.boards) } else { 1 };
        Vec::from_iter((0..distinct).map(copy)).into_iter().cycle().take(boards).collect()
    }

    pub fn with_copies(&self, copies: Copies) -> Self {
        Self { copies, ..self.clone() }
    }

    /// A copy with a change or a few. `other` is a board of the same size to take parts from.
    pub fn mutated(&self, other: &Board, scope: &Scope, rng: &mut Rng) -> Option<Self> {
        let Self { mut case, mut goal, mut copies } = self.clone();
        for _ in 0..[1, 1, 1, 2, 2, 3][rng.below(6)] {
            let Case { board, pairs } = &mut case;
            match rng.below(15) {
                0 => goal = Goal::ALL[rng.below(Goal::ALL.len())],
                1 | 2 => pairs[0].from = moved(pairs[0].from, board, rng),
                3 => pairs[0].to = moved(pairs[0].to, board, rng),
                4 => pairs[0] = Pair::new(pairs[0].to, pairs[0].from),
                5 => case = turned(case, rng),
                6 => redraw(board, area(board, rng), |_| false),
                7 => scatter(board, false, rng),
                8 => scatter(board, true, rng),
                9 => tile_by_chance(board, rng),
                10 => tile_with_a_part(board, rng),
                11 => redraw(board, area(board, rng), |cell| other.is_piece(cell)),
                12 => draw_wall(board, rng),
                13 => copies = Copies::ALL[rng.below(Copies::ALL.len())],
                _ => redraw_edge(board, rng.coin()),
            }
        }
        Self::new(case, goal, copies, scope, rng).filter(|changed| changed != self)
    }
}

fn size(board: &Board) -> (u16, u16) {
    (board.width() as u16, board.height() as u16)
}

/// A length of up to `side`, as likely to be short as long.
fn length(side: u16, rng: &mut Rng) -> u16 {
    let longest = (side >> rng.below(4)).max(1);
    rng.side(longest.div_ceil(2)..=longest)
}

/// The whole board, or a rectangle of it.
fn area(board: &Board, rng: &mut Rng) -> Area {
    let is_whole = rng.below(3) == 0;
    <[u16; 2]>::from(size(board)).map(|side| {
        let length = if is_whole { side } else { length(side, rng) };
        let first = rng.side(1..=side - length + 1);
        (first, first + (length - 1))
    })
}

fn redraw(board: &mut Board, [columns, rows]: Area, mut is_piece: impl FnMut(Position) -> bool) {
    for y in rows.0..=rows.1 {
        for x in columns.0..=columns.1 {
            board.put(Position::new(x, y), is_piece(Position::new(x, y)));
        }
    }
}

/// A cell near `end`, or anywhere, or in a corner.
fn moved(end: Position, board: &Board, rng: &mut Rng) -> Position {
    let ((width, height), kind) = (size(board), rng.below(3));
    let mut along = |at: u16, side: u16| match kind {
        0 => rng.side(at.saturating_sub(3).max(1)..=at.saturating_add(3).min(side)),
        1 => rng.side(1..=side),
        _ => [1, side][rng.below(2)],
    };
    Position::new(along(end.x, width), along(end.y, height))
}

/// The same case as a program with another order of directions would meet it.
fn turned(case: Case, rng: &mut Rng) -> Case {
    let orientation = Orientation::ALL[1 + rng.below(7)];
    let fits = !orientation.swaps_sides || case.board.width() == case.board.height();
    if fits { orientation.apply(&case) } else { case }
}

/// What leaves the board on one side comes back on the other.
fn scrolled(board: &Board, rng: &mut Rng) -> Board {
    let ((width, height), mut scrolled) = (size(board), board.clone());
    let (across, down) = (rng.side(1..=width), rng.side(1..=height));
    let shifted = |at: u16, by: u16, side: u16| if at > by { at - by } else { at + (side - by) };
    redraw(&mut scrolled, [(1, width), (1, height)], |Position { x, y }| {
        board.is_piece(Position::new(shifted(x, across, width), shifted(y, down, height)))
    });
    scrolled
}

/// Puts pieces on a share of an area's cells, or takes them off.
fn scatter(board: &mut Board, piece: bool, rng: &mut Rng) {
    let (before, one_in) = (board.clone(), 2 << rng.below(7));
    redraw(board, area(board, rng), |cell| match rng.below(one_in) {
        0 => piece,
        _ => before.is_piece(cell),
    });
}

/// Fills an area with a small random pattern, repeated and sheared.
fn tile_by_chance(board: &mut Board, rng: &mut Rng) {
    let (across, down) = (1 + rng.below(6), 1 + rng.below(4));
    let (shear, one_in) = (rng.below(across), 2 + rng.below(4));
    let pattern = Vec::from_iter((0..across * down).map(|_| rng.below(one_in) == 0));
    redraw(board, area(board, rng), |Position { x, y }| {
        let (x, y) = (usize::from(x), usize::from(y));
        pattern[y % down * across + (x + y / down * shear) % across]
    });
}

/// Fills an area with copies of a part of the board, which spreads whatever makes that part costly.
fn tile_with_a_part(board: &mut Board, rng: &mut Rng) {
    let (before, [columns, rows]) = (board.clone(), area(board, rng));
    let within = |at: u16, (first, last): (u16, u16)| {
        first + (i32::from(at) - i32::from(first)).rem_euclid(i32::from(last - first) + 1) as u16
    };
    redraw(board, area(board, rng), |Position { x, y }| {
        before.is_piece(Position::new(within(x, columns), within(y, rows)))
    });
}

/// A straight or diagonal line of pieces, which makes paths go round.
fn draw_wall(board: &mut Board, rng: &mut Rng) {
    let (width, height) = size(board);
    let mut cell = Position::new(rng.side(1..=width), rng.side(1..=height));
    let (across, down) = [(1, 0), (0, 1), (1, 1), (1, -1)][rng.below(4)];
    let sign = if rng.coin() { 1 } else { -1 };
    while board.set_piece(cell, true).is_ok() {
        cell.x = cell.x.wrapping_add_signed(sign * across);
        cell.y = cell.y.wrapping_add_signed(sign * down);
    }
}

/// Closes the board off from the ring, or opens it.
fn redraw_edge(board: &mut Board, piece: bool) {
    let (width, height) = size(board);
    let (columns, rows) = ((1, width), (1, height));
    for side in
        [[columns, (1, 1)], [columns, (height, height)], [(1, 1), rows], [(width, width), rows]]
    {
        redraw(board, side, |_| piece);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::generate::Family;
    use crate::{Answer, Solver};

    #[test]
    fn any_chain_of_changes_keeps_the_size_the_goal_and_a_valid_pair() {
        for max_size in [(2, 1), (1, 9), (3, 3), (12, 7), (70, 70)] {
            let (scope, rng) =
                (Scope::new(&crate::problem::GAME, max_size).unwrap(), &mut Rng::new(1, &[]));
            let mut cases = scope.generate(Family::Random, scope.full_shape(), 1);
            let mut specimen =
                Specimen::new(cases.remove(0), Goal::Kept, Copies::Exact, &scope, rng).unwrap();
            let mut changes = 0;
            for _ in 0..500 {
                let Some(changed) = specimen.mutated(&cases[0].board, &scope, rng) else {
                    continue;
                };
                (specimen, changes) = (changed, changes + 1);
                for Case { board, pairs } in specimen.cases(3, 4, &scope) {
                    assert_eq!((size(&board), pairs.len()), (max_size, 4));
                    let is_valid = |it: &Pair| {
                        board.is_piece(it.from) && board.is_piece(it.to) && it.from != it.to
                    };
                    assert!(pairs.iter().all(is_valid));
                }
                let (board, pair) = (&specimen.case.board, specimen.case.pairs[0]);
                let is_impossible = Solver::new().solve(board, pair) == Ok(Answer::Impossible);
                match specimen.goal {
                    Goal::Kept => {}
                    Goal::Farthest => assert!(!is_impossible),
                    Goal::WalledIn => assert!(is_impossible || pair.distance() == 1),
                }
            }
            assert!(changes > 20, "{max_size:?}");
        }
    }
}
