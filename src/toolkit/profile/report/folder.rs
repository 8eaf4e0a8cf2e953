//! The folder of results. It is written again and again, so an interrupted profile loses little.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::page;
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::profile::findings::Findings;
use crate::toolkit::profile::growth::Trend;
use crate::toolkit::profile::measurement::{FileCost, Stage};
use crate::toolkit::system::result_folder::ResultFolder;

/// The version of the folder's format, which the manifest records.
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
        let mut contents = vec![(RUNS, csv(findings)?), (REPORT, page::page(findings).into())];
        if let Some(worst) = &findings.worst {
            let TestFile { input, right, .. } = worst.file.clone();
            contents.extend(WORST.into_iter().zip([input, right, page::drawing(worst).into()]));
        }
        if let Some(run) = &findings.failed_run {
            let TestFile { input, right, .. } = run.failure.test_file.clone();
            contents.extend(FAILURE.into_iter().zip([input, right]));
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
        let family = match run.family {
            Some(family) => family.to_string(),
            None if run.stage == Stage::StartUp => "start-up".into(),
            None => "search".into(),
        };
        writer.serialize((
            family,
            // This fills two columns.
            run.size,
            run.boards,
            run.pairs,
            run.verdict_code(),
            format!("{:.6}", run.cpu_s()),
            run.usage.peak_rss_bytes,
            format!("{:.6}", run.usage.wall.as_secs_f64()),
            run.stage,
        ))?;
    }
    Ok(writer.into_inner()?)
}

fn manifest(findings: &Findings, files: &[&str]) -> Value {
    let mut curves = Vec::new();
    if let Some(start_up) = &findings.start_up {
        for curve in &findings.curves {
            curves.push(json!({
                "family": curve.family.to_string(),
                "over": curve.dimension.unit(),
                "time": trend_as_json(&curve.time(start_up)),
                "memory": trend_as_json(&curve.memory(start_up)),
            }));
        }
    }
    let start_up = findings.start_up.map(|start_up| {
        json!({ "cpu_s": start_up.cpu_s.median, "peak_rss_bytes": start_up.rss_bytes.median as u64 })
    });
    let worst = findings.worst.as_ref();
    let slowest_family = worst.and_then(|worst| worst.slowest_family);
    json!({
        "format": FORMAT,
        "version": env!("CARGO_PKG_VERSION"),
        "files": files,
        "problem": findings.options.scope.problem.name,
        "program": findings.options.name,
        "seed": findings.options.seed,
        "finished": findings.is_finished,
        "failure": findings.failed_run.as_ref().map(|run| run.measurement.verdict),
        "start_up": start_up,
        "curves": curves,
        "worst": worst.and_then(|worst| worst.cost).map(cost_as_json),
        "slowest_family": slowest_family.map(|(family, _)| family.to_string()),
        "slowest_family_file": slowest_family.map(|(_, cost)| cost_as_json(cost)),
    })
}

fn trend_as_json(trend: &Trend) -> Value {
    json!({
        "growth": trend.growth,
        "exponent": trend.line.map(|line| line.slope),
        "margin": trend.line.map(|line| line.margin),
    })
}

fn cost_as_json(cost: FileCost) -> Value {
    json!({
        "verdict": cost.median_run.verdict,
        "cpu_s": cost.cpu_s.median,
        "peak_rss_bytes": cost.median_run.usage.peak_rss_bytes,
        "cut_short": cost.is_lower_bound(),
    })
}
