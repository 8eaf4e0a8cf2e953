//! A cross of pieces that cuts the board in four. On each edge of the board a pair lies astride an
//! arm of the cross, so its path must go through the ring on that side.

use crate::toolkit::generate::builder::BoardBuilder;
use crate::toolkit::generate::rng::{Density, Rng};

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    builder.scatter(Density::percent(rng.side(10..=60)), rng);
    if width >= 3 {
        let wall = 1 + rng.below(width - 2);
        builder.fill_column(wall);
        for y in [0, height - 1] {
            let (left, right) = astride(wall, width, rng);
            builder.add_pair((left, y), (right, y));
        }
    }
    if height >= 3 {
        let wall = 1 + rng.below(height - 2);
        builder.fill_row(wall);
        for x in [0, width - 1] {
            let (above, below) = astride(wall, height, rng);
            builder.add_pair((x, above), (x, below));
        }
    }
}

/// A place before `wall` and one after it, along a side of this length.
fn astride(wall: usize, side: usize, rng: &mut Rng) -> (usize, usize) {
    (rng.below(wall), wall + 1 + rng.below(side - wall - 1))
}
