//! Reading a stream on a thread of its own, so that a writer who pauses holds nothing up.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::{Duration, Instant};

/// What one read asks for.
const BLOCK_BYTES: usize = 64 << 10;
const BLOCKS_AHEAD: usize = 8;
/// How long to wait for a first byte. The caller then gets a turn, in which it can give up.
const IDLE_WAIT: Duration = Duration::from_millis(100);
/// How long to wait for the rest. A writer who is slower than this gets answers as it goes.
const BURST_WAIT: Duration = Duration::from_millis(10);

pub(super) struct Pipe(Receiver<io::Result<Vec<u8>>>);

impl Pipe {
    /// The thread ends with the stream, or at its first read after the pipe is dropped.
    pub fn new(mut reader: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = sync_channel(BLOCKS_AHEAD);
        let on_failure = sender.clone();
        let read_all = move || {
            let mut buffer = vec![0; BLOCK_BYTES];
            loop {
                let block = match reader.read(&mut buffer) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    read => read.map(|count| buffer[..count].to_vec()),
                };
                let goes_on = block.as_ref().is_ok_and(|block| !block.is_empty());
                if sender.send(block).is_err() || !goes_on {
                    break;
                }
            }
        };
        if let Err(error) = std::thread::Builder::new().spawn(read_all) {
            _ = on_failure.send(Err(error));
        }
        Self(receiver)
    }

    /// Extends `bytes` to at least `wanted`, unless the stream pauses or ends. Says whether it ended.
    pub fn fill(&self, bytes: &mut Vec<u8>, wanted: usize) -> io::Result<bool> {
        let mut deadline = Instant::now() + IDLE_WAIT;
        while bytes.len() < wanted {
            let block = match self
                .0
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
            {
                Ok(block) => block?,
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("its reader failed"))?,
            };
            if block.is_empty() {
                return Ok(true);
            }
            bytes.extend_from_slice(&block);
            deadline = deadline.min(Instant::now() + BURST_WAIT);
        }
        Ok(false)
    }
}
