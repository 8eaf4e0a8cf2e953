//! A cross of pieces that cuts the board in four, and a pair astride each of its arms.

use super::builder::BoardBuilder;
use super::dice::{Density, Dice};

pub(super) fn draw(builder: &mut BoardBuilder, dice: &mut Dice) {
    let (width, height) = builder.size();
    builder.scatter(Density::percent(dice.side(10..=60)), dice);
    if width >= 3 {
        let wall = 1 + dice.below(width - 2);
        (0..height).for_each(|y| builder.put((wall, y), true));
        for y in [0, height - 1] {
            let (left, right) = astride(wall, width, dice);
            builder.add_pair((left, y), (right, y));
        }
    }
    if height >= 3 {
        let wall = 1 + dice.below(height - 2);
        (0..width).for_each(|x| builder.put((x, wall), true));
        for x in [0, width - 1] {
            let (above, below) = astride(wall, height, dice);
            builder.add_pair((x, above), (x, below));
        }
    }
}

fn astride(wall: usize, side: usize, dice: &mut Dice) -> (usize, usize) {
    (dice.below(wall), wall + 1 + dice.below(side - wall - 1))
}
