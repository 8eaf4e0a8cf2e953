//! The ways to make a failing file smaller.
//!
//! A file is a list of cases, each a board with its pairs. Every edit keeps the form of a valid
//! file and takes something away, so that no chain of edits goes on for ever. An [`Edit`] only
//! describes a change. The file is copied when the edit is applied, and only if it does apply.

use std::ops::Range;

use crate::board::{Board, Pair, Position};
use crate::problem::{GAME, Problem};
use crate::toolkit::generate::Case;
use crate::toolkit::testing::exhaustive::{Exhaustive, MOST_CELLS, with_all_pairs};

/// Boards of up to this many cells are few enough to try them all in one run.
const TINY_CELLS: usize = 6;

/// One change to a file. Boards, pairs, rows and columns are counted from 0.
pub(super) enum Edit {
    /// Changes no board or pair. The file is still written anew, in the exact format.
    Reformat,
    /// Takes out a stretch of an element, such as rows 4 to 7 of the second board.
    Remove(Element, Range<usize>),
    /// Leaves one board, with one of its pairs.
    KeepOnePair { board: usize, pair: usize },
    /// Puts a board's last pair in the place of all its others. If only their number mattered,
    /// this frees the pieces that they stood on.
    RepeatLastPair { board: usize },
    /// Takes a row and a column at once out of a file of one case. A square board needs this, and
    /// on others it gets past a case from which no single line can be taken.
    RemoveCross { column: usize, row: usize },
    /// Puts other boards in the place of the file.
    Replace(Vec<Case>),
}

impl Edit {
    /// The edited file, or `None` if the edit has nothing to take or would leave no valid file.
    pub fn apply(self, problem: &Problem, file: &[Case]) -> Option<Vec<Case>> {
        let edited = match self {
            Self::Reformat => return Some(file.to_vec()),
            Self::Remove(element, stretch) => element.remove(problem, file, stretch)?,
            Self::KeepOnePair { board, pair } => {
                let case = &file[board];
                vec![Case { board: case.board.clone(), pairs: vec![case.pairs[pair]] }]
            }
            Self::RepeatLastPair { board } => {
                with_case(file, board, with_last_pair_repeated(&file[board])?)
            }
            Self::RemoveCross { column, row } => {
                vec![without_lines(problem, &file[0], column..column + 1, row..row + 1)?]
            }
            Self::Replace(cases) => cases,
        };
        // A problem of one case may promise a path and a least size, which an edit can break.
        if problem.holds_one_case() && !problem.admits(&edited[0].board, edited[0].pairs[0]) {
            return None;
        }
        Some(edited)
    }
}

/// What a file can lose a stretch of. The number is a board's index.
#[derive(Clone, Copy)]
pub(super) enum Element {
    Boards,
    Pairs(usize),
    Rows(usize),
    Columns(usize),
    /// Each row with the column of the same number, so that a square board stays square.
    Diagonal(usize),
    /// The same, with the columns counted from the right.
    Antidiagonal(usize),
    /// The pieces that no pair ends on.
    SparePieces(usize),
}

impl Element {
    /// The two elements whose removal makes a board of `problem` narrower or lower.
    pub fn lines(problem: &Problem, board: usize) -> [Self; 2] {
        if problem.has_square_boards() {
            [Self::Diagonal(board), Self::Antidiagonal(board)]
        } else {
            [Self::Rows(board), Self::Columns(board)]
        }
    }

    /// How many of this element `file` has.
    pub fn count(self, file: &[Case]) -> usize {
        match self {
            Self::Boards => file.len(),
            Self::Pairs(board) => file[board].pairs.len(),
            Self::Rows(board) | Self::Diagonal(board) | Self::Antidiagonal(board) => {
                file[board].board.height()
            }
            Self::Columns(board) => file[board].board.width(),
            Self::SparePieces(board) => spare_pieces(&file[board]).grid().piece_count(),
        }
    }

    fn remove(self, problem: &Problem, file: &[Case], stretch: Range<usize>) -> Option<Vec<Case>> {
        let count = self.count(file);
        // At least one board, pair, row and column must stay.
        if stretch.len() == count && !matches!(self, Self::SparePieces(_)) {
            return None;
        }
        let cut = |board: usize, columns, rows| {
            let case = without_lines(problem, &file[board], columns, rows)?;
            Some(with_case(file, board, case))
        };
        match self {
            Self::Boards => Some([&file[..stretch.start], &file[stretch.end..]].concat()),
            Self::Pairs(board) => {
                let mut case = file[board].clone();
                case.pairs.drain(stretch);
                Some(with_case(file, board, case))
            }
            Self::Rows(board) => cut(board, 0..0, stretch),
            Self::Columns(board) => cut(board, stretch, 0..0),
            Self::Diagonal(board) => cut(board, stretch.clone(), stretch),
            Self::Antidiagonal(board) => {
                cut(board, count - stretch.end..count - stretch.start, stretch)
            }
            Self::SparePieces(board) => {
                let mut case = file[board].clone();
                let spare = spare_pieces(&case);
                for piece in spare.grid().pieces().skip(stretch.start).take(stretch.len()) {
                    case.board.put(piece, false);
                }
                Some(with_case(file, board, case))
            }
        }
    }
}

