//! The buffers for a job's results, which go round from the sink back to the workers.

use std::sync::Mutex;
use std::thread::{self, ThreadId};

use crate::board::Answer;
use crate::output::answers::JudgeText;

#[derive(Default)]
pub(super) struct Buffers {
    pub answers: Vec<Answer>,
    pub judge_text: JudgeText,
    pub table_text: Vec<u8>,
    pub board_rows: Vec<u8>,
    pub pair_rows: Vec<u8>,
    last_user: Option<ThreadId>,
}

pub(super) struct SpareBuffers {
    spares: Mutex<Vec<Buffers>>,
    threads: usize,
}

impl SpareBuffers {
    pub fn new(threads: usize) -> Self {
        Self { spares: Mutex::default(), threads }
    }

    /// Prefers what this thread used last, since writing to memory in another core's cache is slow.
    /// It takes another's only if that leaves one for every thread.
    pub fn take(&self) -> Buffers {
        let last_user = Some(thread::current().id());
        let mut spares = self.spares.lock().expect("never held in a panic");
        let own = spares.iter().rposition(|spare| spare.last_user == last_user);
        let index = own.or((spares.len() > self.threads).then_some(0));
        Buffers { last_user, ..index.map(|index| spares.remove(index)).unwrap_or_default() }
    }

    pub fn put(&self, buffers: Buffers) {
        self.spares.lock().expect("never held in a panic").push(buffers);
    }
}
