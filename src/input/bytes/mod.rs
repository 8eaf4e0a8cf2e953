//! From a file or a stream to text, whatever format the text is in.
//!
//! Start with `source.rs`. A [`Source`] maps a plain file a window at a time. It reads anything
//! else on a thread of its own, decompressing and decoding it on the way.
//!
//! Text can be wrong without looking so, if an archive is damaged or a file changes while it is
//! read. [`Integrity`] is what a reader asks before it trusts what it has parsed.

mod archive;
mod compression;
mod encoding;
mod integrity;
mod mapping;
mod pipe;
mod source;
mod text;
mod watched_file;

pub(crate) use compression::plain_or_compressed;
pub(crate) use integrity::Integrity;
#[cfg(feature = "python")]
pub(crate) use mapping::never_map_files;
pub(crate) use source::Source;
pub(super) use text::Text;

#[cfg(feature = "cli")]
pub(crate) use self::{
    archive::{Archive, Decompressed},
    compression::{Compression, plain_name},
    encoding::{ByteOrderMark, SeenMark},
};
