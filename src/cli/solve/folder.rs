//! `minlink solve --dir`: many inputs, each into a file of its own.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail, ensure};
use indicatif::ProgressBar;

use super::answer::{Request, answer_through, report};
use crate::cli::console::note;
use crate::cli::inputs::{self, InputFile};
use crate::cli::progress::byte_bar;
use crate::cli::reading::{protect_maps, refuse_replacing_maps};
use crate::engine::Summary;
use crate::engine::pipeline::ordered_map;
use crate::input::{CHUNK_BYTES, Compression, Input, plain_name};
use crate::toolkit::output::Format;
use crate::toolkit::system::file::{StderrIsInput, refuse_clashes};
use crate::toolkit::system::result_folder::{DigestWriter, ResultFolder};

/// The most small files that a thread takes at a time. One at a time would keep threads waiting
/// for each other.
const MOST_FILES_PER_JOB: usize = 32;

/// An input, and the file that is to hold its answers.
struct Task {
    input: PathBuf,
    input_bytes: u64,
    /// The path below `--dir`.
    output: PathBuf,
}

/// Answers tasks, and keeps count of how they went.
struct Tally<'a> {
    request: &'a Request,
    bar: ProgressBar,
    total: Summary,
    failures: usize,
}

pub(super) fn run(
    paths: &[PathBuf],
    dir: &Path,
    is_forced: bool,
    request: &Request,
    quiet: bool,
) -> Result<ExitCode> {
    let start = Instant::now();
    let tasks = tasks(paths, request.layout.format)?;
    let folder = ResultFolder::open_shared(dir, "solve", is_forced)?;
    refuse_clashing_outputs(&tasks, &folder)?;
    let mut to_compare = Vec::new();
    let mut to_write = Vec::new();
    for task in &tasks {
        if folder.holds(&task.output) && folder.is_foreign(&task.output)? {
            to_compare.push(task);
        } else {
            to_write.push(task);
        }
    }

    let bar = byte_bar(tasks.iter().map(Task::text_bytes).sum(), quiet);
    let mut tally = Tally { request, bar: bar.clone(), total: Summary::default(), failures: 0 };
    // A file that is not ours may stand only if it holds our answers already. Those inputs go
    // first, so that a refusal comes before anything is written.
    let digests = tally.answer_all(&to_compare, |task, request| {
        let mut answers = DigestWriter::default();
        let summary = answer_into(task, &folder, &mut answers, request, &bar)?;
        Ok((summary, (&task.output, Some(answers.digest()))))
    })?;
    folder.require_harmless(digests)?;
    tally.answer_all(&to_write, |task, request| {
        let mut file = folder.create(&task.output)?;
        let summary = answer_into(task, &folder, &mut file, request, &bar)?;
        folder.commit(file)?;
        Ok((summary, ()))
    })?;
    bar.finish_and_clear();

    report(&tally.total, start, quiet);
    let failures = tally.failures;
    ensure!(failures == 0, "{failures} of {} inputs could not be answered", tasks.len());
    Ok(ExitCode::SUCCESS)
}

impl Tally<'_> {
    /// Calls `answer` for each task, reports those that fail, and returns what the others gave.
    fn answer_all<'t, T: Send>(
        &mut self,
        tasks: &[&'t Task],
        answer: impl Fn(&'t Task, &Request) -> Result<(Summary, T)> + Sync,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        let threads = self.request.engine.threads;
        for group in tasks.chunk_by(|one, next| one.is_small() && next.is_small()) {
            // A small file may be a single job, so a run of them shares the threads out by file.
            let files_at_once = if group.len() >= 2 * threads { threads } else { 1 };
            let mut request = self.request.clone();
            request.engine.threads /= files_at_once;
            let files_per_job = (group.len() / (8 * threads)).clamp(1, MOST_FILES_PER_JOB);
            ordered_map(
                files_at_once,
                group.chunks(files_per_job),
                || (),
                |(), job| Vec::from_iter(job.iter().map(|task| answer(task, &request))),
                |outcomes| {
                    for outcome in outcomes {
                        results.extend(self.count(outcome)?);
                    }
                    anyhow::Ok(())
                },
            )?;
        }
        Ok(results)
    }

    /// Counts and reports how one task went, and returns its result if it went well.
    fn count<T>(&mut self, outcome: Result<(Summary, T)>) -> Result<Option<T>> {
        match outcome {
            Ok((summary, result)) => {
                for warning in summary.warnings.iter() {
                    self.bar.suspend(|| note(warning));
                }
                self.total.boards += summary.boards;
                self.total.pairs += summary.pairs;
                self.total.bytes += summary.bytes;
                Ok(Some(result))
            }
            // Reporting this, or anything else, would write into a map.
            Err(error) if error.is::<StderrIsInput>() => Err(error),
            Err(error) => {
                self.bar.suspend(|| note(format_args!("error: {error:#}")));
                self.failures += 1;
                Ok(None)
            }
        }
    }
}

impl Task {
    fn is_small(&self) -> bool {
        self.input_bytes < CHUNK_BYTES as u64
    }

    /// The length of the input's text, which a compressed file does not tell.
    fn text_bytes(&self) -> Option<u64> {
        Compression::of_name(&self.input).is_none().then_some(self.input_bytes)
    }
}

fn answer_into(
    task: &Task,
    folder: &ResultFolder,
    answers: &mut (impl Write + Send),
    request: &Request,
    bar: &ProgressBar,
) -> Result<Summary> {
    let input = Input::open_pairs(&task.input, &request.reading)?;
    protect_maps(&input, &[&folder.path(&task.output)])?;
    answer_through(input, request, bar, |text| Ok(answers.write_all(text)?), |_, _| Ok(()))
}

/// Refuses two outputs of one name, and an output that is an input or a map, which `--force` does not allow.
fn refuse_clashing_outputs(tasks: &[Task], folder: &ResultFolder) -> Result<()> {
    let mut names = HashSet::new();
    if let Some(twin) = tasks.iter().find(|task| !names.insert(&task.output)) {
        bail!("two outputs would be written to {}", folder.path(&twin.output).display());
    }
    let existing = tasks.iter().filter(|task| folder.holds(&task.output));
    let existing = Vec::from_iter(existing.map(|task| folder.path(&task.output)));
    if existing.is_empty() {
        return Ok(());
    }
    let inputs = Vec::from_iter(tasks.iter().map(|task| task.input.as_path()));
    let existing = Vec::from_iter(existing.iter().map(PathBuf::as_path));
    refuse_clashes(&inputs, &existing)?;
    refuse_replacing_maps(&existing)
}

/// A task for each input that `paths` name. The layout below a folder is mirrored in the outputs.
fn tasks(paths: &[PathBuf], format: Format) -> Result<Vec<Task>> {
    if paths.iter().any(|path| path == Path::new("-")) {
        bail!("standard input has no name to answer it under in --dir; use -o");
    }
    let extension = match format {
        Format::Csv => "csv",
        Format::JsonLines => "jsonl",
        Format::Judge => "ans",
    };
    let mut tasks = Vec::new();
    for path in paths {
        for InputFile { path: input, metadata } in
            inputs::expand_any_format(std::slice::from_ref(path))?
        {
            let name = match input.strip_prefix(path) {
                Ok(below) if input != *path => below.as_os_str(),
                _ => input.file_name().unwrap_or("input".as_ref()),
            };
            let output = plain_name(name.as_ref()).with_extension(extension);
            let input_bytes = metadata.map_or(0, |metadata| metadata.len());
            tasks.push(Task { input, input_bytes, output });
        }
    }
    Ok(tasks)
}
