//! A grid of walls with few doors, and loose pieces in the rooms.

use super::builder::BoardBuilder;
use super::rng::{Density, Rng};

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    builder.scatter(Density::percent(rng.side(10..=30)), rng);
    let (columns, rows) = (walls(width, rng), walls(height, rng));
    for &x in &columns {
        (0..height).for_each(|y| builder.put((x, y), true));
    }
    for &y in &rows {
        (0..width).for_each(|x| builder.put((x, y), true));
    }
    for _ in 0..(columns.len() - 1) * (rows.len() - 1) / 3 {
        let (x, y) = builder.any_cell(rng);
        let door = if rng.coin() {
            (columns[rng.below(columns.len())], y)
        } else {
            (x, rows[rng.below(rows.len())])
        };
        builder.put(door, false);
    }
}

/// Where walls cross a side: at both its ends, and at uneven gaps between.
fn walls(side: usize, rng: &mut Rng) -> Vec<usize> {
    let next =
        |&wall: &usize| Some(wall + 3 + rng.below(side / 4 + 1)).filter(|next| next + 2 < side);
    std::iter::successors(Some(0), next).chain([side - 1]).collect()
}
