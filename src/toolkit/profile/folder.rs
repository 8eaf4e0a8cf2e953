//! The folder of results. It is written again and again, so an interrupted profile loses little.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::findings::{Cost, Findings, Stage, name};
use super::growth::Trend;
use super::report;
use crate::toolkit::system::result_folder::ResultFolder;

const FORMAT: u32 = 1;
const MANIFEST: &str = "findings.json";
const RUNS: &str = "profile.csv";
const REPORT: &str = "report.html";
const WORST: [&str; 3] = ["worst.in", "worst.ans", "worst.svg"];
const FAILURE: [&str; 2] = ["failure.in", "failure.ans"];
const HEADER: &str = "family,width,height,boards,pairs,verdict,cpu_s,peak_rss_bytes,wall_s,stage";

pub(crate) struct Folder(ResultFolder);

impl Folder {
    /// Makes sure, before any long work, that results can go into `dir`.
    pub fn open(dir: &Path, is_forced: bool) -> Result<Self> {
        let folder = ResultFolder::open(dir, "profile", is_forced)?.synced();
        folder.require_replaceable(all_files())?;
        ensure!(
            stored_format(&folder).is_none_or(|format| format <= u64::from(FORMAT)),
            "a newer minlink wrote {}: choose another --dir",
            dir.display()
        );
        Ok(Self(folder))
    }

    pub fn report(&self) -> PathBuf {
        self.0.path(REPORT)
    }

    /// The worst input, its answers and its drawing.
    pub fn worst(&self) -> [PathBuf; 3] {
        WORST.map(|name| self.0.path(name))
    }

    /// The input on which the program failed.
    pub fn failure(&self) -> PathBuf {
        self.0.path(FAILURE[0])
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
        self.0.write_and_remove(&contents, &Vec::from_iter(all_files().map(PathBuf::from)))
    }
}

/// The format of the profile that `folder` already holds, if any.
fn stored_format(folder: &ResultFolder) -> Option<u64> {
    let manifest: Value = serde_json::from_slice(&fs::read(folder.path(MANIFEST)).ok()?).ok()?;
    manifest["format"].as_u64()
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
