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
//!
//! A [`Solver`] takes one board at a time, on the calling thread. A [`PreparedBoard`] keeps one
//! board ready for many questions, even while its cells change. An [`Engine`] answers a whole
//! [`Input`] on all cores, whether that is a file, a reader or an iterator of boards.

#[cfg(not(unix))]
compile_error!("minlink needs a Unix system, such as Linux. On Windows, build it under WSL.");

// The core.
mod board;
mod engine;
mod input;
mod problem;
mod simd;
mod solve;

// The toolkit and the command line.
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod toolkit;

// The Python module.
#[cfg(feature = "python")]
mod python;

// For the fuzz targets alone.
#[cfg(feature = "fuzzing")]
#[doc(hidden)]
pub mod fuzzing;

pub use board::{Answer, Board, Error, Pair, Path, Point, Position, Rules};
pub use engine::{Engine, Solved, SolvedPart, Summary};
pub use input::{Fault, Input, InputError, ReadBoards, ReadOptions, Warning, WarningKind};
pub use solve::{Distances, PreparedBoard, Solver};

// For the binary alone; no part of the library's stable interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run_command_line;

/// Runs the programs of the manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryManual;
