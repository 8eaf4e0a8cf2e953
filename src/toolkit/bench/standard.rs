//! The inputs that are measured when none is given: for judge text six workloads, each in two sizes.
//!
//! Contenders differ a thousandfold, so no one size suits them all. A full input
//! keeps `auto` busy for long enough to time. Its small sample has the same kind of
//! board, and few enough pairs for a program that searches once for each.
//!
//! `workloads.csv` defines the workloads, in the spelling of `minlink gen`'s options, with the
//! density in percent. `benches/` reads it too, and `scripts/compare` runs its third size, `long`.
//! A baseline is matched by its inputs' bytes, so a change to a row loses its stored results.

use std::fs::File;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use serde::Deserialize;

use super::input::PreparedInput;
use crate::problem::Problem;
use crate::toolkit::generate::{self, Amount, Density, Ends, Family, Generator, Recipe, Sizes};
use crate::toolkit::system::file::cannot_write;
use crate::toolkit::system::process::Scratch;

const SEED: u64 = 710;
/// How long a contender's first run on a full input may take.
const FIRST_RUN_LIMIT: Duration = Duration::from_secs(2);
/// The longest side that a judge's submission has to handle.
const JUDGE_SIDE: u16 = 75;

/// Where a file holds one case, the set is the largest case of each of these.
const FAMILIES: [&str; 4] = ["sparse", "random", "maze", "staircase"];

/// A row of `workloads.csv`. Sides, densities and pairs may be ranges.
#[derive(Deserialize)]
struct WorkloadDefinition {
    name: String,
    family: String,
    sides: String,
    /// Only random boards have one.
    density: Option<String>,
    small_boards: u64,
    small_pairs: String,
    full_boards: u64,
    full_pairs: String,
}

/// Writes the set, each sample before its full input. `scale` multiplies the number of boards.
pub(crate) fn standard_inputs(
    problem: &'static Problem,
    scale: f64,
    threads: usize,
    scratch: &Scratch,
) -> Result<Vec<PreparedInput>> {
    if problem.holds_one_case() {
        ensure!(scale == 1.0, "a file of {problem} holds one board, so --scale cannot apply");
        return FAMILIES.iter().map(|family| largest_case(problem, family, scratch)).collect();
    }
    let mut inputs = Vec::new();
    for row in csv::Reader::from_reader(&include_bytes!("workloads.csv")[..]).into_deserialize() {
        let workload: WorkloadDefinition = row?;
        let write = |name: String, boards: u64, pairs: &str| -> Result<PreparedInput> {
            let boards = (boards as f64 * scale).ceil() as u64;
            let recipe = workload.recipe(pairs);
            let path = scratch.file();
            let mut file = File::create(&path).with_context(|| cannot_write(&path))?;
            generate::write(&recipe, Amount::Boards(boards), threads, &mut file, |_, _| ())
                .with_context(|| cannot_write(&path))?;
            let (mut input, _) = PreparedInput::prepare(problem, name, &path, threads, scratch)?;
            input.record.origin = Some(workload.command(boards, pairs));
            input.is_past_judges_limits = *recipe.sizes.widths.end() > JUDGE_SIDE;
            Ok(input)
        };
        let mut sample = write(
            format!("{}-small", workload.name),
            workload.small_boards,
            &workload.small_pairs,
        )?;
        sample.record.sample_of = Some(workload.name.clone());
        let mut full = write(workload.name.clone(), workload.full_boards, &workload.full_pairs)?;
        full.first_run_limit = Some(FIRST_RUN_LIMIT.mul_f64(scale.max(1.0)));
        inputs.extend([sample, full]);
    }
    Ok(inputs)
}

fn largest_case(
    problem: &'static Problem,
    family: &str,
    scratch: &Scratch,
) -> Result<PreparedInput> {
    let side = problem.longest_side();
    let path = scratch.file();
    let recipe = Recipe {
        family: <Family as ValueEnum>::from_str(family, false).expect("a family's name"),
        sizes: Sizes::exactly(side, side),
        density: Recipe::DEFAULT_DENSITY,
        pairs: 1..=1,
        ends: Ends::Empty,
        seed: SEED,
    };
    let text = Generator::default().file_text(problem, &recipe, 0);
    std::fs::write(&path, text).with_context(|| cannot_write(&path))?;
    let (mut input, _) = PreparedInput::prepare(problem, family.into(), &path, 1, scratch)?;
    input.record.origin = Some(format!(
        "minlink gen --problem {problem} --family {family} --size {side} --seed {SEED}"
    ));
    Ok(input)
}

impl WorkloadDefinition {
    fn recipe(&self, pairs: &str) -> Recipe {
        let density = self.density.as_deref().map_or(Recipe::DEFAULT_DENSITY, |percent| {
            let (least, most) = range(percent).into_inner();
            Density::percent(least)..=Density::percent(most)
        });
        Recipe {
            family: <Family as ValueEnum>::from_str(&self.family, false).expect("a family's name"),
            sizes: Sizes { widths: range(&self.sides), heights: range(&self.sides) },
            density,
            pairs: range(pairs),
            ends: Ends::Pieces,
            seed: SEED,
        }
    }

    /// The command that writes the same bytes.
    fn command(&self, boards: u64, pairs: &str) -> String {
        let Self { family, sides, density, .. } = self;
        let density = String::from_iter(density.iter().map(|share| format!(" --density {share}%")));
        format!(
            "minlink gen --family {family} --size {sides}x{sides}{density} \
             --boards {boards} --pairs {pairs} --seed {SEED}"
        )
    }
}

/// Reads `3` or `2..12`, from our own table.
fn range<T: FromStr<Err: std::fmt::Debug>>(text: &str) -> RangeInclusive<T> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    low.parse().expect("a number")..=high.parse().expect("a number")
}
