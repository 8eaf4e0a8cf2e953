//! Naming a program's mistake, by comparing its answers with those of the known flaws.
//!
//! A false name is worse than none. So a flaw is *named* only if it gives every answer that the
//! program gave, right or wrong, and only if those answers are many. Failing that, a flaw that
//! gives most of the same wrong answers is offered to the student as a *likeness*.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use crate::problem::{Problem, Reply};
use crate::toolkit::judge::test_file::TestFile;
use crate::toolkit::testing::file_limits::cells_with_ring;
use crate::toolkit::testing::flaw::Flaw;
use crate::toolkit::testing::orientation::Orientation;

/// Fewer boards could miss what tells a near miss from the flaw.
const FEWEST_BOARDS: usize = 300;
/// Boards that come one to a file were chosen to tell flaws apart, so fewer are enough.
const FEWEST_SINGLE_CASES: usize = 100;
/// A single wrong answer could agree by chance.
const FEWEST_WRONG_ANSWERS: u64 = 2;
/// A likeness needs more of them, since it is the best of many partial matches.
const FEWEST_EXPLAINED: u64 = 4;
/// A flaw that is wrong nearly everywhere shares many a program's wrong answers by chance. So a
/// likeness may have at most this many wrong answers for each one that the program shares.
const MOST_WRONG_PER_EXPLAINED: u64 = 4;
/// Every flaw must answer the tests that a likeness is sought on, in every orientation. So only
/// the lightest of the failed tests are used, up to this many cells to search, and the same of
/// the passed ones.
const MOST_CELLS_FOR_A_LIKENESS: usize = 1_000_000;

/// The answers that a program printed on a test on which it ended well.
pub(super) struct Evidence {
    /// The index of the test.
    pub test: usize,
    pub replies: Vec<Reply>,
}

#[derive(Default)]
pub(super) struct Diagnosis {
    /// The flaws that answer exactly as the program does. Its answers cannot tell them apart.
    pub flaws: Vec<&'static Flaw>,
    /// Sought only if there are no such flaws.
    pub likeness: Option<Likeness>,
    /// How much was compared.
    pub boards: usize,
    pub pairs: u64,
    /// The wrong answers, by kind.
    pub too_many: u64,
    pub too_few: u64,
    pub missed_paths: u64,
    pub false_paths: u64,
}

/// How well a flaw's wrong answers agree with a program's, on some tests.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    pub flaw: &'static Flaw,
    /// The program's wrong answers, and those of them that the flaw gives too.
    pub wrong: u64,
    pub explained: u64,
    /// All the flaw's wrong answers.
    wrong_of_flaw: u64,
}

pub(super) struct Diagnoser<'a> {
    problem: &'static Problem,
    flaws: Vec<&'static Flaw>,
    orientations: &'static [Orientation],
    /// By the indexes of the tests.
    tests: BTreeMap<usize, KnownReplies<'a>>,
}

/// What a right program and each flaw say on one test.
struct KnownReplies<'a> {
    file: &'a TestFile,
    cells_to_search: usize,
    right: Vec<Reply>,
    /// For each flaw and orientation. They are worked out when first needed, once for the whole class.
    flawed: Vec<Vec<OnceLock<Vec<Reply>>>>,
}

impl Diagnosis {
    pub fn wrong_answers(&self) -> u64 {
        self.too_many + self.too_few + self.missed_paths + self.false_paths
    }

    fn count(&mut self, given: Reply, right: Reply) {
        match (given.count(), right.count()) {
            _ if given == right => {}
            (None, _) => self.missed_paths += 1,
            (_, None) => self.false_paths += 1,
            (given, right) if given > right => self.too_many += 1,
            _ => self.too_few += 1,
        }
    }
}

impl Likeness {
    fn is_close(&self) -> bool {
        2 * self.explained > self.wrong
            && self.wrong_of_flaw <= MOST_WRONG_PER_EXPLAINED * self.explained
    }

    /// The wrong answers that only one of the two gives.
    fn differences(&self) -> u64 {
        (self.wrong - self.explained) + (self.wrong_of_flaw - self.explained)
    }
}

impl<'a> Diagnoser<'a> {
    /// Each of `tests` comes with the index by which [`Evidence`] refers to it.
    pub fn new(
        problem: &'static Problem,
        tests: impl IntoIterator<Item = (usize, &'a TestFile)>,
    ) -> Self {
        let flaws = Vec::from_iter(Flaw::all_of(problem));
        let orientations = Orientation::all_of(problem);
        let known_replies = |file: &'a TestFile| KnownReplies {
            file,
            cells_to_search: cells_to_search(file),
            right: file.answers.iter().map(|&it| problem.conventions.wording.reply(it)).collect(),
            flawed: vec![vec![OnceLock::new(); orientations.len()]; flaws.len()],
        };
        let tests = tests.into_iter().map(|(index, file)| (index, known_replies(file))).collect();
        Self { problem, flaws, orientations, tests }
    }

