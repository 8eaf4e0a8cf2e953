//! A queue that puts results back in order.

use std::collections::VecDeque;

/// Values that arrive in any order and leave in the order of their tickets.
pub(super) struct Ordered<T> {
    slots: VecDeque<Option<T>>,
    first_ticket: usize,
}

impl<T> Default for Ordered<T> {
    fn default() -> Self {
        Self { slots: VecDeque::new(), first_ticket: 0 }
    }
}

impl<T> Ordered<T> {
    /// How many tickets have been given out for values that have not yet left.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Keeps the next place in the queue, and returns its ticket.
    pub fn reserve(&mut self) -> usize {
        self.slots.push_back(None);
        self.first_ticket + self.slots.len() - 1
    }

    pub fn fill(&mut self, ticket: usize, value: T) {
        self.slots[ticket - self.first_ticket] = Some(value);
    }

    /// The value with the oldest ticket, if it has arrived.
    pub fn pop(&mut self) -> Option<T> {
        let value = self.slots.front_mut()?.take()?;
        self.slots.pop_front();
        self.first_ticket += 1;
        Some(value)
    }
}
