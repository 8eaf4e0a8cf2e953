//! An input made ready for measuring: read through, hashed and answered.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use digest_io::IoWrapper;
use sha2::{Digest, Sha256};

use super::store::manifest::InputRecord;
use crate::board;
use crate::engine::{self, Engine};
use crate::input::{Input, InputError, Source, Warnings};
use crate::problem::Problem;
use crate::solve::Kernel;
use crate::toolkit::judge::answer_key;
use crate::toolkit::system::process::Scratch;

pub(crate) struct PreparedInput {
    pub(super) problem: &'static Problem,
    pub(super) record: InputRecord,
    pub(super) path: PathBuf,
    /// The file that holds the right output.
    pub(super) answers: PathBuf,
    /// Only a full standard input has it. A contender whose first run takes longer is skipped,
    /// and is known by its runs on the small input alone.
    pub(super) first_run_limit: Option<Duration>,
    /// Only a standard input may be. An outside program that fails it is skipped.
    pub(super) is_past_judges_limits: bool,
}

/// The user's files, each named by its file name unless that is shared.
pub(crate) fn given_inputs(
    problem: &'static Problem,
    paths: &[PathBuf],
    threads: usize,
    scratch: &Scratch,
    mut warn: impl FnMut(&Warnings),
) -> Result<Vec<PreparedInput>> {
    let mut namesakes = HashMap::<_, usize>::new();
    for path in paths {
        *namesakes.entry(path.file_name()).or_default() += 1;
    }
    let mut inputs = Vec::<PreparedInput>::new();
    for path in paths {
        let unique_name = path.file_name().filter(|&name| namesakes[&Some(name)] == 1);
        let name = unique_name.unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        ensure!(inputs.iter().all(|input| input.record.name != name), "{name} is given twice");
        let (input, warnings) = PreparedInput::prepare(problem, name, path, threads, scratch)?;
        warn(&warnings);
        inputs.push(input);
    }
    Ok(inputs)
}

impl PreparedInput {
    pub(super) fn prepare(
        problem: &'static Problem,
        name: String,
        path: &Path,
        threads: usize,
        scratch: &Scratch,
    ) -> Result<(Self, Warnings)> {
        let (path, source) = answer_key::rereadable(problem, path, scratch)?;
        let (answers, summary) = answer_key::write(problem, source, scratch, threads)?;
        let (sha256, bytes) = hash(&path).with_context(|| format!("cannot read {name}"))?;
        let engine::Summary { boards, pairs, warnings, .. } = summary;
        let input = Self {
            problem,
            record: InputRecord {
                name,
                sha256,
                bytes,
                boards,
                pairs,
                sample_of: None,
                origin: None,
            },
            path,
            answers,
            first_run_limit: None,
            is_past_judges_limits: false,
        };
        Ok((input, warnings))
    }

    /// Opens it for a pass of our own engine.
    pub(super) fn open(&self) -> Result<Input<'static>, InputError> {
        Input::of_problem(self.problem, Source::open(&self.path)?, false)
    }

    /// The number of the first board that `kernel` is not made for, with the kernel's refusal.
    pub(super) fn first_unsuited_board(
        &self,
        kernel: Kernel,
        threads: usize,
    ) -> Result<Option<(u64, board::Error)>, InputError> {
        let engine = Engine { kernel, ..Engine::new().with_threads(threads) };
        match engine.solve(self.open()?, |_| Ok(())) {
            Ok(_) => Ok(None),
            Err(InputError::Board {
                board, error: error @ board::Error::Unsuited { .. }, ..
            }) => Ok(Some((board, error))),
            Err(error) => Err(error),
        }
    }
}

/// The file's SHA-256 in hexadecimal, and its length.
fn hash(path: &Path) -> io::Result<(String, u64)> {
    let mut hasher = IoWrapper(Sha256::new());
    let bytes = io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok((hasher.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect(), bytes))
}
