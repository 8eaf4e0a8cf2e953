//! The flags of the commands that take an input of any format.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::problem::ProblemFlag;
use crate::input::{Input, ReadOptions, is_map};
use crate::toolkit::system::file::refuse_streams_onto;

#[derive(clap::Args)]
pub(super) struct Reading {
    #[command(flatten)]
    problem: ProblemFlag,
    /// Keep paths on the board, and off the ring of cells around it. A map's paths always stay on the map
    #[arg(long)]
    inside: bool,
    /// The map of a Moving AI scenario, or the folder of its maps [default: found from the scenario's folder]
    #[arg(long, value_name = "FILE|DIR")]
    map: Option<PathBuf>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        ReadOptions {
            problem: self.problem.get(),
            strict: false,
            inside: self.inside,
            map: self.map.clone(),
        }
    }
}

/// If `input` is a scenario, refuses `outputs` and standard streams that would land on a map.
///
/// Which maps a scenario names is known only at its end, by when much may have been written. So any
/// file that holds a map is protected, whether the scenario names it or not.
pub(super) fn protect_maps(input: &Input, outputs: &[&Path]) -> Result<()> {
    if !input.is_scenario() {
        return Ok(());
    }
    let streams = ["/dev/stdout", "/dev/stderr"].map(Path::new);
    refuse_streams_onto(streams.into_iter().filter(|stream| is_map(stream)))?;
    refuse_replacing_maps(outputs)
}

/// Refuses any of `outputs` that holds a map now.
pub(super) fn refuse_replacing_maps(outputs: &[&Path]) -> Result<()> {
    match outputs.iter().find(|output| is_map(output)) {
        Some(map) => bail!("{} is a map, and would be overwritten", map.display()),
        None => Ok(()),
    }
}
