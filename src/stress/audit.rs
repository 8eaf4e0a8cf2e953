//! Which known flaws a set of tests catches.

use std::convert::Infallible;

use super::flaw::{CATALOGUE, Flaw};
use super::orientation::Orientation;
use super::test_file::right_answers;
use crate::board::Answer;
use crate::generate::Case;
use crate::pipeline::ordered_map;
use crate::solve::Solver;

/// The first pair that a flaw gets wrong.
#[derive(Clone, Copy)]
pub(crate) struct Counterexample {
    /// From 0, in the order of examination.
    pub file: usize,
    /// From 1, as in the output.
    pub board: usize,
    pub pair: usize,
    pub right: Answer,
    pub given: Answer,
}

pub(crate) struct FlawResult {
    pub flaw: &'static Flaw,
    /// One for each orientation that is tried. The first is the flaw as it is.
    pub catches: Vec<Option<Counterexample>>,
}

impl FlawResult {
    pub fn survivals(&self) -> usize {
        self.catches.iter().filter(|catch| catch.is_none()).count()
    }
}

pub(crate) struct Audit {
    pub results: Vec<FlawResult>,
    files: usize,
}

impl Audit {
    /// With `all_orientations`, each flaw stands for the eight programs that are its turns and mirror images.
    pub fn new(all_orientations: bool) -> Self {
        let catches = vec![None; if all_orientations { Orientation::ALL.len() } else { 1 }];
        let results = CATALOGUE.iter().map(|flaw| FlawResult { flaw, catches: catches.clone() });
        Self { results: results.collect(), files: 0 }
    }

    /// Runs the flaws that have survived so far on one more file.
    pub fn examine(&mut self, cases: &[Case], threads: usize) {
        let file = self.files;
        self.files += 1;
        if self.results.iter().all(|result| result.survivals() == 0) {
            return;
        }
        let mut solver = Solver::new();
        let right = Vec::from_iter(cases.iter().map(|case| right_answers(&mut solver, case)));
        let variants = self.results.iter_mut().flat_map(|FlawResult { flaw, catches }| {
            catches
                .iter_mut()
                .zip(Orientation::ALL)
                .map(|(catch, orientation)| (*flaw, orientation, catch))
        });
        let Ok(()) = ordered_map(
            threads,
            variants.filter(|(.., catch)| catch.is_none()),
            || (),
            |(), (flaw, orientation, catch)| {
                let mut flawed = flaw.start();
                *catch = cases.iter().zip(&right).zip(1..).find_map(|((case, right), board)| {
                    let case = orientation.apply(case);
                    let mut answers = flawed.answers(&case).zip(right).zip(1..);
                    let ((given, &right), pair) =
                        answers.find(|((given, right), _)| given != *right)?;
                    Some(Counterexample { file, board, pair, right, given })
                });
            },
            Ok::<(), Infallible>,
        );
    }
}
