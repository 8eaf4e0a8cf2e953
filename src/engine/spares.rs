//! The buffers for a job's results, which go round from the sink back to the workers.

use std::sync::Mutex;
use std::thread::{self, ThreadId};

/// One job's buffers, and the thread whose cache may still hold them.
pub(super) struct Spare<T> {
    pub value: T,
    last_user: ThreadId,
}

pub(super) struct Spares<T> {
    spares: Mutex<Vec<Spare<T>>>,
    threads: usize,
}

impl<T: Default> Spares<T> {
    pub fn new(threads: usize) -> Self {
        Self { spares: Mutex::default(), threads }
    }

    /// Prefers what this thread used last, since writing to memory in another core's cache is slow.
    /// It takes another's only if that leaves one for every thread.
    pub fn take(&self) -> Spare<T> {
        let last_user = thread::current().id();
        let mut spares = self.spares.lock().expect("never held in a panic");
        let own = spares.iter().rposition(|spare| spare.last_user == last_user);
        let index = own.or((spares.len() > self.threads).then_some(0));
        Spare {
            value: index.map(|index| spares.remove(index).value).unwrap_or_default(),
            last_user,
        }
    }

    pub fn put(&self, spare: Spare<T>) {
        self.spares.lock().expect("never held in a panic").push(spare);
    }
}
