//! Exact answers to "The Game" (POJ 1101): the fewest horizontal and vertical
//! segments that join two pieces on a board without crossing another piece.
//!
//! ```
//! use minlink::{Answer, Board, Pair, Solver};
//!
//! let board = Board::from_rows(&["X  X", "  X ", "X  X"])?;
//! let answer = Solver::new().solve(&board, Pair::new((1, 1), (4, 3)))?;
//! assert_eq!(answer, Answer::Segments(3));
//! # Ok::<(), minlink::Error>(())
//! ```

mod bench;
mod board;
mod cli;
mod draw;
mod engine;
#[cfg(fuzzing)]
#[path = "../tests/fuzz/properties.rs"]
pub mod fuzzing;
mod generate;
mod input;
mod judge;
mod output;
mod pipeline;
mod process;
mod shard;
mod simd;
mod solve;
mod stress;
mod walk;

pub use board::{Answer, Board, Error, Pair, Path, Point, Position};
pub use solve::Solver;

// For the binary alone; no part of the library's stable interface.
#[doc(hidden)]
pub use cli::run_command_line;
