//! A depth-first maze: junctions on every second cell, and pieces for walls.

use crate::toolkit::generate::builder::BoardBuilder;
use crate::toolkit::generate::rng::Rng;

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    // A side under three cells has no room for the outer wall.
    let inside = |side: usize| if side < 3 { 0..side } else { 1..side - 1 };
    let columns = inside(width);
    let rows = inside(height);
    builder.fill();
    builder.put((columns.start, rows.start), false);
    // The junctions from the start to the one that is being dug from. They are narrow, since the
    // trail can pass through most of a huge board.
    let mut trail = vec![(columns.start as u16, rows.start as u16)];
    while let Some(&(x, y)) = trail.last() {
        let x = usize::from(x);
        let y = usize::from(y);
        let mut unvisited = [(0, 0); 4];
        let mut count = 0;
        for next in [(x + 2, y), (x.wrapping_sub(2), y), (x, y + 2), (x, y.wrapping_sub(2))] {
            if columns.contains(&next.0) && rows.contains(&next.1) && builder.is_piece(next) {
                unvisited[count] = next;
                count += 1;
            }
        }
        if count == 0 {
            trail.pop();
            continue;
        }
        let (next_x, next_y) = rng.pick(&unvisited[..count]);
        let wall_between = ((x + next_x) / 2, (y + next_y) / 2);
        builder.put(wall_between, false);
        builder.put((next_x, next_y), false);
        trail.push((next_x as u16, next_y as u16));
    }
    // Half of the mazes lose some pieces at random, which gives them loops.
    if rng.coin() {
        for _ in 0..=rng.below(width * height / 32 + 1) {
            builder.put(builder.any_cell(rng), false);
        }
    }
}
