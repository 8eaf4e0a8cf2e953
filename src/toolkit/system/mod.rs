//! What the toolkit asks of the operating system: files, child processes and compilers.
//!
//! Read `file` first, to see how an output is written whole. `result_folder` keeps the files under
//! `--dir`, `process` runs another program, and `compile` builds one from source. `units` parses
//! the quantities in flags, such as `30s` and `75x75`. `clean_up` lists the unfinished work that is
//! undone if we are told to end.

pub(crate) mod clean_up;
pub(crate) mod compile;
pub(crate) mod file;
pub(crate) mod process;
pub(crate) mod result_folder;
pub(crate) mod units;
pub(crate) mod walk;
