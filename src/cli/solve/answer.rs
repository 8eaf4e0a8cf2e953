//! Answering one input into its files.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::{HumanBytes, ProgressBar};

use crate::cli::console::note;
use crate::cli::reading::protect_maps;
use crate::engine::{Engine, Summary};
use crate::input::{Input, ReadOptions};
use crate::toolkit::output::wording::counted;
use crate::toolkit::output::{Format, Layout, Printer, table, timings};
use crate::toolkit::system::file::{self, OutputFile};

/// How each input is read, answered and written.
#[derive(Clone)]
pub(super) struct Request {
    pub reading: ReadOptions,
    pub engine: Engine,
    pub layout: Layout,
}

/// The files that one input is answered into.
pub(super) struct Destinations<'a> {
    /// `None` for standard output.
    pub answers: Option<&'a Path>,
    pub boards: Option<&'a Path>,
    pub pairs: Option<&'a Path>,
}

impl Destinations<'_> {
    pub fn files(&self) -> Vec<&Path> {
        Vec::from_iter([self.answers, self.boards, self.pairs].into_iter().flatten())
    }
}

/// Answers `input` into `destinations`, whose files appear together or not at all.
pub(super) fn answer(
    input: Input,
    destinations: &Destinations,
    request: &Request,
    bar: &ProgressBar,
) -> Result<Summary> {
    protect_maps(&input, &destinations.files())?;
    let create = |path: Option<&Path>| path.map(OutputFile::create).transpose();
    let mut answers = create(destinations.answers)?;
    let mut boards = create(destinations.boards)?;
    let mut pairs = create(destinations.pairs)?;
    let write_answers = |text: &[u8]| match &mut answers {
        Some(file) => Ok(file.write_all(text)?),
        None => io::stdout().write_all(text).context("cannot write standard output"),
    };
    let write_timings = |board_rows: &[u8], pair_rows: &[u8]| {
        if let Some(file) = &mut boards {
            file.write_all(board_rows)?;
        }
        if let Some(file) = &mut pairs {
            file.write_all(pair_rows)?;
        }
        Ok(())
    };
    let summary = answer_through(input, request, bar, write_answers, write_timings)?;
    file::commit([answers, boards, pairs].into_iter().flatten())?;
    Ok(summary)
}

/// Answers `input`, and hands on the text piece by piece: the answers to `write_answers`, and the
/// rows of the boards' and the pairs' timings to `write_timings`.
pub(super) fn answer_through(
    input: Input,
    request: &Request,
    bar: &ProgressBar,
    mut write_answers: impl FnMut(&[u8]) -> Result<()> + Send,
    mut write_timings: impl FnMut(&[u8], &[u8]) -> Result<()> + Send,
) -> Result<Summary> {
    let engine = &request.engine;
    let layout = request.layout;
    if layout.format == Format::Csv {
        let mut columns = table::PathColumns::of(engine).all_names();
        columns.extend(input.is_scenario().then_some(table::MAP_COLUMN));
        write_answers(&table::header(&columns))?;
    }
    if layout.board_timings || layout.pair_timings {
        write_timings(
            &table::header(&timings::BOARD_COLUMNS),
            &table::header(&timings::pair_columns()),
        )?;
    }
    Printer::new(layout).run(input, engine, |solved, printed| {
        write_answers(printed.answers())?;
        write_timings(printed.board_rows(), printed.pair_rows())?;
        bar.inc(solved.input_bytes());
        Ok(())
    })
}

/// The one line that replaces the bar.
pub(super) fn report(summary: &Summary, start: Instant, quiet: bool) {
    if quiet || !io::stderr().is_terminal() {
        return;
    }
    let seconds = start.elapsed().as_secs_f64();
    note(format_args!(
        "{} on {} in {seconds:.3} s ({}/s)",
        counted(summary.pairs, "pair"),
        counted(summary.boards, "board"),
        HumanBytes((summary.bytes as f64 / seconds) as u64),
    ));
}
