//! Nested walls, each with a door, and a block beside each door that sends the path all the way round.

use super::builder::BoardBuilder;

pub(super) fn draw(builder: &mut BoardBuilder) {
    let (width, height) = builder.size();
    builder.put_where(|(x, y)| {
        let depth = x.min(y).min(width - 1 - x).min(height - 1 - y);
        let is_door_or_block = (x, y) == (depth, depth + 1);
        (depth % 2 == 0) != is_door_or_block
    });
    let centre = (width.min(height) - 1) / 2;
    builder.add_pair((0, 0), (centre, centre));
}
