//! Reading a stream on a thread of its own, so that a writer who pauses holds nothing up.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

/// What one read asks for.
const BLOCK_BYTES: usize = 64 << 10;
const BLOCKS_AHEAD: usize = 8;
/// How long to wait for a first byte. The caller then gets a turn, in which it can give up.
const IDLE_WAIT: Duration = Duration::from_millis(100);
/// How long to wait for the rest. A writer who is slower than this gets answers as it goes.
const BURST_WAIT: Duration = Duration::from_millis(10);
/// Enough of a stream's start to tell its compression or its encoding.
const START_BYTES: usize = 4;

/// What one read gave. An empty block ends the stream.
type Block = io::Result<Vec<u8>>;

pub(super) struct Pipe {
    blocks: Receiver<Block>,
}

impl Pipe {
    /// Starts a thread, which calls `open` and reads what that gives. The thread ends with the
    /// stream, or at its first read after the pipe is dropped.
    pub fn new<R: Read>(open: impl FnOnce() -> io::Result<R> + Send + 'static) -> Self {
        let (sender, blocks) = sync_channel(BLOCKS_AHEAD);
        let thread_sender = sender.clone();
        let started = thread::Builder::new().spawn(move || {
            if let Err(error) = open().and_then(|reader| send_blocks(reader, &thread_sender)) {
                _ = thread_sender.send(Err(error));
            }
        });
        if let Err(error) = started {
            _ = sender.send(Err(error));
        }
        Self { blocks }
    }

    /// Extends `bytes` to at least `wanted`, unless the stream pauses or ends. Says whether it ended.
    pub fn fill(&self, bytes: &mut Vec<u8>, wanted: usize) -> io::Result<bool> {
        let mut deadline = Instant::now() + IDLE_WAIT;
        while bytes.len() < wanted {
            let time_left = deadline.saturating_duration_since(Instant::now());
            let block = match self.blocks.recv_timeout(time_left) {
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

fn send_blocks(mut reader: impl Read, sender: &SyncSender<Block>) -> io::Result<()> {
    let mut buffer = vec![0; BLOCK_BYTES];
    loop {
        let count = match reader.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read?,
        };
        let is_unwanted = sender.send(Ok(buffer[..count].to_vec())).is_err();
        if count == 0 || is_unwanted {
            return Ok(());
        }
    }
}

/// The first few bytes of `stream`, and the whole stream again.
pub(super) fn peek_start(mut stream: impl Read) -> io::Result<(Vec<u8>, impl Read)> {
    let mut start = Vec::new();
    stream.by_ref().take(START_BYTES as u64).read_to_end(&mut start)?;
    // A terminal that has given its end would wait again if it were asked twice.
    let has_ended = start.len() < START_BYTES;
    let rest = stream.take(if has_ended { 0 } else { u64::MAX });
    Ok((start.clone(), Cursor::new(start).chain(rest)))
}
