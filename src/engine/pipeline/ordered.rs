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
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn reserve(&mut self) -> usize {
        self.slots.push_back(None);
        self.first_ticket + self.slots.len() - 1
    }

    pub fn fill(&mut self, ticket: usize, value: T) {
        self.slots[ticket - self.first_ticket] = Some(value);
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.slots.front(), Some(Some(_)))
    }

    pub fn pop(&mut self) -> T {
        self.first_ticket += 1;
        self.slots.pop_front().flatten().expect("checked by is_ready")
    }
}
