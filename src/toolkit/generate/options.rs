//! What a user asks to have generated, and whether it can be.

use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};

use super::ends::Ends;
use super::family::Family;
use super::recipe::{Recipe, Sizes};
use super::rng::Density;
use crate::problem::Problem;
use crate::toolkit::system::units;

const DEFAULT_PAIRS: u64 = 20;

/// The options of `minlink gen` that shape its boards. Messages call them by their flags.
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
        let any_size = Sizes { widths: sides.clone(), heights: sides.clone() };
        let recipe = Recipe {
            family: self.family,
            sizes: self.size.clone().unwrap_or(any_size),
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
        let most = problem.longest_side();
        ensure!(
            *widths.end() <= most && *heights.end() <= most,
            "the sides of {problem} go up to {most}: ask for a smaller --size"
        );
        if let Some(reason) = problem.lacks_room_in((*widths.end(), *heights.end())) {
            bail!("{reason}: ask for a larger --size");
        }
        Ok(())
    }
}

/// Reads `75x75` or `2..12x2..12`.
pub(crate) fn parse_sizes(text: &str) -> Result<Sizes, String> {
    let (widths, heights) = units::size_ranges(text)?;
    Ok(Sizes { widths, heights })
}

/// Reads `0.3`, `30%` or `10..50%`.
pub(crate) fn parse_densities(text: &str) -> Result<RangeInclusive<Density>, String> {
    let (least, most) = units::thousandths(text)?.into_inner();
    let density = |share| Density::from_thousandths(share).expect("a share is at most 1000");
    Ok(density(least)..=density(most))
}
