//! A piece on every cell, so that a pair is adjacent, is joined through the ring, or is impossible.

use crate::toolkit::generate::builder::BoardBuilder;

pub(super) fn draw(builder: &mut BoardBuilder) {
    builder.fill();
}
