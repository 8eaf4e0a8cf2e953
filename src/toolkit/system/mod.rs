//! What the toolkit asks of the operating system: files, child processes and compilers.
//!
//! Nothing here knows about boards. Read `file` to see how an output is written whole,
//! `result_folder` for the files under `--dir`, and `process` to see how another program is run.

pub(crate) mod compile;
pub(crate) mod file;
pub(crate) mod process;
pub(crate) mod result_folder;
pub(crate) mod units;
pub(crate) mod walk;
