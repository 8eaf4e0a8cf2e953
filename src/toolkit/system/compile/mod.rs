//! Turning source code, as people hand it in, into a program.
//!
//! ```text
//! file or folder ─► SourceCode ─► its possible Starts ─► Builder ─► Built, or a BuildFailure
//! ```
//!
//! Read `builder` first. All that differs between languages is in `languages`, which also says how
//! to add one. Where there are several possible starts, `judge::start` chooses among them.

mod builder;
mod languages;
mod source_code;
mod source_file;
mod tokens;
mod toolchain;
mod workshop;

pub(crate) use builder::{BuildFailure, Builder, Built};
pub(crate) use languages::Language;
pub(crate) use source_code::{SourceCode, Start};
