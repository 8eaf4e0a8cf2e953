//! Making one board of a recipe, and its pairs.
//!
//! A board's first pairs are *special*: those that its family drew it for, and then some edge cases.
//! The rest are random.

use super::builder::BoardBuilder;
use super::case::Case;
use super::edge_cases;
use super::ends::{Ends, empty_cells, exposed_pieces};
use super::one_case;
use super::pieces::PieceSampler;
use super::recipe::{Recipe, Sizes};
use super::rng::Rng;
use crate::board::{Board, Pair};
use crate::problem::Problem;
use crate::solve::Reach;
use crate::toolkit::output::input_text;

/// A board's pairs are drawn in slices of this many. Each slice has its own stream of random
/// numbers, so that threads can share a board that has millions of pairs.
pub(super) const SLICE_PAIRS: u64 = 1 << 15;

/// Finding a board's farthest and impossible pairs takes a search, which costs many times what
/// drawing the board does. This many boards at the start of a file always get one, since a person
/// may look at them.
const ALWAYS_SEARCHED: u64 = 100;
/// Of the later boards, one in this many gets a search.
const SEARCH_INTERVAL: u64 = 32;

/// Makes boards, and keeps its buffers from one to the next.
#[derive(Default)]
pub(crate) struct Generator {
    /// The search that finds the farthest and impossible pairs.
    reach: Reach,
}

impl Generator {
    /// Board `index`, from 0, of the file that [`write`](super::write()) makes. `recipe` must pass [`Recipe::check`].
    pub fn case(&mut self, recipe: &Recipe, index: u64) -> Case {
        let generated = self.generate(recipe, index);
        let mut pairs = Vec::with_capacity(generated.pair_count as usize);
        for slice in 0..slices(generated.pair_count) {
            pairs.extend(generated.pairs(slice));
        }
        Case { board: generated.board, pairs }
    }

    /// [`Self::case`] for any problem. A file of one case has no use for the recipe's pairs and ends.
    pub fn case_of(&mut self, problem: &Problem, recipe: &Recipe, index: u64) -> Case {
        if problem.holds_one_case() {
            one_case::case(problem, recipe, index)
        } else {
            self.case(recipe, index)
        }
    }

    /// [`Self::case_of`], as a whole file.
    pub fn file_text(&mut self, problem: &Problem, recipe: &Recipe, index: u64) -> Vec<u8> {
        let Case { board, pairs } = self.case_of(problem, recipe, index);
        input_text::text(problem, [(board.grid(), &pairs[..])])
    }

    /// Board `index`, without drawing its random pairs yet.
    pub(super) fn generate(&mut self, recipe: &Recipe, index: u64) -> GeneratedBoard {
        let (pair_count, mut rng) = recipe.begin(index);
        let BoardBuilder { board, intended_pairs, .. } = draw_board(recipe, pair_count, &mut rng);
        let end_cells = end_cells(recipe, &board);
        let sampler = PieceSampler::new(end_cells.as_ref().unwrap_or(&board).grid());

        // The special pairs must all fit into the first slice.
        let room = pair_count.min(SLICE_PAIRS) as usize;
        let mut special_pairs = intended_pairs;
        rng.shuffle(&mut special_pairs);
        special_pairs.truncate(room);
        // Edge cases take half of the room that is left, so that a board with few pairs has random ones too.
        let edge_case_count = (room - special_pairs.len() + usize::from(rng.coin())) / 2;
        if edge_case_count > 0 && recipe.ends == Ends::Pieces {
            let is_searched = index < ALWAYS_SEARCHED || index.is_multiple_of(SEARCH_INTERVAL);
            let reach = is_searched.then_some(&mut self.reach);
            // An edge case may end on any piece, even where random pairs may not.
            let of_all_pieces = end_cells.is_some().then(|| PieceSampler::new(board.grid()));
            let sampler = of_all_pieces.as_ref().unwrap_or(&sampler);
            special_pairs.extend(edge_cases::pairs(
                board.grid(),
                sampler,
                reach,
                edge_case_count,
                &mut rng,
            ));
        }
        // Either end of a special pair may come first.
        for pair in &mut special_pairs {
            if rng.coin() {
                *pair = Pair::new(pair.to, pair.from);
            }
        }
        GeneratedBoard { board, end_cells, sampler, special_pairs, pair_count, seed: rng.word() }
    }
}

/// A board of the recipe's family. If it is to have pairs, it has two cells or more that they can end on.
fn draw_board(recipe: &Recipe, pair_count: u64, rng: &mut Rng) -> BoardBuilder {
    let (width, height) = if pair_count == 0 {
        let Sizes { widths, heights } = recipe.sizes.clone();
        (rng.side(widths), rng.side(heights))
    } else {
        let is_square = false;
        recipe.sizes.draw(is_square, rng)
    };
    let mut builder = BoardBuilder::new(width, height, rng);
    recipe.family.draw(&mut builder, rng.density(&recipe.density), rng);
    if recipe.ends == Ends::Empty {
        builder.clear_intended_ends();
    }
    while pair_count > 0 && recipe.ends.count_on(builder.board.grid()) < 2 {
        builder.put(builder.any_cell(rng), recipe.ends == Ends::Pieces);
    }
    builder
}

/// The cells that random pairs may end on, as the pieces of a board. `None` if they are all of `board`'s pieces.
fn end_cells(recipe: &Recipe, board: &Board) -> Option<Board> {
    match recipe.ends {
        Ends::Empty => Some(empty_cells(board)),
        // Most of a map's pieces lie deep in its walls, where no path can reach them.
        Ends::Pieces if recipe.family.is_map() => {
            let exposed = exposed_pieces(board);
            (exposed.grid().piece_count() >= 2).then_some(exposed)
        }
        Ends::Pieces => None,
    }
}

/// A board, and what it takes to draw any slice of its pairs.
pub(super) struct GeneratedBoard {
    pub board: Board,
    /// See [`end_cells`].
    end_cells: Option<Board>,
    /// Chooses among those cells.
    sampler: PieceSampler,
    special_pairs: Vec<Pair>,
    pub pair_count: u64,
    /// The seed of the random pairs.
    seed: u64,
}

impl GeneratedBoard {
    pub fn pairs(&self, slice: u64) -> impl Iterator<Item = Pair> {
        let count = (self.pair_count - slice * SLICE_PAIRS).min(SLICE_PAIRS);
        let special = if slice == 0 { &self.special_pairs[..] } else { &[] };
        let end_cells = self.end_cells.as_ref().unwrap_or(&self.board).grid();
        let mut rng = Rng::new(self.seed, &[slice]);
        let random = std::iter::repeat_with(move || self.sampler.pair(end_cells, &mut rng));
        special.iter().copied().chain(random).take(count as usize)
    }
}

/// The number of slices. A board without pairs still has one, which is empty.
pub(super) fn slices(pair_count: u64) -> u64 {
    pair_count.div_ceil(SLICE_PAIRS).max(1)
}
