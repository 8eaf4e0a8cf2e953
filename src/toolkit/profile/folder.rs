//! The folder of results. It is written again and again, so an interrupted profile loses little.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use super::findings::{Cost, Findings, Stage, name};
use super::growth::Trend;
use super::report;
use crate::toolkit::system::file::{self, FolderLock, OutputFile};

const FORMAT: u32 = 1;
const MANIFEST: &str = "findings.json";
const RUNS: &str = "profile.csv";
const REPORT: &str = "report.html";
const WORST: [&str; 3] = ["worst.in", "worst.ans", "worst.svg"];
const FAILURE: [&str; 2] = ["failure.in", "failure.ans"];
const HEADER: &str = "family,width,height,boards,pairs,verdict,cpu_s,peak_rss_bytes,wall_s,stage";

pub(crate) struct Folder {
    dir: PathBuf,
    _lock: FolderLock,
}

/// What we read of an earlier profile.
#[derive(Default, Deserialize)]
struct Manifest {
    format: u32,
    files: Vec<String>,
}

impl Folder {
    /// Makes sure, before any long work, that results can go into `dir`, and will replace
    /// nothing but those of an earlier profile.
    pub fn claim(dir: &Path) -> Result<Self> {
        let lock = FolderLock::take(dir)?;
        let manifest = dir.join(MANIFEST);
        file::prepare_derived_path(&manifest)?;
        let earlier: Manifest = match fs::read(&manifest) {
            Ok(bytes) => serde_json::from_slice(&bytes)
                .with_context(|| format!("cannot read {}", manifest.display()))?,
            Err(_) => Manifest::default(),
        };
        let dir_name = dir.display();
        ensure!(earlier.format <= FORMAT, "a newer minlink wrote {dir_name}: choose another --dir");
        for name in all_files() {
            let path = dir.join(name);
            if path.exists() && !earlier.files.iter().any(|file| file == name) {
                bail!("{} exists, and is not from a profile: choose another --dir", path.display());
            }
            file::prepare_derived_path(&path)?;
            file::refuse_read_only(&path).with_context(|| file::cannot_write(&path))?;
        }
        Ok(Self { dir: dir.into(), _lock: lock })
    }

    pub fn report(&self) -> PathBuf {
        self.dir.join(REPORT)
    }

    /// The worst input, its answers and its drawing.
    pub fn worst(&self) -> [PathBuf; 3] {
        WORST.map(|name| self.dir.join(name))
    }

    /// The input on which the program failed.
    pub fn failure(&self) -> PathBuf {
        self.dir.join(FAILURE[0])
    }

    /// Replaces whatever results the folder holds.
    pub fn write(&self, findings: &Findings) -> Result<()> {
        let mut contents = vec![(RUNS, csv(findings)?), (REPORT, report::page(findings).into())];
        if let Some(worst) = &findings.worst {
            let drawing = findings.plan.scope.drawing(&worst.file.cases[0]);
            let files = [worst.file.input.clone(), worst.file.right.clone(), drawing.into()];
            contents.extend(WORST.into_iter().zip(files));
        }
        if let Some(failure) = &findings.failure {
            let files = [failure.file.input.clone(), failure.file.right.clone()];
            contents.extend(FAILURE.into_iter().zip(files));
        }
        let names = Vec::from_iter(contents.iter().map(|&(name, _)| name).chain([MANIFEST]));
        contents.push((MANIFEST, format!("{:#}\n", manifest(findings, &names)).into()));

        let staged =
            contents.iter().map(|(name, bytes)| OutputFile::holding(&self.dir.join(name), bytes));
        let staged = staged.collect::<Result<Vec<_>>>()?;
        let stale =
            all_files().filter(|name| !names.contains(name)).map(|name| self.dir.join(name));
        for path in stale.filter(|path| path.exists()) {
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        file::commit(staged)
    }
}

fn all_files() -> impl Iterator<Item = &'static str> {
    [MANIFEST, RUNS, REPORT].into_iter().chain(WORST).chain(FAILURE)
}

fn csv(findings: &Findings) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(HEADER.split(','))?;
    for run in &findings.runs {
        let other = if run.stage == Stage::StartUp { "start-up" } else { "search" };
        writer.serialize((
            run.family.map_or(other.into(), name),
            run.size,
            run.boards,
            run.pairs,
            run.verdict.map_or("stopped", |verdict| verdict.code()),
            format!("{:.6}", run.cpu_s()),
            run.usage.peak_rss_bytes,
            format!("{:.6}", run.usage.wall.as_secs_f64()),
            run.stage,
        ))?;
    }
    Ok(writer.into_inner()?)
}

fn manifest(findings: &Findings, files: &[&str]) -> Value {
    let trend = |Trend { growth, line, .. }: Trend| {
        let (exponent, margin) = line.map(|line| (line.slope, line.margin)).unzip();
        json!({ "growth": growth, "exponent": exponent, "margin": margin })
    };
    let curves = findings.start_up.iter().flat_map(|start_up| {
        findings.curves.iter().map(|curve| {
            json!({
                "family": name(curve.family),
                "over": curve.dimension.unit(),
                "time": trend(curve.time(start_up)),
                "memory": trend(curve.memory(start_up)),
            })
        })
    });
    let cost = |Cost { run, cpu_s }: Cost| {
        json!({
            "verdict": run.verdict,
            "cpu_s": cpu_s.median,
            "peak_rss_bytes": run.usage.peak_rss_bytes,
            "cut_short": run.is_cut_short,
        })
    };
    let worst = findings.worst.as_ref();
    let slowest_family = worst.and_then(|worst| worst.slowest_family);
    json!({
        "format": FORMAT,
        "version": env!("CARGO_PKG_VERSION"),
        "files": files,
        "problem": findings.plan.scope.problem.name,
        "program": findings.plan.name,
        "seed": findings.plan.seed,
        "finished": findings.is_finished,
        "failure": findings.failure.as_ref().map(|failure| failure.run.verdict),
        "start_up": findings.start_up.map(|it| {
            json!({ "cpu_s": it.cpu_s.median, "peak_rss_bytes": it.rss_bytes.median as u64 })
        }),
        "curves": Vec::from_iter(curves),
        "worst": worst.and_then(|worst| worst.cost).map(cost),
        "slowest_family": slowest_family.map(|(family, _)| name(family)),
        "slowest_family_file": slowest_family.map(|(_, file)| cost(file)),
    })
}
