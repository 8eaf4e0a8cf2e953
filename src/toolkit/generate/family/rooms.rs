//! A grid of walls with few doors, and loose pieces in the rooms.

use crate::toolkit::generate::builder::BoardBuilder;
use crate::toolkit::generate::rng::{Density, Rng};

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    builder.scatter(Density::percent(rng.side(10..=30)), rng);
    let columns = walls(width, rng);
    let rows = walls(height, rng);
    for &x in &columns {
        builder.fill_column(x);
    }
    for &y in &rows {
        builder.fill_row(y);
    }
    // With one door to three rooms, most rooms stay sealed.
    let rooms = (columns.len() - 1) * (rows.len() - 1);
    for _ in 0..rooms / 3 {
        let (x, y) = builder.any_cell(rng);
        let door = if rng.coin() { (rng.pick(&columns), y) } else { (x, rng.pick(&rows)) };
        builder.put(door, false);
    }
}

/// Where walls cross a side: at both its ends, and at uneven gaps between.
fn walls(side: usize, rng: &mut Rng) -> Vec<usize> {
    let mut walls = Vec::new();
    let mut next = 0;
    loop {
        walls.push(next);
        next += 3 + rng.below(side / 4 + 1);
        if next + 2 >= side {
            break;
        }
    }
    walls.push(side - 1);
    walls
}
