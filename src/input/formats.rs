//! The list of formats other than the judge's. A new one is added here.

use super::format::InputFormat;
use super::moving_ai;

pub(super) static FORMATS: &[InputFormat] = &[moving_ai::SCENARIO, moving_ai::MAP];

/// The extensions of their files that hold pairs.
pub(crate) fn extensions() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().filter_map(|format| format.extension)
}
