//! Small cases on which the known flaws fail, for problems whose files hold one case.
//!
//! There each case costs a run of the program, and most wrong searches are right on most boards.
//! So random cases are first tried on the known flaws, which is thousands of times cheaper than a
//! run, and only those on which a flaw fails are kept.

use std::ops::RangeInclusive;

use super::flaw::Flaw;
use super::orientation::Orientation;
use super::pockets;
use crate::board::Answer;
use crate::problem::{Problem, Reply};
use crate::toolkit::generate::{Case, Density, Ends, Family, Generator, Recipe, Rng, Sizes};
use crate::toolkit::judge::test_file::TestFile;

/// [`for_every_flaw`] does not use the user's seed, so that a test can show it to catch every flaw.
const FIXED_SEED: u64 = 0;

/// Where [`for_every_flaw`] looks, in order, and how many cases it tries there.
const PLACES_TO_LOOK: [(Boards, u64); 7] = [
    (Boards::Generated(Family::Random, 1..=3), 200),
    (Boards::Generated(Family::Random, 3..=4), 2_000),
    (Boards::Generated(Family::Random, 4..=5), 12_000),
    (Boards::Generated(Family::Random, 6..=12), 2_000),
    (Boards::Generated(Family::Staircase, 70..=75), 2),
    (Boards::Pockets { side: 100 }, 6),
    (Boards::Generated(Family::Random, 70..=100), 200),
];

/// How many random cases are tried in the search for one that is wanted.
const TRIES: u64 = 200;

enum Boards {
    /// A family, and the lengths of the sides.
    Generated(Family, RangeInclusive<u16>),
    Pockets {
        side: u16,
    },
}

/// A flaw in one orientation. Each stands for a program that tries the directions in another order.
#[derive(Clone, Copy)]
struct TurnedFlaw {
    flaw: &'static Flaw,
    orientation: Orientation,
}

/// A few cases, the smallest first, that together catch every flaw of `problem` in every
/// orientation. If `max_size` is small, some flaws may survive.
pub(super) fn for_every_flaw(problem: &'static Problem, max_size: (u16, u16)) -> Vec<Case> {
    let mut cover = Cover { problem, max_size, survivors: Vec::new(), cases: Vec::new() };
    for flaw in Flaw::all_of(problem) {
        let orientations = Orientation::all_of(problem).iter();
        cover.survivors.extend(orientations.map(|&orientation| TurnedFlaw { flaw, orientation }));
    }

    // Ends that touch always come first: side by side, and then one above the other.
    let touching = TestFile::smallest_case(problem);
    let [as_it_is, .., with_sides_swapped] = Orientation::ALL;
    for orientation in [as_it_is, with_sides_swapped] {
        if let Some(case) = cover.turned(&touching, orientation) {
            cover.strike_out_flaws(&case);
            cover.cases.push(case);
        }
    }

    let mut generator = Generator::default();
    for (boards, tries) in PLACES_TO_LOOK {
        for index in 0..tries {
            if cover.survivors.is_empty() {
                break;
            }
            cover.consider(match &boards {
                Boards::Generated(family, sides) => {
                    let recipe = recipe(*family, sides.clone(), max_size, FIXED_SEED);
                    generator.case_of(problem, &recipe, index)
                }
                &Boards::Pockets { side } => {
                    pockets::case(problem, (side.min(max_size.0), side.min(max_size.1)), index)
                }
            });
        }
    }
    cover.balance_yes_and_no();
    cover.cases
}

/// Case `index` of an endless series. Each is chosen to catch one flaw, which is picked at random.
/// If none of its tries catches that flaw, it is an ordinary small case.
pub(super) fn for_a_random_flaw(
    problem: &'static Problem,
    seed: u64,
    max_size: (u16, u16),
    index: u64,
) -> Case {
    let flaws = Vec::from_iter(Flaw::all_of(problem));
    let orientations = Orientation::all_of(problem);
    let mut rng = Rng::new(seed, &[index]);
    let target = TurnedFlaw {
        flaw: flaws[rng.below(flaws.len())],
        orientation: orientations[rng.below(orientations.len())],
    };
    // Where the answer is yes or no, every other case is a no. See `balance_yes_and_no`.
    let wants_no = problem.conventions.wording.most_segments().is_some() && index % 2 == 1;
    let is_wanted = |case: &Case| {
        let solved = SolvedCase::new(problem, case);
        if wants_no { solved.reply() == Reply::No } else { solved.catches(target) }
    };

    let recipe = recipe(Family::Random, 4..=12, max_size, seed);
    let mut generator = Generator::default();
    let mut nth_try = |number: u64| generator.case_of(problem, &recipe, index * TRIES + number);
    let wanted = (0..TRIES).map(&mut nth_try).find(is_wanted);
    wanted.unwrap_or_else(|| nth_try(TRIES - 1))
}

