//! CSV cells that a spreadsheet shows as text and never runs.
//!
//! A field with `#[serde(with = "spreadsheet")]` is escaped when it is written, and read back unchanged.

use serde::{Deserialize, Deserializer, Serializer};

const ESCAPE: char = '\'';

/// What starts a formula. The escape is among them so that escaping can be undone.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '\t', '\r', '\n', ESCAPE];

pub(crate) fn escaped(text: &str) -> String {
    let needs_escape = text.trim_start_matches(' ').starts_with(FORMULA_STARTS);
    if needs_escape { format!("{ESCAPE}{text}") } else { text.into() }
}

pub(crate) fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&escaped(text))
}

pub(crate) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let cell = String::deserialize(deserializer)?;
    Ok(cell.strip_prefix(ESCAPE).unwrap_or(&cell).into())
}
