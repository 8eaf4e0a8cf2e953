//! Writing files without harming any.
//!
//! Read `whole.rs` first: every output is written under a hidden name and then renamed.
//! `destination.rs` finds where a path leads, and `clash.rs` refuses an output that would land on
//! an input. Files whose names minlink chooses go through `result_folder` instead.

mod clash;
mod close;
mod compressor;
mod destination;
mod identity;
mod staging;
mod whole;

pub(crate) use clash::{StderrIsInput, refuse_clashes, refuse_streams_onto};
pub(crate) use close::{confirm_stdout, confirm_writes};
pub(crate) use destination::{
    cannot_read, cannot_write, create_folder, prepare_derived_path, refuse_pipe_or_folder,
    refuse_read_only,
};
pub(crate) use identity::FileId;
pub(crate) use whole::{ClosedFile, OutputFile, commit, put_in_place, write_whole};
