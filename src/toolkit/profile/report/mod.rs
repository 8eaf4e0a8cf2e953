//! A profile's findings as text, as a page and as a folder of files. Nothing here runs the program.
//!
//! Read `summary.rs` first. It puts the terminal's text together, and `page.rs` shows the same
//! sentences and tables with charts between them.

mod chart;
mod folder;
mod growth;
mod limits;
mod page;
mod resource;
mod summary;
mod table;

pub(crate) use folder::Folder;
pub(crate) use summary::{summary, warnings};
