//! `minlink solve --dir`: many inputs, each into a file of its own.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail};

use super::answer::{Destinations, Request, answer, report};
use crate::cli::console::note;
use crate::cli::inputs;
use crate::cli::progress::byte_bar;
use crate::engine::Summary;
use crate::engine::pipeline::ordered_map;
use crate::input::{CHUNK_BYTES, Compression, Input, plain_name};
use crate::toolkit::output::Format;
use crate::toolkit::system::file::{prepare_derived_path, refuse_clashes};

struct InputAndOutput {
    input: PathBuf,
    output: PathBuf,
    bytes: u64,
}

pub(super) fn run(
    paths: &[PathBuf],
    dir: &Path,
    request: &Request,
    quiet: bool,
) -> Result<ExitCode> {
    let start = Instant::now();
    let files = with_outputs(paths, dir, request.layout.format)?;
    files.iter().try_for_each(|one| prepare_derived_path(&one.output))?;
    let (mut inputs, outputs): (Vec<_>, Vec<_>) =
        files.iter().map(|one| (one.input.as_path(), one.output.as_path())).unzip();
    let maps = maps_of(&inputs, request);
    inputs.extend(maps.iter().map(PathBuf::as_path));
    refuse_clashes(&inputs, &outputs)?;

    // The bar counts text, and a compressed file does not say how much it holds.
    let text_bytes =
        |one: &InputAndOutput| Compression::of_name(&one.input).is_none().then_some(one.bytes);
    let bar = byte_bar(files.iter().map(text_bytes).sum(), quiet);
    let (mut total, mut failures) = (Summary::default(), 0);
    let is_small = |one: &InputAndOutput| one.bytes < CHUNK_BYTES as u64;
    for group in files.chunk_by(|one, next| is_small(one) && is_small(next)) {
        // A small file may be a single job, so a run of them shares the threads out by file.
        let (threads, mut request) = (request.engine.threads, request.clone());
        let files_at_once = if group.len() >= 2 * threads { threads } else { 1 };
        request.engine.threads /= files_at_once;
        let answer_one = |(): &mut (), one: &InputAndOutput| {
            let destinations = Destinations { answers: Some(&one.output), ..Default::default() };
            answer(Input::open_pairs(&one.input, &request.reading)?, &destinations, &request, &bar)
        };
        ordered_map(
            files_at_once,
            group.iter(),
            || (),
            answer_one,
            |answered| {
                match answered {
                    Ok(summary) => {
                        summary.warnings.iter().for_each(|warning| bar.suspend(|| note(warning)));
                        total.boards += summary.boards;
                        total.pairs += summary.pairs;
                        total.bytes += summary.bytes;
                    }
                    Err(error) => {
                        bar.suspend(|| note(format_args!("error: {error:#}")));
                        failures += 1;
                    }
                }
                anyhow::Ok(())
            },
        )?;
    }
    bar.finish_and_clear();
    report(&total, start, quiet);
    if failures > 0 {
        bail!("{failures} of {} inputs could not be answered", files.len());
    }
    Ok(ExitCode::SUCCESS)
}

/// The maps of `inputs`, so that the answers to one cannot overwrite the map of another.
/// A pipe can be read only once, and a folder of `*.in` files is not worth opening twice.
fn maps_of(inputs: &[&Path], request: &Request) -> Vec<PathBuf> {
    let others =
        inputs.iter().filter(|path| !inputs::is_named_as_judge_text(path) && path.is_file());
    // An input that cannot be opened is reported when its turn comes.
    let opened = others.filter_map(|path| Input::open_pairs(path, &request.reading).ok());
    opened.flat_map(|input| input.maps).chain(request.reading.map.clone()).collect()
}

/// Each input with the file for its answers. The layout below a folder is mirrored below `dir`.
fn with_outputs(paths: &[PathBuf], dir: &Path, format: Format) -> Result<Vec<InputAndOutput>> {
    if paths.iter().any(|path| path == Path::new("-")) {
        bail!("standard input has no name to answer it under in --dir; use -o");
    }
    let extension = match format {
        Format::Csv => "csv",
        Format::JsonLines => "jsonl",
        Format::Judge => "ans",
    };
    let mut files = Vec::new();
    for path in paths {
        for input in inputs::expand_any_format(std::slice::from_ref(path))? {
            let name = match input.strip_prefix(path) {
                Ok(below) if input != *path => below.as_os_str(),
                _ => input.file_name().unwrap_or("input".as_ref()),
            };
            let output = plain_name(&dir.join(name)).with_extension(extension);
            let bytes = fs::metadata(&input).map_or(0, |metadata| metadata.len());
            files.push(InputAndOutput { input, output, bytes });
        }
    }
    Ok(files)
}
