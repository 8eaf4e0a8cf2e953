//! The inputs that are measured when none is given: six shapes, each in two sizes.
//!
//! Contenders differ a thousandfold, so no one size suits them all. A full input
//! keeps `auto` busy for long enough to time. Its sample has the same kind of
//! board, and few enough pairs for a program that searches once for each.

use std::fmt::Display;
use std::fs::File;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;

use super::input::Input;
use super::scratch::Scratch;
use crate::generate::{self, Amount, Density, Family, Recipe, Sizes};
use crate::output::file::cannot_write;

const SEED: u64 = 710;
/// How long a contender's first run on a full input may take.
const PATIENCE: Duration = Duration::from_secs(2);
/// The longest side that a judge's submission has to handle.
const JUDGE_SIDE: u16 = 75;

struct Shape {
    name: &'static str,
    family: Family,
    sides: RangeInclusive<u16>,
    percent: RangeInclusive<u16>,
    full: Extent,
    sample: Extent,
}

/// Boards, and pairs on each.
struct Extent(u64, RangeInclusive<u64>);

#[rustfmt::skip]
const SHAPES: [Shape; 6] = {
    use Family::{Maze, Random};
    [
        Shape { name: "tiny", family: Random, sides: 2..=12, percent: 15..=60, full: Extent(400_000, 1..=8), sample: Extent(15_000, 1..=8) },
        Shape { name: "judge", family: Random, sides: 75..=75, percent: 10..=50, full: Extent(8000, 20..=20), sample: Extent(60, 20..=20) },
        Shape { name: "batch", family: Random, sides: 75..=75, percent: 10..=50, full: Extent(800, 1000..=1000), sample: Extent(12, 100..=100) },
        Shape { name: "flood", family: Random, sides: 75..=75, percent: 10..=50, full: Extent(30, 100_000..=100_000), sample: Extent(6, 250..=250) },
        Shape { name: "maze", family: Maze, sides: 75..=75, percent: 10..=50, full: Extent(1000, 200..=200), sample: Extent(10, 200..=200) },
        Shape { name: "giant", family: Random, sides: 1000..=1000, percent: 15..=35, full: Extent(2, 500..=500), sample: Extent(1, 6..=6) },
    ]
};

/// Writes the set, each sample before its full input. `scale` multiplies the number of boards.
pub(crate) fn standard_inputs(scale: f64, threads: usize, scratch: &Scratch) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for shape in &SHAPES {
        let write = |name: String, Extent(boards, pairs): &Extent| -> Result<Input> {
            let boards = (*boards as f64 * scale).ceil() as u64;
            let (recipe, path) = (shape.recipe(pairs), scratch.file());
            let mut file = File::create(&path).with_context(|| cannot_write(&path))?;
            generate::write(&recipe, Amount::Boards(boards), threads, &mut file, |_, _| ())
                .with_context(|| cannot_write(&path))?;
            let (mut input, _) = Input::prepare(name, &path, threads, scratch)?;
            input.record.origin = Some(shape.command(boards, pairs));
            input.spares_programs = *shape.sides.end() > JUDGE_SIDE;
            Ok(input)
        };
        let mut sample = write(format!("{}-small", shape.name), &shape.sample)?;
        sample.record.sample_of = Some(shape.name.into());
        let mut full = write(shape.name.into(), &shape.full)?;
        full.patience = Some(PATIENCE.mul_f64(scale.max(1.0)));
        inputs.extend([sample, full]);
    }
    Ok(inputs)
}

impl Shape {
    fn recipe(&self, pairs: &RangeInclusive<u64>) -> Recipe {
        Recipe {
            family: self.family,
            sizes: Sizes { widths: self.sides.clone(), heights: self.sides.clone() },
            density: Density::percent(*self.percent.start())
                ..=Density::percent(*self.percent.end()),
            pairs: pairs.clone(),
            seed: SEED,
        }
    }

    fn command(&self, boards: u64, pairs: &RangeInclusive<u64>) -> String {
        let family = self.family.to_possible_value().expect("every family has a name");
        let density = match self.family {
            Family::Random => format!(" --density {}%", range(&self.percent)),
            _ => String::new(),
        };
        let (family, sides, pairs) = (family.get_name(), range(&self.sides), range(pairs));
        format!(
            "minlink gen --family {family} --size {sides}x{sides}{density} \
             --boards {boards} --pairs {pairs} --seed {SEED}"
        )
    }
}

fn range<T: PartialEq + Display>(range: &RangeInclusive<T>) -> String {
    let (low, high) = (range.start(), range.end());
    if low == high { low.to_string() } else { format!("{low}..{high}") }
}
