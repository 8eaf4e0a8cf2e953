//! Finding out which known flaws a set of tests catches.
//!
//! A flaw *survives* until it gives a wrong answer. A file is read one *block* at a time, so its
//! length does not matter. A block is cut into *slices*, each some pairs of one board, and every
//! survivor takes every stretch of slices as a job of its own, which keeps all cores busy.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};

use super::file_limits::effort;
use super::flaw::{Flaw, FlawedSolver, searches_that_fit};
use super::orientation::Orientation;
use crate::board::{Answer, Board, Pair};
use crate::engine::pipeline::ordered_map;
use crate::input::{Input, Part, Source, Warning};
use crate::problem::{Problem, Reply};
use crate::solve::Solver;
use crate::toolkit::generate::Case;

/// About the cells that one job searches.
const JOB_EFFORT: u64 = 1 << 20;
/// A flaw sets the board up anew for each slice, which must not outweigh the searches.
const FEWEST_PAIRS_IN_A_SLICE: u64 = 8;
const BLOCK_BYTES: usize = 8 << 20;
/// About what a slice and its allocations take, apart from cells, pairs and answers.
const SLICE_BYTES: usize = 256;

/// The first pair that a flaw gets wrong.
#[derive(Clone, Copy)]
pub(crate) struct Counterexample {
    /// Counts from 0, in the order in which the files were examined.
    pub file: usize,
    /// These two count from 1, as in a program's output.
    pub board: u64,
    pub pair: u64,
    pub right: Reply,
    pub given: Reply,
}

pub(crate) struct FlawResult {
    pub flaw: &'static Flaw,
    /// One for each orientation that is tried, and `None` while the flaw survives in it. The first
    /// is for the flaw as it is.
    pub counterexamples: Vec<Option<Counterexample>>,
}

impl FlawResult {
    /// In how many orientations the flaw survives.
    pub fn survivals(&self) -> usize {
        self.counterexamples.iter().filter(|found| found.is_none()).count()
    }
}

/// What the files that were examined so far have caught.
pub(crate) struct Audit {
    pub results: Vec<FlawResult>,
    problem: &'static Problem,
    files_examined: usize,
}

impl Audit {
    /// With `all_orientations`, each flaw stands for all the programs that are its turns and mirror images.
    pub fn new(problem: &'static Problem, all_orientations: bool) -> Self {
        let orientations = if all_orientations { Orientation::all_of(problem).len() } else { 1 };
        let surviving = |flaw| FlawResult { flaw, counterexamples: vec![None; orientations] };
        Self { results: Flaw::all_of(problem).map(surviving).collect(), problem, files_examined: 0 }
    }

    /// Runs the flaws that have survived so far on one more file, and tells `progress` how many
    /// of its pairs are done.
    pub fn examine(
        &mut self,
        source: Source,
        threads: usize,
        progress: impl Fn(u64) + Sync,
    ) -> Result<Vec<Warning>> {
        let problem = self.problem;
        let name = source.name().clone();
        let mut reader = Input::of_problem(problem, source, false)?.read_boards();
        let mut survivors = survivors(problem, &mut self.results);
        let mut solver = problem.solver();
        let mut pairs_done = 0;
        let mut is_at_end = false;
        while !is_at_end {
            let mut block =
                Block { file: self.files_examined, slices: Vec::new(), bytes: 0, threads };
            while block.bytes < BLOCK_BYTES {
                let Some(part) = reader.next_part()? else {
                    is_at_end = true;
                    break;
                };
                // Once every flaw is caught the rest is only read, since it may still be refused.
                if !survivors.is_empty() {
                    let place = || format!("cannot audit board {} of {name}", part.board);
                    block.add(&part, &mut solver).with_context(place)?;
                }
            }
            let mistakes = block.first_mistakes(&survivors, |pairs| progress(pairs_done + pairs));
            for (survivor, mistake) in survivors.iter_mut().zip(mistakes) {
                *survivor.counterexample = mistake;
            }
            survivors.retain(|survivor| survivor.counterexample.is_none());
            pairs_done += count_pairs(&block.slices);
        }
        self.files_examined += 1;
        Ok(reader.warnings().to_vec())
    }
}

/// A flaw in one orientation, which nothing has caught yet.
struct Survivor<'a> {
    problem: &'static Problem,
    flaw: &'static Flaw,
    orientation: Orientation,
    /// If the flaw's answers depend on earlier ones, its solver for the whole file.
    lasting_solver: Option<Mutex<FlawedSolver<'static>>>,
    /// Its place in the audit's results.
    counterexample: &'a mut Option<Counterexample>,
}

fn survivors<'a>(problem: &'static Problem, results: &'a mut [FlawResult]) -> Vec<Survivor<'a>> {
    let mut survivors = Vec::new();
    for result in results {
        let flaw = result.flaw;
        let orientations = Orientation::all_of(problem);
        for (counterexample, &orientation) in result.counterexamples.iter_mut().zip(orientations) {
            if counterexample.is_none() {
                let lasting_solver = flaw.keeps_state().then(|| Mutex::new(flaw.start(problem)));
                survivors.push(Survivor {
                    problem,
                    flaw,
                    orientation,
                    lasting_solver,
                    counterexample,
                });
            }
        }
    }
    survivors
}

