//! The result folder. Measuring writes it; summaries, comparisons and reports only read it.
//!
//! `manifest.rs`, `runs.rs` and `breakdown.rs` each define one of the stored files. Read
//! `manifest.rs` first.
//!
//! Every later release must open what this one writes: add optional fields
//! freely, and raise [`FORMAT`] for anything else.

pub(crate) mod breakdown;
pub(crate) mod manifest;
pub(crate) mod runs;

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::system::result_folder::ResultFolder;
use breakdown::Breakdowns;
use manifest::Manifest;
use runs::RunRecord;

/// The version of the folder's layout, recorded in each JSON file.
pub(crate) const FORMAT: u32 = 1;

const MANIFEST: &str = "bench.json";
const RUNS: &str = "runs.csv";
const BREAKDOWNS: &str = "profile.json";
pub(crate) const SUMMARY: &str = "summary.csv";
pub(crate) const REPORT: &str = "report.html";
const ALL_FILES: [&str; 5] = [MANIFEST, RUNS, BREAKDOWNS, SUMMARY, REPORT];

/// Everything that one benchmark measured.
pub(crate) struct Results {
    pub manifest: Manifest,
    pub runs: Vec<RunRecord>,
    pub breakdowns: Breakdowns,
}

impl Results {
    pub fn load(folder: &Path) -> Result<Self> {
        // Opening a named pipe would wait for a writer.
        for path in [MANIFEST, RUNS, BREAKDOWNS].map(|name| folder.join(name)) {
            ensure!(path.is_file() || !path.exists(), "{} is not a regular file", path.display());
        }
        let manifest = folder.join(MANIFEST);
        ensure!(
            manifest.exists(),
            "{} holds no benchmark results: it has no {MANIFEST}",
            folder.display()
        );
        let manifest: Manifest = read_json(&manifest)?;
        let runs = runs::read(&folder.join(RUNS))?;
        // Breakdowns come last, so an interrupted benchmark has none.
        let breakdowns = folder.join(BREAKDOWNS);
        let breakdowns =
            if breakdowns.exists() { read_json(&breakdowns)? } else { Breakdowns::default() };

        let inputs: HashSet<_> = manifest.inputs.iter().map(|input| &input.name).collect();
        let contenders: HashSet<_> = manifest.contenders.iter().map(|entry| &entry.name).collect();
        let is_listed =
            |run: &RunRecord| inputs.contains(&run.input) && contenders.contains(&run.contender);
        if let Some(RunRecord { contender, input, .. }) = runs.iter().find(|run| !is_listed(run)) {
            let runs = folder.join(RUNS);
            bail!("{} has {contender:?} on {input:?}, unknown to {MANIFEST}", runs.display());
        }
        let is_measured = |run: &RunRecord| run.cost(manifest.method.metric).is_some();
        ensure!(
            runs.iter().filter(|run| run.verdict == Verdict::Accepted).all(is_measured),
            "{} has an accepted run without its instructions",
            folder.join(RUNS).display()
        );
        Ok(Self { manifest, runs, breakdowns })
    }
}

/// Every file that a benchmark writes into `folder`.
pub(crate) fn files(folder: &Path) -> [PathBuf; 5] {
    ALL_FILES.map(|name| folder.join(name))
}

/// The command that owns the files, also those that `report` writes again.
const OWNER: &str = "bench";

/// Makes sure, before any long work, that a new benchmark's results can go into `dir`.
///
/// Earlier results cannot be measured again, and may be someone's baseline. So unlike other
/// commands, `bench` needs `--force` even to replace its own.
pub(crate) fn open_for_measuring(dir: &Path, is_forced: bool) -> Result<ResultFolder> {
    let folder = ResultFolder::open(dir, OWNER, is_forced)?.synced();
    folder.require_replaceable(ALL_FILES)?;
    if let Some(file) = files(dir).iter().find(|file| !is_forced && file.exists()) {
        bail!(
            "{} exists: choose another --dir, or add --force to replace the results",
            file.display()
        );
    }
    Ok(folder)
}

/// Opens `dir` for a new summary and report. Its benchmark may still be running.
pub(crate) fn open_for_reporting(dir: &Path, is_forced: bool) -> Result<ResultFolder> {
    Ok(ResultFolder::open_shared(dir, OWNER, is_forced)?.synced())
}

/// Replaces whatever results `folder` holds with those of a benchmark that has no runs yet.
pub(super) fn begin(folder: &ResultFolder, manifest: &Manifest) -> Result<runs::RunLog> {
    let files = [(RUNS, runs::HEADER.into()), (MANIFEST, to_json(manifest)?)];
    folder.write_and_remove(&files, &ALL_FILES.map(PathBuf::from))?;
    runs::RunLog::open(folder.path(RUNS))
}

/// Stores what is known only at the end. The manifest goes last, since it says that all is there.
pub(super) fn finish(
    folder: &ResultFolder,
    log: runs::RunLog,
    breakdowns: &Breakdowns,
    manifest: &Manifest,
) -> Result<()> {
    log.sync()?;
    folder.adopt(RUNS)?;
    folder.write(&[(BREAKDOWNS, to_json(breakdowns)?), (MANIFEST, to_json(manifest)?)])
}

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    content: &'a T,
}

fn to_json(content: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string_pretty(&Versioned { format: FORMAT, content })? + "\n")
}

fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    #[derive(Deserialize)]
    struct Version {
        format: u32,
    }

    let read = || {
        let json = fs::read_to_string(path)?;
        let Version { format } = serde_json::from_str(&json)?;
        ensure!(format <= FORMAT, "it has format {format}, which needs a newer minlink");
        Ok(serde_json::from_str(&json)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
