//! Which known flaws a set of tests catches.
//!
//! A file is read a block at a time, so its size does not matter. Within a block, every
//! surviving flaw takes every stretch of pairs as a job of its own, which keeps all cores busy.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::flaw::{Flaw, FlawedSolver};
use super::judge_size::effort;
use super::orientation::Orientation;
use crate::board::{Answer, Board, Pair};
use crate::engine::pipeline::ordered_map;
use crate::input::{Input, Part, Source, Warning};
use crate::problem::{Problem, Reply};
use crate::solve::Solver;
use crate::toolkit::generate::Case;

/// About the cells that one job searches.
const JOB_EFFORT: u64 = 1 << 20;
/// A job sets its board up anew, which must not outweigh its searches.
const FEWEST_PAIRS_IN_A_SLICE: u64 = 8;
const BLOCK_BYTES: usize = 8 << 20;
/// About what a slice and its allocations take, apart from cells, pairs and answers.
const SLICE_BYTES: usize = 256;

/// The first pair that a flaw gets wrong.
#[derive(Clone, Copy)]
pub(crate) struct Counterexample {
    /// From 0, in the order of examination.
    pub file: usize,
    /// From 1, as in the output.
    pub board: u64,
    pub pair: u64,
    pub right: Reply,
    pub given: Reply,
}

pub(crate) struct FlawResult {
    pub flaw: &'static Flaw,
    /// One for each orientation that is tried. The first is the flaw as it is.
    pub counterexamples: Vec<Option<Counterexample>>,
}

impl FlawResult {
    pub fn survivals(&self) -> usize {
        self.counterexamples.iter().filter(|found| found.is_none()).count()
    }
}

pub(crate) struct Audit {
    pub results: Vec<FlawResult>,
    problem: &'static Problem,
    files: usize,
}

impl Audit {
    /// With `all_orientations`, each flaw stands for the eight programs that are its turns and mirror images.
    pub fn new(problem: &'static Problem, all_orientations: bool) -> Self {
        let none =
            vec![None; if all_orientations { Orientation::all_of(problem).len() } else { 1 }];
        let results =
            Flaw::all_of(problem).map(|flaw| FlawResult { flaw, counterexamples: none.clone() });
        Self { results: results.collect(), problem, files: 0 }
    }

    /// Runs the flaws that have survived so far on one more file, and tells `progress` how many
    /// of its pairs are done.
    pub fn examine(
        &mut self,
        source: Source,
        threads: usize,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Vec<Warning>> {
        let (problem, mut survivors) = (self.problem, Vec::new());
        for FlawResult { flaw, counterexamples } in &mut self.results {
            let open = counterexamples
                .iter_mut()
                .zip(Orientation::all_of(problem))
                .filter(|(found, _)| found.is_none());
            survivors.extend(open.map(|(found, &orientation)| Survivor {
                problem,
                flaw,
                orientation,
                solver: flaw.keeps_state().then(|| Mutex::new(flaw.start(problem))),
                found,
            }));
        }
        let (mut reader, mut solver) =
            (Input::of_problem(problem, source, false)?.read_boards(), problem.solver());
        let (mut pairs_done, mut is_read) = (0, false);
        while !is_read {
            let mut block = Block { file: self.files, slices: Vec::new(), bytes: 0 };
            while !is_read && block.bytes < BLOCK_BYTES {
                match reader.next_part()? {
                    // The rest is still read, since it may be refused.
                    Some(_) if survivors.is_empty() => {}
                    Some(part) => block.add(&part, &mut solver),
                    None => is_read = true,
                }
            }
            block.run(&mut survivors, threads, |pairs| progress(pairs_done + pairs));
            pairs_done += count_pairs(&block.slices);
        }
        self.files += 1;
        Ok(reader.warnings().to_vec())
    }
}

/// A flaw in one orientation, which nothing has caught yet.
struct Survivor<'a> {
    problem: &'static Problem,
    flaw: &'static Flaw,
    orientation: Orientation,
    /// For a flaw whose answers depend on earlier ones. It takes a whole block as one job.
    solver: Option<Mutex<FlawedSolver<'static>>>,
    found: &'a mut Option<Counterexample>,
}

