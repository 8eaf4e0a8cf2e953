//! The module `minlink._native`.
//!
//! The Python package in `minlink/` is what users call. It checks shapes and types, and hands on
//! only contiguous arrays. Here positions are checked against their board, and change from
//! (row, column) from 0 to (x, y) from 1 and back.
//!
//! Read `answers.rs` first: it takes a call from its arguments to its results.
//!
//! | Files | Their job |
//! |---|---|
//! | [`grids`], [`positions`], [`results`] | Arguments and results, as the library and NumPy have them |
//! | [`answers`], [`distances`], [`matches`](mod@matches) | The functions of the same names |
//! | [`board`], [`batch`] | `Board`, which stays prepared between calls |
//! | [`read`], [`generate`], [`iterator`] | The iterators over boards |
//! | [`background`] | Long work, which lets other threads run and can be interrupted |

mod answers;
mod background;
mod batch;
mod board;
mod distances;
mod generate;
mod grids;
mod iterator;
mod matches;
mod positions;
mod read;
mod results;

use pyo3::prelude::*;

// `Board` relies on the interpreter's lock, which is therefore never switched off for this module.
#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        answers::{paths, solve},
        board::Board,
        distances::distances,
        generate::generate,
        grids::check_shape,
        iterator::Boards,
        matches::matches,
        read::read,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Detects the processor's instructions now. If another thread were doing so during a fork,
    /// the child would wait for that thread for ever.
    ///
    /// Files are read and not mapped, since Python may replace the handler that guards a mapping.
    #[pymodule_init]
    fn init(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::simd::InstructionSet::detect();
        crate::input::never_map_files();
        Ok(())
    }
}
