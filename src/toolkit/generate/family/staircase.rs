//! Diagonal corridors joined end to end, inside a wall.
//!
//! Every third diagonal is pieces. The two between make a corridor that turns
//! at each cell, so the path has nearly two segments for every three cells.

use crate::toolkit::generate::builder::BoardBuilder;
use crate::toolkit::generate::rng::Rng;

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    // Without the wall the ring is a short cut, but a thin board has no room for it.
    let wall = usize::from(width.min(height) >= 4);
    let last_x = width - 1 - 2 * wall;
    let last_y = height - 1 - 2 * wall;
    let phase = rng.below(3);
    builder.put_where(|(x, y)| {
        // From here on, cells are counted from inside the wall. The wall's own cells are out of range.
        let x = x.wrapping_sub(wall);
        let y = y.wrapping_sub(wall);
        if x > last_x || y > last_y {
            return true;
        }
        let diagonal = x + y + phase;
        // The diagonals have their doors at the upper and at the lower end in turn.
        let is_door = if (diagonal / 3).is_multiple_of(2) {
            y == 0 || x == last_x
        } else {
            x == 0 || y == last_y
        };
        diagonal % 3 == 2 && !is_door
    });
    builder.add_pair((wall, wall), (wall + last_x, wall + last_y));
}
