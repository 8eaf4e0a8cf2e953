//! A finished job, as a sink sees it.

use crate::board::{Answer, Board, Pair, Point};
use crate::input::{Boards, Part, Span};
use crate::solve::{Lap, PairTime};

/// What a worker finds out about a job.
#[derive(Default)]
pub(super) struct Results {
    pub answers: Vec<Answer>,
    /// The paths, end to end, if they were asked for.
    pub points: Vec<Point>,
    pub groups: Vec<Group>,
    pub pair_times: Vec<PairTime>,
}

/// What was solved together: one part, or many whole boards that are small or on maps.
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the toolkit reports timings"))]
pub(crate) struct Group {
    pub span: Span,
    /// Present if the work is timed.
    pub lap: Option<Lap>,
}

/// Some consecutive answers: those of many small boards, or of some of one board's pairs.
///
/// [`Engine::solve_with`](crate::Engine::solve_with) has an example. Where one ends and the next
/// begins depends on the threads and the release, and one may be empty.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub(crate) boards: &'a Boards,
    pub(super) span: &'a Span,
    pub(super) results: &'a Results,
    pub(super) input_bytes: u64,
}

impl<'a> Solved<'a> {
    /// The answers to all its pairs, in order.
    pub fn answers(self) -> &'a [Answer] {
        &self.results.answers
    }

    /// If paths were asked for, those of all its pairs end to end. Each has [`Answer::points`] points.
    pub(crate) fn points(self) -> &'a [Point] {
        &self.results.points
    }

    /// The groups that make it up, in order.
    #[cfg(feature = "cli")]
    pub(crate) fn groups(self) -> &'a [Group] {
        &self.results.groups
    }

    /// If pairs are timed, how each was answered.
    #[cfg(feature = "cli")]
    pub(crate) fn pair_times(self) -> &'a [PairTime] {
        &self.results.pair_times
    }

    /// How far it moves through the input.
    pub(crate) fn input_bytes(self) -> u64 {
        self.input_bytes
    }

    /// What it has of each board, in order.
    pub fn parts(self) -> impl Iterator<Item = SolvedPart<'a>> {
        let mut rest = self.points();
        self.parts_of(self.span).map(move |(part, answers)| {
            let count = match rest {
                [] => 0,
                _ => answers.iter().map(|answer| answer.points()).sum(),
            };
            let points = rest.split_off(..count).expect("each answer has its path");
            SolvedPart { part, answers, points }
        })
    }

    /// The answers to the span of a group.
    #[inline(always)]
    #[cfg(feature = "cli")]
    pub(crate) fn answers_of(self, span: &Span) -> &'a [Answer] {
        &self.answers()[span.pairs.start - self.span.pairs.start..][..span.pairs.len()]
    }

    /// Each part in the span of a group, with its answers.
    #[inline(always)]
    pub(crate) fn parts_of(self, span: &'a Span) -> impl Iterator<Item = (Part<'a>, &'a [Answer])> {
        span.parts.clone().map(move |index| {
            let part = self.boards.part_within(index, &span.pairs);
            (part, &self.answers()[part.offset - self.span.pairs.start..][..part.pairs.len()])
        })
    }

    pub(super) fn last_board(self) -> Option<u64> {
        self.span.parts.clone().next_back().map(|index| self.boards.board_number(index))
    }
}

/// A board, with some consecutive pairs of it and their answers.
///
/// A board with many pairs comes in several parts, so that they need not all be in memory.
/// One with no pairs has a part too. Where a board is cut depends on the threads and the release.
///
/// ```
/// use minlink::{Engine, Input, InputError};
///
/// // Each board's width, and how many of its pairs are impossible.
/// let (mut boards, mut impossible) = (Vec::new(), 0);
/// Engine::new().solve(Input::open("data/sample.in")?, |part| {
///     if part.is_first() {
///         impossible = 0;
///     }
///     assert_eq!(part.pairs().len(), part.answers().len());
///     impossible += part.answers().iter().filter(|answer| answer.segments().is_none()).count();
///     if part.is_last() {
///         boards.push((part.to_board().width(), impossible));
///     }
///     Ok::<(), InputError>(())
/// })?;
/// assert_eq!(boards, [(4, 0), (7, 1)]);
/// # Ok::<(), InputError>(())
/// ```
#[derive(Clone, Copy)]
pub struct SolvedPart<'a> {
    pub(crate) part: Part<'a>,
    answers: &'a [Answer],
    points: &'a [Point],
}

impl<'a> SolvedPart<'a> {
    /// The board's number in the input, from 1.
    pub fn board_number(self) -> u64 {
        self.part.board
    }

    /// A copy of the board. On a map that is the land, on which water is a piece.
    pub fn to_board(self) -> Board {
        self.part.grid.to_board()
    }

    /// What a scenario calls the board's map. Other inputs have no maps.
    pub fn map_name(self) -> Option<&'a str> {
        self.part.map.map(|map| map.name.as_str())
    }

    /// Whether this is the first part of its board.
    pub fn is_first(self) -> bool {
        self.part.opens
    }

    /// Whether this is the last part of its board. A board with a fault among its pairs has none.
    pub fn is_last(self) -> bool {
        self.part.closes
    }

    /// The number of its first pair among those of the board, from 1.
    pub fn first_pair_number(self) -> u64 {
        self.part.first_pair
    }

    /// Its pairs, in order.
    pub fn pairs(self) -> &'a [Pair] {
        self.part.pairs
    }

    /// The answer to each pair.
    pub fn answers(self) -> &'a [Answer] {
        self.answers
    }

    /// Each pair's path, as its start, each corner and its end. It is empty if the pair is
    /// impossible, or the engine is not [to find paths](crate::Engine::with_paths).
    pub fn paths(self) -> impl Iterator<Item = &'a [Point]> {
        let mut rest = self.points;
        self.answers.iter().map(move |answer| rest.split_off(..answer.points()).unwrap_or(&[]))
    }
}

impl std::fmt::Debug for Solved<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.parts()).finish()
    }
}

impl std::fmt::Debug for SolvedPart<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SolvedPart")
            .field("board_number", &self.board_number())
            .field("first_pair_number", &self.first_pair_number())
            .field("answers", &self.answers)
            .finish_non_exhaustive()
    }
}
