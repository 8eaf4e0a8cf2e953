//! The kinds of test, each an endless series of boards. Campaigns and suites both draw on them.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use super::exhaustive::Exhaustive;
use super::judge_size::effort;
use super::orientation::Orientation;
use super::telling;
use crate::board::{Board, Pair, Position};
use crate::problem::Problem;
use crate::toolkit::generate::{Case, Density, Ends, Family, Generator, Recipe, Rng, Sizes};

/// Each category's number names its random stream, so a new category goes last.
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
    Opening,
    Telling,
    Pocket,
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
            Self::Opening => "the smallest boards on which known flaws fail",
            Self::Telling => "other small boards on which known flaws fail",
            Self::Pocket => "open boards with the goal in a pocket",
        }
    }
}

const FAMILIES: [Family; 8] = {
    use Family::*;
    [Random, Maze, Rooms, Ring, Sparse, Spiral, Full, Staircase]
};
const WINDING_FAMILIES: [Family; 3] = [Family::Staircase, Family::Spiral, Family::Maze];

/// Every category's boards, for one seed and one largest size.
pub(crate) struct Categories {
    pub problem: &'static Problem,
    seed: u64,
    width: u16,
    height: u16,
    pub exhaustive: Exhaustive,
    opening: OnceLock<Vec<Case>>,
}

impl Categories {
    /// The largest size must be one that a case of `problem` can have.
    pub fn new(problem: &'static Problem, seed: u64, (width, height): (u16, u16)) -> Self {
        let exhaustive = Exhaustive::within(width.into(), height.into());
        Self { problem, seed, width, height, exhaustive, opening: OnceLock::new() }
    }

    /// Whether the problem has tests of this kind.
    pub fn has(&self, category: Category) -> bool {
        use Category::*;
        match category {
            Small | Cluttered | AnySize | Largest => true,
            Thin => !self.problem.has_square_boards(),
            LongPaths => self.problem.conventions.wording.most_segments().is_none(),
            Opening | Telling | Pocket => self.problem.holds_one_case(),
            Smallest | Borders | Open | SmallAfterLarge | ManyPairs | ManyBoards => {
                !self.problem.holds_one_case()
            }
        }
    }

    /// All the boards of [`Category::Opening`].
    pub fn opening(&self) -> &[Case] {
        self.opening.get_or_init(|| telling::opening(self.problem, (self.width, self.height)))
    }

    /// Board `index` of a category that the problem has. Only `Smallest` and `Opening` have a last one.
    pub fn case(&self, generator: &mut Generator, category: Category, index: u64) -> Case {
        let mut recipe = self.recipe(category);
        let turn = |count: usize| (index % count as u64) as usize;
        let rng = || Rng::new(recipe.seed, &[index]);
        match category {
            Category::Smallest => return self.exhaustive.case(index),
            Category::Opening => return self.opening()[index as usize].clone(),
            Category::Telling => {
                return telling::later(self.problem, recipe.seed, (self.width, self.height), index);
            }
            Category::Pocket => {
                let orientation = Orientation::ALL[rng().below(Orientation::ALL.len())];
                let (width, height) = (self.width, self.height);
                let size =
                    if orientation.swaps_sides() { (height, width) } else { (width, height) };
                return orientation.apply(&pocket(size, turn(2) == 0));
            }
            Category::Borders => return borders(self.largest_or_any(index, &mut rng())),
            Category::Open => return open(self.largest_or_any(index, &mut rng()), &mut rng()),
            Category::Largest => recipe.family = FAMILIES[turn(FAMILIES.len())],
            Category::Thin => {
                let short = 1 + turn(6) as u16 / 2;
                let (wide, tall) =
                    ((self.width, short.min(self.height)), (short.min(self.width), self.height));
                let (width, height) =
                    if self.height == 1 || turn(2) == 0 && self.width > 1 { wide } else { tall };
                recipe.sizes = Sizes::exactly(width, height);
            }
            Category::LongPaths => {
                // The counts of families and orientations share no factor, so all 24 matches come up.
                let orientation = Orientation::ALL[turn(Orientation::ALL.len())];
                recipe.family = WINDING_FAMILIES[turn(WINDING_FAMILIES.len())];
                if orientation.swaps_sides() {
                    recipe.sizes = Sizes::exactly(self.height, self.width);
                }
                return orientation.apply(&generator.case_of(self.problem, &recipe, index / 24));
            }
            Category::SmallAfterLarge => {
                let (width, height) =
                    self.largest_or_any(index / 2, &mut Rng::new(recipe.seed, &[index / 2]));
                let smaller = |side: u16| 1..=(side - 1).max(2).min(side);
                (recipe.family, recipe.sizes) = match turn(2) {
                    0 => (Family::Full, Sizes::exactly(width, height)),
                    _ => (Family::Ring, Sizes { widths: smaller(width), heights: smaller(height) }),
                };
            }
            Category::Small
            | Category::Cluttered
            | Category::AnySize
            | Category::ManyPairs
            | Category::ManyBoards => {}
        }
        generator.case_of(self.problem, &recipe, index)
    }

