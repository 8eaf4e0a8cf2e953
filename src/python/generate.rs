//! `generate`.

use clap::ValueEnum;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::prelude::*;

use super::background::Stop;
use super::boards::{Boards, Item};
use crate::engine::pipeline::{self, all_cores};
use crate::input::Unchanged;
use crate::problem::Problem;
use crate::toolkit::generate::{Case, Generator, Options, Recipe};
use crate::toolkit::output::judge_input::{END_OF_INPUT, push_board};
use crate::toolkit::system::units;

/// The memory of a pair, as a [`Pair`](crate::Pair) and as a row of an array.
const PAIR_BYTES: u64 = 24;
/// That of a cell, in an array and in the generator's search.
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
    // Its messages name the command's flags, which are keywords here.
    let refuse = |error: anyhow::Error| PyValueError::new_err(error.to_string().replace("--", ""));
    let (problem, recipe) = (options.problem, options.recipe(keywords.seed).map_err(refuse)?);
    let bytes = parse_any("bytes", &keywords.bytes, units::bytes)?;
    if bytes.is_some() && problem.holds_one_case() {
        let message = format!("a file of {problem} holds one board, so bytes cannot apply");
        return Err(PyValueError::new_err(message));
    }
    let weight = board_bytes(&recipe)?;
    Boards::start(move |caller| {
        let make = |(generator, text): &mut (Generator, Vec<u8>), index| {
            let Case { board, pairs } = generator.case_of(problem, &recipe, index);
            text.clear();
            if bytes.is_some() {
                push_board(text, board.grid(), &pairs);
            }
            (Item::board(&board, &pairs), text.len() as u64)
        };
        let mut written = END_OF_INPUT.len() as u64;
        let send = |(item, length)| {
            caller.send(item)?;
            written += length;
            if bytes.is_some_and(|bytes| written >= bytes) { Err(Stop) } else { Ok(()) }
        };
        let threads = keywords.threads.unwrap_or_else(all_cores);
        let indexes = 0..if bytes.is_some() { u64::MAX } else { keywords.boards };
        let (weigh, jobs) = (|index| (index, weight), &mut Unchanged::default());
        pipeline::run(threads, indexes, weigh, jobs, Default::default, make, send).map(drop)
    })
}

/// The memory that one board may need. It is tried now, since a later failure would end Python.
fn board_bytes(recipe: &Recipe) -> PyResult<usize> {
    let (pairs, cells) = (*recipe.pairs.end(), recipe.sizes.most_cells());
    let bytes = pairs.saturating_mul(PAIR_BYTES).saturating_add(cells * CELL_BYTES);
    let fits = |&bytes: &usize| Vec::<u8>::new().try_reserve_exact(bytes).is_ok();
    usize::try_from(bytes).ok().filter(fits).ok_or_else(|| {
        PyMemoryError::new_err(format!("a board with {pairs} pairs does not fit in memory"))
    })
}

impl Keywords {
    fn options(&self) -> PyResult<Options> {
        Ok(Options {
            problem: Problem::named(&self.problem)
                .map_err(|error| PyValueError::new_err(error.to_string()))?,
            family: parse("family", &self.family, choice)?,
            size: parse_any("size", &self.size, units::sizes)?,
            density: parse_any("density", &self.density, units::densities)?,
            pairs: parse_any("pairs", &self.pairs, units::counts)?,
            ends: parse_any("ends", &self.ends, choice)?,
        })
    }
}

type Parser<T> = fn(&str) -> Result<T, String>;

fn parse<T>(keyword: &str, text: &str, parser: Parser<T>) -> PyResult<T> {
    parser(text)
        .map_err(|reason| PyValueError::new_err(format!("invalid {keyword} {text:?}: {reason}")))
}

fn parse_any<T>(keyword: &str, text: &Option<String>, parser: Parser<T>) -> PyResult<Option<T>> {
    text.as_deref().map(|text| parse(keyword, text, parser)).transpose()
}

fn choice<T: ValueEnum>(name: &str) -> Result<T, String> {
    T::from_str(name, false).map_err(|_| {
        let values = T::value_variants().iter().filter_map(T::to_possible_value);
        let names = Vec::from_iter(values.map(|value| value.get_name().to_owned()));
        format!("expected one of {}", names.join(", "))
    })
}
