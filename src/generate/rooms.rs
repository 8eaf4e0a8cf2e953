//! A grid of walls with few doors, and loose pieces in the rooms.

use super::builder::BoardBuilder;
use super::dice::{Density, Dice};

pub(super) fn draw(builder: &mut BoardBuilder, dice: &mut Dice) {
    let (width, height) = builder.size();
    builder.scatter(Density::percent(dice.side(10..=30)), dice);
    let (columns, rows) = (walls(width, dice), walls(height, dice));
    for &x in &columns {
        (0..height).for_each(|y| builder.put((x, y), true));
    }
    for &y in &rows {
        (0..width).for_each(|x| builder.put((x, y), true));
    }
    for _ in 0..(columns.len() - 1) * (rows.len() - 1) / 3 {
        let (x, y) = builder.any_cell(dice);
        let door = if dice.coin() {
            (columns[dice.below(columns.len())], y)
        } else {
            (x, rows[dice.below(rows.len())])
        };
        builder.put(door, false);
    }
}

/// Where walls cross a side: at both its ends, and at uneven gaps between.
fn walls(side: usize, dice: &mut Dice) -> Vec<usize> {
    let next =
        |&wall: &usize| Some(wall + 3 + dice.below(side / 4 + 1)).filter(|next| next + 2 < side);
    std::iter::successors(Some(0), next).chain([side - 1]).collect()
}
