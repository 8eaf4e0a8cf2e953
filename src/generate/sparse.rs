//! A few pieces on an open board, some of them in line, where answers are 1 to 3.

use super::builder::BoardBuilder;
use super::dice::Dice;

pub(super) fn draw(builder: &mut BoardBuilder, dice: &mut Dice) {
    let (width, height) = builder.size();
    for _ in 0..dice.below((width * height).isqrt() / 2 + 1) {
        builder.put(builder.any_cell(dice), true);
    }
    // Chance would seldom put so few pieces in line, side by side or in a corner.
    let (x, y) = builder.any_cell(dice);
    builder.add_pair((x, y), (dice.below(width), y));
    builder.put((x, y), true);
    builder.put((x, y.saturating_sub(1)), true);
    builder.put((0, 0), true);
}