    /// About what one of the category's boards costs a plain solution.
    pub fn typical_effort(&self, category: Category) -> u64 {
        let Recipe { sizes, pairs, .. } = self.recipe(category);
        let middle = |side: RangeInclusive<u16>| side.start().midpoint(*side.end()).into();
        effort(middle(sizes.widths), middle(sizes.heights)) * pairs.start().midpoint(*pairs.end())
    }

    /// For a category that draws its own boards, this only describes them.
    fn recipe(&self, category: Category) -> Recipe {
        let between = |low: u16, high: u16| Sizes {
            widths: low.min(self.width)..=high.min(self.width),
            heights: low.min(self.height)..=high.min(self.height),
        };
        let (any, largest) = (between(1, u16::MAX), between(u16::MAX, u16::MAX));
        let (family, sizes, pairs) = match category {
            Category::Smallest => (Family::Random, between(3, 4), 24..=24),
            Category::Small => (Family::Mixed, between(2, 10), 6..=24),
            Category::Cluttered | Category::Opening | Category::Telling => {
                (Family::Random, between(7, 24), 16..=48)
            }
            Category::AnySize => (Family::Mixed, any, 4..=28),
            Category::Largest | Category::Open | Category::Pocket => {
                (Family::Mixed, largest, 4..=4)
            }
            Category::Thin => (Family::Mixed, between(1, 30), 8..=8),
            Category::LongPaths => (Family::Staircase, largest, 3..=3),
            Category::Borders | Category::SmallAfterLarge => (Family::Full, any, 6..=6),
            Category::ManyPairs => (Family::Random, between(8, 16), 300..=700),
            Category::ManyBoards => (Family::Mixed, between(1, 6), 1..=3),
        };
        let seed = Rng::new(self.seed, &[category as u64]).word();
        Recipe {
            family,
            sizes,
            density: Density::percent(5)..=Density::percent(55),
            pairs,
            ends: Ends::Pieces,
            seed,
        }
    }

    fn largest_or_any(&self, index: u64, rng: &mut Rng) -> (u16, u16) {
        let mut side =
            |most: u16| if index.is_multiple_of(4) { most } else { rng.side(most.min(3)..=most) };
        (side(self.width), side(self.height))
    }
}

/// A full board. Its pairs run along each side, round each corner, and from side to side.
fn borders((width, height): (u16, u16)) -> Case {
    let mut board = Board::new(width.into(), height.into()).expect("a checked size");
    board.fill_with(|| u64::MAX);
    let (x, y) = (width.div_ceil(2), height.div_ceil(2));
    let corners = [(1, 1), (width, 1), (width, height), (1, height)];
    let middles = [(x, 1), (width, y), (x, height), (1, y)];
    let pairs = (0..4).flat_map(|side| {
        let (next, opposite) = ((side + 1) % 4, (side + 2) % 4);
        [
            (corners[side], corners[next]),
            (middles[side], middles[next]),
            (middles[side], middles[opposite]),
        ]
    });
    let pairs = pairs.filter(|(from, to)| from != to).map(|(from, to)| Pair::new(from, to));
    Case { board, pairs: pairs.collect() }
}

/// Two far corners, and a piece with pieces all round it. Only a search of the whole
/// board shows that it cannot be reached, which is the worst case of most methods.
fn open((width, height): (u16, u16), rng: &mut Rng) -> Case {
    let mut board = Board::new(width.into(), height.into()).expect("a checked size");
    let mut inner = |side: u16| if side < 3 { 1 } else { rng.side(2..=side - 1) };
    let sealed = Position::new(inner(width), inner(height));
    for (dx, dy) in [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)] {
        let piece =
            Position::new(sealed.x.wrapping_add_signed(dx), sealed.y.wrapping_add_signed(dy));
        if board.grid().contains(piece) {
            board.put(piece, true);
        }
    }
    let (first, last) = (Position::new(1, 1), Position::new(width, height));
    board.put(first, true);
    board.put(last, true);
    let pairs = [(first, last), (first, sealed), (last, first), (sealed, last)];
    let pairs =
        pairs.into_iter().filter(|(from, to)| from != to).map(|(from, to)| Pair { from, to });
    Case { board, pairs: pairs.collect() }
}

/// Opposite corners of an empty board, with a few pieces before the goal if there is room. It
/// takes three segments, or four if `is_deep`, so a search covers the whole board first.
fn pocket((width, height): (u16, u16), is_deep: bool) -> Case {
    let mut board = Board::new(width.into(), height.into()).expect("a checked size");
    if width.min(height) >= 5 {
        let walls = [(0, 1), (1, 1), (3, 0)].into_iter().chain(is_deep.then_some((2, 2)));
        walls.for_each(|(left, up)| board.put(Position::new(width - left, height - up), true));
    }
    Case { board, pairs: vec![Pair::new((1, 1), (width, height))] }
}
