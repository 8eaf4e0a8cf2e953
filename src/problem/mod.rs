//! The problems that ask for the fewest segments, each under the name of its own judge.
//!
//! One problem is one file, which holds a [`Problem`] and no code. The readers, writers,
//! generators and checkers work from that description. A new one is entered in [`PROBLEMS`].
//!
//! Read `castle.rs` for an example, and then `definition.rs` for what each field means.

// A problem is described in one place, though only the toolkit reads such fields as its statement.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod case_format;
#[cfg(feature = "cli")]
mod cases;
mod conventions;
mod definition;
#[cfg(feature = "cli")]
mod reply;
mod wording;

mod castle;
mod cf793b;
mod game;
mod laserphones;
mod typical90_043;

use crate::board::Error;
pub(crate) use case_format::{CaseFormat, Field};
pub(crate) use conventions::{Conventions, Symbols};
pub(crate) use definition::{Problem, Promises};
pub(crate) use game::GAME;
#[cfg(feature = "cli")]
pub(crate) use reply::Reply;
pub(crate) use wording::Wording;

pub(crate) static PROBLEMS: &[&Problem] = &[
    &GAME,
    &laserphones::LASERPHONES,
    &castle::CASTLE,
    &typical90_043::TYPICAL90_043,
    &cf793b::CF793B,
];

impl Problem {
    /// The problem that `--problem` calls `name`.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let found = PROBLEMS.iter().copied().find(|problem| problem.name == name);
        found.ok_or_else(|| Error::UnknownProblem { name: name.into() })
    }

    /// What a suggested command needs in order to be about this problem, with a space before it.
    pub fn flag(&self) -> String {
        if *self == GAME { String::new() } else { format!(" --problem {self}") }
    }
}

impl Default for &'static Problem {
    fn default() -> Self {
        &GAME
    }
}
