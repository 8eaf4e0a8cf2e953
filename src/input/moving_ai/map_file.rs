//! A map's file: `type octile`, `height H`, `width W`, `map`, and then the rows.

use crate::board::{Board, checked_size};
use crate::input::bytes::Source;
use crate::input::digits::whole_number;
use crate::input::error::{Fault, InputError, first_character};
use crate::input::judge::tolerant::is_title;
use crate::input::line_reader::{LineReader, MOST_FILE_BYTES, parse_lines};
use crate::input::map::Map;
use crate::simd::{InstructionSet, Simd, vectorized};

/// Ground in two spellings, swamp, and a warehouse's stations.
const LAND: [u8; 4] = *b".GSE";
const WATER: [u8; 1] = *b"W";
/// Out of bounds in two spellings, and trees.
const BLOCKED: [u8; 3] = *b"@OT";

/// A line above a map's rows, other than `map`.
pub(super) enum HeaderLine<'a> {
    Type(&'a [u8]),
    Height(u64),
    Width(u64),
}

impl<'a> HeaderLine<'a> {
    pub fn of(line: &'a [u8]) -> Option<Self> {
        let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let [Some(key), Some(value), None] = [words.next(), words.next(), words.next()] else {
            return None;
        };
        match &key.to_ascii_lowercase()[..] {
            b"type" => Some(Self::Type(value)),
            b"height" => whole_number(value).map(Self::Height),
            b"width" => whole_number(value).map(Self::Width),
            _ => None,
        }
    }
}

/// Reads `source`, which was [recognized](super::recognize) as a map, as the map called `name`.
pub(in crate::input) fn read_map(mut source: Source, name: String) -> Result<Map, InputError> {
    let (parsed, _) = parse_lines(&mut source, MOST_FILE_BYTES, parse)?;
    let (land, water) = parsed.map_err(|fault| source.integrity().explain(fault.into()))?;
    source.integrity().confirm()?;
    Ok(Map::new(name, land, water))
}

/// The board of the land, and that of the water if there is any.
fn parse(lines: &mut LineReader) -> Result<(Board, Option<Board>), Fault> {
    let (width, height) = read_header(lines)?;
    let mut cells = Cells::default();
    for row in 0..height {
        let is_present = lines.advance();
        let refuse = |found: String, cause| {
            lines.refuse(format!("expected row {row} of the {width}x{height} map{found}"), cause)
        };
        if !is_present {
            return Err(refuse(String::new(), None));
        }
        let line = lines.line;
        let added = vectorized!(InstructionSet::detect(), |simd| cells.add_row(simd, line));
        if let Err(column) = added {
            let found = first_character(&line[column..]);
            let cause =
                "land is `.`, `G`, `S` or `E`, water is `W`, and a piece is `@`, `O` or `T`";
            return Err(refuse(format!(", found {found:?} in column {column}"), Some(cause)));
        }
        if line.len() != usize::from(width) {
            let is_swapped = line.len() == usize::from(height);
            let cause = is_swapped.then_some("the width and height may be swapped");
            return Err(refuse(format!(", found a row of length {}", line.len()), cause));
        }
    }
    if lines.advance() {
        let message = format!("expected nothing after the last row of the {width}x{height} map");
        return Err(lines.refuse(message, Some("the height may be too small")));
    }

    let board_free_at = |free: &[u64]| {
        let mut board = Board::new(width.into(), height.into()).expect("a checked size");
        let mut words = free.iter();
        board.fill_with(|| !words.next().expect("every row is whole"));
        board
    };
    let has_water = cells.water.iter().any(|&word| word != 0);
    Ok((board_free_at(&cells.land), has_water.then(|| board_free_at(&cells.water))))
}

/// The width and height. They may come in either order, the type may be left out, and titles may
/// stand above them all.
fn read_header(lines: &mut LineReader) -> Result<(u16, u16), Fault> {
    while lines.advance() && is_skipped(lines.line) {}
    if let Some(HeaderLine::Type(name)) = HeaderLine::of(lines.line) {
        if !name.eq_ignore_ascii_case(b"octile") {
            let name = name.escape_ascii();
            return Err(
                lines.refuse(format!("expected a map of type `octile`, not `{name}`"), None)
            );
        }
        lines.advance();
    }
    let mut width = None;
    let mut height = None;
    let size = loop {
        match HeaderLine::of(lines.line) {
            Some(HeaderLine::Height(side)) if height.is_none() => height = Some(side),
            Some(HeaderLine::Width(side)) if width.is_none() => width = Some(side),
            _ => {
                let expected = if height.is_none() { "height H" } else { "width W" };
                return Err(lines.refuse(format!("expected `{expected}`"), None));
            }
        }
        if let Some((width, height)) = width.zip(height) {
            let size = checked_size(width, height);
            break size.map_err(|error| lines.refuse(error.to_string(), None))?;
        }
        lines.advance();
    };
    if !(lines.advance() && lines.line.eq_ignore_ascii_case(b"map")) {
        return Err(lines.refuse("expected `map`".into(), None));
    }
    Ok(size)
}

/// Whether a line is a title. One with a carriage return is rather a whole file with odd line ends.
fn is_skipped(line: &[u8]) -> bool {
    is_title(line) && HeaderLine::of(line).is_none() && !line.contains(&b'\r')
}

/// A bit for each cell of the rows so far. Each row starts a new word.
#[derive(Default)]
struct Cells {
    land: Vec<u64>,
    water: Vec<u64>,
}

impl Cells {
    /// Fails with the first column that is no cell.
    #[inline(always)]
    fn add_row(&mut self, simd: impl Simd, line: &[u8]) -> Result<(), usize> {
        for (index, chunk) in line.chunks(64).enumerate() {
            let mut padded = [[BLOCKED[0]; 32]; 2];
            padded.as_flattened_mut()[..chunk.len()].copy_from_slice(chunk);
            let [first, second] = &padded;
            let land = simd.find_in_two(first, second, LAND);
            let water = simd.find_in_two(first, second, WATER);
            let known = land | water | simd.find_in_two(first, second, BLOCKED);
            if known != u64::MAX {
                return Err(64 * index + known.trailing_ones() as usize);
            }
            self.land.push(land);
            self.water.push(water);
        }
        Ok(())
    }
}
