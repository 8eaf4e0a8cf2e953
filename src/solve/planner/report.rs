//! Telling the planner's decisions to the `log` crate. When that is off, each costs one comparison.

use std::fmt::Write as _;

use log::{Level, debug, log_enabled};

use super::ledger::Turn;
use crate::board::Grid;
use crate::solve::interface::Cost;
use crate::solve::registry::Kernel;

/// So that one filter picks these lines, wherever the code moves.
const TARGET: &str = "minlink::planner";

/// Says which kernel has the next turn. `prices` has one for each of [`Kernel::ALL`], and is
/// endless for a kernel that made no offer.
#[inline]
pub(super) fn turn_begins(grid: Grid, pairs_left: f64, turn: &Turn, prices: &[Cost]) {
    if !log_enabled!(target: TARGET, Level::Debug) {
        return;
    }
    let mut offers = Vec::from_iter(Kernel::ALL.into_iter().zip(prices));
    offers.retain(|(_, price)| price.is_finite());
    offers.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    let mut reason = String::from(if offers.is_empty() { "; it is the first turn" } else { "; prices:" });
    for (kernel, &price) in offers {
        _ = write!(reason, " {} {:.0}", kernel.name(), microseconds(price));
    }
    debug!(
        target: TARGET,
        "{}x{}, {pairs_left:.0} pairs expected: {} gets a {} of {:.0}{reason}",
        grid.width(),
        grid.height(),
        turn.kernel.name(),
        if turn.is_trial { "trial" } else { "turn" },
        microseconds(turn.budget.limit()),
    );
}

#[inline]
pub(super) fn turn_ends(grid: Grid, turn: &Turn) {
    debug!(
        target: TARGET,
        "{}x{}: {} spent {:.0} and answered {:.0} pairs{}",
        grid.width(),
        grid.height(),
        turn.kernel.name(),
        microseconds(turn.budget.spent()),
        turn.answered,
        turn.limit_passed.map_or(String::new(), |limit| format!("; it {limit}")),
    );
}

fn microseconds(cost: Cost) -> f64 {
    cost / 1000.0
}
