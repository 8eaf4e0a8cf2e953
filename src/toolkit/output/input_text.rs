//! Boards and pairs as the input of any problem, in its exact format.

use super::judge_input::{END_OF_INPUT, push_board};
use crate::board::{Grid, Pair, Position};
use crate::problem::{CaseFormat, Conventions, Field, Problem, Symbols};

/// A whole file. For a problem of one case to a file, `boards` must be one board with one pair.
pub(crate) fn text<'a>(
    problem: &Problem,
    boards: impl IntoIterator<Item = (Grid<'a>, &'a [Pair])>,
) -> Vec<u8> {
    let mut text = Vec::new();
    let mut boards = boards.into_iter();
    let Some(format) = &problem.case_format else {
        boards.for_each(|(grid, pairs)| push_board(&mut text, grid, pairs));
        text.extend_from_slice(END_OF_INPUT);
        return text;
    };
    let (Some((grid, &[pair])), None) = (boards.next(), boards.next()) else {
        panic!("a file of {problem} holds one case");
    };
    push_case(&mut text, format, problem.conventions, grid, pair);
    text
}

/// Appends the numbers above the rows, the rows, and the numbers below them.
fn push_case(
    text: &mut Vec<u8>,
    format: &CaseFormat,
    conventions: Conventions,
    grid: Grid,
    Pair { from, to }: Pair,
) {
    let number = |field: &Field| match field {
        Field::Width | Field::Side => grid.width() as i64,
        Field::Height => grid.height() as i64,
        Field::StartRow => conventions.number(from.y.into()),
        Field::StartColumn => conventions.number(from.x.into()),
        Field::GoalRow => conventions.number(to.y.into()),
        Field::GoalColumn => conventions.number(to.x.into()),
    };
    let line = |fields: &&[Field]| {
        let numbers = Vec::from_iter(fields.iter().map(|field| number(field).to_string()));
        (numbers.join(" ") + "\n").into_bytes()
    };
    text.extend(format.above_rows.iter().flat_map(line));

    let Symbols { empty, piece, ends } = conventions.symbols;
    let start = text.len();
    let stride = grid.width() + 1;
    for _ in 0..grid.height() {
        text.resize(text.len() + grid.width(), empty as u8);
        text.push(b'\n');
    }
    let marks = [from, to].into_iter().zip(ends).filter(|_| format.marks_ends());
    for (Position { x, y }, symbol) in grid.pieces().map(|at| (at, piece)).chain(marks) {
        text[start + usize::from(y - 1) * stride + usize::from(x - 1)] = symbol as u8;
    }
    text.extend(format.below_rows.iter().flat_map(line));
}
