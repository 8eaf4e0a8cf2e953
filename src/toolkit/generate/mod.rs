//! Test data: boards of several families, with pairs, from a seed.
//!
//! Read `generator.rs` first. It follows a [`Recipe`]: it has one of the files in `family/` draw a
//! board, and then chooses its pairs. A board depends only on the recipe and its index, so
//! `stream.rs` can make the boards of a file in any order and on any thread.
//!
//! Users keep seeds in place of files, so the bytes for a seed never change. That rules out adding,
//! dropping or reordering even one call of the random number generator. `tests.rs` pins them.

mod builder;
mod case;
mod edge_cases;
mod ends;
mod family;
mod generator;
mod one_case;
mod options;
mod pieces;
mod recipe;
mod rng;
mod stream;
#[cfg(test)]
mod tests;

pub(crate) use case::Case;
pub(crate) use ends::Ends;
pub(crate) use family::Family;
pub(crate) use generator::Generator;
pub(crate) use options::{Options, parse_densities, parse_sizes};
pub(crate) use recipe::{Recipe, Sizes};
pub(crate) use rng::{Density, Rng};
pub(crate) use stream::{Amount, write};