    pub fn diagnose(&self, evidence: &[Evidence]) -> Diagnosis {
        let mut diagnosis = Diagnosis::default();
        for Evidence { test, replies } in self.complete(evidence) {
            let KnownReplies { file, right, .. } = &self.tests[test];
            diagnosis.boards += file.cases.len();
            diagnosis.pairs += file.pairs();
            for (&given, &right) in replies.iter().zip(right) {
                diagnosis.count(given, right);
            }
        }
        let fewest_boards =
            if self.problem.holds_one_case() { FEWEST_SINGLE_CASES } else { FEWEST_BOARDS };
        if diagnosis.boards >= fewest_boards && diagnosis.wrong_answers() >= FEWEST_WRONG_ANSWERS {
            diagnosis.flaws = self.matching_flaws(evidence);
        }
        if diagnosis.flaws.is_empty() {
            let closest = self.closest_flaw(evidence);
            diagnosis.likeness = closest.filter(|it| it.explained >= FEWEST_EXPLAINED);
        }
        diagnosis
    }

    /// Whether more evidence could lead to a name or a likeness.
    pub fn suspects_a_flaw(&self, evidence: &[Evidence]) -> bool {
        !self.matching_flaws(evidence).is_empty() || self.closest_flaw(evidence).is_some()
    }

    /// The evidence with an answer for each pair. With one missing, the others cannot be placed.
    fn complete<'e>(&self, evidence: &'e [Evidence]) -> impl Iterator<Item = &'e Evidence> {
        evidence.iter().filter(|it| it.replies.len() == self.tests[&it.test].right.len())
    }

    /// The flaws that give every answer in `evidence`.
    fn matching_flaws(&self, evidence: &[Evidence]) -> Vec<&'static Flaw> {
        // Light tests with a wrong answer rule most flaws out soonest.
        let mut evidence = Vec::from_iter(evidence);
        evidence.sort_by_cached_key(|Evidence { test, replies }| {
            let known = &self.tests[test];
            (*replies == known.right, known.cells_to_search)
        });
        let matches = |flaw, orientation| {
            evidence.iter().all(|it| self.replies(it.test, flaw, orientation) == it.replies)
        };
        let matching_in = |orientations: Range<usize>| {
            let matches_in_any = |&flaw: &usize| orientations.clone().any(|it| matches(flaw, it));
            Vec::from_iter((0..self.flaws.len()).filter(matches_in_any))
        };

        // A flaw that matches as it is hides those that match only when turned, since they may
        // be the same mistake: `no-ring-left`, turned, is `no-ring-top`.
        let turned = 1..self.orientations.len();
        let mut flaws = matching_in(0..1);
        if flaws.is_empty() {
            flaws = matching_in(turned);
        } else if self.problem.conventions.rules.inside {
            // Without a ring no flaw is another one turned, so other advice means another mistake.
            let mut others = matching_in(turned);
            let advice = |flaw: &usize| self.flaws[*flaw].advice;
            others.retain(|other| flaws.iter().all(|flaw| advice(flaw) != advice(other)));
            flaws.extend(others);
            flaws.sort();
        }
        flaws.into_iter().map(|flaw| self.flaws[flaw]).collect()
    }

    /// The flaw whose wrong answers differ least from those in `evidence`, if any is close.
    fn closest_flaw(&self, evidence: &[Evidence]) -> Option<Likeness> {
        let is_right = |it: &&Evidence| it.replies == self.tests[&it.test].right;
        let (passed, failed) = self.complete(evidence).partition(is_right);
        let passed = self.lightest(passed);
        let failed = self.lightest(failed);

        let mut close = Vec::new();
        for orientation in 0..self.orientations.len() {
            for flaw in 0..self.flaws.len() {
                let mut likeness = self.likeness(&failed, flaw, orientation);
                if likeness.is_close() {
                    // The flaw may also be wrong on many tests that the program passed.
                    likeness.wrong_of_flaw +=
                        self.likeness(&passed, flaw, orientation).wrong_of_flaw;
                    close.push(likeness);
                }
            }
        }
        // Of equals the first is taken, so a flaw as it is goes before one that is turned.
        close.into_iter().filter(Likeness::is_close).min_by_key(Likeness::differences)
    }

    /// As much of `evidence` as is cheap to compare with every flaw.
    fn lightest<'e>(&self, mut evidence: Vec<&'e Evidence>) -> Vec<&'e Evidence> {
        evidence.sort_by_key(|it| self.tests[&it.test].cells_to_search);
        let mut cells = 0;
        evidence.retain(|it| {
            cells += self.tests[&it.test].cells_to_search;
            cells <= MOST_CELLS_FOR_A_LIKENESS
        });
        evidence
    }

    fn likeness(&self, sample: &[&Evidence], flaw: usize, orientation: usize) -> Likeness {
        let mut likeness =
            Likeness { flaw: self.flaws[flaw], wrong: 0, explained: 0, wrong_of_flaw: 0 };
        for Evidence { test, replies } in sample {
            let flawed = self.replies(*test, flaw, orientation);
            for ((given, flawed), right) in replies.iter().zip(flawed).zip(&self.tests[test].right)
            {
                likeness.wrong += u64::from(given != right);
                likeness.explained += u64::from(given != right && given == flawed);
                likeness.wrong_of_flaw += u64::from(flawed != right);
            }
        }
        likeness
    }

    /// What a flaw in one orientation says on a test. All three are given by their indexes.
    fn replies(&self, test: usize, flaw: usize, orientation: usize) -> &[Reply] {
        let KnownReplies { file, flawed, .. } = &self.tests[&test];
        flawed[flaw][orientation].get_or_init(|| {
            let wording = self.problem.conventions.wording;
            let mut solver = self.flaws[flaw].start(self.problem);
            let mut replies = Vec::new();
            for case in &file.cases {
                let case = self.orientations[orientation].apply(case);
                let right = &file.answers[replies.len()..][..case.pairs.len()];
                let answers = solver.answers(case.board.grid(), 1, &case.pairs, Some(right));
                replies.extend(answers.map(|answer| wording.reply(answer)));
            }
            replies
        })
    }
}

