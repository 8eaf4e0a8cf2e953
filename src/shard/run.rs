//! Answering one part.

use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::fingerprint::{SizeAndTime, checksum_of_board, checksum_of_range};
use super::folder::{Content, Folder};
use super::plan::Plan;
use crate::engine::{Settings, solve_excerpt};
use crate::input::{Excerpt, Source};
use crate::output::file;
use crate::output::table::CsvText;
use crate::solve::Kernel;

/// Writes the files of part `index`, unless it is finished, and tells whether it did.
pub(crate) fn run(
    folder: &Folder,
    index: u32,
    kernel: Kernel,
    threads: usize,
    mut progress: impl FnMut(u64) + Send,
) -> Result<bool> {
    let plan = &folder.plan;
    require_same_size_and_time(plan)?;
    if folder.is_finished(index)? {
        return Ok(false);
    }
    let create = |content| Ok((content, folder.create_file(index, content)?));
    let mut files: Vec<_> = folder.contents().map(create).collect::<Result<_>>()?;
    let settings = Settings {
        kernel,
        format: Some(plan.options.format),
        paths: plan.options.paths,
        board_timings: plan.options.timings,
        pair_timings: plan.options.pair_timings,
        ..Settings::new(threads)
    };
    let (source, excerpt) = open_part(plan, index)?;
    let (_, last_timing) = solve_excerpt(source, excerpt, &settings, |solved| {
        for (content, file) in &mut files {
            file.write_all(match content {
                Content::Answers => solved.text(),
                Content::Timings => solved.board_rows(),
                Content::PairTimings => solved.pair_rows(),
            })?;
        }
        progress(solved.input_bytes());
        Ok(())
    })?;
    let timings = files.iter_mut().find(|(content, _)| *content == Content::Timings);
    if let Some(((_, file), timing)) = timings.zip(last_timing) {
        let mut row = Vec::new();
        timing.write(&mut CsvText::new(&mut row));
        file.write_all(&row)?;
    }
    require_same_size_and_time(plan)?;
    file::commit(files.into_iter().map(|(_, file)| file.finish()).collect::<Result<Vec<_>, _>>()?)?;
    Ok(true)
}

/// The part's text and its board, both checked to be as they were planned.
fn open_part(plan: &Plan, index: u32) -> Result<(Source, Excerpt)> {
    let (start, end) = plan.bounds(index);
    let range = start.offset..end.offset;
    let checksum = checksum_of_range(&plan.input, range.clone(), start.checksum)?;
    ensure!(checksum == end.checksum, changed(plan));
    let board = start.open_board(&plan.input).ok().with_context(|| changed(plan))?;
    ensure!(board.as_ref().map(checksum_of_board) == start.board_checksum, changed(plan));
    let excerpt = Excerpt { start: start.place, board, ends_input: index + 1 == plan.parts() };
    Ok((Source::open_range(&plan.input, range)?, excerpt))
}

fn require_same_size_and_time(plan: &Plan) -> Result<()> {
    ensure!(SizeAndTime::of(&plan.input)? == plan.size_and_time, changed(plan));
    Ok(())
}

fn changed(plan: &Plan) -> String {
    format!("{} has changed since the plan was made; plan again", plan.input.display())
}
