//! One thread's share: auditing, solving and formatting a job.

use std::ops::Range;
use std::time::Instant;

use super::buffers::Buffers;
use super::jobs::Job;
use super::{Format, Settings};
use crate::board::{Answer, Error, Path, Point};
use crate::input::{Audit, Batch, Part};
use crate::output::answers::JudgeText;
use crate::output::table::{CsvText, Row};
use crate::output::timings::{self, BoardTiming};
use crate::solve::route::Router;
use crate::solve::{Detail, Meter, Solver, Task};

/// A worker gives back scratch above this size, so that few hold that much at once.
const KEPT_SCRATCH_BYTES: usize = 32 << 20;

/// A finished job.
pub(crate) struct Solved {
    pub(super) job: Job,
    pub(super) buffers: Buffers,
    pub(super) audit: Audit,
    pub(super) last_board: u64,
    /// The timing of a job that is a slice, and whether it closes its board.
    pub(super) slice_timing: Option<(BoardTiming, bool)>,
    /// The board that the solver could not take.
    pub(super) unsolved: Option<(u64, Error)>,
}

impl Solved {
    /// The answers in the chosen format, without a header row.
    pub fn text(&self) -> &[u8] {
        let Buffers { judge_text, table_text, .. } = &self.buffers;
        if table_text.is_empty() { judge_text.bytes() } else { table_text }
    }

    /// The rows of `--timings` for the boards that end here.
    pub fn board_rows(&self) -> &[u8] {
        &self.buffers.board_rows
    }

    /// The rows of `--pair-timings`.
    pub fn pair_rows(&self) -> &[u8] {
        &self.buffers.pair_rows
    }

    /// How far this job moves through the input.
    pub fn input_bytes(&self) -> u64 {
        if self.job.ends_batch { self.job.batch.text_bytes() as u64 } else { 0 }
    }

    /// Each part that was answered, with its answers.
    pub fn parts(&self) -> impl Iterator<Item = (Part<'_>, &[Answer])> {
        let mut answers = self.buffers.answers.as_slice();
        let parts = self.job.parts.clone().map(|index| self.job.part(index));
        parts.take_while(|part| part.board <= self.last_board).map(move |part| {
            let part = part.slice(0..part.pairs.len().min(answers.len()));
            (part, answers.split_off(..part.pairs.len()).unwrap_or_default())
        })
    }
}

pub(super) struct Worker<'a> {
    settings: &'a Settings,
    solver: Solver,
    meter: Meter,
}

