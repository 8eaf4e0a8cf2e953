//! A whole input file, made in parallel and written in order, in bounded memory.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::generator::{GeneratedBoard, Generator, SLICE_PAIRS, slices};
use super::recipe::Recipe;
use crate::engine::pipeline;
use crate::input::Unchanged;
use crate::toolkit::output::judge_input::{END_OF_INPUT, END_OF_PAIRS, push_grid, push_pair};

/// The text that a job aims at. It stays in the cache between its making and its writing.
const JOB_BYTES: u64 = 256 << 10;
/// What a pair's line takes on a judge-sized board.
const PAIR_BYTES: u64 = 12;

/// Where a file ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Amount {
    Boards(u64),
    /// With the first board that brings it to this size.
    Bytes(u64),
}

enum Job {
    /// Whole boards, by their indexes. Each has only one slice of pairs.
    Boards(Range<u64>),
    /// A slice of one board's many pairs. The first worker to need the board makes it.
    Slice { index: u64, slice: u64, generated: Arc<OnceLock<GeneratedBoard>> },
}

/// What a job makes.
#[derive(Default)]
struct Text {
    bytes: Vec<u8>,
    /// For each board that ends in `bytes`, the length of the text up to there.
    board_ends: Vec<usize>,
}

/// Why no more jobs are run.
enum Stop {
    SizeReached,
    Error(io::Error),
}

/// Writes the first boards of `recipe` as judge input, and does not flush.
/// `progress` gets the bytes and the boards that each write added.
pub(crate) fn write(
    recipe: &Recipe,
    amount: Amount,
    threads: usize,
    out: &mut (impl Write + Send),
    mut progress: impl FnMut(u64, u64) + Send,
) -> anyhow::Result<()> {
    recipe.check()?;
    let (boards, mut bytes_left) = match amount {
        Amount::Boards(boards) => (boards, u64::MAX),
        Amount::Bytes(bytes) => (u64::MAX, bytes.saturating_sub(END_OF_INPUT.len() as u64)),
    };
    let write_text = |Text { mut bytes, mut board_ends }| {
        let last_board = board_ends.iter().position(|&end| end as u64 >= bytes_left);
        if let Some(last_board) = last_board {
            bytes.truncate(board_ends[last_board]);
            board_ends.truncate(last_board + 1);
        }
        out.write_all(&bytes).map_err(Stop::Error)?;
        progress(bytes.len() as u64, board_ends.len() as u64);
        bytes_left = bytes_left.saturating_sub(bytes.len() as u64);
        if last_board.is_some() { Err(Stop::SizeReached) } else { Ok(()) }
    };
    let end = pipeline::run(
        threads,
        jobs(recipe, boards),
        |job| job,
        &mut Unchanged::default(),
        Generator::default,
        |generator, job| run_job(generator, recipe, job),
        write_text,
    );
    match end {
        Ok(_) | Err(Stop::SizeReached) => Ok(out.write_all(END_OF_INPUT)?),
        Err(Stop::Error(error)) => Err(error.into()),
    }
}

/// The jobs for this many boards, each with the bytes of memory that it may need.
fn jobs(recipe: &Recipe, boards: u64) -> Box<dyn Iterator<Item = (Job, usize)> + Send + '_> {
    let cells = recipe.sizes.most_cells();
    let most_pairs = *recipe.pairs.end();
    // This is for a board's text, and for the search that finds its farthest pair.
    let board_memory = 3 * cells as usize;
    if most_pairs <= SLICE_PAIRS {
        let board_bytes = cells + PAIR_BYTES * (most_pairs + 2);
        let per_job = (JOB_BYTES / board_bytes).max(1);
        let job_from = move |first: u64| {
            let end = first.saturating_add(per_job).min(boards);
            (Job::Boards(first..end), board_memory)
        };
        return Box::new((0..boards).step_by(per_job as usize).map(job_from).fuse());
    }
    let slices_of = move |index| {
        let (pair_count, _) = recipe.begin(index);
        let generated = Arc::new(OnceLock::new());
        (0..slices(pair_count)).map(move |slice| {
            let memory = if slice == 0 { board_memory } else { 0 };
            (Job::Slice { index, slice, generated: Arc::clone(&generated) }, memory)
        })
    };
    Box::new((0..boards).flat_map(slices_of))
}

fn run_job(generator: &mut Generator, recipe: &Recipe, job: Job) -> Text {
    let mut text = Text::default();
    text.bytes.reserve(JOB_BYTES as usize);
    match job {
        Job::Boards(indexes) => {
            for index in indexes {
                text.push(&generator.generate(recipe, index), 0);
            }
        }
        Job::Slice { index, slice, generated } => {
            text.push(generated.get_or_init(|| generator.generate(recipe, index)), slice);
        }
    }
    // Otherwise every thread would come to hold the buffers of a huge board's search.
    if recipe.sizes.most_cells() > 16 * JOB_BYTES {
        *generator = Generator::default();
    }
    text
}

impl Text {
    /// Appends one slice of a board's pairs. The first slice brings the board, and the last ends it.
    fn push(&mut self, generated: &GeneratedBoard, slice: u64) {
        if slice == 0 {
            push_grid(&mut self.bytes, generated.board.grid());
        }
        generated.pairs(slice).for_each(|pair| push_pair(&mut self.bytes, pair));
        if slice + 1 == slices(generated.pair_count) {
            self.bytes.extend_from_slice(END_OF_PAIRS);
            self.board_ends.push(self.bytes.len());
        }
    }
}
