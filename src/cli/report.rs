//! `minlink report`: everything that follows from a benchmark's stored files.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

use super::console::{FAILED, note, print};
use super::force::Force;
use super::units;
use crate::toolkit::bench::store::{self, Results};
use crate::toolkit::bench::{BaselineComparison, Summary, report};
use crate::toolkit::system::file::{self, OutputFile};
use crate::toolkit::system::result_folder::ResultFolder;

/// Rebuild a benchmark's summary and report, or compare it with an earlier one
///
/// Reads what `bench` stored in DIR, and rewrites summary.csv and report.html there.
/// The exit code is 1 if the comparison with --baseline finds a regression, and 2 if it cannot tell
/// because the machine was busy during one of the benchmarks, or one has a single run.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  minlink report results/
  minlink report after/ --baseline before/
  minlink report results/ --svg throughput.svg")]
pub(super) struct Args {
    /// The folder that `bench` wrote
    dir: PathBuf,
    /// Compare with these earlier results, on the inputs that have the same bytes
    #[arg(long, value_name = "DIR")]
    baseline: Option<PathBuf>,
    /// The smallest change from the baseline that counts as slower or faster
    #[arg(long, value_name = "PERCENT", default_value = "10%", value_parser = units::percentage, requires = "baseline")]
    threshold: f64,
    /// Also write the throughput chart to this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub(super) fn run(args: Args) -> Result<ExitCode> {
    let mut stored = Vec::from(store::files(&args.dir));
    stored.extend(args.baseline.iter().flat_map(|dir| store::files(dir)));
    let stored = Vec::from_iter(stored.iter().map(PathBuf::as_path));
    file::refuse_clashes(&stored, args.svg.as_deref().as_slice())?;

    let results = Results::load(&args.dir)?;
    let summary = Summary::of(&results);
    let baseline_results =
        args.baseline.as_deref().map(Results::load).transpose().context("bad baseline")?;
    let baseline = baseline_results.as_ref().map(Summary::of);
    let comparison = match &baseline {
        Some(baseline) => Some(BaselineComparison::new(baseline, &summary, args.threshold)?),
        None => None,
    };
    let folder = store::open_for_reporting(&args.dir, args.force.is_given)?;
    publish(&folder, &summary, comparison.as_ref(), args.svg.as_deref())?;
    Ok(match comparison {
        Some(comparison) if comparison.regressions() > 0 => ExitCode::FAILURE,
        Some(comparison) if comparison.undecided() > 0 => FAILED.into(),
        _ => ExitCode::SUCCESS,
    })
}

/// Writes the summary and the report into `folder`, and prints the tables and warnings.
pub(super) fn publish(
    folder: &ResultFolder,
    summary: &Summary,
    comparison: Option<&BaselineComparison>,
    svg: Option<&Path>,
) -> Result<()> {
    let mut staged_svg = Vec::new();
    if let Some(path) = svg {
        let chart = report::throughput_svg(summary)?;
        staged_svg.push(OutputFile::holding(path, chart.as_bytes())?.close()?);
    }
    let page = report::page(summary, comparison);
    folder.write(&[(store::SUMMARY, summary.to_csv()?), (store::REPORT, page.into_bytes())])?;
    file::put_in_place(staged_svg)?;

    print(summary)?;
    let mut warnings = summary.warnings();
    if let Some(comparison) = comparison {
        print(format_args!("\n{comparison}"))?;
        warnings.extend_from_slice(&comparison.warnings);
    }
    for warning in warnings {
        note(format_args!("warning: {warning}"));
    }
    note(format_args!("The report is in {}", folder.path(store::REPORT).display()));
    Ok(())
}
