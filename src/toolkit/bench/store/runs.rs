//! `runs.csv`: one row per run, on disk as soon as the run is checked.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use crate::toolkit::bench::Metric;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::spreadsheet;
use crate::toolkit::system::file::{cannot_write, confirm_writes};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RunRecord {
    #[serde(with = "spreadsheet")]
    pub input: String,
    #[serde(with = "spreadsheet")]
    pub contender: String,
    pub threads: usize,
    /// From 1. A warm-up is 0, and has a row only if it fails.
    pub run: u32,
    pub verdict: Verdict,
    pub pairs: u64,
    pub wrong_pairs: u64,
    #[serde(deserialize_with = "seconds")]
    pub wall_s: f64,
    #[serde(deserialize_with = "seconds")]
    pub user_s: f64,
    #[serde(deserialize_with = "seconds")]
    pub system_s: f64,
    pub peak_rss_bytes: u64,
    /// What went wrong, in one line.
    #[serde(with = "spreadsheet")]
    pub detail: String,
    /// How long the machine's cores were idle meanwhile, all together, which tells of its load.
    #[serde(default)]
    pub idle_s: Option<f64>,
    /// Present in an accepted run if they are the metric.
    #[serde(default)]
    pub instructions: Option<u64>,
}

impl RunRecord {
    pub fn cpu_s(&self) -> f64 {
        self.user_s + self.system_s
    }

    /// What the run cost, or `None` if its instructions were not counted. It is never zero, so
    /// that ratios can be taken.
    pub fn cost(&self, metric: Metric) -> Option<f64> {
        let amount = match metric {
            Metric::Wall => self.wall_s,
            Metric::Cpu => self.cpu_s(),
            Metric::Instructions => self.instructions? as f64,
        };
        Some(amount.max(1e-9))
    }
}

pub(super) const HEADER: &str = "input,contender,threads,run,verdict,pairs,wrong_pairs,\
                      wall_s,user_s,system_s,peak_rss_bytes,detail,idle_s,instructions\n";

/// Appends runs to `runs.csv`.
pub(crate) struct RunLog {
    path: PathBuf,
    writer: csv::Writer<File>,
}

impl RunLog {
    /// The file at `path` must hold the [`HEADER`].
    pub(super) fn open(path: PathBuf) -> Result<Self> {
        let file = File::options().append(true).open(&path).with_context(|| cannot_write(&path))?;
        let writer = csv::WriterBuilder::new().has_headers(false).from_writer(file);
        Ok(Self { path, writer })
    }

    pub fn append(&mut self, run: &RunRecord) -> Result<()> {
        let mut write = || {
            self.writer.serialize(run)?;
            self.writer.flush()?;
            confirm_writes(self.writer.get_ref())
        };
        write().with_context(|| cannot_write(&self.path))
    }

    /// Waits until the rows are on the disk.
    pub(super) fn sync(self) -> Result<()> {
        self.writer.get_ref().sync_all().with_context(|| cannot_write(&self.path))
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<RunRecord>> {
    let read = || csv::Reader::from_path(path)?.into_deserialize().collect::<csv::Result<_>>();
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let seconds = f64::deserialize(deserializer)?;
    let is_time = std::time::Duration::try_from_secs_f64(seconds).is_ok();
    is_time.then_some(seconds).ok_or_else(|| D::Error::custom(format!("{seconds} is not a time")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::bench::example;

    #[test]
    fn names_stay_text_and_read_back_unchanged() {
        let names = ["=1+1", "-O2", "@a", " +x", "'quoted", "a,\"b\"\nc", "<b>", "plain"];
        let runs = names.map(|name| example::run(name, name, 0.25));
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("runs.csv");
        std::fs::write(&path, HEADER).unwrap();
        let mut log = RunLog::open(path.clone()).unwrap();
        runs.iter().for_each(|run| log.append(run).unwrap());

        assert_eq!(read(&path).unwrap(), runs, "rows are on disk while the log is open");
        let cells = csv::Reader::from_path(&path).unwrap().into_records();
        let cells: Vec<_> = cells.map(|record| record.unwrap()[1].to_owned()).collect();
        assert_eq!(cells[..5], ["'=1+1", "'-O2", "'@a", "' +x", "''quoted"]);
        assert_eq!(cells[5..], names[5..]);
    }
}
