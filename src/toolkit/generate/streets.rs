//! A city, as in street maps: districts of blocks, each at an angle of its own, with avenues between.

use super::builder::BoardBuilder;
use super::rng::Rng;

/// The length of a district's direction, which stands for 1.
const UNIT: i64 = 256;
/// A district is about this many blocks across.
const DISTRICT_BLOCKS: i64 = 6;
/// One block in this many is an open square.
const SQUARE_INTERVAL: usize = 6;

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    let block = (width.max(height) / 8).clamp(4, 24 + rng.below(24)) as i64;
    // Each district has its centre in one square of a grid, which reaches past the board on all sides.
    let side = DISTRICT_BLOCKS * block;
    let (columns, rows) = (width as i64 / side + 3, height as i64 / side + 3);
    let districts = Vec::from_iter((0..columns * rows).map(|index| {
        let mut within = |square: i64| (square - 1) * side + rng.below(side as usize) as i64;
        District::new((within(index % columns), within(index / columns)), block, rng)
    }));
    builder.put_where(|(x, y)| {
        let (x, y) = (x as i64, y as i64);
        let mut nearby: [_; 9] = std::array::from_fn(|index| {
            let (column, row) = (x / side + index as i64 % 3, y / side + index as i64 / 3);
            let index = (row * columns + column) as usize;
            (squared_distance(districts[index].centre, (x, y)), index)
        });
        nearby.sort_unstable();
        let [(near, own), (far, other), ..] = nearby;
        // The border between two districts is `(far - near) / (2 * apart)` cells away.
        let apart = squared_distance(districts[own].centre, districts[other].centre).isqrt();
        let is_avenue = 2 * (far - near) < apart * block;
        !is_avenue && districts[own].is_building(x, y)
    });
}

struct District {
    centre: (i64, i64),
    /// The cosine and sine of its streets' angle, in [`UNIT`]s.
    direction: (i64, i64),
    /// From one street to the next, along that direction and across it.
    block: [i64; 2],
    street: i64,
    seed: u64,
}

impl District {
    fn new(centre: (i64, i64), block: i64, rng: &mut Rng) -> Self {
        let sine = rng.below(UNIT as usize) as i64;
        Self {
            centre,
            direction: ((UNIT * UNIT - sine * sine).isqrt(), sine),
            block: [block + rng.below(block as usize) as i64, block],
            // A narrower street would be closed wherever it runs diagonally.
            street: (block / 5).max(2),
            seed: rng.word(),
        }
    }

    fn is_building(&self, x: i64, y: i64) -> bool {
        let (cosine, sine) = self.direction;
        let turned = [x * cosine + y * sine, y * cosine - x * sine].map(|at| at.div_euclid(UNIT));
        // A block's own random choices, which are the same for each of its cells.
        let name = [0, 1].map(|axis| turned[axis].div_euclid(self.block[axis]) as u64);
        let mut rng = Rng::new(self.seed, &name);
        let is_square = rng.below(SQUARE_INTERVAL) == 0;
        !is_square
            && turned.into_iter().zip(self.block).all(|(at, length)| {
                let mut setback = || rng.below(length as usize / 6 + 1) as i64;
                (self.street + setback()..length - setback()).contains(&at.rem_euclid(length))
            })
    }
}

fn squared_distance(from: (i64, i64), to: (i64, i64)) -> i64 {
    (from.0 - to.0).pow(2) + (from.1 - to.1).pow(2)
}
