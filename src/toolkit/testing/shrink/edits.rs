//! The ways to make a failing file smaller. Each keeps the form of a valid file, and
//! takes something away, so that no chain of edits goes on for ever.

use std::ops::Range;

use crate::board::{Board, Pair, Position};
use crate::problem::{GAME, Problem};
use crate::toolkit::generate::Case;
use crate::toolkit::testing::exhaustive::{Exhaustive, MOST_CELLS, all_pairs};

/// Boards of up to this many cells are few enough to try them all in one run.
const TINY_CELLS: usize = 6;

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
    /// Those that no pair uses.
    Pieces(usize),
}

impl Element {
    /// Those that make up the sides of a board.
    pub fn lines(problem: &Problem, board: usize) -> [Self; 2] {
        match problem.has_square_boards() {
            true => [Self::Diagonal(board), Self::Antidiagonal(board)],
            false => [Self::Rows(board), Self::Columns(board)],
        }
    }

    pub fn count(self, file: &[Case]) -> usize {
        match self {
            Self::Boards => file.len(),
            Self::Pairs(board) => file[board].pairs.len(),
            Self::Rows(board) | Self::Diagonal(board) | Self::Antidiagonal(board) => {
                file[board].board.height()
            }
            Self::Columns(board) => file[board].board.width(),
            Self::Pieces(board) => spare_pieces(&file[board]).len(),
        }
    }

    /// `file` without this stretch of the element, unless that would be no valid file.
    pub fn remove(
        self,
        problem: &Problem,
        file: &[Case],
        stretch: Range<usize>,
    ) -> Option<Vec<Case>> {
        if stretch.len() == self.count(file) && !matches!(self, Self::Pieces(_)) {
            return None;
        }
        let mut file = file.to_vec();
        match self {
            Self::Boards => drop(file.drain(stretch)),
            Self::Pairs(board) => drop(file[board].pairs.drain(stretch)),
            Self::Rows(board) => file[board] = cut(problem, &file[board], 0..0, stretch)?,
            Self::Columns(board) => file[board] = cut(problem, &file[board], stretch, 0..0)?,
            Self::Diagonal(board) => {
                file[board] = cut(problem, &file[board], stretch.clone(), stretch)?
            }
            Self::Antidiagonal(board) => {
                let side = self.count(&file);
                file[board] =
                    cut(problem, &file[board], side - stretch.end..side - stretch.start, stretch)?;
            }
            Self::Pieces(board) => {
                let case = &mut file[board];
                spare_pieces(case)[stretch].iter().for_each(|&piece| case.board.put(piece, false));
            }
        }
        Some(file)
    }
}

/// A file of just this board and this one of its pairs.
pub(super) fn alone(case: &Case, pair: Pair) -> Vec<Case> {
    vec![Case { board: case.board.clone(), pairs: vec![pair] }]
}

/// Files in which the board has lost a row, a column or a piece, and is asked about all
/// its pairs. These get past a board from which nothing can be taken while its pair stays.
pub(super) fn with_any_pair(case: &Case) -> impl Iterator<Item = Vec<Case>> + Send {
    let bare = || Case { board: case.board.clone(), pairs: Vec::new() };
    let rows = (0..case.board.height()).map(|y| (0..0, y..y + 1));
    let columns = (0..case.board.width()).map(|x| (x..x + 1, 0..0));
    let cuts =
        rows.chain(columns).filter_map(move |(columns, rows)| cut(&GAME, &bare(), columns, rows));
    let thinned = Vec::from_iter(case.board.grid().pieces()).into_iter().map(move |piece| {
        let mut case = bare();
        case.board.put(piece, false);
        case
    });
    let smaller = cuts.chain(thinned).map(|case| all_pairs(case.board));
    smaller.filter(|case| !case.pairs.is_empty()).map(|case| vec![case])
}

/// Files of one case in which the board has lost any one row and any one column at once. A square
/// board needs these, and on others they get past a case from which no single line can be taken.
pub(super) fn without_a_cross(
    problem: &Problem,
    case: &Case,
) -> impl Iterator<Item = Vec<Case>> + Send {
    let cells = (0..case.board.height()).flat_map(|y| (0..case.board.width()).map(move |x| (x, y)));
    cells.filter_map(|(x, y)| Some(vec![cut(problem, case, x..x + 1, y..y + 1)?]))
}

/// For a board that is small but not tiny, a file of all the tiny boards that fit within it.
pub(super) fn tiny_boards_within(case: &Case) -> Option<Vec<Case>> {
    let all = Exhaustive::within(case.board.width(), case.board.height());
    let tiny = (0..all.count_up_to(TINY_CELLS)).map(|index| all.case(index));
    (TINY_CELLS + 1..=MOST_CELLS).contains(&case.board.grid().cells()).then(|| tiny.collect())
}

/// `file` with one board's last pair in the place of all its others. If only
/// their number mattered, this frees the pieces that they stood on.
pub(super) fn with_last_pair_repeated(file: &[Case], board: usize) -> Option<Vec<Case>> {
    let pairs = &file[board].pairs;
    let &last = pairs.last().filter(|&last| pairs.iter().any(|pair| pair != last))?;
    let mut file = file.to_vec();
    file[board].pairs.fill(last);
    Some(file)
}

fn spare_pieces(case: &Case) -> Vec<Position> {
    let mut spare = case.board.clone();
    for pair in &case.pairs {
        spare.put(pair.from, false);
        spare.put(pair.to, false);
    }
    spare.grid().pieces().collect()
}

/// `case` without these columns and rows, counted from 0. An end that stood
/// there moves to the nearest cell, unless it would meet its partner.
fn cut(problem: &Problem, case: &Case, columns: Range<usize>, rows: Range<usize>) -> Option<Case> {
    let (width, height) = (case.board.width() - columns.len(), case.board.height() - rows.len());
    let is_kept = |at: u16, gone: &Range<usize>| !gone.contains(&(usize::from(at) - 1));
    let shift = |at: u16, gone: &Range<usize>, side: usize| {
        let index = usize::from(at) - 1;
        (index - (index.clamp(gone.start, gone.end) - gone.start) + 1).min(side) as u16
    };
    let moved =
        |Position { x, y }| Position::new(shift(x, &columns, width), shift(y, &rows, height));

    let mut board = Board::new(width, height).ok()?;
    let pieces = case.board.grid().pieces();
    for piece in pieces.filter(|piece| is_kept(piece.x, &columns) && is_kept(piece.y, &rows)) {
        board.put(moved(piece), true);
    }
    let mut pairs = Vec::with_capacity(case.pairs.len());
    for pair in &case.pairs {
        let (from, to) = (moved(pair.from), moved(pair.to));
        if from == to && pair.from != pair.to {
            return None;
        }
        board.put(from, !problem.conventions.has_empty_ends);
        board.put(to, !problem.conventions.has_empty_ends);
        pairs.push(Pair { from, to });
    }
    Some(Case { board, pairs })
}
