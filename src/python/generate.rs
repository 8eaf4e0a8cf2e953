//! `generate`, which makes the boards of `minlink gen` as arrays.

use clap::ValueEnum;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::background::Stop;
use super::iterator::{Boards, Item};
use super::results::require_memory;
use crate::engine::pipeline::{self, all_cores};
use crate::input::Unchanged;
use crate::problem::Problem;
use crate::toolkit::generate::{Case, Generator, Options, Recipe, parse_densities, parse_sizes};
use crate::toolkit::output::judge_input::{END_OF_INPUT, push_board};
use crate::toolkit::system::units;

/// The memory of a pair, as a [`Pair`](crate::Pair) and as a row of an array.
const PAIR_BYTES: u64 = 24;
/// The memory of a cell, in an array and in the generator's search.
const CELL_BYTES: u64 = 4;

/// The options of `minlink gen`, as it spells them.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Keywords {
    seed: u64,
    boards: u64,
    problem: String,
    family: String,
    size: Option<String>,
    density: Option<String>,
    pairs: Option<String>,
    ends: Option<String>,
    bytes: Option<String>,
    threads: Option<usize>,
}

#[pyfunction]
pub(super) fn generate(keywords: Keywords) -> PyResult<Boards> {
    let options = keywords.options()?;
    let problem = options.problem;
    // The messages name the command's flags, which are keywords here.
    let refuse = |error: anyhow::Error| PyValueError::new_err(error.to_string().replace("--", ""));
    let recipe = options.recipe(keywords.seed).map_err(refuse)?;
    let file_bytes = parse_optional("bytes", &keywords.bytes, units::bytes)?;
    if file_bytes.is_some() && problem.holds_one_case() {
        let message = format!("a file of {problem} holds one board, so bytes cannot apply");
        return Err(PyValueError::new_err(message));
    }
    let weight = board_bytes(&recipe)?;
    let threads = keywords.threads.unwrap_or_else(all_cores);
    let most_boards = if file_bytes.is_some() { u64::MAX } else { keywords.boards };

    Boards::start(problem.conventions.rules, move |caller| {
        // A board is written as text only to learn when the command's file would be full.
        let make = |(generator, text): &mut (Generator, Vec<u8>), index| {
            let Case { board, pairs } = generator.case_of(problem, &recipe, index);
            text.clear();
            if file_bytes.is_some() {
                push_board(text, board.grid(), &pairs);
            }
            (Item::board(&board, &pairs), text.len() as u64)
        };
        let mut written = END_OF_INPUT.len() as u64;
        let send = |(item, text_bytes)| {
            caller.send(item)?;
            written += text_bytes;
            if file_bytes.is_some_and(|bytes| written >= bytes) { Err(Stop) } else { Ok(()) }
        };
        let weigh = |index| (index, weight);
        let jobs = &mut Unchanged::default();
        pipeline::run(threads, 0..most_boards, weigh, jobs, Default::default, make, send)?;
        Ok(())
    })
}

/// The memory that one board may need, unless that cannot be had.
fn board_bytes(recipe: &Recipe) -> PyResult<usize> {
    let pairs = *recipe.pairs.end();
    let cell_bytes = recipe.sizes.most_cells() * CELL_BYTES;
    let bytes = pairs.saturating_mul(PAIR_BYTES).saturating_add(cell_bytes);
    let bytes = usize::try_from(bytes).unwrap_or(usize::MAX);
    require_memory(bytes, &format!("a board with {pairs} pairs"))?;
    Ok(bytes)
}

impl Keywords {
    fn options(&self) -> PyResult<Options> {
        Ok(Options {
            problem: Problem::named(&self.problem)
                .map_err(|error| PyValueError::new_err(error.to_string()))?,
            family: parse("family", &self.family, choice)?,
            size: parse_optional("size", &self.size, parse_sizes)?,
            density: parse_optional("density", &self.density, parse_densities)?,
            pairs: parse_optional("pairs", &self.pairs, units::counts)?,
            ends: parse_optional("ends", &self.ends, choice)?,
        })
    }
}

type Parser<T> = fn(&str) -> Result<T, String>;

fn parse<T>(keyword: &str, text: &str, parser: Parser<T>) -> PyResult<T> {
    parser(text)
        .map_err(|reason| PyValueError::new_err(format!("invalid {keyword} {text:?}: {reason}")))
}

fn parse_optional<T>(
    keyword: &str,
    text: &Option<String>,
    parser: Parser<T>,
) -> PyResult<Option<T>> {
    text.as_deref().map(|text| parse(keyword, text, parser)).transpose()
}

/// The variant that the command knows by this name.
fn choice<T: ValueEnum>(name: &str) -> Result<T, String> {
    T::from_str(name, false).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names = Vec::from_iter(values.map(|value| value.get_name().to_owned()));
        format!("expected one of {}", names.join(", "))
    })
}
