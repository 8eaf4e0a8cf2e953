//! What the two-ended searches share.
//!
//! Each end grows the set of cells within k segments of it. When the sets for i and j
//! first overlap, the answer is i + j, except that one straight segment shows as 1 + 1,
//! and neighbours have no cell between them to overlap on.

use crate::board::{Answer, Pair};

/// The answer for ends that touch or coincide.
#[inline(always)]
pub(in crate::solve) fn touching(pair: Pair) -> Option<Answer> {
    let distance = pair.distance();
    (distance < 2).then_some(Answer::Segments(distance))
}

/// The answer when the sets first overlap with `levels` segments between them.
#[inline(always)]
pub(in crate::solve) fn met(Pair { from, to }: Pair, levels: u32) -> Answer {
    let is_straight = (levels == 2) & ((from.x == to.x) | (from.y == to.y));
    Answer::Segments(levels - u32::from(is_straight))
}
