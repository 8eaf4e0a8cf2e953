//! Nested walls, each with a door, and a block beside each door that sends the path all the way round.

use crate::toolkit::generate::builder::BoardBuilder;

pub(super) fn draw(builder: &mut BoardBuilder) {
    let (width, height) = builder.size();
    builder.put_where(|(x, y)| {
        let depth = x.min(y).min(width - 1 - x).min(height - 1 - y);
        // One cell at each depth is inverted. In a wall it is the door, and in a corridor the block.
        let is_wall = depth % 2 == 0;
        let is_inverted = (x, y) == (depth, depth + 1);
        is_wall != is_inverted
    });
    let centre = (width.min(height) - 1) / 2;
    builder.add_pair((0, 0), (centre, centre));
}
