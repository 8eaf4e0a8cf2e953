//! Test data: boards of several families, with pairs, from a seed.
//!
//! A board depends only on the recipe and its index, so boards can be made in
//! any order on any thread. These bytes are frozen; golden tests pin them.

mod builder;
mod caves;
mod edge_cases;
mod ends;
mod family;
mod generator;
mod maze;
mod one_case;
mod options;
mod pieces;
mod recipe;
mod ring;
mod rng;
mod rooms;
mod sparse;
mod spiral;
mod staircase;
mod stream;
mod streets;
#[cfg(test)]
mod tests;

pub(crate) use ends::Ends;
pub(crate) use family::Family;
pub(crate) use generator::{Case, Generator};
pub(crate) use options::Options;
pub(crate) use recipe::{Recipe, Sizes};
pub(crate) use rng::{Density, Rng};
pub(crate) use stream::{Amount, write};
