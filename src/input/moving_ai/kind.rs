//! Telling a scenario or a map from any other file, by its first lines.

use super::line::{self, Line};
use super::map_file::HeaderLine;
use crate::input::bytes::Source;
use crate::input::error::InputError;
use crate::input::judge::tolerant::{self, Numbers};

/// How far into an input the decision looks.
const START_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::input) enum FileKind {
    Scenario,
    Map,
}

impl FileKind {
    /// As it reads after "this is".
    pub fn name(self) -> &'static str {
        match self {
            Self::Scenario => "a Moving AI scenario",
            Self::Map => "a Moving AI map",
        }
    }

    /// Which commands take it, for the message of one that does not.
    pub fn usage(self) -> &'static str {
        match self {
            Self::Scenario => "`solve`, `check` and `show` take scenarios",
            Self::Map => {
                "`show` draws a map, and `solve` takes the scenario (*.scen) that holds its pairs"
            }
        }
    }
}

/// Whether `path` is a regular file that holds a map, or the start of one.
#[cfg(feature = "cli")]
pub(crate) fn is_map(path: &std::path::Path) -> bool {
    let kind = || recognize(&mut Source::open_file(path)?);
    path.is_file() && matches!(kind(), Ok(Some(FileKind::Map)))
}

/// What `source` is, if it is a scenario or a map. It is left where it is.
pub(in crate::input) fn recognize(source: &mut Source) -> Result<Option<FileKind>, InputError> {
    loop {
        let length = source.peek(START_BYTES)?.len();
        let may_grow = length < START_BYTES && source.has_paused();
        let start = source.peeked(length);
        let mut lines = start.split_inclusive(|&byte| byte == b'\n');

        // A line such as `version 1` may be only the title of judge text, so the first line that
        // can be no title decides.
        let mut announced = None;
        while let Some(line) = lines.next().filter(|line| !may_grow || line.ends_with(b"\n")) {
            let line = line.trim_ascii_end();
            announced = announced.or_else(|| announced_by(line));
            match tolerant::numbers(line) {
                Some(Numbers::Blank) => {}
                Some(Numbers::Two(_)) => return Ok(None),
                None if is_scenario_pair(line) => return Ok(Some(FileKind::Scenario)),
                _ if tolerant::is_title(line) => {}
                _ => return Ok(announced),
            }
        }
        if !may_grow {
            return Ok(announced);
        }
        source.resume();
    }
}

/// The kind of file whose header has such a line.
fn announced_by(line: &[u8]) -> Option<FileKind> {
    // A file whose lines end in CR alone is refused by its own reader, which says why.
    let line = line.split(|&byte| byte == b'\r').next()?;
    if line::version(line).is_some() {
        return Some(FileKind::Scenario);
    }
    match HeaderLine::of(line)? {
        HeaderLine::Type(name) if !name.eq_ignore_ascii_case(b"octile") => None,
        _ => Some(FileKind::Map),
    }
}

/// A bucket that is a number keeps any title of judge text from passing for a pair.
fn is_scenario_pair(line: &[u8]) -> bool {
    let starts_with_number =
        line.iter().find(|&&byte| byte != b'"').is_some_and(u8::is_ascii_digit);
    starts_with_number && matches!(line::read(line), Ok(Line::Pair(_)))
}
