//! Naming a program's mistake, by comparing its answers with those of the known flaws.
//!
//! A false name is worse than none. So a flaw is named only if it gives every answer that the
//! program gave, right or wrong, and only if those answers are many.

use std::sync::OnceLock;

use crate::problem::{Problem, Reply};
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::testing::flaw::Flaw;
use crate::toolkit::testing::orientation::Orientation;

/// Fewer boards could miss what tells a near miss from the flaw.
const FEWEST_BOARDS: usize = 300;
/// Boards that come one to a file were chosen to tell flaws apart, so fewer are enough.
const FEWEST_SINGLE_CASES: usize = 100;
/// A single wrong answer could agree by chance.
const FEWEST_WRONG_ANSWERS: u64 = 2;

/// The index of a test on which a program ended well, and the answers that it printed.
pub(super) type Evidence = (usize, Vec<Reply>);

#[derive(Default)]
pub(super) struct Diagnosis {
    /// The flaws that answer as the program does. Its answers cannot tell them apart.
    pub flaws: Vec<&'static Flaw>,
    pub boards: usize,
    pub pairs: u64,
    /// The wrong answers, by kind.
    pub too_many: u64,
    pub too_few: u64,
    pub missed_paths: u64,
    pub false_paths: u64,
}

impl Diagnosis {
    pub fn wrong_answers(&self) -> u64 {
        self.too_many + self.too_few + self.missed_paths + self.false_paths
    }
}

pub(super) struct Diagnoser<'a> {
    problem: &'static Problem,
    flaws: Vec<&'static Flaw>,
    orientations: &'static [Orientation],
    tests: Vec<Reference<'a>>,
}

struct Reference<'a> {
    file: &'a TestFile,
    right: Vec<Reply>,
    /// For each flaw and orientation. They are worked out when first needed, once for the whole class.
    flawed: Vec<Vec<OnceLock<Vec<Reply>>>>,
}

impl<'a> Diagnoser<'a> {
    pub fn new(problem: &'static Problem, tests: impl IntoIterator<Item = &'a TestFile>) -> Self {
        let (flaws, orientations) =
            (Vec::from_iter(Flaw::all_of(problem)), Orientation::all_of(problem));
        let reference = |file: &'a TestFile| Reference {
            file,
            right: file.answers.iter().map(|&it| problem.conventions.wording.reply(it)).collect(),
            flawed: vec![vec![OnceLock::new(); orientations.len()]; flaws.len()],
        };
        let tests = tests.into_iter().map(reference).collect();
        Self { problem, flaws, orientations, tests }
    }

    pub fn diagnose(&self, evidence: &[Evidence]) -> Diagnosis {
        let mut diagnosis = Diagnosis::default();
        for (test, given) in evidence {
            let Reference { file, right, .. } = &self.tests[*test];
            // With an answer missing, the others cannot be matched to their pairs.
            if given.len() != right.len() {
                continue;
            }
            diagnosis.boards += file.cases.len();
            diagnosis.pairs += file.pairs();
            for (given, right) in given.iter().zip(right).filter(|(given, right)| given != right) {
                *match (given.count(), right.count()) {
                    (None, _) => &mut diagnosis.missed_paths,
                    (_, None) => &mut diagnosis.false_paths,
                    (given, right) if given > right => &mut diagnosis.too_many,
                    _ => &mut diagnosis.too_few,
                } += 1;
            }
        }
        let fewest =
            if self.problem.holds_one_case() { FEWEST_SINGLE_CASES } else { FEWEST_BOARDS };
        if diagnosis.boards >= fewest && diagnosis.wrong_answers() >= FEWEST_WRONG_ANSWERS {
            diagnosis.flaws = self.matching_flaws(evidence);
        }
        diagnosis
    }

    /// Flaws that match as they are hide those that match only when turned: `no-ring-left`, turned, is `no-ring-top`.
    pub fn matching_flaws(&self, evidence: &[Evidence]) -> Vec<&'static Flaw> {
        // Small tests with a wrong answer rule most flaws out soonest.
        let mut evidence = Vec::from_iter(evidence);
        evidence.sort_by_cached_key(|(test, given)| {
            let test = &self.tests[*test];
            (*given == test.right, test.cells_to_search())
        });
        let matches = |flaw, orientation| {
            evidence.iter().all(|(test, given)| self.replies(*test, flaw, orientation) == given)
        };
        let matching = |orientations: std::ops::Range<usize>| {
            let flaws = (0..self.flaws.len())
                .filter(|&flaw| orientations.clone().any(|orientation| matches(flaw, orientation)));
            Vec::from_iter(flaws.map(|flaw| self.flaws[flaw]))
        };
        let mut flaws = matching(0..1);
        if flaws.is_empty() {
            return matching(1..self.orientations.len());
        }
        // Without a ring, no flaw is another one turned, so one with other advice is another mistake.
        if self.problem.conventions.rules.inside {
            let mut turned = matching(1..self.orientations.len());
            turned.retain(|other| flaws.iter().all(|flaw| flaw.advice != other.advice));
            flaws.extend(turned);
            flaws.sort_by_key(|flaw| self.flaws.iter().position(|other| other.name == flaw.name));
        }
        flaws
    }

    /// What a flaw in one orientation says on a test. All three are given by their indexes.
    fn replies(&self, test: usize, flaw: usize, orientation: usize) -> &[Reply] {
        let Reference { file, flawed, .. } = &self.tests[test];
        flawed[flaw][orientation].get_or_init(|| {
            let (mut solver, mut replies) = (self.flaws[flaw].start(self.problem), Vec::new());
            for case in &file.cases {
                let case = self.orientations[orientation].apply(case);
                let right = &file.answers[replies.len()..][..case.pairs.len()];
                let answers = solver.answers(case.board.grid(), 1, &case.pairs, Some(right));
                replies
                    .extend(answers.map(|answer| self.problem.conventions.wording.reply(answer)));
            }
            replies
        })
    }
}

