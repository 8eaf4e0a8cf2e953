//! An allowance of work, and a record of what was done with it.

use std::sync::Mutex;

use super::prices::{Cost, Operation};

type Counts = [f64; Operation::ALL.len()];

static TOTALS: Mutex<Counts> = Mutex::new([0.0; _]);

/// Each operation's name, and how many the timed runs of this process have counted.
#[cfg(feature = "cli")]
pub(crate) fn operations_counted() -> impl Iterator<Item = (String, f64)> {
    let totals = *TOTALS.lock().expect("never held in a panic");
    Operation::ALL.iter().map(|operation| format!("{operation:?}")).zip(totals)
}

pub(in crate::solve) struct Budget {
    limit: Cost,
    spent: Cost,
    /// The levels that searches have advanced by.
    pub levels: f64,
    counts: Counts,
}

impl Budget {
    #[inline]
    pub fn of(limit: Cost) -> Self {
        Self { limit, spent: 0.0, levels: 0.0, counts: [0.0; _] }
    }

    #[inline]
    pub fn unlimited() -> Self {
        Self::of(Cost::INFINITY)
    }

    #[inline(always)]
    pub fn spend(&mut self, operation: Operation, count: f64) {
        self.spent += operation.times(count);
        self.counts[operation as usize] += count;
    }

    #[inline(always)]
    pub fn spent(&self) -> Cost {
        self.spent
    }

    #[inline(always)]
    pub fn left(&self) -> Cost {
        self.limit - self.spent
    }

    #[inline(always)]
    pub fn is_used_up(&self) -> bool {
        self.spent >= self.limit
    }

    /// Moves its counts to [`operations_counted`].
    pub fn publish(&mut self) {
        let mut totals = TOTALS.lock().expect("never held in a panic");
        for (total, count) in totals.iter_mut().zip(&mut self.counts) {
            *total += std::mem::take(count);
        }
    }
}
