//! One board of a recipe, and its pairs.

use super::builder::BoardBuilder;
use super::edge_cases;
use super::ends::{Ends, empty_cells, exposed_pieces};
use super::one_case;
use super::pieces::PieceSampler;
use super::recipe::{Recipe, Sizes};
use super::rng::Rng;
use crate::board::{Board, Grid, Pair};
use crate::problem::Problem;
use crate::solve::Reach;
use crate::toolkit::output::input_text;

/// A board's pairs are drawn in slices of this many, each from its own stream.
pub(super) const SLICE_PAIRS: u64 = 1 << 15;

/// Searching costs many times what drawing does. So the boards that a person may look
/// at all get their farthest and impossible pairs by search, and later ones now and then.
const ALWAYS_SEARCHED: u64 = 100;
const SEARCH_INTERVAL: u64 = 32;

/// A board and its pairs, each of two distinct cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub board: Board,
    pub pairs: Vec<Pair>,
}

/// Makes boards, and keeps its buffers from one to the next.
#[derive(Default)]
pub(crate) struct Generator {
    reach: Reach,
}

impl Generator {
    /// Board `index`, from 0, of the file that [`write`](super::write()) makes. `recipe` must pass [`Recipe::check`].
    pub fn case(&mut self, recipe: &Recipe, index: u64) -> Case {
        let generated = self.generate(recipe, index);
        let mut pairs = Vec::with_capacity(generated.pair_count as usize);
        (0..slices(generated.pair_count)).for_each(|slice| pairs.extend(generated.pairs(slice)));
        Case { board: generated.board, pairs }
    }

    /// [`Self::case`] for any problem. A file of one case has no use for the recipe's pairs and ends.
    pub fn case_of(&mut self, problem: &Problem, recipe: &Recipe, index: u64) -> Case {
        match problem.holds_one_case() {
            true => one_case::case(problem, recipe, index),
            false => self.case(recipe, index),
        }
    }

    /// [`Self::case_of`], as a whole file.
    pub fn file_text(&mut self, problem: &Problem, recipe: &Recipe, index: u64) -> Vec<u8> {
        let Case { board, pairs } = self.case_of(problem, recipe, index);
        input_text::text(problem, [(board.grid(), &pairs[..])])
    }

    pub(super) fn generate(&mut self, recipe: &Recipe, index: u64) -> GeneratedBoard {
        let (pair_count, mut rng) = recipe.begin(index);
        let rng = &mut rng;
        let least_ends = if pair_count == 0 { 0 } else { 2 };
        let Sizes { widths, heights } = &recipe.sizes;
        let (width, height) = match pair_count {
            0 => (rng.side(widths.clone()), rng.side(heights.clone())),
            _ => recipe.sizes.draw(false, rng),
        };
        let mut builder = BoardBuilder::new(width, height, rng);
        recipe.family.draw(&mut builder, rng.density(&recipe.density), rng);
        let on_pieces = recipe.ends == Ends::Pieces;
        if !on_pieces {
            for &Pair { from, to } in &builder.intended_pairs {
                builder.board.put(from, false);
                builder.board.put(to, false);
            }
        }
        let count_ends = |grid: Grid| {
            if on_pieces { grid.piece_count() } else { grid.cells() - grid.piece_count() }
        };
        while count_ends(builder.board.grid()) < least_ends {
            builder.put(builder.any_cell(rng), on_pieces);
        }

        let BoardBuilder { board, intended_pairs: mut chosen, .. } = builder;
        let end_cells = match recipe.ends {
            Ends::Empty => Some(empty_cells(&board)),
            // Most of a map's pieces lie deep in its walls, where no path can reach them.
            Ends::Pieces if recipe.family.is_map() => {
                Some(exposed_pieces(&board)).filter(|exposed| exposed.grid().piece_count() >= 2)
            }
            Ends::Pieces => None,
        };
        let sampler = PieceSampler::new(end_cells.as_ref().unwrap_or(&board).grid());
        rng.shuffle(&mut chosen);
        chosen.truncate(pair_count.min(SLICE_PAIRS) as usize);
        // Half of the room that is left, so that a board with few pairs has random ones too.
        let wanted =
            (pair_count.min(SLICE_PAIRS) as usize - chosen.len() + usize::from(rng.coin())) / 2;
        if wanted > 0 && on_pieces {
            let is_searched = index < ALWAYS_SEARCHED || index.is_multiple_of(SEARCH_INTERVAL);
            let reach = is_searched.then_some(&mut self.reach);
            let any_piece = end_cells.is_some().then(|| PieceSampler::new(board.grid()));
            chosen.extend(edge_cases::pairs(
                board.grid(),
                any_piece.as_ref().unwrap_or(&sampler),
                reach,
                wanted,
                rng,
            ));
        }
        for pair in &mut chosen {
            if rng.coin() {
                *pair = Pair::new(pair.to, pair.from);
            }
        }
        GeneratedBoard { board, end_cells, sampler, chosen, pair_count, seed: rng.word() }
    }
}

/// A board, and what it takes to draw any slice of its pairs.
pub(super) struct GeneratedBoard {
    pub board: Board,
    /// The cells that random pairs end on, as pieces, unless those are all of the board's pieces.
    end_cells: Option<Board>,
    sampler: PieceSampler,
    /// The first pairs; the rest are random.
    chosen: Vec<Pair>,
    pub pair_count: u64,
    seed: u64,
}

impl GeneratedBoard {
    pub fn pairs(&self, slice: u64) -> impl Iterator<Item = Pair> {
        let mut rng = Rng::new(self.seed, &[slice]);
        let chosen = if slice == 0 { &self.chosen[..] } else { &[] };
        let cells = self.end_cells.as_ref().unwrap_or(&self.board).grid();
        let random = std::iter::repeat_with(move || self.sampler.pair(cells, &mut rng));
        chosen
            .iter()
            .copied()
            .chain(random)
            .take((self.pair_count - slice * SLICE_PAIRS).min(SLICE_PAIRS) as usize)
    }
}

/// A board without pairs still has one slice, an empty one.
pub(super) fn slices(pair_count: u64) -> u64 {
    pair_count.div_ceil(SLICE_PAIRS).max(1)
}