impl Reference<'_> {
    fn cells_to_search(&self) -> usize {
        let cases = self.file.cases.iter();
        cases
            .map(|case| (case.board.width() + 2) * (case.board.height() + 2) * case.pairs.len())
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::{GAME, PROBLEMS};
    use crate::toolkit::testing::suite;

    #[test]
    fn a_flaw_is_named_in_any_orientation_and_a_near_miss_is_not() {
        let tests = suite::tests(&GAME, 1);
        let diagnoser = Diagnoser::new(&GAME, tests[..5].iter().map(|test| &test.test_file));
        let evidence = |name: &str, orientation| {
            let flaw = diagnoser.flaws.iter().position(|flaw| flaw.name == name).unwrap();
            let answers = (0..5).map(|test| diagnoser.replies(test, flaw, orientation).to_vec());
            Vec::from_iter(answers.enumerate())
        };
        let names = |evidence: &[Evidence]| {
            Vec::from_iter(diagnoser.diagnose(evidence).flaws.iter().map(|flaw| flaw.name))
        };
        assert_eq!(names(&evidence("no-ring-left", 0)), ["no-ring-left"]);
        assert_eq!(names(&evidence("no-ring-left", 1)), ["no-ring-right"]);
        assert_eq!(names(&evidence("memo-dfs", 5)), ["memo-dfs"]);
        assert_eq!(names(&evidence("closed-on-push", 0)), ["mark-per-cell", "closed-on-push"]);

        let mut near_miss = evidence("counts-turns", 0);
        assert!(names(&near_miss[..1]).is_empty(), "the sample is too little evidence");
        near_miss[4].1[0] = Reply::Sentence(crate::Answer::Segments(9999));
        assert!(names(&near_miss).is_empty());
    }

    #[test]
    fn rays_are_named_in_every_order_of_directions_though_other_flaws_answer_alike() {
        let castle = Problem::named("castle").unwrap();
        let tests = suite::further_tests(castle, 1);
        let diagnoser = Diagnoser::new(castle, tests.iter().map(|test| &test.test_file));
        let rays = (0..diagnoser.flaws.len())
            .filter(|&it| diagnoser.flaws[it].name.starts_with("ray-bfs"));
        for (flaw, orientation) in rays.flat_map(|flaw| (0..8).map(move |it| (flaw, it))) {
            let replies = |test| (test, diagnoser.replies(test, flaw, orientation).to_vec());
            let named = diagnoser.diagnose(&Vec::from_iter((0..tests.len()).map(replies))).flaws;
            assert_eq!(named[0].name, diagnoser.flaws[flaw].name, "orientation {orientation}");
        }
    }

    #[test]
    fn all_advice_is_two_sentences() {
        for flaw in PROBLEMS.iter().flat_map(|problem| Flaw::all_of(problem)) {
            assert_eq!(flaw.advice.split(". ").count(), 2, "{}", flaw.name);
        }
    }
}
