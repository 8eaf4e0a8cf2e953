//! How much a judge asks of a program in one file.
//!
//! The original judge's data has 10 boards and 40 pairs, about a dozen of them on boards of 75×75.

use crate::toolkit::generate::Case;

pub(crate) const JUDGE_BOARDS: usize = 10;
pub(crate) const JUDGE_PAIRS: usize = 40;
pub(crate) const JUDGE_EFFORT: u64 = 12 * effort(75, 75);

/// What one pair costs a plain solution, in cells searched; the constant stands for its input and output.
pub(crate) const fn effort(width: u64, height: u64) -> u64 {
    (width + 2) * (height + 2) + 50
}

/// Cuts `cases` into judge-sized files, in order. A board with many pairs goes into several.
pub(crate) fn judge_sized_files(cases: &[Case]) -> Vec<Vec<Case>> {
    let mut files: Vec<Vec<Case>> = Vec::new();
    let (mut pairs_left, mut effort_left) = (0, 0);
    for case in cases {
        let each = effort(case.board.width() as u64, case.board.height() as u64);
        let fitting = |pairs: usize, effort: u64| pairs.min((effort / each) as usize);
        for pairs in case.pairs.chunks(fitting(JUDGE_PAIRS, JUDGE_EFFORT).max(1)) {
            let is_full = files.last().is_none_or(|file| file.len() == JUDGE_BOARDS);
            if is_full || pairs.len() > fitting(pairs_left, effort_left) {
                files.push(Vec::new());
                (pairs_left, effort_left) = (JUDGE_PAIRS, JUDGE_EFFORT);
            }
            pairs_left -= pairs.len();
            effort_left = effort_left.saturating_sub(each * pairs.len() as u64);
            let file = files.last_mut().expect("one was pushed");
            file.push(Case { board: case.board.clone(), pairs: pairs.to_vec() });
        }
    }
    files
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Pair};

    fn pairs_per_file(boards: usize, side: usize, pairs: usize) -> Vec<usize> {
        let case = Case {
            board: Board::new(side, side).unwrap(),
            pairs: vec![Pair::new((1, 1), (2, 2)); pairs],
        };
        let files = judge_sized_files(&vec![case; boards]);
        files.iter().map(|file| file.iter().map(|case| case.pairs.len()).sum()).collect()
    }

    #[test]
    fn files_are_bounded_in_boards_pairs_and_effort_and_lose_nothing() {
        assert_eq!(pairs_per_file(25, 2, 1), [10, 10, 5]);
        assert_eq!(pairs_per_file(1, 2, 90), [40, 40, 10]);
        assert_eq!(pairs_per_file(5, 75, 4), [12, 8]);
        assert_eq!(pairs_per_file(1, 1000, 2), [1, 1]);
    }
}
