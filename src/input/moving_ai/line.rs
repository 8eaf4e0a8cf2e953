//! One line of a scenario, in any of the forms in which people and spreadsheets save it.

use crate::board::{Pair, checked_size};
use crate::input::digits::whole_number;
use crate::input::error::{Diagnosis, MAX_LINE, is_binary};
use crate::input::judge::tolerant::{is_title, strip_file_marks, strip_return};

/// The fields of a pair's line. The first and the last are ignored, and so is any further one.
const FIELDS: [&str; 9] =
    ["bucket", "map", "width", "height", "start x", "start y", "goal x", "goal y", "length"];

pub(super) enum Line<'a> {
    /// A blank line or a version line. Scenarios that were joined have a version line each.
    Skipped,
    Pair(PairLine<'a>),
}

pub(super) struct PairLine<'a> {
    pub map: NamedMap<'a>,
    /// Counted from 1, as on any board.
    pub pair: Pair,
    /// The text from the end of the bucket to the start's x, if one kind of separator parts all the
    /// fields. It starts and ends with that separator.
    pub lead: Option<&'a [u8]>,
}

/// What a line says of its map.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct NamedMap<'a> {
    pub name: &'a [u8],
    pub size: (u16, u16),
}

/// Reads a line that has no line feed.
pub(super) fn read(line: &[u8]) -> Result<Line<'_>, Diagnosis> {
    let line = strip_return(line);
    if line.len() > MAX_LINE {
        return Err(Diagnosis::line_too_long(line));
    }
    let text = strip_file_marks(line.trim_ascii()).trim_ascii();
    if text.iter().all(is_filler) {
        return Ok(Line::Skipped);
    }
    match version(text) {
        Some(number) if is_one(number) => return Ok(Line::Skipped),
        Some(_) => return Err(refuse(line, "expected `version 1` or `version 1.0`", None)),
        None => {}
    }
    let separator = first_separator(text);
    let mut read = read_pair(text, separator);
    // Columns may have been lined up with several tabs, or with spaces too.
    if separator == b'\t' && read.is_err() {
        read = match read_pair(text, b' ') {
            Ok(pair_line) => Ok(PairLine { lead: None, ..pair_line }),
            Err(_) => read,
        };
    }
    read.map(Line::Pair).map_err(|(message, cause)| refuse(line, &message, cause))
}

/// Whether a line that [`read`] refuses may be skipped, if it stands above the first pair: a title,
/// or the names of the columns. A line with as many numbers as a pair has is rather a broken one.
pub(super) fn is_heading(line: &[u8]) -> bool {
    let numbers = line.split(is_filler).filter_map(whole_number).count();
    line.len() <= MAX_LINE
        && is_title(line)
        && version(line).is_none()
        && !strip_return(line).contains(&b'\r')
        && numbers < 6
}

/// The number in a line `version N`.
pub(super) fn version(line: &[u8]) -> Option<&[u8]> {
    let (word, rest) = trim_filler(strip_file_marks(line)).split_at_checked("version".len())?;
    let number = trim_filler(rest);
    let is_number = number.first()?.is_ascii_digit()
        && number.iter().all(|byte| byte.is_ascii_digit() || b".,".contains(byte));
    (word.eq_ignore_ascii_case(b"version") && is_number).then_some(number)
}

/// Whether a version is 1, with or without a decimal point or comma and zeros.
fn is_one(number: &[u8]) -> bool {
    match number {
        [b'1', b'.' | b',', zeros @ ..] => zeros.iter().all(|&digit| digit == b'0'),
        _ => number == b"1",
    }
}

/// Whether a byte is white space, or what a spreadsheet puts between and around its cells.
fn is_filler(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || b",;\"".contains(byte)
}

fn trim_filler(text: &[u8]) -> &[u8] {
    let start = text.iter().take_while(|byte| is_filler(byte)).count();
    let after_end = text[start..].iter().rev().take_while(|byte| is_filler(byte)).count();
    &text[start..text.len() - after_end]
}

