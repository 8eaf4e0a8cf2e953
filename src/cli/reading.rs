//! The flags of the commands that take an input of any format.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::problem::ProblemFlag;
use crate::input::{Input, ReadOptions};
use crate::toolkit::system::file::refuse_clashes;

#[derive(clap::Args)]
pub(super) struct Reading {
    #[command(flatten)]
    problem: ProblemFlag,
    /// Keep paths on the board, as they always are on a map
    #[arg(long)]
    inside: bool,
    /// A scenario's map [default: the one that it names, in its own folder]
    #[arg(long, value_name = "FILE")]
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

/// Refuses `outputs`, and standard streams, that would land on one of the maps of `input`.
pub(super) fn protect_maps(input: &Input, outputs: &[&Path]) -> Result<()> {
    if input.maps.is_empty() {
        return Ok(());
    }
    refuse_clashes(&Vec::from_iter(input.maps.iter().map(PathBuf::as_path)), outputs)
}