impl<'a> Worker<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        let detail = match (settings.board_timings, settings.pair_timings) {
            (_, true) => Detail::Pairs,
            (true, false) => Detail::Boards,
            (false, false) => Detail::None,
        };
        Self { settings, solver: Solver::of(settings.kernel), meter: Meter::new(detail) }
    }

    pub fn solve(&mut self, job: Job, mut buffers: Buffers) -> Solved {
        let Buffers { answers, judge_text, table_text, board_rows, pair_rows, .. } = &mut buffers;
        judge_text.clear();
        for text in [&mut *table_text, board_rows, pair_rows] {
            text.clear();
        }
        // Whatever is left from an earlier job is overwritten.
        answers.resize(job.pair_count(), Answer::Impossible);
        let mut text = match self.settings.format {
            Some(Format::Judge) => Text::Judge(judge_text),
            Some(Format::Csv) => Text::Csv(Box::new(CsvText::new(table_text))),
            Some(Format::JsonLines) => Text::JsonLines(table_text),
            None => Text::None,
        };
        let mut board_csv = self.settings.board_timings.then(|| CsvText::new(board_rows));
        let mut pair_csv = self.settings.pair_timings.then(|| CsvText::new(pair_rows));
        let mut router = self.settings.paths.then(Router::default);
        let mut audit = Audit::new(self.settings.strict);
        let (mut answered, mut last_board, mut most_cells) = (0, 0, 0);
        let (mut slice_timing, mut unsolved) = (None, None);

        let mut parts = job.parts.clone();
        while let Some(index) = parts.next() {
            if let (Text::Judge(text), None, None) = (&mut text, &board_csv, &pair_csv)
                && job.slice.is_none()
                && let boards @ 1.. =
                    self.solve_small(&job.batch, index..parts.end, &mut answers[answered..], text)
            {
                parts.start = index + boards;
                answered += job.batch.pairs(index..parts.start).len();
                last_board = job.batch.part(parts.start - 1).board;
                continue;
            }
            let part = audit.admit(job.part(index));
            let answers = &mut answers[answered..][..part.pairs.len()];
            let task = Task {
                grid: part.grid,
                pairs: part.pairs,
                shared: job.slice.as_ref().map(|slice| (&*slice.indexes, slice.pairs_to_come)),
            };
            most_cells = most_cells.max(part.grid.cells());
            self.meter.start();
            if let Err(error) = self.solver.answer(task, answers, &mut self.meter) {
                unsolved = Some((part.board, error));
                break;
            }
            let solved_at = self.meter.stop();
            text.add(&part, answers, router.as_mut());
            if let (Some(csv), Some(solved_at)) = (&mut board_csv, solved_at) {
                let timing = self.board_timing(&part, answers, solved_at);
                match job.slice {
                    Some(_) => slice_timing = Some((timing, part.closes)),
                    None => timing.write(csv),
                }
            }
            if let Some(csv) = &mut pair_csv {
                self.write_pair_timings(csv, &part, answers);
            }
            (answered, last_board) = (answered + answers.len(), part.board);
            if audit.has_refused() {
                break;
            }
        }

        drop((text, board_csv, pair_csv));
        answers.truncate(answered);
        if self.settings.kernel.scratch_bytes(most_cells) > KEPT_SCRATCH_BYTES {
            self.solver = Solver::of(self.settings.kernel);
        }
        Solved { job, buffers, audit, last_board, slice_timing, unsolved }
    }

    /// Answers the small boards at the start of `parts` together, and returns how many there are.
    #[inline(never)]
    fn solve_small(
        &mut self,
        batch: &Batch,
        parts: Range<usize>,
        answers: &mut [Answer],
        text: &mut JudgeText,
    ) -> usize {
        let (boards, pairs) = (batch.sound_boards(parts.clone()), batch.pairs(parts.clone()));
        let count = self.solver.answer_small(boards, pairs, answers);
        let parts = parts.start..parts.start + count;
        let mut answers = &*answers;
        for (pairs, board) in batch.pair_counts(parts.clone()).zip(batch.part(parts.start).board..)
        {
            text.add_board(board, answers.split_off(..pairs).expect("one for each pair"));
        }
        count
    }

    fn board_timing(&self, part: &Part, answers: &[Answer], solved_at: Instant) -> BoardTiming {
        let format_ns = solved_at.elapsed().as_nanos() as u64;
        let (kernel, its_pairs) = self.meter.main_kernel().unwrap_or((self.settings.kernel, 0));
        BoardTiming {
            board: part.board,
            width: part.grid.width() as u64,
            height: part.grid.height() as u64,
            pairs: answers.len() as u64,
            impossible: answers.iter().filter(|&&answer| answer == Answer::Impossible).count()
                as u64,
            solver: (kernel.name(), its_pairs as u64),
            parse_ns: part.parse_ns,
            prepare_ns: self.meter.prepare_ns(),
            solve_ns: self.meter.solve_ns(),
            format_ns,
        }
    }

    fn write_pair_timings(&self, csv: &mut CsvText, part: &Part, answers: &[Answer]) {
        let mut rows = rows(part, answers);
        for step in self.meter.steps() {
            for row in rows.by_ref().take(step.pairs) {
                timings::write_pair(csv, row, step.kernel.name(), step.pairs as u64, step.ns);
            }
        }
    }
}

/// Where a job's answers are being written.
enum Text<'a> {
    None,
    Judge(&'a mut JudgeText),
    Csv(Box<CsvText<'a>>),
    JsonLines(&'a mut Vec<u8>),
}

impl Text<'_> {
    /// With a `router`, a table's rows get their paths.
    #[inline(always)]
    fn add(&mut self, part: &Part, answers: &[Answer], router: Option<&mut Router>) {
        match self {
            Self::None => {}
            Self::Judge(text) => {
                if part.opens {
                    text.open_board(part.board);
                }
                text.add_answers(part.first_pair, answers);
                if part.closes {
                    text.close_board();
                }
            }
            Self::Csv(csv) => {
                write_rows(part, answers, router, |row, path| row.write_csv(csv, path))
            }
            Self::JsonLines(out) => {
                write_rows(part, answers, router, |row, path| row.write_json(out, path))
            }
        }
    }
}

fn write_rows(
    part: &Part,
    answers: &[Answer],
    router: Option<&mut Router>,
    mut write: impl FnMut(Row, Option<&[Point]>),
) {
    let Some(router) = router else { return rows(part, answers).for_each(|row| write(row, None)) };
    router.load(part.grid);
    for row in rows(part, answers) {
        let path = row.answer.segments().and_then(|_| router.path(row.pair));
        write(row, Some(path.as_ref().map_or(&[], Path::points)));
    }
}

fn rows(part: &Part, answers: &[Answer]) -> impl Iterator<Item = Row> {
    let numbered = (part.first_pair..).zip(part.pairs).zip(answers);
    numbered.map(|((number, &pair), &answer)| Row { board: part.board, number, pair, answer })
}
