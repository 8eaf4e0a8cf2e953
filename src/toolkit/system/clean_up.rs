//! The one registry of what must be undone even if the process is interrupted:
//! running programs, unfinished files and temporary folders.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

static REGISTRY: Mutex<Registry> = Mutex::new(Registry { next_id: 0, actions: BTreeMap::new() });

pub(crate) struct Registry {
    /// Ids only grow, so the map holds the actions in the order in which they were added.
    next_id: u64,
    actions: BTreeMap<u64, Box<dyn FnOnce() + Send>>,
}

/// An action that runs once: when this is dropped, or on an interrupt if that comes first.
/// Dropping it locks the registry, so release your own lock before that.
#[must_use]
pub(crate) struct CleanUp {
    id: u64,
}

/// Locks the registry. An interrupt waits for the lock, so it cannot come between
/// creating a thing and registering its removal.
pub(crate) fn registry() -> MutexGuard<'static, Registry> {
    REGISTRY.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Registry {
    pub fn add(&mut self, action: impl FnOnce() + Send + 'static) -> CleanUp {
        self.next_id += 1;
        self.actions.insert(self.next_id, Box::new(action));
        CleanUp { id: self.next_id }
    }

    /// Forgets an action without running it.
    pub fn cancel(&mut self, clean_up: &CleanUp) {
        self.actions.remove(&clean_up.id);
    }
}

impl Drop for CleanUp {
    fn drop(&mut self) {
        // The lock is held meanwhile, so that an interrupt cannot leave the action half done.
        let mut registry = registry();
        if let Some(action) = registry.actions.remove(&self.id) {
            action();
        }
    }
}

/// An action that runs only on an interrupt, and only until this is dropped.
pub(crate) struct OnInterrupt(CleanUp);

pub(crate) fn on_interrupt(action: impl FnOnce() + Send + 'static) -> OnInterrupt {
    OnInterrupt(registry().add(action))
}

impl Drop for OnInterrupt {
    fn drop(&mut self) {
        registry().cancel(&self.0);
    }
}

/// Runs every action, for a process that is about to end. The newest goes first, so a
/// program is killed before the folder that it writes to is removed.
///
/// The registry stays locked for good, which stops any thread that would start or finish more.
pub(super) fn run_all() {
    let mut registry = registry();
    while let Some((_, action)) = registry.actions.pop_last() {
        action();
    }
    std::mem::forget(registry);
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::registry;

    #[test]
    fn an_action_runs_when_dropped_unless_it_was_cancelled() {
        let (sender, ran) = mpsc::channel();
        let [kept, cancelled] = ["kept", "cancelled"].map(|name| {
            let sender = sender.clone();
            registry().add(move || sender.send(name).unwrap())
        });
        registry().cancel(&cancelled);
        assert!(ran.try_recv().is_err());
        drop((kept, cancelled));
        assert_eq!(Vec::from_iter(ran.try_iter()), ["kept"]);
    }
}
