//! Open boards with the goal in a pocket. They catch a search whose queue, or whose array for one
//! level, has too little room.
//!
//! From a corner of an open board, two segments reach nearly every cell. A breadth-first search
//! therefore holds the whole board at once, which is the most that any board can make it hold. But
//! a search that loses some of those cells usually still finds the right answer. So the goal lies
//! in a pocket that can be entered from one cell only, its *door*, and losing that cell loses the
//! path. The door is among the last cells that the search queues, or among the first.

use super::orientation::Orientation;
use crate::board::{Board, Pair, Position};
use crate::problem::Problem;
use crate::toolkit::generate::Case;

/// A board needs sides of this length to hold its pockets apart from each other and from the start.
const LEAST_SIDE: u16 = 12;

/// `X` is a piece and `G` the goal. The path comes down the third column, and turns at the door `D`.
type Drawing = &'static [&'static str];

/// The goal takes three segments.
#[rustfmt::skip]
const SHALLOW: Drawing = &[
    ".X..",
    "XGDX",
    ".X..",
];

/// The goal takes four segments. A search over cells and headings meets it after all its other states.
#[rustfmt::skip]
const DEEP: Drawing = &[
    ".X..",
    "X.DX",
    "XGX.",
    ".X..",
];

/// No path reaches the goal, which only a search of the whole board shows.
#[rustfmt::skip]
const SEALED: Drawing = &[
    ".X..",
    "XGX.",
    ".X..",
];

#[derive(Clone, Copy)]
enum Pocket {
    /// In the corner opposite the start. A queue that stops taking cells when it is full loses its door.
    Far(Drawing),
    /// Close to the start. A circular queue that overwrites its oldest cells loses its door.
    Near(Drawing),
}

/// The pockets on each board, where a board can have several pairs.
const SHARED_BOARDS: &[&[Pocket]] =
    &[&[Pocket::Far(SHALLOW), Pocket::Near(SHALLOW)], &[Pocket::Far(DEEP), Pocket::Near(SEALED)]];
/// The same where a file holds one case. Such a problem may promise a path, so none is sealed.
const SINGLE_BOARDS: &[&[Pocket]] =
    &[&[Pocket::Far(DEEP)], &[Pocket::Near(SHALLOW)], &[Pocket::Far(SHALLOW)]];

/// Board `index` of an endless series of boards of `size`.
///
/// The series goes through the kinds of board, and then through them again in the next
/// orientation. The sides are swapped every other time, since what matters most is whether a
/// search goes along the start's row or its column first.
pub(super) fn case(problem: &Problem, size: (u16, u16), index: u64) -> Case {
    let kinds = if problem.holds_one_case() { SINGLE_BOARDS } else { SHARED_BOARDS };
    let pockets = kinds[index as usize % kinds.len()];
    let round = index as usize / kinds.len();
    let orientation = Orientation {
        swaps_sides: round & 1 != 0,
        mirrors_columns: round & 2 != 0,
        mirrors_rows: round & 4 != 0,
        // A lone far pocket is met late in either order. So its second turn goes to the programs
        // that search from the goal.
        swaps_ends: round & 1 != 0 && matches!(pockets, [Pocket::Far(_)]),
    };
    orientation.apply(&upright_case(problem, orientation.apply_to_size(size), pockets))
}

/// A board whose start is its top left corner. If it is too small for pockets, the goal is the opposite corner.
fn upright_case(problem: &Problem, (width, height): (u16, u16), pockets: &[Pocket]) -> Case {
    let mut board = Board::new(width.into(), height.into()).expect("a checked size");
    let goals = if width.min(height) >= LEAST_SIDE {
        pockets.iter().map(|&pocket| draw(&mut board, pocket)).collect()
    } else {
        vec![Position::new(width, height)]
    };
    let start = Position::new(1, 1);
    let mut pairs = Vec::new();
    for goal in goals {
        board.put(start, !problem.conventions.has_empty_ends);
        board.put(goal, !problem.conventions.has_empty_ends);
        pairs.push(Pair::new(start, goal));
        // Some programs search from a pair's second end.
        if !problem.holds_one_case() {
            pairs.push(Pair::new(goal, start));
        }
    }
    Case { board, pairs }
}

/// Puts the pocket's pieces on `board`, and returns its goal.
fn draw(board: &mut Board, pocket: Pocket) -> Position {
    let (drawing, left, top) = match pocket {
        Pocket::Near(drawing) => (drawing, 3, 3),
        Pocket::Far(drawing) => {
            (drawing, board.width() + 1 - drawing[0].len(), board.height() + 1 - drawing.len())
        }
    };
    let mut goal = None;
    for (down, row) in drawing.iter().enumerate() {
        for (across, symbol) in row.chars().enumerate() {
            let cell = Position::new((left + across) as u16, (top + down) as u16);
            match symbol {
                'X' => board.put(cell, true),
                'G' => goal = Some(cell),
                _ => {}
            }
        }
    }
    goal.expect("every drawing has a goal")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{GAME, PROBLEMS};

    fn segments(problem: &Problem, size: (u16, u16), index: u64) -> Vec<Option<u32>> {
        let Case { board, pairs } = case(problem, size, index);
        assert_eq!((board.width(), board.height()), (size.0.into(), size.1.into()));
        assert!(pairs.iter().all(|&pair| problem.admits(&board, pair)), "{problem} {index}");
        let answers = problem.solver().solve_all(&board, &pairs).unwrap();
        answers.iter().map(|answer| answer.segments()).collect()
    }

    #[test]
    fn each_pocket_takes_the_segments_that_it_was_drawn_for() {
        for size in [(75, 75), (LEAST_SIDE, 40)] {
            for round in 0..8 {
                assert_eq!(segments(&GAME, size, 2 * round), [Some(3); 4]);
                assert_eq!(segments(&GAME, size, 2 * round + 1), [Some(4), Some(4), None, None]);
            }
        }
        for problem in PROBLEMS.iter().filter(|problem| problem.holds_one_case()) {
            for index in 0..24 {
                let expected = if index % 3 == 0 { 4 } else { 3 };
                assert_eq!(segments(problem, (30, 30), index), [Some(expected)]);
            }
        }
    }
}
