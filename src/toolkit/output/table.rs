//! Answers as rows, for data tools.

use super::buffer::{Buffer, Pieces};
use super::report::spreadsheet;
use crate::board::{Answer, Pair, Point, path_length};
use crate::engine::Engine;
use crate::input::Part;

/// The columns that every table of answers starts with.
pub(crate) const COLUMNS: [&str; 7] = ["board", "pair", "x1", "y1", "x2", "y2", "segments"];

/// Which columns a table has about each pair's path.
#[derive(Clone, Copy)]
pub(crate) struct PathColumns {
    pub path: bool,
    pub length: bool,
}

impl PathColumns {
    /// Those for what `engine` was asked to find.
    pub fn of(engine: &Engine) -> Self {
        Self { path: engine.paths, length: engine.shortest }
    }

    /// All the columns of a table of answers to any input but a scenario.
    pub fn all_names(self) -> Vec<&'static str> {
        let mut names = COLUMNS.to_vec();
        names.extend(self.path.then_some("path"));
        names.extend(self.length.then_some("length"));
        names
    }
}

/// The column that a scenario's table has after all the others.
pub(crate) const MAP_COLUMN: &str = "map";

/// A CSV file's first row.
pub(crate) fn header(columns: &[&str]) -> Vec<u8> {
    (columns.join(",") + "\n").into_bytes()
}

/// The text around a row's values. It is constant, so that each piece is copied in one instruction.
pub(super) trait Syntax {
    /// What stands before each of [`COLUMNS`].
    const KEYS: [&'static [u8]; 7];
    const PATH_KEY: &'static [u8];
    const LENGTH_KEY: &'static [u8];
    /// What stands on both sides of a path.
    const QUOTE: &'static [u8];
    /// The segments, the path and the length of an impossible pair.
    const NONE: &'static [u8];
    const END: &'static [u8];

    /// The key and the value of the map's column. It is the one field that is the user's text.
    fn map_field(name: &str) -> Vec<u8>;
}

pub(super) struct Csv;

impl Syntax for Csv {
    const KEYS: [&'static [u8]; 7] = [b"", b",", b",", b",", b",", b",", b","];
    const PATH_KEY: &'static [u8] = b",";
    const LENGTH_KEY: &'static [u8] = b",";
    const QUOTE: &'static [u8] = b"\"";
    const NONE: &'static [u8] = b"";
    const END: &'static [u8] = b"\n";

    fn map_field(name: &str) -> Vec<u8> {
        let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
        // The empty field stands for those before, and brings the comma.
        row.write_record(["", &spreadsheet::escaped(name)]).expect("memory takes every write");
        let mut field = row.into_inner().expect("memory takes every write");
        field.truncate(field.len() - Self::END.len());
        field
    }
}

pub(super) struct JsonLines;

impl Syntax for JsonLines {
    const KEYS: [&'static [u8]; 7] = [
        br#"{"board":"#,
        br#","pair":"#,
        br#","x1":"#,
        br#","y1":"#,
        br#","x2":"#,
        br#","y2":"#,
        br#","segments":"#,
    ];
    const PATH_KEY: &'static [u8] = br#","path":"#;
    const LENGTH_KEY: &'static [u8] = br#","length":"#;
    const QUOTE: &'static [u8] = b"";
    const NONE: &'static [u8] = b"null";
    const END: &'static [u8] = b"}\n";

    fn map_field(name: &str) -> Vec<u8> {
        format!(r#","{MAP_COLUMN}":{}"#, serde_json::Value::from(name)).into_bytes()
    }
}

/// One answered pair.
#[derive(Clone, Copy)]
pub(super) struct Row {
    board: u64,
    number: u64,
    pair: Pair,
    answer: Answer,
    /// Whether the first column and row are called 0, and not 1.
    from_zero: bool,
}

/// The rows of `part`, whose pairs have these `answers`.
#[inline(always)]
pub(super) fn rows(part: Part, answers: &[Answer], from_zero: bool) -> impl Iterator<Item = Row> {
    let numbered = (part.first_pair..).zip(part.pairs).zip(answers);
    numbered.map(move |((number, &pair), &answer)| Row {
        board: part.board,
        number,
        pair,
        answer,
        from_zero,
    })
}

impl Row {
    /// Starts a line with the fields of [`COLUMNS`].
    #[inline(always)]
    pub fn write_fields<S: Syntax>(self, line: &mut Pieces) {
        let Pair { from, to } = self.pair;
        let shift = u16::from(self.from_zero);
        line.text(S::KEYS[0]).number(self.board).text(S::KEYS[1]).number(self.number);
        line.text(S::KEYS[2]).number(from.x - shift).text(S::KEYS[3]).number(from.y - shift);
        line.text(S::KEYS[4]).number(to.x - shift).text(S::KEYS[5]).number(to.y - shift);
        let segments = self.answer.segments();
        line.text(S::KEYS[6]).number_or(segments, S::NONE);
    }
}

/// Adds a line for each of `rows`. If `columns` need its path, each takes that from the start of `points`.
/// `map_field` is from [`Syntax::map_field`], or is empty.
#[inline(always)]
pub(super) fn write<S: Syntax>(
    text: &mut Buffer,
    rows: impl Iterator<Item = Row>,
    columns: PathColumns,
    points: &mut &[Point],
    map_field: &[u8],
) {
    let has_paths = columns.path || columns.length;
    // The usual row is short, and is written in one piece.
    if !has_paths && map_field.is_empty() {
        for row in rows {
            text.add(
                #[inline(always)]
                |line| {
                    row.write_fields::<S>(line);
                    line.text(S::END);
                },
            );
        }
        return;
    }
    for row in rows {
        text.add(|line| row.write_fields::<S>(line));
        let count = if has_paths { row.answer.points() } else { 0 };
        let path = points.split_off(..count).expect("a path for each pair");
        if columns.path {
            text.add(|line| _ = line.text(S::PATH_KEY));
            match path {
                [] => text.add(|line| _ = line.text(S::NONE)),
                path => write_path::<S>(text, path, row.from_zero),
            }
        }
        if columns.length {
            let length = (!path.is_empty()).then(|| path_length(path));
            text.add(|line| _ = line.text(S::LENGTH_KEY).number_or(length, S::NONE));
        }
        // `add` takes fewer than 256 bytes at a time.
        for piece in map_field.chunks(u8::MAX.into()) {
            text.add(|line| _ = line.text(piece));
        }
        text.add(|line| _ = line.text(S::END));
    }
}

/// As `[[1,1],[1,0]]`.
#[inline(always)]
fn write_path<S: Syntax>(text: &mut Buffer, path: &[Point], from_zero: bool) {
    let shift = u32::from(from_zero);
    let write_point = |line: &mut Pieces, &Point { x, y }: &Point| {
        // Counted from zero, the ring's first column and row are -1.
        line.text(b"[").number_or(x.checked_sub(shift), b"-1");
        line.text(b",").number_or(y.checked_sub(shift), b"-1").text(b"]");
    };
    text.add(|line| write_point(line.text(S::QUOTE).text(b"["), &path[0]));
    for points in path[1..].chunks(16) {
        text.add(|line| points.iter().for_each(|point| write_point(line.text(b","), point)));
    }
    text.add(|line| _ = line.text(b"]").text(S::QUOTE));
}
