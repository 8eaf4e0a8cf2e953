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
#[derive(Default)]
pub(super) struct Destinations<'a> {
    /// `None` for standard output.
    pub answers: Option<&'a Path>,
    pub boards: Option<&'a Path>,
    pub pairs: Option<&'a Path>,
}

impl Destinations<'_> {
    pub fn files(&self) -> Vec<&Path> {
        Vec::from_iter(self.paths().into_iter().flatten())
    }

    fn paths(&self) -> [Option<&Path>; 3] {
        [self.answers, self.boards, self.pairs]
    }
}

pub(super) fn answer(
    input: Input,
    destinations: &Destinations,
    request: &Request,
    bar: &ProgressBar,
) -> Result<Summary> {
    protect_maps(&input, &destinations.files())?;
    let engine = &request.engine;
    let layout = request.layout;
    let [answers, boards, pairs] =
        destinations.paths().map(|path| path.map(OutputFile::create).transpose());
    let (mut answers, mut boards, mut pairs) = (answers?, boards?, pairs?);
    let mut write_answers = |text: &[u8]| match &mut answers {
        Some(file) => Ok(file.write_all(text)?),
        None => io::stdout().write_all(text).context("cannot write standard output"),
    };
    if layout.format == Format::Csv {
        write_answers(&table::header(&table::columns(engine.paths)))?;
    }
    let mut write_timings = |board_rows: &[u8], pair_rows: &[u8]| {
        boards.as_mut().map_or(Ok(()), |file| file.write_all(board_rows))?;
        pairs.as_mut().map_or(Ok(()), |file| file.write_all(pair_rows))
    };
    write_timings(
        &table::header(&timings::BOARD_COLUMNS),
        &table::header(&timings::pair_columns()),
    )?;

    let summary = Printer::new(layout).run(input, engine, |solved, printed| {
        write_answers(printed.answers())?;
        write_timings(printed.board_rows(), printed.pair_rows())?;
        bar.inc(solved.input_bytes());
        anyhow::Ok(())
    })?;
    file::commit([answers, boards, pairs].into_iter().flatten())?;
    Ok(summary)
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
