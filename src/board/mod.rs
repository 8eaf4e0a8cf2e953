//! The problem's nouns: boards, the pairs on them, and their answers.
//!
//! Read `grid.rs` first, for how cells are stored, and then `pair.rs`. `ringed.rs` adds the ring
//! around a board, and applies the rules on where a path may go.

mod error;
mod grid;
mod limits;
mod owned;
mod pair;
mod path;
mod ringed;
mod rules;

pub use error::Error;
pub(crate) use grid::Grid;
pub(crate) use limits::{MAX_CELLS, MAX_SIDE};
pub use owned::Board;
pub(crate) use owned::checked_size;
pub use pair::{Answer, Pair, Position};
#[cfg(feature = "cli")]
pub(crate) use path::path_length;
pub use path::{Path, Point};
pub(crate) use ringed::{Cells, Ringed};
pub use rules::Rules;
