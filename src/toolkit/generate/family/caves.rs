//! Large caverns with jagged walls, as in the maps of games.
//!
//! The rock is wherever a random landscape is high. The landscape is a sum of layers, each of
//! which has half the scale and half the height of the one before.

use crate::toolkit::generate::builder::BoardBuilder;
use crate::toolkit::generate::rng::Rng;

/// The greatest height of the landscape.
const PEAK: usize = 255;

pub(super) fn draw(builder: &mut BoardBuilder, rng: &mut Rng) {
    let (width, height) = builder.size();
    // The coarsest layer sets the size of the caverns.
    let scale = (width.max(height) / 6).clamp(2, 24 + rng.below(40));
    let mut layers = Vec::new();
    let mut layer_scale = scale;
    while layer_scale > 1 {
        layers.push(Layer::new(width, height, layer_scale, rng));
        layer_scale /= 2;
    }
    let total_scale: usize = layers.iter().map(|layer| layer.scale).sum();
    // Rock begins a little above the mean height, so that most of the floor is connected.
    let rock_height = 129 + rng.below(10);
    // The land rises towards the edges, which closes the cave.
    let rim_width = scale.min(width.min(height) / 8);
    builder.put_where(|(x, y)| {
        let land: usize = layers.iter().map(|layer| layer.height_at(x, y) * layer.scale).sum();
        let from_edge = x.min(y).min(width - 1 - x).min(height - 1 - y);
        let rise = PEAK / 2 * rim_width.saturating_sub(from_edge).pow(2) / rim_width.pow(2).max(1);
        land / total_scale + rise > rock_height
    });
}

/// Random heights at the corners of squares, with even slopes between them.
struct Layer {
    /// The side of a square.
    scale: usize,
    /// The number of corners in one row.
    columns: usize,
    /// The height of each corner, row by row.
    heights: Vec<u8>,
}

impl Layer {
    fn new(width: usize, height: usize, scale: usize, rng: &mut Rng) -> Self {
        let columns = width / scale + 2;
        let rows = height / scale + 2;
        let heights = Vec::from_iter((0..columns * rows).map(|_| rng.below(PEAK + 1) as u8));
        Self { scale, columns, heights }
    }

    /// Interpolates between the four corners of the square that the cell lies in.
    fn height_at(&self, x: usize, y: usize) -> usize {
        let Self { scale, columns, heights } = self;
        // The result of this is `scale` times too large, which the last line makes up for.
        let blend = |near: usize, far: usize, offset: usize| near * (scale - offset) + far * offset;
        let along_edge =
            |left: usize| blend(heights[left].into(), heights[left + 1].into(), x % scale);
        let top_left = y / scale * columns + x / scale;
        blend(along_edge(top_left), along_edge(top_left + columns), y % scale) / (scale * scale)
    }
}
