//! What a problem's answer is. `reply.rs` puts an answer into those words.

/// The form of a problem's output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Wording {
    /// Judge text, with a line such as `Pair 1: 3 segments.` for each pair.
    #[default]
    Sentences,
    /// The number of segments.
    Segments,
    /// The number of turns, which is one less.
    Turns,
    /// `YES` if so many turns are enough, and else `NO`.
    WithinTurns(u32),
}
