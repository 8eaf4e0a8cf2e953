//! A cross of pieces that cuts the board in four, and a pair astride each of its arms.

use super::builder::BoardBuilder;
use super::rng::{Density, Rng};

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    builder.scatter(Density::percent(rng.side(10..=60)), rng);
    if width >= 3 {
        let wall = 1 + rng.below(width - 2);
        (0..height).for_each(|y| builder.put((wall, y), true));
        for y in [0, height - 1] {
            let (left, right) = astride(wall, width, rng);
            builder.add_pair((left, y), (right, y));
        }
    }
    if height >= 3 {
        let wall = 1 + rng.below(height - 2);
        (0..width).for_each(|x| builder.put((x, wall), true));
        for x in [0, width - 1] {
            let (above, below) = astride(wall, height, rng);
            builder.add_pair((x, above), (x, below));
        }
    }
}

fn astride(wall: usize, side: usize, rng: &mut Rng) -> (usize, usize) {
    (rng.below(wall), wall + 1 + rng.below(side - wall - 1))
}