/// The cells that a search of the whole board for each pair would visit.
fn cells_to_search(test: &TestFile) -> usize {
    test.cases.iter().map(|case| cells_with_ring(&case.board) * case.pairs.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Answer;
    use crate::problem::{GAME, PROBLEMS};
    use crate::toolkit::testing::suite;

    fn diagnoser<'a>(problem: &'static Problem, tests: &'a [suite::Test]) -> Diagnoser<'a> {
        Diagnoser::new(problem, tests.iter().map(|test| &test.test_file).enumerate())
    }

    /// What a program with the flaw of this name says on all the tests.
    fn evidence(diagnoser: &Diagnoser, name: &str, orientation: usize) -> Vec<Evidence> {
        let flaw = diagnoser.flaws.iter().position(|flaw| flaw.name == name).unwrap();
        let on =
            |&test| Evidence { test, replies: diagnoser.replies(test, flaw, orientation).into() };
        diagnoser.tests.keys().map(on).collect()
    }

    fn names(diagnosis: Diagnosis) -> Vec<&'static str> {
        diagnosis.flaws.iter().map(|flaw| flaw.name).collect()
    }

    #[test]
    fn a_flaw_is_named_in_any_orientation_and_a_near_miss_is_only_a_likeness() {
        let tests = suite::tests(&GAME, 1);
        let diagnoser = diagnoser(&GAME, &tests[..5]);
        let named = |name, turn| names(diagnoser.diagnose(&evidence(&diagnoser, name, turn)));
        assert_eq!(named("no-ring-left", 0), ["no-ring-left"]);
        assert_eq!(named("no-ring-left", 1), ["no-ring-right"]);
        assert_eq!(named("memo-dfs", 5), ["memo-dfs"]);
        assert_eq!(named("closed-on-push", 0), ["mark-per-cell", "closed-on-push"]);

        let mut near_miss = evidence(&diagnoser, "counts-turns", 0);
        assert!(names(diagnoser.diagnose(&near_miss[..1])).is_empty(), "the sample is too little");
        near_miss[4].replies[0] = Reply::Sentence(Answer::Segments(9999));
        let diagnosis = diagnoser.diagnose(&near_miss);
        assert_eq!(diagnosis.likeness.unwrap().flaw.name, "counts-turns");
        assert!(diagnosis.flaws.is_empty());

        // A flaw that is wrong on every pair does not explain a program that is seldom wrong.
        let mut seldom = near_miss;
        for Evidence { test, replies } in &mut seldom {
            let right = &diagnoser.tests[test].right;
            for pair in (0..replies.len()).filter(|pair| pair % 10 != 1) {
                replies[pair] = right[pair];
            }
        }
        assert!(diagnoser.diagnose(&seldom).likeness.is_none());
    }

    #[test]
    fn rays_are_named_in_every_order_of_directions_though_other_flaws_answer_alike() {
        let castle = Problem::named("castle").unwrap();
        let tests = suite::further_tests(castle, 1);
        let diagnoser = diagnoser(castle, &tests);
        for flaw in diagnoser.flaws.iter().filter(|flaw| flaw.name.starts_with("ray-bfs")) {
            for orientation in 0..8 {
                let named =
                    names(diagnoser.diagnose(&evidence(&diagnoser, flaw.name, orientation)));
                assert_eq!(named[0], flaw.name, "orientation {orientation}");
            }
        }
    }

    #[test]
    fn where_a_file_holds_one_case_the_passed_tests_count_against_a_likeness() {
        let castle = Problem::named("castle").unwrap();
        let tests = suite::further_tests(castle, 1);
        let diagnoser = diagnoser(castle, &tests);
        let mut seldom = evidence(&diagnoser, "counts-turns", 0);
        for Evidence { test, replies } in &mut seldom[8..] {
            replies.clone_from(&diagnoser.tests[test].right);
        }
        let diagnosis = diagnoser.diagnose(&seldom);
        assert!(diagnosis.wrong_answers() >= FEWEST_EXPLAINED && diagnosis.likeness.is_none());
    }

    #[test]
    fn all_advice_is_two_sentences() {
        for flaw in PROBLEMS.iter().flat_map(|problem| Flaw::all_of(problem)) {
            assert_eq!(flaw.advice.split(". ").count(), 2, "{}", flaw.name);
        }
    }
}
