//! The kinds of test board. `stress` and the suite both take their boards from here.
//!
//! Each category is a series of boards, numbered from 0. A board depends only on its category, its
//! number, the seed and the largest size, so boards can be made in any order.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::exhaustive::Exhaustive;
use super::file_limits::{self, effort};
use super::orientation::Orientation;
use super::{counterexamples, pockets};
use crate::board::{Board, Pair, Position};
use crate::problem::Problem;
use crate::toolkit::generate::{Case, Density, Ends, Family, Generator, Recipe, Rng, Sizes};

/// [`Self::description`] says what each holds. A category's place in this list names its stream of
/// random numbers, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Category {
    Smallest,
    Small,
    Cluttered,
    AnySize,
    Largest,
    Thin,
    LongPaths,
    Borders,
    Open,
    SmallAfterLarge,
    ManyPairs,
    ManyBoards,
    ForEveryFlaw,
    ForARandomFlaw,
    Pockets,
}

impl Category {
    pub fn description(self) -> &'static str {
        match self {
            Self::Smallest => "the smallest boards in order, with every pair",
            Self::Small => "small boards of every family",
            Self::Cluttered => "random clutter, where paths compete",
            Self::AnySize => "every family at any size",
            Self::Largest => "every family at the largest size",
            Self::Thin => "the longest side by the shortest",
            Self::LongPaths => "very long paths, in each orientation",
            Self::Borders => "full boards, joined through each side and corner of the ring",
            Self::Open => "open boards with a sealed piece",
            Self::SmallAfterLarge => "a small board after a larger one",
            Self::ManyPairs => "hundreds of pairs on one board",
            Self::ManyBoards => "hundreds of boards in one file",
            Self::ForEveryFlaw => "the smallest boards on which known flaws fail",
            Self::ForARandomFlaw => "other small boards on which known flaws fail",
            Self::Pockets => "open boards with the goal in a pocket",
        }
    }
}

const FAMILIES: [Family; 8] = {
    use Family::*;
    [Random, Maze, Rooms, Ring, Sparse, Spiral, Full, Staircase]
};
/// The families whose paths are longest.
const WINDING_FAMILIES: [Family; 3] = [Family::Staircase, Family::Spiral, Family::Maze];

/// Every category's boards, for one problem, seed and largest size.
pub(crate) struct Categories {
    pub problem: &'static Problem,
    seed: u64,
    max_size: (u16, u16),
    pub exhaustive: Exhaustive,
    /// Searched for when they are first needed.
    for_every_flaw: OnceLock<Vec<Case>>,
}

impl Categories {
    /// `max_size` must be a width and height that a case of `problem` can have.
    pub fn new(problem: &'static Problem, seed: u64, max_size: (u16, u16)) -> Self {
        let exhaustive = Exhaustive::within(max_size.0.into(), max_size.1.into());
        Self { problem, seed, max_size, exhaustive, for_every_flaw: OnceLock::new() }
    }

    /// Whether the problem has tests of this kind.
    pub fn has(&self, category: Category) -> bool {
        use Category::*;
        match category {
            Small | Cluttered | AnySize | Largest | Pockets => true,
            Thin => !self.problem.has_square_boards(),
            LongPaths => self.problem.conventions.wording.most_segments().is_none(),
            ForEveryFlaw | ForARandomFlaw => self.problem.holds_one_case(),
            Smallest | Borders | Open | SmallAfterLarge | ManyPairs | ManyBoards => {
                !self.problem.holds_one_case()
            }
        }
    }

    /// All the boards of [`Category::ForEveryFlaw`].
    pub fn for_every_flaw(&self) -> &[Case] {
        self.for_every_flaw
            .get_or_init(|| counterexamples::for_every_flaw(self.problem, self.max_size))
    }

