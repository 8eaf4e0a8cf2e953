//! A depth-first maze: junctions on every second cell, and pieces for walls.

use super::builder::BoardBuilder;
use super::rng::Rng;

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    // A side under three cells has no room for the outer wall.
    let inside = |side: usize| if side < 3 { 0..side } else { 1..side - 1 };
    let (columns, rows) = (inside(width), inside(height));
    builder.fill();
    builder.put((columns.start, rows.start), false);
    let mut trail = vec![(columns.start as u16, rows.start as u16)];
    while let Some(&(x, y)) = trail.last() {
        let (x, y) = (usize::from(x), usize::from(y));
        let (mut unvisited, mut count) = ([(0, 0); 4], 0);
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
        let next = unvisited[rng.below(count)];
        builder.put(((x + next.0) / 2, (y + next.1) / 2), false);
        builder.put(next, false);
        trail.push((next.0 as u16, next.1 as u16));
    }
    if rng.coin() {
        for _ in 0..=rng.below(width * height / 32 + 1) {
            builder.put(builder.any_cell(rng), false);
        }
    }
}
