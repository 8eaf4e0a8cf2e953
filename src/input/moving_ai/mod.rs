//! The maps and scenarios of the Moving AI pathfinding benchmarks.
//!
//! A map is a board. A scenario is a list of pairs, one to a line, each of which names its map.
//!
//! Start with `line.rs`, which says what a scenario's line may look like, and `scenario.rs`, which
//! joins the stages that read one. `map_file.rs` parses a map, and `finder.rs` says where it is.

mod batch;
mod finder;
mod kind;
mod line;
mod map_file;
mod scan;
mod scenario;
mod stitch;
#[cfg(test)]
mod tests;

use crate::board::Rules;
use crate::problem::Conventions;
#[cfg(feature = "cli")]
pub(crate) use kind::is_map;
pub(super) use kind::{FileKind, recognize};
pub(super) use map_file::read_map;
pub(crate) use scenario::Scenario;

pub(super) const CONVENTIONS: Conventions = Conventions {
    rules: Rules::INSIDE,
    from_zero: true,
    has_empty_ends: true,
    ..Conventions::JUDGE
};

/// The extensions by which a folder's scenarios are known.
#[cfg(feature = "cli")]
pub(crate) fn extensions() -> impl Iterator<Item = &'static str> {
    ["scen"].into_iter()
}
