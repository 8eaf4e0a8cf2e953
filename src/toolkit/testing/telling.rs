//! The cases that tell most about a program, for problems in which each case costs a run.
//!
//! Most wrong searches are right on most boards. So random cases are tried on the known flaws
//! first, which is thousands of times cheaper, and only those on which one fails are kept.

use std::ops::RangeInclusive;

use super::flaw::Flaw;
use super::orientation::Orientation;
use crate::board::Answer;
use crate::problem::{Problem, Reply};
use crate::solve::Solver;
use crate::toolkit::generate::{Case, Density, Ends, Family, Generator, Recipe, Rng, Sizes};
use crate::toolkit::judge::test_file::TestFile;

/// The opening is the same for every seed, so that a test can show it to catch every flaw.
const OPENING_SEED: u64 = 0;

/// Where the opening looks, in order: the family, the sides, and how many cases it tries.
const STAGES: [(Family, RangeInclusive<u16>, u64); 6] = [
    (Family::Random, 1..=3, 200),
    (Family::Random, 3..=4, 2_000),
    (Family::Random, 4..=5, 12_000),
    (Family::Random, 6..=12, 2_000),
    (Family::Staircase, 70..=75, 2),
    (Family::Random, 70..=100, 200),
];

const LATER_SIDES: RangeInclusive<u16> = 4..=12;
const LATER_TRIES: u64 = 200;

/// A flaw, turned as a real program may have it.
type Variant = (&'static Flaw, Orientation);

/// A few cases, smallest first, that catch every flaw of `problem` in every orientation.
/// If `max_size` is small, some may survive.
pub(super) fn opening(problem: &'static Problem, max_size: (u16, u16)) -> Vec<Case> {
    let mut trial = Trial::new(problem);
    let (mut survivors, mut cases) = (variants(problem), Vec::new());
    let turned = |case: &Case| Orientation::ALL.map(|orientation| orientation.apply(case));
    let fits = |case: &Case| {
        case.board.width() <= max_size.0.into() && case.board.height() <= max_size.1.into()
    };
    // Ends that touch, side by side and one above the other.
    let [across, .., upright] = turned(&TestFile::smallest_case(problem));
    for case in [across, upright].into_iter().filter(fits) {
        let case = trial.as_read(case);
        survivors.retain(|&variant| !trial.catches(variant, &case));
        cases.push(case);
    }
    for (family, sides, tries) in STAGES {
        let recipe = recipe(family, sides, max_size, OPENING_SEED);
        for index in 0..tries {
            if survivors.is_empty() {
                break;
            }
            let candidate = trial.generator.case_of(problem, &recipe, index);
            // One orientation stands for each flaw, since the case is then turned in every way.
            let mut flaws = survivors.chunk_by(|(one, _), (other, _)| one.name == other.name);
            if !flaws.any(|variants| trial.catches(variants[0], &candidate)) {
                continue;
            }
            for case in turned(&candidate).into_iter().filter(fits) {
                let (case, before) = (trial.as_read(case), survivors.len());
                survivors.retain(|&variant| !trial.catches(variant, &case));
                cases.extend((survivors.len() < before).then_some(case));
            }
        }
    }
    // Nearly all flaws err by saying no, which leaves too few cases whose right answer is no.
    let replies = Vec::from_iter(cases.iter().map(|case| trial.reply(case)));
    let [yes, no] =
        [Reply::Yes, Reply::No].map(|reply| replies.iter().filter(|&&it| it == reply).count());
    let recipe = recipe(Family::Random, 3..=6, max_size, OPENING_SEED);
    let others =
        (0..LATER_TRIES).map(|index| Generator::default().case_of(problem, &recipe, index));
    cases.extend(others.filter(|case| trial.reply(case) == Reply::No).take(yes.saturating_sub(no)));
    cases
}

/// Case `index` of an endless series. Each goes after one flaw at random, and if none of its tries
/// catches that, it is an ordinary small case.
pub(super) fn later(
    problem: &'static Problem,
    seed: u64,
    max_size: (u16, u16),
    index: u64,
) -> Case {
    let (flaws, orientations) =
        (Vec::from_iter(Flaw::all_of(problem)), Orientation::all_of(problem));
    let rng = &mut Rng::new(seed, &[index]);
    let variant = (flaws[rng.below(flaws.len())], orientations[rng.below(orientations.len())]);
    let (mut trial, recipe) =
        (Trial::new(problem), recipe(Family::Random, LATER_SIDES, max_size, seed));
    // As in the opening, the cases that catch flaws need as many noes beside them.
    let wants_no = problem.conventions.wording.most_segments().is_some() && index % 2 == 1;
    let mut attempt = index * LATER_TRIES;
    loop {
        let case = trial.generator.case_of(problem, &recipe, attempt);
        attempt += 1;
        let is_wanted =
            if wants_no { trial.reply(&case) == Reply::No } else { trial.catches(variant, &case) };
        if is_wanted || attempt.is_multiple_of(LATER_TRIES) {
            return case;
        }
    }
}

fn variants(problem: &'static Problem) -> Vec<Variant> {
    let orientations = Orientation::all_of(problem);
    Flaw::all_of(problem).flat_map(|flaw| orientations.iter().map(move |&it| (flaw, it))).collect()
}

fn recipe(family: Family, sides: RangeInclusive<u16>, max_size: (u16, u16), seed: u64) -> Recipe {
    let up_to = |most: u16| most.min(*sides.start())..=most.min(*sides.end());
    Recipe {
        family,
        sizes: Sizes { widths: up_to(max_size.0), heights: up_to(max_size.1) },
        density: Density::percent(10)..=Density::percent(35),
        pairs: 1..=1,
        ends: Ends::Empty,
        seed,
    }
}

/// Tries flaws on cases.
struct Trial {
    problem: &'static Problem,
    generator: Generator,
    solver: Solver,
    /// The case that was solved last, since many flaws are tried on each.
    solved: Option<(Case, Answer)>,
}

impl Trial {
    fn new(problem: &'static Problem) -> Self {
        Self { problem, generator: Generator::default(), solver: problem.solver(), solved: None }
    }

    fn as_read(&self, case: Case) -> Case {
        Case { pairs: vec![self.problem.as_read(case.pairs[0])], ..case }
    }

    fn answer(&mut self, case: &Case) -> Answer {
        self.solved.take_if(|(solved, _)| solved != case);
        let mut solve =
            || self.solver.solve(&case.board, case.pairs[0]).expect("a pair on its board");
        self.solved.get_or_insert_with(|| (case.clone(), solve())).1
    }

    fn reply(&mut self, case: &Case) -> Reply {
        self.problem.conventions.wording.reply(self.answer(case))
    }

    fn catches(&mut self, (flaw, orientation): Variant, case: &Case) -> bool {
        let (right, Case { board, pairs }) = ([self.answer(case)], orientation.apply(case));
        let given = flaw.start(self.problem).answers(board.grid(), 1, &pairs, Some(&right)).next();
        given.map(|given| self.problem.conventions.wording.reply(given)) != Some(self.reply(case))
    }
}
