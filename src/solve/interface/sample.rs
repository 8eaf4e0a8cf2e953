//! What the searches so far have shown of a board's pairs.

const CONVINCING_PAIRS: f64 = 16.0;

#[derive(Clone, Copy, Default)]
pub(in crate::solve) struct Sample {
    pairs: f64,
    possible: f64,
    /// The pairs with a piece at both ends.
    of_pieces: f64,
    levels: f64,
    squared_levels: f64,
    /// How far a search has got with a pair that it has not finished.
    unfinished_levels: f64,
}

impl Sample {
    /// Adds a pair whose search took `levels`.
    #[inline]
    pub fn add(&mut self, levels: f64, is_possible: bool, is_of_pieces: bool) {
        self.pairs += 1.0;
        self.possible += f64::from(is_possible);
        self.of_pieces += f64::from(is_of_pieces);
        self.levels += levels;
        self.squared_levels += levels * levels;
        self.unfinished_levels = 0.0;
    }

    pub fn note_unfinished(&mut self, levels: f64) {
        self.unfinished_levels = self.unfinished_levels.max(levels);
    }

    /// Makes it count as at most so many pairs, so that later ones can soon outweigh it.
    pub fn fade_to(&mut self, pairs: f64) {
        let kept = pairs / self.pairs.max(pairs);
        let Self { pairs, possible, of_pieces, levels, squared_levels, unfinished_levels } = self;
        for sum in [pairs, possible, of_pieces, levels, squared_levels] {
            *sum *= kept;
        }
        *unfinished_levels = 0.0;
    }

    pub fn pairs(&self) -> f64 {
        self.pairs
    }

    pub fn possible_share(&self) -> f64 {
        (self.possible + 0.5) / (self.pairs + 0.5)
    }

    pub fn share_of_pieces(&self) -> f64 {
        (self.of_pieces + 0.5) / (self.pairs + 0.5)
    }

    /// The levels that so many more pairs will take, the unfinished one included.
    pub fn levels_for(&self, pairs: f64) -> f64 {
        let with_unfinished = self.with_unfinished();
        with_unfinished.levels / with_unfinished.pairs.max(1.0) * (pairs - 1.0).max(0.0)
            + self.unfinished_levels.max(self.levels / self.pairs.max(1.0))
    }

    /// The mean weighted towards the long searches, since those that end in a sealed pocket say little.
    pub fn typical_levels(&self) -> f64 {
        let with_unfinished = self.with_unfinished();
        (with_unfinished.squared_levels / with_unfinished.levels.max(1.0)).max(1.0)
    }

    /// The greater of the typical levels and a `guess` from the board's shape, as far as the pairs
    /// so far leave room for it. A few short searches prove nothing in a maze, but many do.
    pub fn levels_or(&self, guess: f64) -> f64 {
        let typical = self.typical_levels();
        guess.min(typical * CONVINCING_PAIRS / self.possible.max(1.0)).max(typical)
    }

    /// An unfinished search is taken to be half done.
    fn with_unfinished(mut self) -> Self {
        if self.unfinished_levels > 0.0 {
            self.add(2.0 * self.unfinished_levels, true, true);
        }
        self
    }
}
