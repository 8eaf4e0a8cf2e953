//! A few pieces on an open board, some of them in line, where answers are 1 to 3.

use crate::toolkit::generate::builder::BoardBuilder;
use crate::toolkit::generate::rng::Rng;

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    for _ in 0..rng.below((width * height).isqrt() / 2 + 1) {
        builder.put(builder.any_cell(rng), true);
    }
    // Chance would seldom put so few pieces in line, side by side or in a corner.
    let (x, y) = builder.any_cell(rng);
    builder.add_pair((x, y), (rng.below(width), y));
    builder.put((x, y), true);
    builder.put((x, y.saturating_sub(1)), true);
    builder.put((0, 0), true);
}
