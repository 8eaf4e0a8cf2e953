//! One case, in any of the forms in which people save it.

use std::ops::RangeInclusive;

use crate::board::{Board, Pair, Position, checked_size};
use crate::input::error::{Fault, first_character};
use crate::input::judge::tolerant::{is_title, skip_separators, split_number};
use crate::input::line_reader::LineReader;
use crate::input::warning::{WarningKind, Warnings};
use crate::problem::{Field, Problem, Symbols};

pub(crate) struct OneCase {
    pub board: Board,
    pub pair: Pair,
    /// The lines on which the case starts and ends.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub lines: RangeInclusive<u64>,
    pub warnings: Warnings,
}

/// `problem` must have a case format.
pub(super) fn parse(problem: &Problem, lines: &mut LineReader) -> Result<OneCase, Fault> {
    let format = problem.case_format.as_ref().expect("a problem of one case to a file");
    let mut parser = Parser {
        lines,
        symbols: problem.conventions.symbols,
        first_coordinate: u64::from(!problem.conventions.from_zero),
        marks_ends: format.marks_ends(),
        size: [None; 2],
        ends: [Position::new(0, 0); 2],
        ends_line: 0,
        warnings: Warnings::default(),
    };
    parser.skip_titles();
    let first_line = parser.lines.number;
    parser.read_numbers(&format.above_rows.concat())?;
    let board = parser.read_rows()?;
    if !format.below_rows.is_empty() {
        parser.lines.advance();
        parser.read_numbers(&format.below_rows.concat())?;
    }
    let last_line = parser.lines.number;
    parser.read_rest()?;

    let pair @ Pair { from, to } = Pair::new(parser.ends[0], parser.ends[1]);
    let broken_promises = [
        (WarningKind::EndOnPiece, board.is_piece(from) || board.is_piece(to)),
        (WarningKind::SameCell, from == to && problem.promises.distinct_ends),
        (WarningKind::NoPath, problem.lacks_promised_path(&board, pair)),
    ];
    for (kind, _) in broken_promises.into_iter().filter(|&(_, is_broken)| is_broken) {
        parser.warn(kind, parser.ends_line);
    }
    Ok(OneCase { board, pair, lines: first_line..=last_line, warnings: parser.warnings })
}

struct Parser<'a, 'b> {
    lines: &'a mut LineReader<'b>,
    symbols: Symbols,
    /// What the file calls the first row and column.
    first_coordinate: u64,
    marks_ends: bool,
    /// The width and the height.
    size: [Option<u64>; 2],
    /// A coordinate is 0 until it has been read.
    ends: [Position; 2],
    /// The last line that gave an end.
    ends_line: u64,
    warnings: Warnings,
}

impl Parser<'_, '_> {
    fn skip_titles(&mut self) {
        while self.lines.advance() && is_title(self.lines.line) && !self.is_at_a_row() {
            self.warn(WarningKind::Title, self.lines.number);
        }
    }

    /// Reads from the current line on. As for a program, it does not matter how numbers share lines.
    fn read_numbers(&mut self, mut fields: &[Field]) -> Result<(), Fault> {
        loop {
            let numbers = numbers(self.lines.line).unwrap_or_default();
            if numbers.is_empty() || numbers.len() > fields.len() {
                return Err(self.missing(fields, numbers.len()));
            }
            for number in numbers {
                self.set(*fields.split_off_first().expect("counted above"), number)?;
            }
            if fields.is_empty() {
                return Ok(());
            }
            self.lines.advance();
        }
    }

    /// The refusal of a line that has `found` numbers, where `fields` are due.
    fn missing(&self, fields: &[Field], found: usize) -> Fault {
        let names = Vec::from_iter(fields.iter().map(|field| format!("the {}", field.name())));
        let found = if found > 0 { format!(", found {found} numbers") } else { String::new() };
        let cause = match self.size {
            _ if !self.is_at_a_row() => None,
            [Some(_), Some(_)] => {
                Some("a line of numbers is missing, or the board has too many rows")
            }
            _ => Some("this looks like a row, so the size above it may be missing"),
        };
        self.lines.refuse(format!("expected {}{found}", names.join(", then ")), cause)
    }

    fn set(&mut self, field: Field, number: u64) -> Result<(), Fault> {
        match field {
            Field::Width => self.size[0] = Some(number),
            Field::Height => self.size[1] = Some(number),
            Field::Side => self.size = [Some(number); 2],
            Field::StartRow => self.ends[0].y = self.coordinate(field, number)?,
            Field::StartColumn => self.ends[0].x = self.coordinate(field, number)?,
            Field::GoalRow => self.ends[1].y = self.coordinate(field, number)?,
            Field::GoalColumn => self.ends[1].x = self.coordinate(field, number)?,
        }
        if let [Some(width), Some(height)] = self.size {
            checked_size(width, height)
                .map_err(|error| self.lines.refuse(error.to_string(), None))?;
        }
        Ok(())
    }

    /// The row or column, counted from 1, that the file calls `number`.
    fn coordinate(&mut self, field: Field, number: u64) -> Result<u16, Fault> {
        let (width, height) = self.size();
        let first = self.first_coordinate;
        let side = if field.is_row() { height } else { width };
        let last = first + side as u64 - 1;
        if !(first..=last).contains(&number) {
            let cause =
                if first == 0 { "coordinates count from 0" } else { "coordinates count from 1" };
            let message = format!("expected the {} from {first} to {last}", field.name());
            return Err(self.lines.refuse(message, Some(cause)));
        }
        self.ends_line = self.lines.number;
        Ok((number + 1 - first) as u16)
    }

