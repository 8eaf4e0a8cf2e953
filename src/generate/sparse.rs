//! A few pieces on an open board, some of them in line, where answers are 1 to 3.

use super::Dice;
use super::canvas::Canvas;

pub(super) fn draw(canvas: &mut Canvas, dice: &mut Dice) {
    let (width, height) = canvas.size();
    for _ in 0..dice.below((width * height).isqrt() / 2 + 1) {
        canvas.put(canvas.any_cell(dice), true);
    }
    // Chance would seldom put so few pieces in line, side by side or in a corner.
    let (x, y) = canvas.any_cell(dice);
    canvas.plant((x, y), (dice.below(width), y));
    canvas.put((x, y), true);
    canvas.put((x, y.saturating_sub(1)), true);
    canvas.put((0, 0), true);
}
