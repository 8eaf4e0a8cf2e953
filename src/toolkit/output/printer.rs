//! The engine's sink for text: the answers in one of three formats, and the two tables of timings.

use std::collections::HashMap;
use std::time::Instant;

use super::buffer::Buffer;
use super::judge_text::JudgeText;
use super::table::{self, Csv, JsonLines, PathColumns, Syntax};
use super::timings::{self, BoardTiming, Share};
use crate::board::Point;
use crate::engine::{Engine, Group, Solved, Summary};
use crate::input::{Input, InputError, Span};
use crate::problem::Conventions;
use crate::solve::Detail;

/// How answers are written.
#[derive(Clone, Copy, PartialEq, Debug, Default, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Format {
    #[default]
    Judge,
    Csv,
    #[serde(rename = "jsonl")]
    JsonLines,
}

/// What is to be written. The default is judge text alone.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layout {
    pub format: Format,
    pub board_timings: bool,
    pub pair_timings: bool,
}

/// One job's text, with no header rows.
#[derive(Default)]
pub(crate) struct Printed {
    judge_text: JudgeText,
    /// The answers in any other form.
    table: Buffer,
    board_rows: Buffer,
    pair_rows: Buffer,
    /// The timing of a job that is a slice, and whether it closes its board.
    slice_timing: Option<(BoardTiming, bool)>,
}

impl Printed {
    pub fn answers(&self) -> &[u8] {
        if self.table.bytes().is_empty() { self.judge_text.bytes() } else { self.table.bytes() }
    }

    /// The rows of `--timings` for the boards that end here.
    pub fn board_rows(&self) -> &[u8] {
        self.board_rows.bytes()
    }

    /// The rows of `--pair-timings`.
    pub fn pair_rows(&self) -> &[u8] {
        self.pair_rows.bytes()
    }
}

/// Runs the engine, and turns what it finds into text.
#[derive(Default)]
pub(crate) struct Printer {
    layout: Layout,
    /// The sum over the slices so far of a board that has not ended.
    open_board: Option<BoardTiming>,
}

impl Printer {
    pub fn new(layout: Layout) -> Self {
        Self { layout, open_board: None }
    }

    /// [`Engine::solve_with`], with the text of each job for `sink`. Coordinates and wording are the input's.
    pub fn run<'a, E: From<InputError> + Send>(
        &mut self,
        input: impl Into<Input<'a>>,
        engine: &Engine,
        mut sink: impl FnMut(Solved, &Printed) -> Result<(), E> + Send,
    ) -> Result<Summary, E> {
        let Self { layout, open_board } = self;
        let detail = match (layout.board_timings, layout.pair_timings) {
            (_, true) => Detail::Pairs,
            (true, false) => Detail::Boards,
            (false, false) => Detail::None,
        };
        let input = input.into();
        let conventions = input.conventions;
        let format = |solved: Solved, printed: &mut Printed| {
            layout.print(solved, conventions, PathColumns::of(engine), printed)
        };
        Engine { detail, ..engine.clone() }.solve_with(input, format, |solved, printed| {
            // The slices of a board are added up here, in order, and make one row.
            if let Some((slice, closes)) = printed.slice_timing.take() {
                let sum = open_board.take().map_or(slice, |earlier| earlier.plus(&slice));
                if closes { sum.write(&mut printed.board_rows) } else { *open_board = Some(sum) }
            }
            sink(solved, printed)
        })
    }

    /// The row of `--timings` so far for a board that goes on after the excerpt that was run.
    pub fn open_board_row(&self) -> Vec<u8> {
        let mut row = Buffer::default();
        if let Some(timing) = &self.open_board {
            timing.write(&mut row);
        }
        row.bytes().to_vec()
    }
}

impl Layout {
    /// Replaces `printed` by the text of one job.
    fn print(
        self,
        solved: Solved,
        Conventions { from_zero, wording, .. }: Conventions,
        columns: PathColumns,
        printed: &mut Printed,
    ) {
        let Printed { judge_text, table, board_rows, pair_rows, slice_timing } = printed;
        judge_text.clear();
        table.clear();
        board_rows.clear();
        pair_rows.clear();
        let mut points = solved.points();
        for Group { span, lap } in solved.groups() {
            // The time that the answers' text takes is part of the boards' timings.
            let timed =
                lap.as_ref().filter(|_| self.board_timings).map(|lap| (lap, Instant::now()));
            match self.format {
                Format::Judge if wording.is_one_word() => {
                    for &answer in solved.answers_of(span) {
                        let word = wording.reply(answer).to_string();
                        table.add(|line| _ = line.text(word.as_bytes()).text(b"\n"));
                    }
                }
                Format::Judge => print_judge_text(solved, span, judge_text),
                Format::Csv => {
                    Self::print_table::<Csv>(from_zero, solved, span, columns, &mut points, table)
                }
                Format::JsonLines => Self::print_table::<JsonLines>(
                    from_zero,
                    solved,
                    span,
                    columns,
                    &mut points,
                    table,
                ),
            }
            let Some((lap, start)) = timed else { continue };
            let share = Share::new(lap, start.elapsed().as_nanos() as u64, span.parts.len() as u64);
            for (part, answers) in solved.parts_of(span) {
                let timing = BoardTiming::new(part, answers, share);
                if part.opens && part.closes {
                    timing.write(board_rows);
                } else {
                    *slice_timing = Some((timing, part.closes));
                }
            }
        }
        if self.pair_timings {
            let rows = solved
                .parts()
                .flat_map(|solved| table::rows(solved.part, solved.answers(), from_zero));
            timings::write_pairs(pair_rows, rows, solved.pair_times());
        }
    }

    #[inline(never)]
    fn print_table<S: Syntax>(
        from_zero: bool,
        solved: Solved,
        span: &Span,
        columns: PathColumns,
        points: &mut &[Point],
        text: &mut Buffer,
    ) {
        // Each map's name is escaped once, since every line may be a board of its own.
        let mut map_fields = HashMap::new();
        for (part, answers) in solved.parts_of(span) {
            let map_field: &[u8] = match part.map {
                Some(map) => {
                    map_fields.entry(map.identity).or_insert_with(|| S::map_field(&map.name))
                }
                None => &[],
            };
            let rows = table::rows(part, answers, from_zero);
            table::write::<S>(text, rows, columns, points, map_field);
        }
    }
}

#[inline(never)]
fn print_judge_text(solved: Solved, span: &Span, text: &mut JudgeText) {
    let mut answers = solved.answers_of(span);
    // A group of several parts has only whole boards.
    if span.parts.len() > 1 {
        let boards =
            solved.boards.whole_boards(span).zip(solved.boards.board_number(span.parts.start)..);
        for ((_, pairs), board) in boards {
            text.add_board(board, answers.split_off(..pairs).expect("one for each pair"));
        }
        return;
    }
    let part = solved.boards.part_within(span.parts.start, &span.pairs);
    if part.opens {
        text.open_board(part.board);
    }
    text.add_answers(part.first_pair, answers);
    if part.closes {
        text.close_board();
    }
}
