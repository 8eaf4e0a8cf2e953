//! The parallel stage: parsing a chunk before the state at its start is known.

use super::chunks::Chunk;
use super::parser::{Outcome, State, parse};
use crate::input::bytes::Text;

/// A chunk, and what it holds if the guess at its first state is right.
pub(crate) struct Scan {
    pub(super) text: Text,
    pub(super) guessed: Option<(State, Outcome)>,
}

impl Scan {
    pub(in crate::input) fn new(Chunk { text, guess, timed }: Chunk) -> Self {
        let guessed = guess.map(|state| (state.clone(), parse(&text, state, false, timed)));
        Self { text, guessed }
    }
}
