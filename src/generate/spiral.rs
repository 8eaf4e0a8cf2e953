//! Nested walls, each with a door, and a block beside each door that sends the path all the way round.

use super::canvas::Canvas;

pub(super) fn draw(canvas: &mut Canvas) {
    let (width, height) = canvas.size();
    canvas.paint(|(x, y)| {
        let depth = x.min(y).min(width - 1 - x).min(height - 1 - y);
        let is_door_or_block = (x, y) == (depth, depth + 1);
        (depth % 2 == 0) != is_door_or_block
    });
    let centre = (width.min(height) - 1) / 2;
    canvas.plant((0, 0), (centre, centre));
}
