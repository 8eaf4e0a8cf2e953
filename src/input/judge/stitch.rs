//! The ordered stage: it alone knows the true state, and the board, pair and line numbers.
//!
//! Its work is per chunk, except where a guess was wrong and it parses the chunk itself.

use std::sync::Arc;

use super::batch::{Due, JudgeBatch};
use super::excerpt::{Excerpt, Place};
use super::parser::{Outcome, State, Stop, Titles, parse};
use super::scan::Scan;
use crate::input::boards::{Boards, Entry, Numbering, OpenBoard};
use crate::input::bytes::{Integrity, Source, Text};
use crate::input::error::{Diagnosis, Fault, InputError};
use crate::input::stitch::Stitch;
use crate::input::warning::{WarningKind, Warnings};

pub(crate) struct Stitcher {
    file: Arc<str>,
    integrity: Integrity,
    strict: bool,
    timed: bool,
    /// Typed input ends at its closing line, without waiting for Ctrl-D.
    is_typed: bool,
    state: State,
    lines: u64,
    numbering: Numbering,
    /// The first title and its line, to show if no header ever comes.
    first_title: Option<(u64, Vec<u8>)>,
    pending: Option<Pending>,
    /// Why none of the input is to be parsed.
    refusal: Option<InputError>,
    /// Whether the text goes to the end of its input, as that of an excerpt may not.
    ends_input: bool,
    is_done: bool,
}

#[expect(clippy::large_enum_variant, reason = "there is only ever one")]
enum Pending {
    Scan(Result<Scan, InputError>),
    End,
}

impl Stitch for Stitcher {
    type Scan = Result<Scan, InputError>;
    type Job = JudgeBatch;

    fn push(&mut self, scan: Option<Result<Scan, InputError>>) {
        if !self.is_done {
            self.pending = Some(scan.map_or(Pending::End, Pending::Scan));
        }
    }

    fn pop(&mut self) -> Option<(JudgeBatch, usize)> {
        let pending = self.pending.take()?;
        let mut batch = JudgeBatch {
            file: self.file.clone(),
            strict: self.strict,
            text: Text::default(),
            boards: Boards::default(),
            lines_before: self.lines,
            due: self.due(),
            start: self.place(),
            warnings: Warnings::default(),
            failure: None,
        };
        batch.failure = match pending {
            _ if self.refusal.is_some() => self.refusal.take(),
            Pending::Scan(Ok(scan)) => self.fill(&mut batch, scan).err().map(Into::into),
            Pending::Scan(Err(error)) => Some(error),
            Pending::End => self.fill_last(&mut batch).err().map(Into::into),
        };
        // This comes after the parsing, so that nothing parsed from a changed file is handed on.
        if let Err(change) = self.integrity.require_unchanged() {
            batch.boards = Boards::default();
            batch.failure = Some(change);
            self.pending = None;
        }
        batch.boards.number(&mut self.numbering);
        self.is_done |= batch.failure.is_some() || self.is_typed && self.state == State::Ended;
        let weight = batch.text.len() + batch.boards.bytes();
        Some((batch, weight))
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}

impl Stitcher {
    /// With `strict`, what would be a warning is refused. With `timed`, boards are timed.
    pub(in crate::input) fn new(
        source: &Source,
        excerpt: Excerpt,
        strict: bool,
        timed: bool,
    ) -> Self {
        let Excerpt { start, board, ends_input } = excerpt;
        let open = board.zip(start.pairs).map(|(board, pairs_before)| OpenBoard {
            board: Some(Arc::new(board)),
            short_row: false,
            pairs_before,
        });
        Self {
            file: source.name().clone(),
            integrity: source.integrity().clone(),
            strict,
            timed,
            is_typed: source.is_terminal(),
            state: match open {
                Some(_) => State::Pairs,
                None if start.lines == 0 => State::Preamble,
                None => State::Header,
            },
            lines: start.lines,
            numbering: Numbering { boards: start.boards, open },
            first_title: None,
            pending: None,
            refusal: None,
            ends_input,
            is_done: false,
        }
    }

    /// Makes the first batch fail with `error`.
    pub(in crate::input) fn refuse(&mut self, error: InputError) {
        self.refusal = Some(error);
    }

    fn due(&self) -> Due {
        match &self.state {
            State::Preamble | State::Header => Due::Header,
            State::Rows(rows) => {
                Due::Rows { width: rows.entry.width, count: rows.entry.height - rows.rows_read }
            }
            State::Pairs => Due::Pair,
            State::Ended => Due::Nothing,
        }
    }

    /// Where the next batch starts, if an excerpt can start there.
    fn place(&self) -> Option<Place> {
        let pairs = self.numbering.open.as_ref().map(|open| open.pairs_before);
        let place = Place { lines: self.lines, boards: self.numbering.boards, pairs };
        matches!(self.state, State::Header | State::Pairs).then_some(place)
    }

    /// Puts what a scan holds in `batch`. It is parsed here if its guess was wrong, or it had none.
    fn fill(
        &mut self,
        batch: &mut JudgeBatch,
        Scan { mut text, guessed }: Scan,
    ) -> Result<(), Fault> {
        let Outcome { boards, lines, titles, stop, state } = match guessed {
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
        batch.boards = boards;
        self.lines += lines;
        self.state = state;
        match stop {
            None => {}
            Some(Stop::Fault(diagnosis)) => return Err(self.fault(self.lines, diagnosis)),
            Some(Stop::Full { .. }) => {
                self.pending = Some(Pending::Scan(Ok(Scan { text, guessed: None })));
            }
            Some(Stop::TextAfterEnd(line)) => {
                self.is_done = true;
                self.warn(batch, WarningKind::TextAfterEnd, 1, self.lines, Some(&line))?;
            }
        }
        Ok(())
    }

    /// Makes `batch` that of the input's end, which may come too soon.
    fn fill_last(&mut self, batch: &mut JudgeBatch) -> Result<(), Fault> {
        self.is_done = true;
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
                    batch.boards.add(Entry { closes: true, ..Entry::CONTINUED });
                }
                Ok(())
            }
        }
    }

    /// Adds a warning to `batch`, or if that is strict fails instead.
    fn warn(
        &self,
        batch: &mut JudgeBatch,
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
        diagnosis.at(&self.file, line)
    }
}