/// What follows the bucket. A space counts only if no other separator comes straight after it.
fn first_separator(text: &[u8]) -> u8 {
    let after_bucket = text.iter().skip_while(|byte| !b" \t,;".contains(byte));
    let next = after_bucket.copied().find(|&byte| byte != b' ');
    next.filter(|byte| b"\t,;".contains(byte)).unwrap_or(b' ')
}

/// What was expected of a line, and the likely cause.
type Complaint = (String, Option<&'static str>);

fn refuse(line: &[u8], message: &str, cause: Option<&'static str>) -> Diagnosis {
    Diagnosis::unreadable(message.into(), line, cause)
}

fn read_pair(text: &[u8], separator: u8) -> Result<PairLine<'_>, Complaint> {
    let mut fields = Fields { rest: Some(text), separator };
    let mut values = [&b""[..]; FIELDS.len()];
    let mut starts = [0; FIELDS.len()];
    for found in 0..FIELDS.len() {
        starts[found] = text.len() - fields.rest.unwrap_or_default().len();
        values[found] = fields.next().ok_or_else(|| {
            let expected = FIELDS.join(", ");
            let cause = "fields are parted by tabs, spaces, commas or semicolons";
            (format!("expected {} fields ({expected}), found {found}", FIELDS.len()), Some(cause))
        })?;
    }
    let mut numbers = [0; 6];
    for (number, index) in numbers.iter_mut().zip(2..) {
        let complaint =
            || (format!("expected the {} as a whole number from 0", FIELDS[index]), None);
        // A data tool writes `49.0` if the column has an empty cell somewhere.
        let digits = values[index].strip_suffix(b".0").unwrap_or(values[index]);
        *number = whole_number(digits).ok_or_else(complaint)?;
    }
    if hides_a_pair(&text[starts[8]..], fields) {
        let cause = "a line end may be missing, as where two files were joined";
        return Err(("expected one pair on the line".into(), Some(cause)));
    }

    let [width, height, x1, y1, x2, y2] = numbers;
    let size = checked_size(width, height).map_err(|error| (error.to_string(), None))?;
    if x1.max(x2) >= width || y1.max(y2) >= height {
        let expected = format!("x from 0 to {} and y from 0 to {}", width - 1, height - 1);
        let cause = "coordinates count from 0, and the column comes first";
        return Err((format!("the pair is off the map: expected {expected}"), Some(cause)));
    }
    let [x1, y1, x2, y2] = [x1, y1, x2, y2].map(|coordinate| coordinate as u16 + 1);
    let lead = &text[starts[1] - 1..starts[4]];
    Ok(PairLine {
        map: NamedMap { name: values[1], size },
        pair: Pair::new((x1, y1), (x2, y2)),
        lead: (lead[0] == separator && lead.ends_with(&[separator])).then_some(lead),
    })
}

/// Whether ignoring the `tail` of a line, from its length on, could lose pairs. `further` are the
/// fields after the length.
fn hides_a_pair(tail: &[u8], mut further: Fields) -> bool {
    let has_name = further.next().is_some_and(|name| name.iter().any(u8::is_ascii_alphabetic));
    let is_another_pair = has_name && further.map_while(whole_number).count() >= 6;
    is_another_pair || tail.contains(&b'\r') || is_binary(tail)
}

/// The fields of a line, without their quotes and the white space around them. A space as the
/// separator stands for any run of white space.
struct Fields<'a> {
    /// The text after the last separator that was passed. `None` after the last field.
    rest: Option<&'a [u8]>,
    separator: u8,
}

impl<'a> Iterator for Fields<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let by_white_space = self.separator == b' ';
        let text =
            self.rest.map(|rest| if by_white_space { rest.trim_ascii_start() } else { rest })?;
        // A separator between quotes is part of the field.
        let quoted = match text {
            [b'"', inside @ ..] => memchr::memchr(b'"', inside).map_or(0, |length| length + 2),
            _ => 0,
        };
        let is_separator =
            |byte: &u8| *byte == self.separator || by_white_space && byte.is_ascii_whitespace();
        let end = text[quoted..].iter().position(is_separator).map(|length| quoted + length);
        self.rest = end.map(|end| &text[end + 1..]);
        match text[..end.unwrap_or(text.len())].trim_ascii() {
            [b'"', field @ .., b'"'] | field => Some(field),
        }
    }
}
