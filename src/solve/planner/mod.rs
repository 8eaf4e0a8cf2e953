//! `auto`: answering a board in turns, each by the kernel that then looks cheapest for the rest.
//!
//! The first turn goes to a search, which [`opening`] picks, so a board with few pairs never pays
//! for an index. Each turn's work is entered in the board's [`ledger`]. The kernels then make
//! offers, and [`decision`] weighs those against what has been counted. Read this file first, and
//! `docs/planner.md` for the reasons.

mod decision;
mod ledger;
pub(super) mod opening;
mod report;

use super::interface::{BoardContext, Cost, Operation, PendingPairs, Progress, Work};
use super::registry::{Kernel, Kernels};
use super::search::{answer_direct_pairs, lockstep};
use decision::{Candidate, Situation, decide, prices};
use ledger::Ledger;
pub(super) use ledger::{Pairs, Turn};
pub(super) use opening::{first_fill, is_for_lockstep};

/// What the earlier slices of a board count for in the sample, in pairs.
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

    let mut spent_on_slice = 0.0;
    while work.left() > 0 {
        let turn = open_turn.get_or_insert_with(|| {
            if is_first_turn {
                first_turn(work, later_pairs)
            } else {
                next_turn(kernels, work, pairs, later_pairs, spent_on_slice)
            }
        });
        spent_on_slice += play(turn, kernels, work);
        if !work.declined.is_empty() {
            Ledger::of(board, Pairs::Declined).accounts[turn.kernel as usize].is_out = true;
        }
        if work.left() == 0 && is_trickle && pairs == Pairs::All && !turn.budget.is_used_up() {
            return;
        }
        report::turn_ends(board.grid, turn);
        let is_only_turn = is_first_turn && work.left() == 0 && later_pairs == 0.0;
        if !is_only_turn {
            Ledger::of(board, pairs).record(turn);
        }
        *open_turn = None;
        is_first_turn = false;
    }
}

/// Lets the turn's kernel work until it stops. Returns what that cost.
fn play(turn: &mut Turn, kernels: &mut Kernels, work: &mut Work) -> Cost {
    let at_hand = work.left();
    let answered_before = work.answered;
    let spent_before = turn.budget.spent();
    let outcome = kernels.run(turn.kernel, work, &mut turn.budget);
    turn.answered += (work.answered - answered_before) as f64;
    turn.at_hand = at_hand as f64;
    turn.setup += outcome.setup;
    if let Progress::Unable(limit) = outcome.progress {
turn.limit_passed = Some(limit);
}
    turn.sample = work.sample;
    turn.budget.spent() - spent_before
}

fn least_turn(board: BoardContext) -> Cost {
    LEAST_TURN + LEAST_TURN_PER_CELL * board.grid.cells() as f64
}

fn first_turn(work: &Work, later_pairs: f64) -> Turn {
    let turn = Turn::new(opening::first_search(work.board), least_turn(work.board), false);
    report::turn_begins(work.board.grid, work.left() as f64 + later_pairs, &turn, &[]);
    turn
}

fn next_turn(
    kernels: &Kernels,
    work: &Work,
    pairs: Pairs,
    later_pairs: f64,
    spent_on_slice: Cost,
) -> Turn {
    let board = work.board;
    let ledger = Ledger::of(board, pairs);
    let at_hand = work.left() as f64;
    let pending = PendingPairs {
        pairs: at_hand + later_pairs,
        at_hand,
        searched: work.pairs.len() as f64 - at_hand,
        sample: work.sample,
        tiles_level: ledger.accounts[Kernel::Tiles as usize].per_level(),
    };
    let candidates = candidates(kernels, board, pairs, &ledger, &pending);
    let situation =
        Situation { pending, spent: ledger.spent, spent_on_slice, least_turn: least_turn(board) };
    let prices = prices(&candidates, &pending);
    let decision = decide(&candidates, &prices, &situation);
    let turn = Turn::new(Kernel::ALL[decision.choice], decision.allowance, decision.is_trial);
    report::turn_begins(board.grid, pending.pairs, &turn, &prices);
    turn
}

/// The searches, and the indexes too unless none could pay, since their offers take a pass over the board.
fn candidates(
    kernels: &Kernels,
    board: BoardContext,
    pairs: Pairs,
    ledger: &Ledger,
    pending: &PendingPairs,
) -> [Option<Candidate>; Kernel::ALL.len()] {
    let candidate = |kernel: Kernel| {
        let account = ledger.accounts[kernel as usize];
        let offer = if account.is_out { None } else { kernels.offer(kernel, board, pending) };
        let offer = offer.filter(|offer| offer.coverage.is_none() || pairs == Pairs::All)?;
        Some(Candidate { offer, account })
    };
    let mut candidates = [None; _];
    for kernel in Kernel::ALL.into_iter().filter(|kernel| !kernel.is_index()) {
        candidates[kernel as usize] = candidate(kernel);
    }
    let least_index =
        LEAST_INDEX + LEAST_INDEX_PASSES * Operation::GraphCell.times(board.grid.cells() as f64);
    let is_dear = |search: &Candidate| search.price(pending) > least_index;
    if board.memory_limit > 0 && (ledger.has_index || candidates.iter().flatten().all(is_dear)) {
        for kernel in Kernel::ALL.into_iter().filter(|kernel| kernel.is_index()) {
            candidates[kernel as usize] = candidate(kernel);
        }
    }
    candidates
}
