//! Answers as rows, for data tools.

use crate::board::{Answer, Pair, Point};

pub(crate) const COLUMNS: [&str; 7] = ["board", "pair", "x1", "y1", "x2", "y2", "segments"];

/// The columns of a table of answers.
pub(crate) fn columns(with_path: bool) -> Vec<&'static str> {
    COLUMNS.into_iter().chain(with_path.then_some("path")).collect()
}

/// One answered pair.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    pub board: u64,
    pub number: u64,
    pub pair: Pair,
    pub answer: Answer,
}

impl Row {
    /// In the order of [`COLUMNS`].
    fn values(self) -> [Option<u64>; 7] {
        let Pair { from, to } = self.pair;
        let [x1, y1, x2, y2] = [from.x, from.y, to.x, to.y].map(|value| Some(value.into()));
        [Some(self.board), Some(self.number), x1, y1, x2, y2, self.answer.segments().map(u64::from)]
    }

    /// Starts a record with the fields of [`COLUMNS`].
    pub fn write_fields(self, csv: &mut CsvText) {
        for value in self.values() {
            match value {
                Some(value) => csv.number(value),
                None => csv.text(""),
            }
        }
    }

    /// `path` is `None` if the table has no such column, and empty for an impossible pair.
    pub fn write_csv(self, csv: &mut CsvText, path: Option<&[Point]>) {
        self.write_fields(csv);
        if let Some(points) = path {
            csv.text(&points_json(points).unwrap_or_default());
        }
        csv.end_record();
    }

    /// `path` is as for [`Self::write_csv`].
    pub fn write_json(self, out: &mut Vec<u8>, path: Option<&[Point]>) {
        let mut digits = itoa::Buffer::new();
        for (index, (column, value)) in COLUMNS.iter().zip(self.values()).enumerate() {
            let value = value.map_or("null", |value| digits.format(value));
            for text in [if index == 0 { "{\"" } else { ",\"" }, column, "\":", value] {
                out.extend_from_slice(text.as_bytes());
            }
        }
        if let Some(points) = path {
            out.extend_from_slice(b",\"path\":");
            out.extend_from_slice(points_json(points).as_deref().unwrap_or("null").as_bytes());
        }
        out.extend_from_slice(b"}\n");
    }
}

/// `[[1,1],[1,0]]`, unless there are no points.
fn points_json(points: &[Point]) -> Option<String> {
    let pairs = Vec::from_iter(points.iter().map(|point| [point.x, point.y]));
    (!pairs.is_empty()).then(|| serde_json::to_string(&pairs).expect("numbers always serialise"))
}

/// CSV records added to a buffer, which has them all once this is dropped.
pub(crate) struct CsvText<'a>(csv::Writer<&'a mut Vec<u8>>);

impl<'a> CsvText<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self(csv::Writer::from_writer(out))
    }

    pub fn text(&mut self, field: &str) {
        self.0.write_field(field).expect("memory takes every write");
    }

    pub fn number(&mut self, field: u64) {
        self.text(itoa::Buffer::new().format(field));
    }

    pub fn end_record(&mut self) {
        self.0.write_record(None::<&[u8]>).expect("records are of one length");
    }
}

/// A CSV file's first row.
pub(crate) fn header(columns: &[&str]) -> Vec<u8> {
    (columns.join(",") + "\n").into_bytes()
}
