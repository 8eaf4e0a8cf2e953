//! One input, answered in parts by separate processes.
//!
//! ```text
//! input ─► survey ─► balance ─► Plan ─► run (once per part) ─► sealed files ─► merge
//! ```
//!
//! The processes share nothing but the input and a folder, and take no locks: each file
//! appears whole, and is sealed so that a damaged or stale one is never taken for finished.

mod balance;
mod cut;
mod folder;
mod merge;
mod plan;
mod run;
mod seal;
mod stamp;
mod survey;

pub(crate) use folder::{Content, Folder};
pub(crate) use merge::{merge, unfinished};
pub(crate) use plan::{MAX_PARTS, Options, Plan};
pub(crate) use run::run;
