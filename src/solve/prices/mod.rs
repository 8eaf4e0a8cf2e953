//! What each kernel would take for the remaining pairs of a board.
//!
//! Prices are in nanoseconds on the machine that they were fitted on, with
//! `scripts/compare --grid`. Only their ratios matter.

mod sample;
mod tree;
mod waves;

pub(super) use sample::Sample;
pub(super) use tree::best_on_tree;

use super::Kernel;
use super::graph::Shape;
use super::indexes::Indexed;
use crate::board::Grid;

/// The ways to answer many pairs on a board that `lockstep` takes.
#[derive(Clone, Copy)]
pub(super) enum TinyPlan {
    Lockstep,
    Table,
    Tree,
}

/// `levels` is the longest of some answers there.
pub(super) fn best_on_tiny_board(grid: Grid, levels: u32, pairs: f64) -> TinyPlan {
    let (cells, levels) = (grid.cells() as f64, f64::from(levels));
    let on_tree = if levels > 12.0 { 1500.0 + 20.0 * cells + 22.0 * pairs } else { f64::INFINITY };
    cheapest([
        (TinyPlan::Lockstep, pairs * (7.0 + 0.18 * grid.height() as f64 * levels)),
        (TinyPlan::Table, 4000.0 + cells * (30.0 + 3.0 * levels) + 11.0 * pairs),
        (TinyPlan::Tree, on_tree),
    ])
    .0
}

/// Numbering a table's pieces, and the memory for its answers.
fn empty_table(board: Indexed) -> f64 {
    let shape = board.shape();
    2000.0 + 10.0 * shape.pieces as f64 + 0.1 * (shape.pieces_with_ports() as f64).powi(2)
}

/// A pair, in a table that is filled.
fn look_up(board: Indexed) -> f64 {
    if has_wide_answers(board) { 15.0 } else { 9.0 }
}

/// Whether a table is likely to need two bytes for an answer.
fn has_wide_answers(board: Indexed) -> bool {
    board.shape().depth_as_a_tree(board.grid).is_some_and(|depth| depth > 75.0)
}

/// The first of equals.
fn cheapest<T: Copy>(offers: [(T, f64); 3]) -> (T, f64) {
    offers.into_iter().fold(offers[0], |best, other| if other.1 < best.1 { other } else { best })
}

/// For data of `size` times what has wholly left a core's own cache.
fn cache_slowdown(size: f64) -> f64 {
    1.0 + 1.3 * size.min(1.0)
}

pub(super) struct Prices<'a> {
    pub board: Indexed<'a>,
    pub shape: Shape,
    pub sample: Sample,
    pub remaining: f64,
    /// The remaining pairs that are in this slice.
    pub at_hand: f64,
}

impl Prices<'_> {
    /// The cheapest of the `sampled` search and the kernels that need no elimination.
    pub fn best_without_tree(&self, sampled: Kernel) -> (Kernel, f64) {
        cheapest([
            (sampled, self.sample.price(self.remaining)),
            (Kernel::ManySource, self.many_source()),
            (Kernel::Table, self.filling_a_table() + look_up(self.board) * self.remaining),
        ])
    }

    fn graph(&self) -> f64 {
        let (cells, crossings) = (self.board.grid.cells() as f64, self.shape.crossings as f64);
        if self.board.has_graph() { 0.0 } else { 300.0 + 1.2 * cells + 1.5 * crossings }
    }

    fn narrow_side(&self) -> f64 {
        self.board.grid.width().min(self.board.grid.height()) as f64
    }
}
