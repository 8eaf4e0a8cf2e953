//! A city, as in street maps: districts of blocks, each at an angle of its own, with avenues between.

use crate::toolkit::generate::builder::BoardBuilder;
use crate::toolkit::generate::rng::Rng;

/// Sines and cosines are whole numbers of this fraction of 1, since floating point may differ between machines.
const UNIT: i64 = 256;
/// A district is about this many blocks across.
const DISTRICT_BLOCKS: i64 = 6;
/// One block in this many is an open square.
const SQUARE_INTERVAL: usize = 6;

/// A column and a row. It may lie off the board.
type Point = (i64, i64);

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    let block = (width.max(height) / 8).clamp(4, 24 + rng.below(24)) as i64;
    // Each district has its centre in one square of a grid, which reaches past the board on all
    // sides. A cell belongs to the district whose centre is nearest.
    let side = DISTRICT_BLOCKS * block;
    let columns = width as i64 / side + 3;
    let rows = height as i64 / side + 3;
    let mut districts = Vec::new();
    for row in 0..rows {
        for column in 0..columns {
            let x = (column - 1) * side + rng.below(side as usize) as i64;
            let y = (row - 1) * side + rng.below(side as usize) as i64;
            districts.push(District::new((x, y), block, rng));
        }
    }
    builder.put_where(|(x, y)| {
        let x = x as i64;
        let y = y as i64;
        // The districts of the cell's square and of the eight round it, each after its distance.
        let mut nearby: [_; 9] = std::array::from_fn(|neighbour| {
            let column = x / side + neighbour as i64 % 3;
            let row = y / side + neighbour as i64 / 3;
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
    centre: Point,
    /// The cosine and sine of its streets' angle, in [`UNIT`]s.
    direction: (i64, i64),
    /// From one street to the next, along that direction and across it.
    block: [i64; 2],
    /// The width of a street.
    street: i64,
    seed: u64,
}

impl District {
    fn new(centre: Point, block: i64, rng: &mut Rng) -> Self {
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
        // The cell's place along the district's direction, and across it.
        let place = [x * cosine + y * sine, y * cosine - x * sine].map(|at| at.div_euclid(UNIT));
        // Each block has its own random choices, which are the same for all of its cells.
        let block_number = [0, 1].map(|axis| place[axis].div_euclid(self.block[axis]) as u64);
        let mut rng = Rng::new(self.seed, &block_number);
        if rng.below(SQUARE_INTERVAL) == 0 {
            return false;
        }
        // Along each axis a block is a street and then a building, which is set back a little at both ends.
        (0..2).all(|axis| {
            let length = self.block[axis];
            let mut setback = || rng.below(length as usize / 6 + 1) as i64;
            let building = self.street + setback()..length - setback();
            building.contains(&place[axis].rem_euclid(length))
        })
    }
}

fn squared_distance(from: Point, to: Point) -> i64 {
    (from.0 - to.0).pow(2) + (from.1 - to.1).pow(2)
}
