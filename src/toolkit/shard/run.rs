//! Answering one part.

use std::io::Write;

use anyhow::{Context, Result, ensure};

use super::fingerprint::{SizeAndTime, checksum_of_board, checksum_of_range};
use super::folder::{Content, Folder};
use super::plan::{Options, Plan};
use crate::engine::Engine;
use crate::input::judge::Excerpt;
use crate::input::{Input, JudgeInput, Source};
use crate::solve::Kernel;
use crate::toolkit::output::{Layout, Printer};
use crate::toolkit::system::file;

/// Writes the files of part `index`. Returns `false` if the part was already finished.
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
    let mut files = Vec::new();
    for content in folder.contents() {
        files.push((content, folder.create_file(index, content)?));
    }
    let Options { format, paths, shortest, timings: board_timings, pair_timings, .. } =
        plan.options;
    let engine = Engine { kernel, paths, shortest, ..Engine::new().with_threads(threads) };
    let mut printer = Printer::new(Layout { format, board_timings, pair_timings });
    printer.run(open_part(plan, index)?, &engine, |solved, printed| {
        for (content, file) in &mut files {
            file.write_all(match content {
                Content::Answers => printed.answers(),
                Content::Timings => printed.board_rows(),
                Content::PairTimings => printed.pair_rows(),
            })?;
        }
        progress(solved.input_bytes());
        anyhow::Ok(())
    })?;
    // A part that ends among a board's pairs has not yet written that board's row.
    if let Some((_, file)) = files.iter_mut().find(|(content, _)| *content == Content::Timings) {
        file.write_all(&printer.open_board_row())?;
    }
    require_same_size_and_time(plan)?;
    let finished: Result<Vec<_>, _> = files.into_iter().map(|(_, file)| file.finish()).collect();
    file::commit(finished?)?;
    Ok(true)
}

/// The part's text and its board, both checked to be as they were planned.
fn open_part(plan: &Plan, index: u32) -> Result<Input<'static>> {
    let (start, end) = plan.bounds(index);
    let range = start.offset..end.offset;
    let checksum = checksum_of_range(&plan.input, range.clone(), start.checksum)?;
    ensure!(checksum == end.checksum, changed(plan));
    let board = start.open_board(&plan.input).ok().with_context(|| changed(plan))?;
    ensure!(board.as_ref().map(checksum_of_board) == start.board_checksum, changed(plan));
    let excerpt = Excerpt { start: start.place, board, ends_input: index + 1 == plan.parts() };
    let text = JudgeInput::new(Source::open_range(&plan.input, range)?).within(excerpt);
    Ok(Input::from(text).with_rules(plan.options.rules))
}

fn require_same_size_and_time(plan: &Plan) -> Result<()> {
    ensure!(SizeAndTime::of(&plan.input)? == plan.size_and_time, changed(plan));
    Ok(())
}

fn changed(plan: &Plan) -> String {
    format!("{} has changed since the plan was made; plan again", plan.input.display())
}
