//! The `-j` flag.

use crate::engine::pipeline::all_cores;

/// More threads than this only exhaust the system.
pub(super) const MAX_THREADS: i64 = 1024;

#[derive(clap::Args)]
pub(super) struct Threads {
    /// Threads to use; the results do not depend on it [default: all cores]
    #[arg(short = 'j', long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(&self) -> usize {
        self.threads.map_or_else(all_cores, usize::from)
    }
}
