//! The `profile` command: how a program's cost grows, and which input is its worst.
//!
//! ```text
//! start-up ─► sweep ─► search ─► finals
//!     └─────────┴────────┴─────────┴─► Findings ─► text, profile.csv, worst.in, report.html
//! ```
//!
//! The *sweep* times each family of boards at growing sizes and counts. The *search* breeds a board
//! on which the program is slow, and the *finals* time whole files of the best such boards. Each
//! stage gets a share of the time, and leaves what it does not use to the next. What the finals
//! leave goes back to the sweep.
//!
//! Read `findings.rs` first, for what is measured, and then `runner.rs`, through which every run goes.

// What is asked for, and what has been measured.
mod curve;
mod findings;
mod growth;
mod measurement;
mod options;
mod scope;
mod start_up;

// The stages that measure it.
mod finals;
mod mutation;
mod runner;
mod search;
mod specimen;
mod step;
mod sweep;

mod report;

use std::time::Duration;

use anyhow::Result;

pub(crate) use findings::Findings;
pub(crate) use measurement::Stage;
pub(crate) use options::ProfileOptions;
pub(crate) use report::{Folder, summary, warnings};
use runner::Runner;
pub(crate) use scope::Scope;

/// Profiles the program. Before each run, `observe` is given the findings so far, the run's stage
/// and the time that has passed.
pub(crate) fn profile<'a>(
    options: &'a ProfileOptions,
    observe: impl FnMut(&Findings, Stage, Duration) -> Result<()> + 'a,
) -> Result<Findings<'a>> {
    let mut runner = Runner::new(options, Box::new(observe));
    runner.measure_start_up()?;
    // Without a start-up cost, no run has reached its end.
    if runner.findings.start_up.is_some() {
        sweep::sweep(&mut runner)?;
        let best = search::search(&mut runner)?;
        finals::choose_worst(&mut runner, &best)?;
        sweep::resume(&mut runner)?;
    }
    Ok(Findings { is_finished: true, ..runner.findings })
}
