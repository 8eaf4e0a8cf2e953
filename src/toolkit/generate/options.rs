//! What a user asks to have generated, and whether it can be.

use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};

use super::ends::Ends;
use super::family::Family;
use super::recipe::{Recipe, Sizes};
use super::rng::Density;
use crate::problem::Problem;

const DEFAULT_PAIRS: u64 = 20;

/// Those of `minlink gen` that shape its boards. Messages call them by their flags.
pub(crate) struct Options {
    pub problem: &'static Problem,
    pub family: Family,
    pub size: Option<Sizes>,
    pub density: Option<RangeInclusive<Density>>,
    pub pairs: Option<RangeInclusive<u64>>,
    pub ends: Option<Ends>,
}

impl Options {
    /// Fills in the defaults, and refuses what no board can meet.
    pub fn recipe(&self, seed: u64) -> Result<Recipe> {
        ensure!(
            self.density.is_none() || matches!(self.family, Family::Random | Family::Mixed),
            "--density shapes only random boards, so it needs --family random or mixed"
        );
        let sides = &self.problem.promises.sides;
        let recipe = Recipe {
            family: self.family,
            sizes: self
                .size
                .clone()
                .unwrap_or(Sizes { widths: sides.clone(), heights: sides.clone() }),
            density: self.density.clone().unwrap_or(Recipe::DEFAULT_DENSITY),
            pairs: self.pairs.clone().unwrap_or(DEFAULT_PAIRS..=DEFAULT_PAIRS),
            ends: self.ends.unwrap_or(Ends::Pieces),
            seed,
        };
        if self.problem.holds_one_case() {
            self.require_one_case(&recipe.sizes)?;
        }
        recipe.check()?;
        Ok(recipe)
    }

    /// Refuses the options that would break the promises of a problem with one case to a file.
    fn require_one_case(&self, Sizes { widths, heights }: &Sizes) -> Result<()> {
        let problem = self.problem;
        let reason = format!("a file of {problem} holds one board and one pair of free cells");
        ensure!(
            self.pairs.clone().is_none_or(|count| count == (1..=1)),
            "{reason}, so --pairs cannot apply"
        );
        ensure!(self.ends != Some(Ends::Pieces), "{reason}, so --ends pieces cannot apply");
        ensure!(
            widths == heights || !problem.has_square_boards(),
            "the boards of {problem} are square: give --size one side or one range, as in --size 2..20"
        );
        let (largest, most) = ((*widths.end(), *heights.end()), problem.longest_side());
        ensure!(
            largest.0.max(largest.1) <= most,
            "the sides of {problem} go up to {most}: ask for a smaller --size"
        );
        problem
            .lacks_room_in(largest)
            .map_or(Ok(()), |reason| bail!("{reason}: ask for a larger --size"))
    }
}
