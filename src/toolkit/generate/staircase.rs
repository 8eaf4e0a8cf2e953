//! Diagonal corridors joined end to end, inside a wall.
//!
//! Every third diagonal is pieces. The two between make a corridor that turns
//! at each cell, so the path has nearly two segments for every three cells.

use super::builder::BoardBuilder;
use super::rng::Rng;

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    // Without the wall the ring is a short cut, but a thin board has no room for it.
    let wall = usize::from(width.min(height) >= 4);
    let (last_x, last_y) = (width - 1 - 2 * wall, height - 1 - 2 * wall);
    let phase = rng.below(3);
    builder.put_where(|(x, y)| {
        let (x, y) = (x.wrapping_sub(wall), y.wrapping_sub(wall));
        if x > last_x || y > last_y {
            return true;
        }
        let diagonal = x + y + phase;
        let is_door = if (diagonal / 3).is_multiple_of(2) {
            y == 0 || x == last_x
        } else {
            x == 0 || y == last_y
        };
        diagonal % 3 == 2 && !is_door
    });
    builder.add_pair((wall, wall), (wall + last_x, wall + last_y));
}
