//! The folder behind `--dir`, in which minlink chooses the files' names.
//!
//! The user has not named these files, and so has not agreed to lose what is there. A command
//! therefore replaces or removes a file only if the file is *its own*: that command wrote it, and
//! nobody has changed it since. Any other file is *foreign*. It is left alone if it already holds
//! the new bytes, and otherwise the command is refused, unless `--force` is given.
//!
//! Read `folder.rs` first. `record.rs` keeps the list that tells whose each file is, and
//! `unrecorded.rs` stands in for that list in folders from before there was one.

mod digest;
mod folder;
mod lock;
mod record;
mod unrecorded;

#[cfg(test)]
mod tests;

pub(crate) use digest::{Digest, DigestWriter};
pub(crate) use folder::{ResultFolder, files_written_in};