    fn size(&self) -> (usize, usize) {
        let [width, height] = self.size.map(|side| side.expect("the size comes first") as usize);
        (width, height)
    }

    fn read_rows(&mut self) -> Result<Board, Fault> {
        let (width, height) = self.size();
        let mut words = Vec::new();
        for y in 1..=height {
            self.lines.advance();
            let start = words.len();
            words.resize(start + width.div_ceil(64), 0);
            self.read_row(y, &mut words[start..])?;
        }
        if let Some(end) = self.ends.iter().position(|end| end.x == 0 && self.marks_ends) {
            let [start, goal] = self.symbols.ends;
            let which = if start == goal && end == 1 { "only one" } else { "no" };
            let message = format!("the board has {which} `{}`", self.symbols.ends[end]);
            return Err(self.lines.refuse_unshown(message));
        }
        let mut board = Board::new(width, height).expect("a checked size");
        let mut words = words.into_iter();
        board.fill_with(|| words.next().expect("every row is whole"));
        Ok(board)
    }

    /// Spaces or commas may stand between the cells, as in a row that was copied from a statement.
    fn read_row(&mut self, y: usize, words: &mut [u64]) -> Result<(), Fault> {
        let (width, height) = self.size();
        let [empty, piece] = [self.symbols.empty, self.symbols.piece].map(|symbol| symbol as u8);
        let mut rest = self.lines.line;
        let mut cells = 0;
        while let Some(byte) = rest.first().map(u8::to_ascii_uppercase) {
            if byte != empty && byte != piece {
                let after = skip_separators(rest);
                if after.len() < rest.len() {
                    rest = after;
                    continue;
                }
                self.mark_end(rest, Position::new((cells + 1).min(width) as u16, y as u16))?;
            }
            if let Some(word) = words.get_mut(cells / 64) {
                *word |= u64::from(byte == piece) << (cells % 64);
            }
            rest = &rest[1..];
            cells += 1;
        }
        if cells == width {
            return Ok(());
        }
        let cause = if cells == height {
            Some("the width and the height may be swapped")
        } else {
            (cells < self.lines.line.len()).then_some("a space is no cell here")
        };
        let found = if cells > 0 { format!(", found a row of length {cells}") } else { "".into() };
        Err(self.lines.refuse(self.expected_row(y) + &found, cause))
    }

    /// Takes the first character of `rest` as the letter of an end at `position`.
    fn mark_end(&mut self, rest: &[u8], position: Position) -> Result<(), Fault> {
        let Symbols { empty, piece, ends: letters } = self.symbols;
        let found = first_character(rest);
        let letter = found.to_ascii_uppercase();
        if !self.marks_ends || !letters.contains(&letter) {
            let expected = self.expected_row(position.y.into());
            let (found, cause) = match numbers(self.lines.line) {
                Some(_) => ("numbers".into(), Some("a row is missing, or the height is too large")),
                None => {
                    let column = u64::from(position.x) - 1 + self.first_coordinate;
                    let cells = format!("`{empty}` is free and `{piece}` is blocked");
                    (format!("{found:?} in column {column}; {cells}"), None)
                }
            };
            return Err(self.lines.refuse(format!("{expected}, found {found}"), cause));
        }
        let Some(end) = (0..2).find(|&end| letters[end] == letter && self.ends[end].x == 0) else {
            return Err(self.lines.refuse(format!("the board has one `{letter}` too many"), None));
        };
        self.ends[end] = position;
        self.ends_line = self.lines.number;
        Ok(())
    }

    fn expected_row(&self, y: usize) -> String {
        let (width, height) = self.size();
        let row = y as u64 - 1 + self.first_coordinate;
        format!("expected row {row} of the {width}x{height} board")
    }

    /// One more row may have been meant as part of the board. Other text is ignored, as by a program.
    fn read_rest(&mut self) -> Result<(), Fault> {
        if !self.lines.advance() {
            return Ok(());
        }
        if self.is_at_a_row() {
            let (width, height) = self.size();
            let message = format!("expected no more rows after the {width}x{height} board");
            return Err(self.lines.refuse(message, Some("the height may be too small")));
        }
        self.warn(WarningKind::TextAfterCase, self.lines.number);
        Ok(())
    }

    fn is_at_a_row(&self) -> bool {
        let Symbols { empty, piece, ends: [start, goal] } = self.symbols;
        let is_cell = |byte: &u8| {
            [empty, piece, start, goal, ' '].contains(&byte.to_ascii_uppercase().into())
        };
        !self.lines.has_ended() && self.lines.line.iter().all(is_cell)
    }

    fn warn(&mut self, kind: WarningKind, line: u64) {
        self.warnings.add(self.lines.file, kind, 1, || line);
    }
}

/// The numbers of a line that holds nothing else. They saturate.
fn numbers(mut line: &[u8]) -> Option<Vec<u64>> {
    let mut numbers = Vec::new();
    while !line.is_empty() {
        let (number, rest) = split_number(line)?;
        numbers.push(number);
        line = skip_separators(rest);
    }
    Some(numbers)
}