impl Survivor<'_> {
    fn first_mistake(&self, file: usize, slices: &[Slice]) -> Option<Counterexample> {
        let search = |solver: &mut FlawedSolver| {
            slices.iter().find_map(|slice| self.first_mistake_in(file, slice, solver))
        };
        match &self.lasting_solver {
            Some(solver) => search(&mut solver.lock().expect("one job at a time")),
            None => search(&mut self.flaw.start(self.problem)),
        }
    }

    fn first_mistake_in(
        &self,
        file: usize,
        slice: &Slice,
        solver: &mut FlawedSolver,
    ) -> Option<Counterexample> {
        let wording = self.problem.conventions.wording;
        let Case { board, pairs } = self.orientation.apply_to(&slice.board, &slice.pairs);
        let answers = solver.answers(board.grid(), slice.first_pair, &pairs, Some(&slice.right));
        for (index, answer) in answers.enumerate() {
            let given = wording.reply(answer);
            let right = wording.reply(slice.right[index]);
            if given != right {
                let pair = slice.first_pair + index as u64;
                return Some(Counterexample {
                    file,
                    board: slice.board_number,
                    pair,
                    right,
                    given,
                });
            }
        }
        None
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
    /// How many jobs may run at once. A huge board lowers this, so that its searches fit in memory.
    threads: usize,
}

/// One survivor on a stretch of a block's slices, both given by their indexes.
struct Job {
    survivor: usize,
    slices: Range<usize>,
}

impl Block {
    fn add(&mut self, part: &Part, solver: &mut Solver) -> Result<()> {
        self.threads = searches_that_fit(part.grid, self.threads)?;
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
        Ok(())
    }

    /// The earliest mistake of each of `survivors` in this block, if it makes one.
    fn first_mistakes(
        &self,
        survivors: &[Survivor],
        progress: impl Fn(u64) + Sync,
    ) -> Vec<Option<Counterexample>> {
        // For each survivor, the first slice of a job that has caught it. Its later jobs need not run.
        let caught_at = Vec::from_iter(survivors.iter().map(|_| AtomicUsize::new(usize::MAX)));
        let is_wanted =
            |job: &Job| job.slices.start < caught_at[job.survivor].load(Ordering::Relaxed);
        let run = |job: &Job| {
            if !is_wanted(job) {
                return None;
            }
            let slices = &self.slices[job.slices.clone()];
            let mistake = survivors[job.survivor].first_mistake(self.file, slices)?;
            caught_at[job.survivor].fetch_min(job.slices.start, Ordering::Relaxed);
            Some(mistake)
        };

        let mut mistakes = vec![None; survivors.len()];
        let mut slices_done = 0;
        let mut pairs_done = 0;
        let Ok(()) = ordered_map(
            self.threads,
            self.jobs(survivors).filter(is_wanted),
            || (),
            |(), job| (run(&job), job),
            // Results come in the order of the jobs, so a survivor's first is its earliest.
            |(mistake, job)| {
                if mistakes[job.survivor].is_none() {
                    mistakes[job.survivor] = mistake;
                }
                if job.slices.end > slices_done {
                    pairs_done += count_pairs(&self.slices[slices_done..job.slices.end]);
                    slices_done = job.slices.end;
                    progress(pairs_done);
                }
                Ok::<(), Infallible>(())
            },
        );
        mistakes
    }

    /// A job for each stretch and survivor. But a survivor whose answers depend on earlier ones
    /// must go through the slices in order, so it takes the whole block as one job.
    fn jobs(&self, survivors: &[Survivor]) -> impl Iterator<Item = Job> + Send {
        let (in_order, in_parallel): (Vec<_>, Vec<_>) =
            (0..survivors.len()).partition(|&index| survivors[index].lasting_solver.is_some());
        let by_stretch = self.stretches().into_iter().flat_map(move |slices| {
            let job = move |survivor| Job { survivor, slices: slices.clone() };
            in_parallel.clone().into_iter().map(job)
        });
        let whole =
            in_order.into_iter().map(|survivor| Job { survivor, slices: 0..self.slices.len() });
        by_stretch.chain(whole)
    }

    /// The slices, in groups that are each one job's worth.
    fn stretches(&self) -> Vec<Range<usize>> {
        let mut stretches = Vec::new();
        let mut start = 0;
        let mut effort = 0;
        for (index, slice) in self.slices.iter().enumerate() {
            // Setting the board up costs about as much as one more pair.
            effort += pair_effort(&slice.board) * (slice.pairs.len() as u64 + 1);
            let end = index + 1;
            if effort >= JOB_EFFORT || end == self.slices.len() {
                stretches.push(start..end);
                start = end;
                effort = 0;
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
