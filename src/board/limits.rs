//! How large a board may be.

/// The longest side of a board.
pub(crate) const MAX_SIDE: u64 = u16::MAX as u64;
/// The most cells of a board.
pub(crate) const MAX_CELLS: u64 = 1 << 26;
