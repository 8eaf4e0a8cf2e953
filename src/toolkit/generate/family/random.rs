//! Each cell holds a piece by chance.

use crate::toolkit::generate::builder::BoardBuilder;
use crate::toolkit::generate::rng::{Density, Rng};

pub(super) fn draw(builder: &mut BoardBuilder, density: Density, rng: &mut Rng) {
    builder.scatter(density, rng);
}