/// The cases chosen so far, and the flaws that none of them catches.
struct Cover {
    problem: &'static Problem,
    max_size: (u16, u16),
    /// The orientations of one flaw stand together.
    survivors: Vec<TurnedFlaw>,
    cases: Vec<Case>,
}

impl Cover {
    /// Keeps each orientation of `candidate` that catches a survivor.
    fn consider(&mut self, candidate: Case) {
        // Nearly all candidates catch nothing. One orientation of each flaw is enough to tell.
        let solved = SolvedCase::new(self.problem, &candidate);
        let mut by_flaw = self.survivors.chunk_by(|one, other| one.flaw.name == other.flaw.name);
        if !by_flaw.any(|orientations| solved.catches(orientations[0])) {
            return;
        }
        for orientation in Orientation::ALL {
            if let Some(case) = self.turned(&candidate, orientation)
                && self.strike_out_flaws(&case)
            {
                self.cases.push(case);
            }
        }
    }

    /// `case` in `orientation`, as a program would read it from a file. `None` if that is too large.
    fn turned(&self, case: &Case, orientation: Orientation) -> Option<Case> {
        let Case { board, pairs } = orientation.apply(case);
        let (max_width, max_height) = self.max_size;
        let fits = board.width() <= max_width.into() && board.height() <= max_height.into();
        fits.then(|| Case { board, pairs: vec![self.problem.as_read(pairs[0])] })
    }

    /// Removes the survivors that `case` catches, and returns whether there were any.
    fn strike_out_flaws(&mut self, case: &Case) -> bool {
        let solved = SolvedCase::new(self.problem, case);
        let count_before = self.survivors.len();
        self.survivors.retain(|&survivor| !solved.catches(survivor));
        self.survivors.len() < count_before
    }

    /// Where the answer is yes or no, nearly all flaws err by saying no. So the cases that catch
    /// them nearly all have the answer yes, and this adds as many whose answer is no.
    fn balance_yes_and_no(&mut self) {
        let problem = self.problem;
        let has_reply = |case: &Case, reply| SolvedCase::new(problem, case).reply() == reply;
        let count = |reply| self.cases.iter().filter(|case| has_reply(case, reply)).count();
        let missing = count(Reply::Yes).saturating_sub(count(Reply::No));

        let recipe = recipe(Family::Random, 3..=6, self.max_size, FIXED_SEED);
        let mut generator = Generator::default();
        let candidates = (0..TRIES).map(|index| generator.case_of(problem, &recipe, index));
        self.cases.extend(candidates.filter(|case| has_reply(case, Reply::No)).take(missing));
    }
}

/// A case with its right answer, on which many flaws can be tried.
struct SolvedCase<'a> {
    problem: &'static Problem,
    case: &'a Case,
    answer: Answer,
}

impl<'a> SolvedCase<'a> {
    fn new(problem: &'static Problem, case: &'a Case) -> Self {
        let answer = problem.solver().solve(&case.board, case.pairs[0]);
        Self { problem, case, answer: answer.expect("a case's pair is on its board") }
    }

    /// What a right program prints.
    fn reply(&self) -> Reply {
        self.problem.conventions.wording.reply(self.answer)
    }

    fn catches(&self, TurnedFlaw { flaw, orientation }: TurnedFlaw) -> bool {
        let Case { board, pairs } = orientation.apply(self.case);
        let right = [self.answer];
        let mut solver = flaw.start(self.problem);
        let mut answers = solver.answers(board.grid(), 1, &pairs, Some(&right));
        answers.any(|given| self.problem.conventions.wording.reply(given) != self.reply())
    }
}

/// Boards of `family` with these `sides`, as far as `max_size` allows.
fn recipe(family: Family, sides: RangeInclusive<u16>, max_size: (u16, u16), seed: u64) -> Recipe {
    Recipe {
        family,
        sizes: Sizes::capped(sides, max_size),
        density: Density::percent(10)..=Density::percent(35),
        pairs: 1..=1,
        ends: Ends::Empty,
        seed,
    }
}
