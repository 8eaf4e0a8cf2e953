//! Writing files without harming any.

mod clash;
mod close;
mod compressor;
mod destination;
mod identity;
mod lock;
mod whole;

pub(crate) use clash::{StderrIsInput, refuse_clashes, refuse_streams_onto};
pub(crate) use close::{confirm_stdout, confirm_writes};
pub(crate) use destination::{cannot_write, prepare_derived_path, refuse_read_only};
pub(crate) use lock::FolderLock;
pub(crate) use whole::{OutputFile, commit, write_whole};
