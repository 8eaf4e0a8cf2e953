//! What the search breeds: a board with one pair, and a way to fill a file with copies of them.

use super::scope::Scope;
use crate::board::{Board, Pair, Position};
use crate::problem::Problem;
use crate::toolkit::generate::{Case, Rng};

#[derive(Clone, PartialEq)]
pub(super) struct Specimen {
    /// It has one pair, and is valid for the problem.
    pub case: Case,
    pub goal: Goal,
    pub copies: Copies,
}

/// What is done to the pair's second end. It is done again after every change of the board, since
/// almost any change would undo it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    /// It stays where it is.
    Kept,
    /// It moves as far from the first end as it can, which makes a search deep.
    Farthest,
    /// It is walled in, which makes a search cover all that it can reach.
    WalledIn,
}

/// How the boards and pairs of a file differ from each other. Exact copies are not always the
/// worst: a program may remember its answers, and a processor learns the branches of a search.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Copies {
    Exact,
    /// The pairs of a board start on neighbouring pieces.
    OtherStarts,
    /// As `OtherStarts`, and each board is also scrolled beneath its pairs by a distance of its own.
    Scrolled,
}

impl Goal {
    pub const ALL: [Self; 3] = [Self::WalledIn, Self::Farthest, Self::Kept];
}

impl Copies {
    pub const ALL: [Self; 3] = [Self::Exact, Self::OtherStarts, Self::Scrolled];
}

impl Specimen {
    /// Takes the first pair of `case`, and applies `goal` to it. `None` if that makes no valid case.
    pub fn new(
        case: Case,
        goal: Goal,
        copies: Copies,
        scope: &Scope,
        rng: &mut Rng,
    ) -> Option<Self> {
        let problem = scope.problem;
        let Pair { from, to } = case.pairs[0];
        let mut board = case.board;
        let to = match goal {
            Goal::Kept => to,
            Goal::Farthest => {
                board.put(from, true);
                farthest_end(problem, &board, from, rng)?
            }
            Goal::WalledIn if problem.promises.path_exists => return None,
            Goal::WalledIn => wall_in(&mut board, to)?,
        };
        let pair = Pair { from, to };
        board.put(from, !problem.conventions.has_empty_ends);
        board.put(to, !problem.conventions.has_empty_ends);
        if from == to || problem.lacks_promised_path(&board, pair) {
            return None;
        }
        Some(Self { case: Case { board, pairs: vec![pair] }, goal, copies })
    }

    pub fn with_copies(&self, copies: Copies) -> Self {
        Self { copies, ..self.clone() }
    }

    /// The cases of a file. One that has more boards than a judge's file repeats them.
    pub fn cases(&self, boards: usize, pairs_per_board: usize, scope: &Scope) -> Vec<Case> {
        let mut distinct = vec![self.case.clone()];
        if self.copies == Copies::Scrolled {
            distinct
                .extend((1..boards.min(scope.boards)).map(|number| self.scrolled(number, scope)));
        }
        for case in &mut distinct {
            case.pairs = match self.copies {
                Copies::Exact => vec![case.pairs[0]; pairs_per_board],
                Copies::OtherStarts | Copies::Scrolled => similar_pairs(case, pairs_per_board),
            };
        }
        distinct.into_iter().cycle().take(boards).collect()
    }

    /// The case with its board scrolled by a distance that `number` decides, or as it is if that
    /// is not valid. What leaves the board on one side comes back on the other.
    fn scrolled(&self, number: usize, scope: &Scope) -> Case {
        let mut rng = Rng::new(0, &[number as u64]);
        let original = &self.case.board;
        let across = 1 + rng.below(original.width());
        let down = 1 + rng.below(original.height());
        let shifted = |coordinate: u16, by: usize, side: usize| {
            ((usize::from(coordinate) - 1 + by) % side + 1) as u16
        };
        let mut board = Board::new(original.width(), original.height()).expect("the same size");
        for Position { x, y } in original.grid().pieces() {
            let x = shifted(x, across, original.width());
            let y = shifted(y, down, original.height());
            board.put(Position::new(x, y), true);
        }
        let case = Case { board, pairs: self.case.pairs.clone() };
        match Self::new(case, self.goal, self.copies, scope, &mut rng) {
            Some(scrolled) => scrolled.case,
            None => self.case.clone(),
        }
    }
}

/// Of the ends that can be joined to `from`, one of those that take the most segments.
fn farthest_end(
    problem: &Problem,
    board: &Board,
    from: Position,
    rng: &mut Rng,
) -> Option<Position> {
    let distances = problem.solver().distances(board, from).expect("an end is on its board");
    let mut most_segments = 1;
    let mut farthest = Vec::new();
    for (cell, answer) in board.grid().positions().zip(distances.iter()) {
        let can_be_an_end = board.is_piece(cell) != problem.conventions.has_empty_ends;
        let segments = answer.segments().unwrap_or(0);
        if !can_be_an_end || segments < most_segments {
            continue;
        }
        if segments > most_segments {
            most_segments = segments;
            farthest.clear();
        }
        farthest.push(cell);
    }
    (!farthest.is_empty()).then(|| farthest[rng.below(farthest.len())])
}

/// Puts pieces all round the cell nearest to `end` that is off the edge, where the ring would
/// reach it. Returns that cell, or `None` if the board is too thin to have one.
fn wall_in(board: &mut Board, end: Position) -> Option<Position> {
    if board.width().min(board.height()) < 3 {
        return None;
    }
    let x = end.x.clamp(2, board.width() as u16 - 1);
    let y = end.y.clamp(2, board.height() as u16 - 1);
    for wall in [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)] {
        board.put(wall.into(), true);
    }
    Some(Position::new(x, y))
}

/// `count` pairs with the goal of the first pair of `case`, which start on the pieces nearest to its start.
fn similar_pairs(case: &Case, count: usize) -> Vec<Pair> {
    let Pair { from, to } = case.pairs[0];
    if count == 1 {
        return vec![case.pairs[0]];
    }
    let mut starts = Vec::from_iter(case.board.grid().pieces().filter(|&piece| piece != to));
    let nearness = |&start: &Position| (Pair::new(start, from).distance(), start.y, start.x);
    if count < starts.len() {
        starts.select_nth_unstable_by_key(count, nearness);
        starts.truncate(count);
    }
    starts.sort_by_key(nearness);
    starts.iter().cycle().take(count).map(|&start| Pair::new(start, to)).collect()
}
