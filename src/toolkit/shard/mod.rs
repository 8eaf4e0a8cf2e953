//! `minlink shard`: one input, answered in parts by separate processes.
//!
//! ```text
//! input ─► estimate ─► balance ─► Plan ─► run (once per part) ─► parts' files ─► merge
//! ```
//!
//! The processes share nothing but the input and a folder, and take no locks: each file
//! appears whole, and ends in a checksum, so a damaged or stale one is never taken for finished.
//!
//! Read `plan.rs` first. A plan is a list of *cuts*: the places in the input where the parts start.

mod balance;
mod checksummed;
mod cut;
mod estimate;
mod fingerprint;
mod folder;
mod merge;
mod plan;
mod run;

pub(crate) use folder::{Content, Folder};
pub(crate) use merge::{merge, unfinished};
pub(crate) use plan::{MAX_PARTS, Options, Plan};
pub(crate) use run::run;
