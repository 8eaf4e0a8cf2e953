//! The progress bar, drawn on standard error when that is a terminal.

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::toolkit::output::report::figures::printable;

/// A bar of bytes, rate and time left; without a `total`, of bytes and rate alone.
/// Even a hidden bar costs time to update, so advance it per chunk.
pub(super) fn byte_bar(total: Option<u64>, quiet: bool) -> ProgressBar {
    let template = match total {
        Some(_) => "{wide_bar} {bytes}/{total_bytes}  {bytes_per_sec}  {eta} left",
        None => "{spinner} {bytes}  {bytes_per_sec}",
    };
    let target = if quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
    ProgressBar::with_draw_target(total, target)
        .with_style(ProgressStyle::with_template(template).expect("a valid template"))
        .with_finish(ProgressFinish::AndClear)
}

/// A spinner with a message, for work of unknown length.
pub(super) fn spinner(message: &'static str) -> ProgressBar {
    let spinner =
        ProgressBar::new_spinner().with_message(message).with_finish(ProgressFinish::AndClear);
    if !spinner.is_hidden() {
        spinner.enable_steady_tick(std::time::Duration::from_millis(100));
    }
    spinner
}

/// A bar of the share of the work that is done. It is drawn only when told, so that it takes
/// nothing from a run that is being timed.
pub(super) struct ShareBar(ProgressBar);

impl ShareBar {
    const STEPS: u64 = 1000;

    pub fn new(quiet: bool) -> Self {
        let style = ProgressStyle::with_template("{bar:30} {percent:>3}%  {elapsed}  {wide_msg}");
        let bar = if quiet { ProgressBar::hidden() } else { ProgressBar::new(Self::STEPS) };
        Self(bar.with_style(style.expect("a valid template")).with_finish(ProgressFinish::AndClear))
    }

    /// `done` runs from 0 to 1.
    pub fn show(&self, done: f64, message: &str) {
        self.0.set_position((done * Self::STEPS as f64) as u64);
        self.0.set_message(printable(message));
    }
}

impl std::ops::Deref for ShareBar {
    type Target = ProgressBar;

    fn deref(&self) -> &ProgressBar {
        &self.0
    }
}
