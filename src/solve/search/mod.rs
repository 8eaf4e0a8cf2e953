//! The kernels that need no index.
//!
//! `reference` and `memo` go state by state, and `direct` only tests a few straight lines. The others search from both ends, a *level* at a time:
//! after k levels, an end has reached every cell that is within k segments of it.
//!
//! Read `reference.rs` first: it is the plain search that the others are tested against. Then read
//! `one_by_one.rs`, for the trait that most of them implement.

pub(super) mod bitboard;
mod direct;
mod flood;
pub(super) mod lockstep;
mod meeting;
mod memo;
mod one_by_one;
mod ray;
mod reference;
mod tiles;
mod trail;

pub(super) use bitboard::Bitboard;
#[cfg(test)]
pub(super) use direct::direct_segments;
pub(super) use direct::{answer_direct_pairs, sides_in_sight};
pub(super) use lockstep::Lockstep;
pub(super) use meeting::{met, touching};
pub(super) use memo::Memo;
pub(super) use one_by_one::{LEVEL_TILES, OneByOne, Search, tile_count};
pub(super) use ray::Ray;
#[cfg(any(test, feature = "cli"))]
pub(crate) use ray::Reach;
pub(super) use reference::Reference;
pub(super) use tiles::{Fragment, Tiles};
pub(super) use trail::{Tracing, trace_path};
