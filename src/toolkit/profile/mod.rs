//! Profiling the user's program: how its cost grows, and which input is its worst.
//!
//! ```text
//! start-up ─► sweep ─► search ─► finals
//!     └─────────┴────────┴─────────┴─► Findings ─► text, profile.csv, worst.in, report.html
//! ```
//!
//! Each stage gets a share of the time, and leaves what it does not use to the next. What the
//! finals leave goes back to the sweep.

// Measuring.
mod curve;
mod finals;
mod mutation;
mod runner;
mod scope;
mod search;
mod start_up;
mod step;
mod sweep;

mod findings;

// Reporting.
mod chart;
mod folder;
mod growth;
mod presentation;
mod report;

use std::time::Duration;

use anyhow::Result;

pub(crate) use findings::{Findings, Stage};
pub(crate) use folder::Folder;
pub(crate) use runner::Plan;
use runner::Runner;
pub(crate) use scope::Scope;

/// Carries out `plan`. Before each run, `observe` is given the findings so far, the run's stage
/// and the time that has passed.
pub(crate) fn profile<'a>(
    plan: &'a Plan,
    observe: impl FnMut(&Findings, Stage, Duration) -> Result<()> + 'a,
) -> Result<Findings<'a>> {
    let mut runner = Runner::new(plan, Box::new(observe));
    if start_up::measure(&mut runner)? {
        sweep::sweep(&mut runner)?;
        let best = search::search(&mut runner)?;
        finals::choose_worst(&mut runner, &best)?;
        sweep::resume(&mut runner)?;
    }
    Ok(Findings { is_finished: true, ..runner.findings })
}
