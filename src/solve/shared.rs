//! What a board keeps from one set of its pairs to the next, for all threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use super::interface::Store;

/// One board's indexes, and the planner's record of what the board has cost so far.
///
/// It stands for one grid under one rule. Every [`Task`](super::Task) that names it must have both.
#[derive(Default)]
pub(crate) struct Shared {
    /// Odd, where a solver gives even ones to the boards that it has to itself.
    pub(super) identity: u64,
    pub(super) store: Store,
    /// Present if the board is lasting. Solvers watch it to learn when the board has gone.
    lifeline: Option<Arc<()>>,
    /// The pairs that have been [counted](Self::expect_as_many_again), on all threads.
    pairs_asked: AtomicU64,
}

impl Shared {
    /// For a board whose pairs all come in one call. `identity` is even, and new to the solver.
    pub(super) fn for_one_call(identity: u64) -> Self {
        Self { identity, ..Self::default() }
    }

    /// For a board whose pairs come together, though in several slices.
    pub fn for_slices() -> Arc<Self> {
        Arc::new(Self { identity: next_identity(), ..Self::default() })
    }

    /// For a board that may be asked again at any time, with other boards in between. Each solver
    /// keeps it loaded, and expects as many pairs again as the board has been asked.
    pub fn lasting() -> Arc<Self> {
        let lifeline = Some(Arc::new(()));
        Arc::new(Self { identity: next_identity(), lifeline, ..Self::default() })
    }

    pub fn is_lasting(&self) -> bool {
        self.lifeline.is_some()
    }

    /// Counts `pairs` as asked, and guesses how many will follow them on a board whose end is not
    /// known: as many as came before them. The planner then builds an index once searching has
    /// cost about its price, which at worst doubles the cost of the best choice in hindsight.
    pub(super) fn expect_as_many_again(&self, pairs: usize) -> u64 {
        self.pairs_asked.fetch_add(pairs as u64, Relaxed).max(1)
    }

    /// The memory that the board's indexes hold now.
    pub fn index_bytes(&self) -> usize {
        self.store.reserved_bytes()
    }

    /// If the board is lasting, a reference that dies with it.
    pub(super) fn watch(&self) -> Weak<()> {
        self.lifeline.as_ref().map_or_else(Weak::new, Arc::downgrade)
    }
}

fn next_identity() -> u64 {
    static NEXT_IDENTITY: AtomicU64 = AtomicU64::new(1);
    NEXT_IDENTITY.fetch_add(2, Relaxed)
}
