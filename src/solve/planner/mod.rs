//! `auto`: answering a board in turns, each by the kernel that then looks cheapest for the rest.
//!
//! The first turn goes to a search, which [`opening`] picks, so a board with few pairs never pays
//! for an index. Each turn's work is entered in the board's [`ledger`]. The kernels then make
//! offers, and [`decision`] weighs those against what has been counted. Read this file first, and
//! `docs/planner.md` for the reasons.

mod account;
mod decision;
mod ledger;
mod opening;
mod report;

use super::interface::{BoardContext, Cost, Operation, PendingPairs, Progress, Work};
use super::registry::{Kernel, Kernels};
use super::search::{answer_direct_pairs, lockstep};
use decision::{Candidate, Decision, Situation, charge_for_uncovered_pairs, decide};
use ledger::Ledger;
pub(super) use ledger::{Pairs, Turn};
pub(super) use opening::{first_fill, is_for_lockstep};

/// What the earlier calls on a board count for in the sample, in pairs.
const REMEMBERED_PAIRS: f64 = 64.0;
/// No index is built for less than this, and so many times the cost of numbering a board's runs.
const LEAST_INDEX: Cost = 12_000.0;
const LEAST_INDEX_PASSES: f64 = 2.0;
/// A turn must be worth the decision before it, and the loading of a board.
const LEAST_TURN: Cost = 3000.0;
const LEAST_TURN_PER_CELL: Cost = 0.25;

/// Finishes `work`, after which the board is thought to have `later_pairs`.
///
/// A decision costs more than a few pairs do. So if the pairs come in a trickle, a turn is not
/// ended when they run out. It is left in `open_turn`, and the next call goes on with it.
pub(super) fn run(
    kernels: &mut Kernels,
    open_turn: &mut Option<Turn>,
    work: &mut Work,
    pairs: Pairs,
    later_pairs: f64,
) {
    let board = work.board;
    let is_trickle = PendingPairs::is_trickle(work.pairs.len() as f64, later_pairs);
    if let Some(turn) = open_turn.take_if(|_| !is_trickle) {
        report::turn_ends(board.grid, &turn);
        Ledger::of(board, pairs).record(&turn);
    }
    let sample = match open_turn {
        Some(turn) => Some(turn.sample),
        None => Ledger::sample_so_far(board, pairs),
    };
    let mut is_first_turn = sample.is_none();
    work.sample = sample.unwrap_or_default();
    work.sample.fade_to(REMEMBERED_PAIRS);
    if !lockstep::fits(board.grid) {
        work.scatter();
        if is_first_turn {
            answer_direct_pairs(work);
        }
    }

    let mut spent_in_call = 0.0;
    while work.left() > 0 {
        let turn = open_turn.get_or_insert_with(|| {
            if is_first_turn {
                first_turn(work, later_pairs)
            } else {
                next_turn(kernels, work, pairs, later_pairs, spent_in_call)
            }
        });
        spent_in_call += play(turn, kernels, work);
        if !work.declined.is_empty() {
            Ledger::of(board, Pairs::Declined).accounts[turn.kernel as usize].is_out = true;
        }
        if work.left() == 0 && is_trickle && pairs == Pairs::All && !turn.budget.is_used_up() {
            return;
        }
        report::turn_ends(board.grid, turn);
        let is_board_done = work.left() == 0 && later_pairs == 0.0;
        if !(is_board_done && is_first_turn) {
            Ledger::of(board, pairs).record(turn);
        }
        *open_turn = None;
        is_first_turn = false;
    }
}

/// Lets the turn's kernel work until it stops. Returns what that cost.
fn play(turn: &mut Turn, kernels: &mut Kernels, work: &mut Work) -> Cost {
    let answered_before = work.answered;
    let spent_before = turn.budget.spent();
    turn.at_hand = work.left() as f64;
    let outcome = kernels.run(turn.kernel, work, &mut turn.budget);
    turn.answered += (work.answered - answered_before) as f64;
    turn.setup += outcome.setup;
    if let Progress::Unable(limit) = outcome.progress {
        turn.limit_passed = Some(limit);
    }
    turn.sample = work.sample;
    turn.budget.spent() - spent_before
}

fn first_turn(work: &Work, later_pairs: f64) -> Turn {
    let board = work.board;
    // It is a short one, since all of it is lost if an index follows.
    let allowance = least_turn(board) / 2.0;
    let decision = Decision { kernel: first_fill(board), allowance, reason: "to begin" };
    report::turn_begins(board.grid, work.left() as f64 + later_pairs, &decision, &[]);
    Turn::new(decision)
}

fn next_turn(
    kernels: &Kernels,
    work: &Work,
    pairs: Pairs,
    later_pairs: f64,
    spent_in_call: Cost,
) -> Turn {
    let board = work.board;
    let ledger = Ledger::of(board, pairs);
    let at_hand = work.left() as f64;
    let pending = PendingPairs {
        expected: at_hand + later_pairs,
        at_hand,
        searched: work.pairs.len() as f64 - at_hand,
        sample: work.sample,
        tiles_per_level: ledger.accounts[Kernel::Tiles as usize].per_level(),
    };
    let candidate = |kernel: Kernel| {
        let account = &ledger.accounts[kernel as usize];
        if account.is_out {
            return None;
        }
        let offer = kernels.offer(kernel, board, &pending)?;
        let is_allowed = offer.coverage.is_none() || pairs == Pairs::All;
        is_allowed.then(|| Candidate::new(kernel, offer, account, &pending))
    };

    let mut candidates = Vec::with_capacity(Kernel::ALL.len());
    let searches = Kernel::ALL.into_iter().filter(|kernel| !kernel.is_index());
    candidates.extend(searches.filter_map(candidate));
    // The indexes' offers take a pass over the board, so they are asked for only if one could pay.
    let least_index = least_index(board);
    let could_index_pay =
        ledger.has_index || candidates.iter().all(|search| search.price > least_index);
    let mut least_turn = least_turn(board);
    if !could_index_pay {
        // Until the rest has cost that much, there is little to gain by deciding again.
        least_turn = least_index;
    } else if board.memory_limit > 0 {
        let indexes = Kernel::ALL.into_iter().filter(|kernel| kernel.is_index());
        candidates.extend(indexes.filter_map(candidate));
        charge_for_uncovered_pairs(&mut candidates);
    }

    let situation = Situation { pending, spent: ledger.spent, spent_in_call, least_turn };
    drop(ledger);
    let decision = decide(&candidates, &situation);
    report::turn_begins(board.grid, pending.expected, &decision, &candidates);
    Turn::new(decision)
}

fn least_turn(board: BoardContext) -> Cost {
    LEAST_TURN + LEAST_TURN_PER_CELL * board.grid.cells() as f64
}

/// What even the cheapest index of `board` costs.
fn least_index(board: BoardContext) -> Cost {
    LEAST_INDEX + LEAST_INDEX_PASSES * Operation::GraphCell.times(board.grid.cells() as f64)
}
