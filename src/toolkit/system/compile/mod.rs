//! Turning source code, as people hand it in, into a program.
//!
//! ```text
//! file or folder ─► SourceCode ─► Builder, with a Toolchain ─► Built, or the compiler's message
//! ```

mod builder;
mod language;
mod recipe;
mod source_code;
mod tokens;
mod toolchain;

pub(crate) use builder::{Builder, Built, CompileError};
pub(crate) use language::Language;
pub(crate) use source_code::SourceCode;
