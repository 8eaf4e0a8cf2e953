//! The planner's record of what each kernel has cost on one board.

use std::sync::{Mutex, MutexGuard};

use super::account::Account;
use super::decision::Decision;
use crate::solve::interface::{BoardContext, Budget, Cost, Sample};
use crate::solve::registry::Kernel;

/// Which of a board's pairs are being planned. Each kind has its own ledger.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::solve) enum Pairs {
    All,
    /// Those that a kernel has declined. Neither it nor any that covers only some pairs is chosen.
    Declined,
}

/// One kernel's spell of work between two decisions, with what it has done so far.
pub(in crate::solve) struct Turn {
    pub(super) kernel: Kernel,
    pub(super) budget: Budget,
    /// The part of what it has spent that went on preparing.
    pub(super) setup: Cost,
    pub(super) answered: f64,
    /// How many pairs were waiting when it last went to work.
    pub(super) at_hand: f64,
    /// The limit of the kernel that the board has turned out to be past, if any.
    pub(super) limit_passed: Option<&'static str>,
    /// The board's sample, with the pairs of this turn.
    pub(super) sample: Sample,
}

impl Turn {
    pub(super) fn new(Decision { kernel, allowance, .. }: Decision) -> Self {
        Self {
            kernel,
            budget: Budget::of(allowance),
            setup: 0.0,
            answered: 0.0,
            at_hand: 0.0,
            limit_passed: None,
            sample: Sample::default(),
        }
    }
}

/// What has been counted on one board, by all the threads that work on it.
#[derive(Default)]
pub(super) struct Ledger {
    pub accounts: [Account; Kernel::ALL.len()],
    pub sample: Sample,
    pub spent: Cost,
    /// Whether an index has had a turn.
    pub has_index: bool,
}

/// One for each kind of [`Pairs`].
type Ledgers = [Mutex<Ledger>; 2];

impl Ledger {
    pub fn of<'a>(board: BoardContext<'a>, pairs: Pairs) -> MutexGuard<'a, Self> {
        board.shared::<Ledgers>()[pairs as usize].lock().expect("never held in a panic")
    }

    /// The board's sample, if a turn has been recorded. Most boards end in their first turn, so
    /// this makes no ledger where there is none.
    pub fn sample_so_far(board: BoardContext, pairs: Pairs) -> Option<Sample> {
        board.find::<Ledgers>()?;
        let ledger = Self::of(board, pairs);
        (ledger.spent > 0.0).then_some(ledger.sample)
    }

    /// Enters a turn that is over.
    pub fn record(&mut self, turn: &Turn) {
        let Turn { kernel, budget, .. } = turn;
        self.sample = turn.sample;
        self.spent += budget.spent();
        self.has_index |= kernel.is_index();
        let account = &mut self.accounts[*kernel as usize];
        account.add(budget.spent() - turn.setup, budget.levels, turn.answered, turn.at_hand);
        account.is_out |= turn.limit_passed.is_some();
    }
}