/// Edits that leave `board` without one row, column or piece, and ask about all its pairs.
/// They get past a board from which nothing can be taken while its one pair stays.
pub(super) fn with_any_pair(board: &Board) -> impl Iterator<Item = Edit> + Send {
    let without = |columns, rows| {
        let bare = Case { board: board.clone(), pairs: Vec::new() };
        without_lines(&GAME, &bare, columns, rows).map(|case| case.board)
    };
    let without_a_row = (0..board.height()).filter_map(move |row| without(0..0, row..row + 1));
    let without_a_column =
        (0..board.width()).filter_map(move |column| without(column..column + 1, 0..0));
    let without_a_piece = board.grid().pieces().map(|piece| {
        let mut thinned = board.clone();
        thinned.put(piece, false);
        thinned
    });
    let boards = without_a_row.chain(without_a_column).chain(without_a_piece);
    let cases = boards.map(with_all_pairs).filter(|case| !case.pairs.is_empty());
    cases.map(|case| Edit::Replace(vec![case]))
}

/// For a board that is small but not tiny, an edit that tries all the tiny boards that fit within it.
pub(super) fn tiny_boards_within(board: &Board) -> Option<Edit> {
    if !(TINY_CELLS + 1..=MOST_CELLS).contains(&board.grid().cells()) {
        return None;
    }
    let all = Exhaustive::within(board.width(), board.height());
    let tiny = (0..all.count_up_to(TINY_CELLS)).map(|index| all.case(index));
    Some(Edit::Replace(tiny.collect()))
}

/// A copy of `file` with `case` at `index`.
fn with_case(file: &[Case], index: usize, case: Case) -> Vec<Case> {
    let mut file = file.to_vec();
    file[index] = case;
    file
}

/// `None` if the pairs are all alike already.
fn with_last_pair_repeated(case: &Case) -> Option<Case> {
    let &last = case.pairs.last()?;
    if case.pairs.iter().all(|&pair| pair == last) {
        return None;
    }
    Some(Case { board: case.board.clone(), pairs: vec![last; case.pairs.len()] })
}

/// The board of `case`, with only the pieces that no pair ends on.
fn spare_pieces(case: &Case) -> Board {
    let mut spare = case.board.clone();
    for pair in &case.pairs {
        spare.put(pair.from, false);
        spare.put(pair.to, false);
    }
    spare
}

/// `case` without these columns and rows. An end of a pair that stood there moves to the nearest
/// cell that is left. `None` if no cell is left, or if the two ends of a pair would meet.
fn without_lines(
    problem: &Problem,
    case: &Case,
    columns: Range<usize>,
    rows: Range<usize>,
) -> Option<Case> {
    let width = case.board.width() - columns.len();
    let height = case.board.height() - rows.len();
    let mut board = Board::new(width, height).ok()?;
    let moved = |Position { x, y }| {
        Position::new(moved_coordinate(x, &columns, width), moved_coordinate(y, &rows, height))
    };
    for piece in case.board.grid().pieces() {
        let is_removed =
            columns.contains(&usize::from(piece.x - 1)) || rows.contains(&usize::from(piece.y - 1));
        if !is_removed {
            board.put(moved(piece), true);
        }
    }
    let mut pairs = Vec::with_capacity(case.pairs.len());
    for old in &case.pairs {
        let pair = Pair::new(moved(old.from), moved(old.to));
        if pair.from == pair.to && old.from != old.to {
            return None;
        }
        board.put(pair.from, !problem.conventions.has_empty_ends);
        board.put(pair.to, !problem.conventions.has_empty_ends);
        pairs.push(pair);
    }
    Some(Case { board, pairs })
}

/// Where a coordinate, from 1, lies once the lines in `removed` are gone and `side` lines are left.
fn moved_coordinate(coordinate: u16, removed: &Range<usize>, side: usize) -> u16 {
    let index = usize::from(coordinate) - 1;
    let removed_before = index.clamp(removed.start, removed.end) - removed.start;
    (index - removed_before + 1).min(side) as u16
}