impl Survivor<'_> {
    fn first_mistake(&self, file: usize, slices: &[Slice]) -> Option<Counterexample> {
        let mut kept = self.solver.as_ref().map(|solver| solver.lock().expect("one job at a time"));
        let mut fresh = self.flaw.start(self.problem);
        let reply = |answer| self.problem.conventions.wording.reply(answer);
        let solver = kept.as_deref_mut().unwrap_or(&mut fresh);
        slices.iter().find_map(|slice| {
            let Case { board, pairs } = self.orientation.apply_to(&slice.board, &slice.pairs);
            let answers =
                solver.answers(board.grid(), slice.first_pair, &pairs, Some(&slice.right));
            let replies =
                answers.zip(&slice.right).map(|(given, &right)| (reply(given), reply(right)));
            let ((given, right), pair) =
                replies.zip(slice.first_pair..).find(|((given, right), _)| given != right)?;
            Some(Counterexample { file, board: slice.board_number, pair, right, given })
        })
    }
}

/// Some pairs of one board, with their right answers.
struct Slice {
    board: Arc<Board>,
    board_number: u64,
    first_pair: u64,
    pairs: Vec<Pair>,
    right: Vec<Answer>,
}

/// As much of a file as is held at once.
struct Block {
    file: usize,
    slices: Vec<Slice>,
    bytes: usize,
}

impl Block {
    fn add(&mut self, part: &Part, solver: &mut Solver) {
        let board = Arc::new(part.grid.to_board());
        let right = solver.solve_all(&board, part.pairs).expect("a part's pairs are on its board");
        let length = (JOB_EFFORT / pair_effort(&board)).max(FEWEST_PAIRS_IN_A_SLICE) as usize;
        self.bytes += size_of_val(board.grid().words());
        // Even a board without pairs is a slice, since a flaw may remember it.
        for start in (0..right.len().max(1)).step_by(length) {
            let range = start..right.len().min(start + length);
            self.bytes += SLICE_BYTES + range.len() * size_of::<(Pair, Answer)>();
            self.slices.push(Slice {
                board: Arc::clone(&board),
                board_number: part.board,
                first_pair: part.first_pair + start as u64,
                pairs: part.pairs[range.clone()].to_vec(),
                right: right[range].to_vec(),
            });
        }
    }

    /// Records the earliest mistake of each survivor that makes one, and leaves only the others.
    fn run(&self, survivors: &mut Vec<Survivor>, threads: usize, progress: impl Fn(u64) + Sync) {
        let (stateless, stateful): (Vec<_>, Vec<_>) =
            (0..survivors.len()).partition(|&index| survivors[index].solver.is_none());
        let stretches = self.stretches().into_iter();
        let jobs = stretches
            .flat_map(|slices| stateless.iter().map(move |&index| (index, slices.clone())));
        let jobs = jobs.chain(stateful.iter().map(|&index| (index, 0..self.slices.len())));

        // For each survivor, the first slice of a job that has caught it.
        let caught_at = Vec::from_iter(survivors.iter().map(|_| AtomicUsize::new(usize::MAX)));
        let is_wanted = |(index, slices): &(usize, Range<usize>)| {
            slices.start < caught_at[*index].load(Ordering::Relaxed)
        };
        let mut mistakes = vec![None; survivors.len()];
        let (mut slices_done, mut pairs_done) = (0, 0);
        let Ok(()) = ordered_map(
            threads,
            jobs.filter(is_wanted),
            || (),
            |(), job| {
                let (index, slices) = job.clone();
                let run =
                    || survivors[index].first_mistake(self.file, &self.slices[slices.clone()]);
                let mistake = is_wanted(&job).then(run).flatten();
                if mistake.is_some() {
                    caught_at[index].fetch_min(slices.start, Ordering::Relaxed);
                }
                (job, mistake)
            },
            |((index, slices), mistake)| {
                mistakes[index] = mistakes[index].or(mistake);
                if slices.end > slices_done {
                    pairs_done += count_pairs(&self.slices[slices_done..slices.end]);
                    slices_done = slices.end;
                    progress(pairs_done);
                }
                Ok::<(), Infallible>(())
            },
        );
        survivors
            .iter_mut()
            .zip(mistakes)
            .for_each(|(survivor, mistake)| *survivor.found = mistake);
        survivors.retain(|survivor| survivor.found.is_none());
    }

    /// The slices, in groups that are each one job's worth.
    fn stretches(&self) -> Vec<Range<usize>> {
        let (mut stretches, mut start, mut effort) = (Vec::new(), 0, 0);
        for (slice, end) in self.slices.iter().zip(1..) {
            effort += pair_effort(&slice.board) * (slice.pairs.len() as u64 + 1);
            if effort >= JOB_EFFORT || end == self.slices.len() {
                stretches.push(start..end);
                (start, effort) = (end, 0);
            }
        }
        stretches
    }
}

fn pair_effort(board: &Board) -> u64 {
    effort(board.width() as u64, board.height() as u64)
}

fn count_pairs(slices: &[Slice]) -> u64 {
    slices.iter().map(|slice| slice.pairs.len() as u64).sum()
}
