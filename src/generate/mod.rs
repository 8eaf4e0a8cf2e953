//! Test data: boards of several families, with pairs, from a seed.
//!
//! A board depends only on the recipe and its index, so boards can be made in
//! any order on any thread. These bytes are frozen; golden tests pin them.

mod canvas;
mod dice;
mod family;
mod maze;
mod pieces;
mod ring;
mod rooms;
#[cfg(test)]
mod route_tests;
mod sparse;
mod spiral;
mod staircase;
mod stream;
mod telling;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use anyhow::ensure;

use canvas::Canvas;
pub(crate) use dice::{Density, Dice};
pub(crate) use family::Family;
use pieces::Picker;
pub(crate) use stream::{Amount, write};

use crate::board::{Board, Pair, checked_size};
use crate::solve::route::Router;

/// A board's pairs are drawn in slices of this many, each from its own stream.
const SLICE: u64 = 1 << 15;

/// Searching costs many times what drawing does. So the boards that a person may look
/// at all get their farthest and impossible pairs by search, and later ones now and then.
const ALWAYS_SEARCHED: u64 = 100;
const SEARCH_INTERVAL: u64 = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sizes {
    pub widths: RangeInclusive<u16>,
    pub heights: RangeInclusive<u16>,
}

impl Sizes {
    pub fn exactly(width: u16, height: u16) -> Self {
        Self { widths: width..=width, heights: height..=height }
    }

    fn most_cells(&self) -> u64 {
        u64::from(*self.widths.end()) * u64::from(*self.heights.end())
    }
}

/// An endless series of boards. Each draws its own size, density and pair count from the ranges.
#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub family: Family,
    pub sizes: Sizes,
    /// Only the `random` family uses it.
    pub density: RangeInclusive<Density>,
    pub pairs: RangeInclusive<u64>,
    pub seed: u64,
}

impl Recipe {
    pub const DEFAULT_DENSITY: RangeInclusive<Density> =
        Density::percent(10)..=Density::percent(50);

    /// Refuses a recipe that no board can meet.
    pub fn check(&self) -> anyhow::Result<()> {
        let Sizes { widths, heights } = &self.sizes;
        checked_size((*widths.start()).into(), (*heights.start()).into())?;
        checked_size((*widths.end()).into(), (*heights.end()).into())?;
        ensure!(
            self.sizes.most_cells() > 1 || *self.pairs.end() == 0,
            "a 1x1 board cannot hold a pair, which is two distinct pieces: ask for a larger --size, or for --pairs 0"
        );
        Ok(())
    }

    /// The pair count of board `index`, and the dice for the rest of it.
    fn begin(&self, index: u64) -> (u64, Dice) {
        let mut dice = Dice::new(self.seed, &[index]);
        (dice.between(self.pairs.clone()), dice)
    }
}

/// A board and its pairs, each of two distinct pieces.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub board: Board,
    pub pairs: Vec<Pair>,
}

/// Makes boards, and keeps its buffers from one to the next.
#[derive(Default)]
pub(crate) struct Generator {
    router: Router,
}

impl Generator {
    /// Board `index`, from 0, of the file that [`write()`] makes. `recipe` must pass [`Recipe::check`].
    pub fn case(&mut self, recipe: &Recipe, index: u64) -> Case {
        let plan = self.plan(recipe, index);
        let mut pairs = Vec::with_capacity(plan.pair_count as usize);
        (0..slices(plan.pair_count)).for_each(|slice| pairs.extend(plan.pairs(slice)));
        Case { board: plan.board, pairs }
    }

    fn plan(&mut self, recipe: &Recipe, index: u64) -> Plan {
        let (pair_count, mut dice) = recipe.begin(index);
        let dice = &mut dice;
        let least_pieces = if pair_count == 0 { 0 } else { 2 };
        let Sizes { widths, heights } = &recipe.sizes;
        let (width, height) = loop {
            let size = (dice.side(widths.clone()), dice.side(heights.clone()));
            if size != (1, 1) || pair_count == 0 {
                break size;
            }
            assert!(recipe.sizes.most_cells() > 1, "the recipe was not checked");
        };
        let mut canvas = Canvas::new(width, height, dice);
        recipe.family.draw(&mut canvas, dice.density(&recipe.density), dice);
        while canvas.board.grid().piece_count() < least_pieces {
            canvas.put(canvas.any_cell(dice), true);
        }

        let Canvas { board, planted: mut chosen, .. } = canvas;
        let picker = Picker::new(board.grid());
        dice.shuffle(&mut chosen);
        chosen.truncate(pair_count.min(SLICE) as usize);
        // Half of the room that is left, so that a board with few pairs has random ones too.
        let wanted = (pair_count.min(SLICE) as usize - chosen.len() + usize::from(dice.coin())) / 2;
        if wanted > 0 {
            let is_searched = index < ALWAYS_SEARCHED || index.is_multiple_of(SEARCH_INTERVAL);
            let router = is_searched.then_some(&mut self.router);
            chosen.extend(telling::pairs(board.grid(), &picker, router, wanted, dice));
        }
        for pair in &mut chosen {
            if dice.coin() {
                *pair = Pair::new(pair.to, pair.from);
            }
        }
        Plan { board, picker, chosen, pair_count, seed: dice.word() }
    }
}

/// A board, and what it takes to draw any slice of its pairs.
struct Plan {
    board: Board,
    picker: Picker,
    /// The first pairs; the rest are random.
    chosen: Vec<Pair>,
    pair_count: u64,
    seed: u64,
}

impl Plan {
    fn pairs(&self, slice: u64) -> impl Iterator<Item = Pair> {
        let mut dice = Dice::new(self.seed, &[slice]);
        let chosen = if slice == 0 { &self.chosen[..] } else { &[] };
        let random = std::iter::repeat_with(move || self.picker.pair(self.board.grid(), &mut dice));
        chosen
            .iter()
            .copied()
            .chain(random)
            .take((self.pair_count - slice * SLICE).min(SLICE) as usize)
    }
}

/// A board without pairs still has one slice, an empty one.
fn slices(pair_count: u64) -> u64 {
    pair_count.div_ceil(SLICE).max(1)
}
