//! A whole input file, made in parallel and written in order, in bounded memory.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::generator::{GeneratedBoard, Generator, SLICE_PAIRS, slices};
use super::recipe::Recipe;
use crate::engine::pipeline::{self};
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
    Boards(Range<u64>),
    /// A slice of one board's many pairs. The first worker to need the board makes it.
    Slice {
        index: u64,
        slice: u64,
        generated: Arc<OnceLock<GeneratedBoard>>,
    },
}

#[derive(Default)]
struct Text {
    bytes: Vec<u8>,
    board_ends: Vec<usize>,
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
    // An error of `None` is the file reaching its size.
    let sink = |Text { bytes, board_ends }| -> Result<(), Option<io::Error>> {
        let last = board_ends.iter().position(|&end| end as u64 >= bytes_left);
        let length = last.map_or(bytes.len(), |last| board_ends[last]);
        out.write_all(&bytes[..length])?;
        progress(length as u64, last.map_or(board_ends.len(), |last| last + 1) as u64);
        bytes_left = bytes_left.saturating_sub(length as u64);
        if last.is_some() { Err(None) } else { Ok(()) }
    };
    let work = |generator: &mut Generator, job| generator.text(recipe, job);
    if let Err(Some(error)) = pipeline::run(
        threads,
        jobs(recipe, boards),
        |job| job,
        &mut Unchanged::default(),
        Generator::default,
        work,
        sink,
    ) {
        return Err(error.into());
    }
    Ok(out.write_all(END_OF_INPUT)?)
}

/// The jobs, each with the memory that it may need.
fn jobs(recipe: &Recipe, boards: u64) -> Box<dyn Iterator<Item = (Job, usize)> + Send + '_> {
    let cells = recipe.sizes.most_cells();
    // A board's text, and the search of it.
    let board_weight = 3 * cells as usize;
    if *recipe.pairs.end() <= SLICE_PAIRS {
        let per_job = (JOB_BYTES / (cells + PAIR_BYTES * (recipe.pairs.end() + 2))).max(1);
        let job = move |first: u64| {
            (Job::Boards(first..first.saturating_add(per_job).min(boards)), board_weight)
        };
        return Box::new((0..boards).step_by(per_job as usize).map(job).fuse());
    }
    let slices_of = move |index| {
        let generated = Arc::new(OnceLock::new());
        (0..slices(recipe.begin(index).0)).map(move |slice| {
            (
                Job::Slice { index, slice, generated: Arc::clone(&generated) },
                if slice == 0 { board_weight } else { 0 },
            )
        })
    };
    Box::new((0..boards).flat_map(slices_of))
}

impl Generator {
    fn text(&mut self, recipe: &Recipe, job: Job) -> Text {
        let mut text = Text::default();
        text.bytes.reserve(JOB_BYTES as usize);
        match job {
            Job::Boards(indexes) => {
                indexes.for_each(|index| text.push(&self.generate(recipe, index), 0))
            }
            Job::Slice { index, slice, generated } => {
                text.push(generated.get_or_init(|| self.generate(recipe, index)), slice)
            }
        }
        // Otherwise every worker would come to hold the search of a huge board.
        if recipe.sizes.most_cells() > 16 * JOB_BYTES {
            *self = Self::default();
        }
        text
    }
}

impl Text {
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
