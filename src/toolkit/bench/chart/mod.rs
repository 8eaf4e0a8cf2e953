//! A benchmark's charts, each with one panel per workload.
//!
//! Read `workload.rs` first: it gathers what a panel shows. Each other file draws one chart.

pub(super) mod board_times;
pub(super) mod phases;
pub(super) mod speed_up;
pub(super) mod throughput;
mod workload;

use maud::{Markup, html};

use crate::toolkit::output::report::chart::TOP;
use crate::toolkit::output::report::figures::{printable, shortened};
pub(super) use workload::{Workload, workloads};

const ROW_HEIGHT: i32 = 20;

/// The middle of row `index` of a panel with one row per contender.
fn row_middle(index: usize) -> i32 {
    TOP + index as i32 * ROW_HEIGHT + ROW_HEIGHT / 2
}

/// A row's name, ending just left of `x`.
fn row_label(name: &str, suffix: &str, x: i32, y: i32) -> Markup {
    const CHARACTER_WIDTH: i32 = 7;
    let room = (x / CHARACTER_WIDTH) as usize;
    // The suffix is mostly narrow letters, set small.
    let room = room.saturating_sub(suffix.chars().count() * 3 / 4).max(5);
    html! {
        text.end x=(x - 6) y=(y + 4) {
            title { (printable(name)) }
            (shortened(name, room))
            tspan.faint { (suffix) }
        }
    }
}
