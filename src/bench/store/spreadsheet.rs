//! CSV cells that a spreadsheet shows as text and never runs.

use serde::{Deserialize, Deserializer, Serializer};

const GUARD: char = '\'';

/// What starts a formula. The guard is among them so that guarding can be undone.
const RISKY: [char; 8] = ['=', '+', '-', '@', '\t', '\r', '\n', GUARD];

pub(crate) fn guarded(text: &str) -> String {
    let risky = text.trim_start_matches(' ').starts_with(RISKY);
    if risky { format!("{GUARD}{text}") } else { text.into() }
}

pub(super) fn serialize<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&guarded(text))
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let cell = String::deserialize(deserializer)?;
    Ok(cell.strip_prefix(GUARD).unwrap_or(&cell).into())
}
