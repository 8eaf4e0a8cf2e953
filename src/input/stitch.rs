//! The ordered stage: it alone knows the true state, and the board, pair and line numbers.
//!
//! Its work is per chunk, except where a guess was wrong and it parses the chunk itself.

use std::io;
use std::sync::Arc;

use super::batch::{Batch, Carried, Entry, Failure, Parsed};
use super::excerpt::{Excerpt, Place};
use super::fault::{Diagnosis, Fault};
use super::parser::{Outcome, Scan, State, Stop, Titles, parse};
use super::source::Text;
use super::warning::{WarningKind, Warnings};

pub(crate) struct Stitcher {
    file: Arc<str>,
    strict: bool,
    timed: bool,
    state: State,
    lines: u64,
    boards: u64,
    carried: Option<Carried>,
    /// The first title and its line, to show if no header ever comes.
    first_title: Option<(u64, Vec<u8>)>,
    pending: Option<Pending>,
    ends_input: bool,
    done: bool,
}

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum Pending {
    Scan(io::Result<Scan>),
    End,
}

impl Stitcher {
    /// With `strict`, what would be a warning is refused. `timed` is as for [`Scan::new`].
    pub fn new(file: Arc<str>, strict: bool, timed: bool) -> Self {
        Self {
            file,
            strict,
            timed,
            state: State::Preamble,
            lines: 0,
            boards: 0,
            carried: None,
            first_title: None,
            pending: None,
            ends_input: true,
            done: false,
        }
    }

    /// Makes a new stitcher take its text as an excerpt of the input.
    pub fn within(self, Excerpt { start, board, ends_input }: Excerpt) -> Self {
        let carried = board.zip(start.pairs).map(|(board, pairs_before)| Carried {
            board: Arc::new(board),
            short_row: false,
            pairs_before,
        });
        let state = match carried {
            Some(_) => State::Pairs,
            None if start.lines == 0 => State::Preamble,
            None => State::Header,
        };
        Self { state, carried, lines: start.lines, boards: start.boards, ends_input, ..self }
    }

    /// Where the next batch starts, if an excerpt can start there.
    pub fn place(&self) -> Option<Place> {
        let pairs = self.carried.as_ref().map(|carried| carried.pairs_before);
        let place = Place { lines: self.lines, boards: self.boards, pairs };
        matches!(self.state, State::Header | State::Pairs).then_some(place)
    }

    /// Takes the next scan, or `None` at the end of the input, once `pop` has drained the one before.
    pub fn push(&mut self, scan: Option<io::Result<Scan>>) {
        if !self.done {
            self.pending = Some(scan.map_or(Pending::End, Pending::Scan));
        }
    }

    pub fn pop(&mut self) -> Option<Batch> {
        let mut batch = Batch {
            file: self.file.clone(),
            text: Text::default(),
            parsed: Parsed::default(),
            lines_before: self.lines,
            first_board: self.boards + u64::from(self.carried.is_none()),
            carried: self.carried.clone(),
            warnings: Warnings::default(),
            failure: None,
        };
        let filled = match self.pending.take()? {
            Pending::Scan(Ok(scan)) => self.fill(&mut batch, scan).map_err(Failure::Refused),
            Pending::Scan(Err(error)) => Err(Failure::Unreadable(error)),
            Pending::End => self.fill_last(&mut batch).map_err(Failure::Refused),
        };
        batch.failure = filled.err();
        self.done |= batch.failure.is_some();
        Some(batch)
    }

    /// Whether the rest of the input does not matter.
    pub fn is_done(&self) -> bool {
        self.done
    }

    fn fill(&mut self, batch: &mut Batch, Scan { mut text, guessed }: Scan) -> Result<(), Fault> {
        let Outcome { parsed, lines, titles, stop, state } = match guessed {
            Some((guess, outcome)) if guess == self.state => outcome,
            _ => parse(&text, std::mem::replace(&mut self.state, State::Ended), true, self.timed),
        };
        if let Some(Titles { count, first_line, first }) = titles {
            let line = self.lines + first_line;
            self.warn(batch, WarningKind::Title, count, line, Some(&first))?;
            self.first_title.get_or_insert((line, first));
        }
        let unread = if let Some(Stop::Full { unread }) = stop { unread } else { 0 };
        batch.text = text.split_to(text.len() - unread);
        batch.parsed = parsed;
        self.lines += lines;
        self.state = state;
        self.carry_from(batch);
        match stop {
            None => {}
            Some(Stop::Fault(diagnosis)) => return Err(self.fault(self.lines, diagnosis)),
            Some(Stop::Full { .. }) => {
                self.pending = Some(Pending::Scan(Ok(Scan { text, guessed: None })));
            }
            Some(Stop::TextAfterEnd(line)) => {
                self.done = true;
                self.warn(batch, WarningKind::TextAfterEnd, 1, self.lines, Some(&line))?;
            }
        }
        Ok(())
    }

    /// Notes the last board of `batch`, and keeps it if its pairs go on.
    fn carry_from(&mut self, batch: &Batch) {
        let Some(last) = batch.part_count().checked_sub(1) else { return };
        let part = batch.part(last);
        self.boards = part.board;
        let earlier = self.carried.take().filter(|_| !part.opens);
        self.carried = (!part.closes).then(|| Carried {
            board: earlier.map_or_else(|| Arc::new(part.grid.to_board()), |earlier| earlier.board),
            short_row: part.short_row,
            pairs_before: part.first_pair - 1 + part.pairs.len() as u64,
        });
    }

    fn fill_last(&mut self, batch: &mut Batch) -> Result<(), Fault> {
        self.done = true;
        match &self.state {
            _ if !self.ends_input => Ok(()),
            State::Ended => Ok(()),
            State::Preamble => Err(match &self.first_title {
                Some((line, title)) => self.fault(*line, Diagnosis::no_header(Some(title))),
                None => self.fault(1, Diagnosis::no_header(None)),
            }),
            State::Rows(unfinished) => {
                let Entry { width, height, .. } = unfinished.entry;
                let diagnosis = Diagnosis::missing_row(unfinished.rows_read + 1, width, height);
                Err(self.fault(self.lines + 1, diagnosis))
            }
            State::Header | State::Pairs => {
                self.warn(batch, WarningKind::CutShort, 1, self.lines, None)?;
                if self.state == State::Pairs {
                    batch.parsed.add(Entry { closes: true, ..Entry::CONTINUED });
                }
                Ok(())
            }
        }
    }

    fn warn(
        &self,
        batch: &mut Batch,
        kind: WarningKind,
        count: u64,
        line: u64,
        text: Option<&[u8]>,
    ) -> Result<(), Fault> {
        if self.strict {
            return Err(self.fault(line, kind.refuse(text)));
        }
        batch.warnings.add(&self.file, kind, count, || line);
        Ok(())
    }

    fn fault(&self, line: u64, diagnosis: Diagnosis) -> Fault {
        Fault { file: self.file.clone(), line, diagnosis }
    }
}
