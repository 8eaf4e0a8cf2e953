//! Some pairs of a board, and the places for their answers.

use super::context::BoardContext;
use super::meter::Meter;
use super::sample::Sample;
use crate::board::{Answer, Pair};

/// A search takes the pairs one at a time. An index answers all of them at once, even those
/// that a search has had.
pub(in crate::solve) struct Work<'a> {
    pub board: BoardContext<'a>,
    pub pairs: &'a [Pair],
    pub answers: &'a mut [Answer],
    pub meter: &'a mut Meter,
    pub sample: Sample,
    /// The indexes of the pairs that a kernel has finished without, since it does not cover them
    /// or its budget ran out.
    pub declined: Vec<usize>,
    /// How many answers have been given. A pair that an index answers again counts again.
    pub answered: usize,
    next: usize,
    stride: usize,
    left: usize,
    /// A bit for each of the first pairs, which is set if it was answered before its turn.
    early: u128,
}

impl<'a> Work<'a> {
    /// How many of the first pairs may be [answered early](Self::answer_early).
    pub const MOST_EARLY: usize = u128::BITS as usize;

    pub fn new(
        board: BoardContext<'a>,
        pairs: &'a [Pair],
        answers: &'a mut [Answer],
        meter: &'a mut Meter,
    ) -> Self {
        let (sample, declined, left) = (Sample::default(), Vec::new(), pairs.len());
        Self {
            board,
            pairs,
            answers,
            meter,
            sample,
            declined,
            answered: 0,
            next: 0,
            stride: 1,
            left,
            early: 0,
        }
    }

    /// Makes searches take the pairs out of order, so that the first few stand for all.
    /// Steps of the golden ratio spread evenly, and visit every pair if they share no factor with the count.
    pub fn scatter(&mut self) {
        let count = self.pairs.len();
        let is_coprime = |&stride: &usize| {
            let (mut larger, mut smaller) = (count, stride);
            while smaller > 0 {
                (larger, smaller) = (smaller, larger % smaller);
            }
            larger == 1
        };
        self.stride = (count * 618 / 1000..count).find(is_coprime).unwrap_or(1);
    }

    /// How many pairs are not answered yet.
    #[inline]
    pub fn left(&self) -> usize {
        self.left
    }

    #[inline]
    pub fn next_pair(&self) -> Option<Pair> {
        (self.left > 0).then(|| self.pairs[self.next])
    }

    /// Gives the answer to [`Self::next_pair`], whose search took `levels`.
    #[inline]
    pub fn answer_next(&mut self, answer: Answer, levels: u32) {
        self.answers[self.next] = answer;
        self.add_to_sample(self.next, levels);
        self.meter.solved(self.next..self.next + 1);
        self.left -= 1;
        self.answered += 1;
        self.move_on();
    }

    /// Answers a pair before any search has begun. The searches pass it by, and it stays out of the sample.
    #[inline]
    pub fn answer_early(&mut self, index: usize, answer: Answer) {
        self.answers[index] = answer;
        self.meter.solved(index..index + 1);
        (self.early, self.left) = (self.early | 1 << index, self.left - 1);
        if index == self.next {
            self.move_on();
        }
    }

    #[inline]
    fn move_on(&mut self) {
        while self.left > 0 {
            self.next += self.stride;
            self.next -= if self.next >= self.pairs.len() { self.pairs.len() } else { 0 };
            if self.next >= Self::MOST_EARLY || self.early >> self.next & 1 == 0 {
                return;
            }
        }
    }

    #[inline]
    pub fn add_to_sample(&mut self, index: usize, levels: u32) {
        let (grid, Pair { from, to }) = (self.board.grid, self.pairs[index]);
        let is_possible = self.answers[index] != Answer::Impossible;
        self.sample.add(levels.into(), is_possible, grid.is_piece(from) & grid.is_piece(to));
    }

    /// Notes that the next `count` pairs have their answers. The work must not be scattered.
    pub fn pass(&mut self, count: usize) {
        self.meter.solved(self.next..self.next + count);
        (self.next, self.left) = (self.next + count, self.left - count);
        self.answered += count;
    }

    /// Notes that every pair has its answer, or is declined.
    pub fn finish(&mut self) {
        self.meter.solved(0..self.pairs.len());
        self.left = 0;
        self.answered += self.pairs.len() - self.declined.len();
    }
}
