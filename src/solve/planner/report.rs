//! Telling the planner's decisions to the `log` crate. When that is off, each costs one comparison.

use log::debug;

use super::decision::{Candidate, Decision};
use super::ledger::Turn;
use crate::board::Grid;
use crate::solve::interface::Cost;

/// So that one filter picks these lines, wherever the code moves.
const TARGET: &str = "minlink::planner";

#[inline]
pub(super) fn turn_begins(grid: Grid, pairs: f64, decision: &Decision, candidates: &[Candidate]) {
    debug!(
        target: TARGET,
        "{}x{}, {pairs:.0} pairs expected: {} gets {:.0} {}{}",
        grid.width(),
        grid.height(),
        decision.kernel.name(),
        microseconds(decision.allowance),
        decision.reason,
        prices(candidates),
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

/// The cheapest first.
fn prices(candidates: &[Candidate]) -> String {
    let mut candidates = candidates.to_vec();
    candidates.sort_by(|one, other| one.price.total_cmp(&other.price));
    let mut text = String::new();
    for Candidate { kernel, price, .. } in candidates {
        text += if text.is_empty() { "; prices: " } else { ", " };
        text += &format!("{} {:.0}", kernel.name(), microseconds(price));
    }
    text
}

fn microseconds(cost: Cost) -> f64 {
    cost / 1000.0
}