    /// Board `index` of a category that the problem has. Only `Smallest` and `ForEveryFlaw` have a last one.
    pub fn case(&self, generator: &mut Generator, category: Category, index: u64) -> Case {
        let problem = self.problem;
        let recipe = self.recipe(category);
        match category {
            Category::Smallest => self.exhaustive.case(index),
            Category::ForEveryFlaw => self.for_every_flaw()[index as usize].clone(),
            Category::ForARandomFlaw => {
                counterexamples::for_a_random_flaw(problem, recipe.seed, self.max_size, index)
            }
            Category::Pockets => pockets::case(problem, self.max_size, index),
            Category::Borders => full_board(self.largest_or_any_size(recipe.seed, index)),
            Category::Open => {
                let size = self.largest_or_any_size(recipe.seed, index);
                open_board(size, &mut Rng::new(recipe.seed, &[index]))
            }
            Category::Largest => {
                let family = in_turn(&FAMILIES, index);
                generator.case_of(problem, &Recipe { family, ..recipe }, index)
            }
            Category::Thin => {
                let sizes = self.thin_size(index);
                generator.case_of(problem, &Recipe { sizes, ..recipe }, index)
            }
            Category::LongPaths => {
                // 8 and 3 share no factor, so every 24 boards have each family in each orientation.
                let orientation = in_turn(&Orientation::ALL, index);
                let family = in_turn(&WINDING_FAMILIES, index);
                let (width, height) = orientation.apply_to_size(self.max_size);
                let recipe = Recipe { family, sizes: Sizes::exactly(width, height), ..recipe };
                orientation.apply(&generator.case_of(problem, &recipe, index / 24))
            }
            Category::SmallAfterLarge => {
                generator.case_of(problem, &self.large_then_small(recipe, index), index)
            }
            // The first board has as many pairs as the suite's limits allow.
            Category::ManyPairs if index == 0 => {
                let most = file_limits::SUITE.pairs_on_a_board as u64;
                generator.case_of(problem, &Recipe { pairs: most..=most, ..recipe }, index)
            }
            Category::Small
            | Category::Cluttered
            | Category::AnySize
            | Category::ManyPairs
            | Category::ManyBoards => generator.case_of(problem, &recipe, index),
        }
    }

    /// About what one of the category's boards costs a plain solution.
    pub fn typical_effort(&self, category: Category) -> u64 {
        let Recipe { sizes, pairs, .. } = self.recipe(category);
        let middle = |side: RangeInclusive<u16>| side.start().midpoint(*side.end()).into();
        effort(middle(sizes.widths), middle(sizes.heights)) * pairs.start().midpoint(*pairs.end())
    }

    /// The family, sizes and pairs of a category. Where [`Self::case`] chooses some of them itself,
    /// these are typical values, for [`Self::typical_effort`].
    fn recipe(&self, category: Category) -> Recipe {
        use Category::*;
        let sides = |sides| Sizes::capped(sides, self.max_size);
        let any = sides(1..=u16::MAX);
        let largest = Sizes::exactly(self.max_size.0, self.max_size.1);
        let (family, sizes, pairs) = match category {
            Smallest => (Family::Random, sides(3..=4), 24..=24),
            Small => (Family::Mixed, sides(2..=10), 6..=24),
            Cluttered | ForEveryFlaw | ForARandomFlaw => (Family::Random, sides(7..=24), 16..=48),
            AnySize => (Family::Mixed, any, 4..=28),
            // With four pairs each, ten of these boards make a judge's file.
            Largest | Open | Pockets | LongPaths => (Family::Mixed, largest, 4..=4),
            Thin => (Family::Mixed, sides(1..=30), 8..=8),
            Borders | SmallAfterLarge => (Family::Full, any, 6..=6),
            ManyPairs => (Family::Random, sides(8..=16), 300..=700),
            ManyBoards => (Family::Mixed, sides(1..=6), 1..=3),
        };
        Recipe {
            family,
            sizes,
            density: Density::percent(5)..=Density::percent(55),
            pairs,
            ends: Ends::Pieces,
            seed: Rng::new(self.seed, &[category as u64]).word(),
        }
    }

