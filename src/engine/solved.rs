//! A finished job, as a sink sees it.

use crate::board::{Answer, Point};
use crate::input::{Boards, Part, Span};
use crate::solve::{Lap, PairTime};

/// What a worker finds out about a job.
#[derive(Default)]
pub(super) struct Results {
    pub answers: Vec<Answer>,
    pub points: Vec<Point>,
    pub groups: Vec<Group>,
    pub pair_times: Vec<PairTime>,
}

/// What was solved together: one part, or many small whole boards.
pub(crate) struct Group {
    pub span: Span,
    /// Present if the work is timed.
    pub lap: Option<Lap>,
}

#[derive(Clone, Copy)]
pub(crate) struct Solved<'a> {
    pub boards: &'a Boards,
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
    pub fn points(self) -> &'a [Point] {
        &self.results.points
    }

    /// The groups that make it up, in order.
    pub fn groups(self) -> &'a [Group] {
        &self.results.groups
    }

    /// If pairs are timed, how each was answered.
    pub fn pair_times(self) -> &'a [PairTime] {
        &self.results.pair_times
    }

    /// How far it moves through the input.
    pub fn input_bytes(self) -> u64 {
        self.input_bytes
    }

    /// Each part, with its answers.
    pub fn parts(self) -> impl Iterator<Item = (Part<'a>, &'a [Answer])> {
        self.parts_of(self.span)
    }

    /// The answers to the span of a group.
    #[inline(always)]
    pub fn answers_of(self, span: &Span) -> &'a [Answer] {
        &self.answers()[span.pairs.start - self.span.pairs.start..][..span.pairs.len()]
    }

    /// Each part in the span of a group, with its answers.
    #[inline(always)]
    pub fn parts_of(self, span: &'a Span) -> impl Iterator<Item = (Part<'a>, &'a [Answer])> {
        span.parts.clone().map(move |index| {
            let part = self.boards.part_within(index, &span.pairs);
            (part, &self.answers()[part.offset - self.span.pairs.start..][..part.pairs.len()])
        })
    }

    pub(super) fn last_board(self) -> Option<u64> {
        self.span.parts.clone().next_back().map(|index| self.boards.board_number(index))
    }
}
