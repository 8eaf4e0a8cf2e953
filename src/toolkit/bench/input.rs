//! An input made ready for measuring: read through, hashed and answered.

use std::collections::HashMap;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use digest_io::IoWrapper;
use sha2::{Digest, Sha256};

use super::store::manifest;
use crate::engine;
use crate::input::Warnings;
use crate::problem::Problem;
use crate::toolkit::judge::answer_key;
use crate::toolkit::system::process::Scratch;

pub(crate) struct Input {
    pub(super) problem: &'static Problem,
    pub(super) record: manifest::Input,
    pub(super) path: PathBuf,
    /// The right output.
    pub(super) answers: PathBuf,
    /// For a full standard input: contenders whose first run takes longer are left to its sample.
    pub(super) patience: Option<Duration>,
    /// For a standard input past the judge's limits: an outside program that fails it is skipped.
    pub(super) spares_programs: bool,
}

/// The user's files, each named by its file name unless that is shared.
pub(crate) fn given_inputs(
    problem: &'static Problem,
    paths: &[PathBuf],
    threads: usize,
    scratch: &Scratch,
    mut warn: impl FnMut(&Warnings),
) -> Result<Vec<Input>> {
    let mut namesakes = HashMap::<_, usize>::new();
    paths.iter().for_each(|path| *namesakes.entry(path.file_name()).or_default() += 1);
    let mut inputs = Vec::<Input>::new();
    for path in paths {
        let unique_name = path.file_name().filter(|&name| namesakes[&Some(name)] == 1);
        let name = unique_name.unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        ensure!(inputs.iter().all(|input| input.record.name != name), "{name} is given twice");
        let (input, warnings) = Input::prepare(problem, name, path, threads, scratch)?;
        warn(&warnings);
        inputs.push(input);
    }
    Ok(inputs)
}

impl Input {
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
            record: manifest::Input {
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
            patience: None,
            spares_programs: false,
        };
        Ok((input, warnings))
    }
}

/// The file's SHA-256 in hexadecimal, and its length.
fn hash(path: &Path) -> io::Result<(String, u64)> {
    let mut hasher = IoWrapper(Sha256::new());
    let bytes = io::copy(&mut File::open(path)?, &mut hasher)?;
    Ok((hasher.0.finalize().iter().map(|byte| format!("{byte:02x}")).collect(), bytes))
}