    /// The largest size for every fourth board, and a random one for the others.
    fn largest_or_any_size(&self, seed: u64, index: u64) -> (u16, u16) {
        if index.is_multiple_of(4) {
            return self.max_size;
        }
        let mut rng = Rng::new(seed, &[index]);
        let mut side = |most: u16| rng.side(most.min(3)..=most);
        (side(self.max_size.0), side(self.max_size.1))
    }

    /// The longest side by 1, then by 2 and by 3, each first lying and then standing.
    fn thin_size(&self, index: u64) -> Sizes {
        let (max_width, max_height) = self.max_size;
        let short = in_turn(&[1, 1, 2, 2, 3, 3], index);
        // A 1x1 board cannot hold a pair, so a side of 1 is never the long one.
        let is_lying = max_height == 1 || (index.is_multiple_of(2) && max_width > 1);
        if is_lying {
            Sizes::exactly(max_width, short.min(max_height))
        } else {
            Sizes::exactly(short.min(max_width), max_height)
        }
    }

    /// Even boards are full, and each is followed by a smaller one whose paths need the ring. If a
    /// program does not clear its array, pieces of the first board stand in the ring of the second.
    fn large_then_small(&self, recipe: Recipe, index: u64) -> Recipe {
        let (width, height) = self.largest_or_any_size(recipe.seed, index / 2);
        if index.is_multiple_of(2) {
            return Recipe { family: Family::Full, sizes: Sizes::exactly(width, height), ..recipe };
        }
        let shorter = |side: u16| if side > 2 { 1..=side - 1 } else { 1..=side };
        let sizes = Sizes { widths: shorter(width), heights: shorter(height) };
        Recipe { family: Family::Ring, sizes, ..recipe }
    }
}

/// The choice whose turn it is at `index`, when they come one after the other.
fn in_turn<T: Copy>(choices: &[T], index: u64) -> T {
    choices[(index % choices.len() as u64) as usize]
}

/// A full board. Its pairs run along each side, round each corner, and from side to side.
fn full_board((width, height): (u16, u16)) -> Case {
    let mut board = Board::new(width.into(), height.into()).expect("a checked size");
    board.fill_with(|| u64::MAX);
    let middle_x = width.div_ceil(2);
    let middle_y = height.div_ceil(2);
    let corners = [(1, 1), (width, 1), (width, height), (1, height)];
    let middles = [(middle_x, 1), (width, middle_y), (middle_x, height), (1, middle_y)];
    let mut pairs = Vec::new();
    for side in 0..4 {
        let next = (side + 1) % 4;
        let opposite = (side + 2) % 4;
        pairs.push(Pair::new(corners[side], corners[next]));
        pairs.push(Pair::new(middles[side], middles[next]));
        pairs.push(Pair::new(middles[side], middles[opposite]));
    }
    pairs.retain(|pair| pair.from != pair.to);
    Case { board, pairs }
}

/// An open board with pieces in two far corners, and one that has pieces all round it. Only a
/// search of the whole board shows that this one cannot be reached.
fn open_board((width, height): (u16, u16), rng: &mut Rng) -> Case {
    let mut board = Board::new(width.into(), height.into()).expect("a checked size");
    let mut off_the_edge = |side: u16| if side < 3 { 1 } else { rng.side(2..=side - 1) };
    let sealed = Position::new(off_the_edge(width), off_the_edge(height));
    for (dx, dy) in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)] {
        let piece =
            Position::new(sealed.x.wrapping_add_signed(dx), sealed.y.wrapping_add_signed(dy));
        if board.grid().contains(piece) {
            board.put(piece, true);
        }
    }
    let first = Position::new(1, 1);
    let last = Position::new(width, height);
    board.put(first, true);
    board.put(last, true);
    let mut pairs = vec![
        Pair::new(first, last),
        Pair::new(first, sealed),
        Pair::new(last, first),
        Pair::new(sealed, last),
    ];
    pairs.retain(|pair| pair.from != pair.to);
    Case { board, pairs }
}
