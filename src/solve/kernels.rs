//! One worker's buffers for every kernel, and how each is run.

use super::bitboard::{self, Bitboard};
use super::climb::Climb;
use super::graph::{Elimination, Port, Wave};
use super::indexes::{Indexed, MAX_GRAPH_CELLS, MAX_WAVE_CELLS};
use super::labels::Labels;
use super::lockstep::Lockstep;
use super::many_source::ManySource;
use super::memo::Memo;
use super::ray::Ray;
use super::reference::Reference;
use super::search::{Budget, Search};
use super::table::{Block, MAX_PIECES, Sweep, Waves};
use super::tiles::Tiles;
use super::{Cost, Kernel, Meter, lockstep};
use crate::board::{Answer, Error, Pair};
use crate::simd::vectorized;

#[derive(Default)]
pub(super) struct Kernels {
    reference: Reference,
    ray: Ray,
    memo: Memo,
    pub lockstep: Box<Lockstep>,
    bitboard: Box<Bitboard>,
    tiles: Tiles,
    wave: Wave,
    many_source: ManySource,
    waves: Waves,
    sweep: Sweep,
    climb: Climb,
    /// The search that was last loaded, and with which sliced board.
    loaded: Option<(Kernel, u64)>,
}

/// A board can be far deeper than its shape and its first pairs showed, and waves pay for every level.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// When to give up on a wave.
    pub levels: u32,
    /// What to risk on elimination then, to fill a table by sweeps.
    pub elimination: Cost,
}

impl Patience {
    pub const ENDLESS: Self = Self { levels: u32::MAX, elimination: 0 };
}

/// The pairs of a board that are still to be answered.
pub(super) struct Work<'a> {
    pub board: Indexed<'a>,
    pub pairs: &'a [Pair],
    pub answers: &'a mut [Answer],
    pub meter: &'a mut Meter,
}

impl<'a> Work<'a> {
    /// Moves past some pairs, and returns their answers.
    fn advance(&mut self, answered: usize) -> &'a [Answer] {
        self.pairs = &self.pairs[answered..];
        self.answers.split_off_mut(..answered).expect("one for each pair")
    }

    /// Fills the table with `block`, and answers the pairs that it covers.
    fn look_up(&mut self, kernel: Kernel, block: impl FnMut(&[[Port; 4]]) -> Block) {
        let board = self.board;
        self.meter.prepare(|| board.table().fill(block));
        let answered = vectorized!(board.instructions, |simd| board.table().look_up(
            simd,
            board.grid,
            board.graph(),
            self.pairs,
            self.answers
        ));
        self.meter.solved(kernel, answered);
        self.advance(answered);
    }

    /// Answers the next pair, unless `budget` runs out first.
    #[inline]
    pub fn search_next(&mut self, search: &mut dyn Search, budget: &mut Budget) -> Option<Answer> {
        let answer = search.search(self.board.instructions, self.pairs[0], budget)?;
        self.answers[0] = answer;
        self.meter.solved(search.kernel(), 1);
        self.advance(1);
        Some(answer)
    }
}

impl Kernels {
    /// Finishes `work` with `kernel`, which is not [`Kernel::Auto`].
    pub fn run(&mut self, kernel: Kernel, mut work: Work) -> Result<(), Error> {
        check(kernel, work.board)?;
        match kernel {
            Kernel::Reference => {
                for (&pair, answer) in work.pairs.iter().zip(work.answers) {
                    *answer = self.reference.solve(work.board.grid, pair);
                    work.meter.solved(kernel, 1);
                }
            }
            Kernel::Lockstep => {
                let count = work.pairs.len();
                self.run_lockstep(&mut work, count);
            }
            Kernel::ManySource => self.run_waves(&mut work, u32::MAX).expect("no limit is set"),
            Kernel::Table => self.run_table(work, Patience::ENDLESS),
            Kernel::Sweep | Kernel::Labels | Kernel::Climb => {
                let tree = work.meter.prepare(|| work.board.elimination(Cost::MAX));
                let tree = tree.ok_or(kernel.cannot("needs narrow passages, as a maze has"))?;
                if kernel == Kernel::Labels && !Labels::fit(tree.ranks.len(), tree.max_depth) {
                    return Err(kernel.cannot("takes up to 65,000 runs and 32 MiB of labels"));
                }
                self.run_on_tree(kernel, tree, work);
            }
            _ => {
                self.load(kernel, &mut work);
                let search = self.search(kernel);
                while !work.pairs.is_empty() {
                    work.search_next(search, &mut Budget::of(Cost::MAX)).expect("no limit is set");
                }
            }
        }
        Ok(())
    }

    /// Loads the board into a search, unless that has it from an earlier slice.
    pub fn load(&mut self, kernel: Kernel, work: &mut Work) {
        let Indexed { instructions, grid, indexes } = work.board;
        let wanted = indexes.identity().map(|identity| (kernel, identity));
        if wanted.is_none() || wanted != self.loaded {
            work.meter.prepare(|| self.search(kernel).load(instructions, grid));
        }
        self.loaded = wanted;
    }

    pub fn search(&mut self, kernel: Kernel) -> &mut dyn Search {
        match kernel {
            Kernel::Ray => &mut self.ray,
            Kernel::Memo => &mut self.memo,
            Kernel::Bitboard => &mut *self.bitboard,
            Kernel::Tiles => &mut self.tiles,
            _ => unreachable!("{kernel:?} is not a search"),
        }
    }

    /// Answers the next `count` pairs of `work`, and returns those answers.
    pub fn run_lockstep<'a>(&mut self, work: &mut Work<'a>, count: usize) -> &'a [Answer] {
        let Indexed { instructions, grid, .. } = work.board;
        self.lockstep.solve(instructions, std::iter::once((grid, count)), work.pairs, work.answers);
        work.meter.solved(Kernel::Lockstep, count);
        work.advance(count)
    }

    /// Finishes `work`, unless a wave passes `max_levels`.
    pub fn run_waves(&mut self, work: &mut Work, max_levels: u32) -> Option<()> {
        let Work { board, pairs, answers, meter } = work;
        meter.prepare(|| board.components());
        self.many_source.solve(*board, &mut self.wave, pairs, answers, max_levels)?;
        meter.solved(Kernel::ManySource, pairs.len());
        Some(())
    }

    /// The table covers only pieces, so another kernel takes over from the first end on an empty cell.
    pub fn run_table(&mut self, mut work: Work, patience: Patience) {
        let board = work.board;
        let has_tree = || {
            board
                .elimination(patience.elimination)
                .inspect(|tree| board.choose_tree(tree))
                .is_some()
        };
        work.look_up(Kernel::Table, |pieces| {
            loop {
                if let Some((tree, _)) = board.chosen_tree() {
                    break vectorized!(board.instructions, |simd| self
                        .sweep
                        .block(simd, tree, pieces));
                }
                let (adjacency, levels) =
                    (board.adjacency(), &mut Budget::asking(patience.levels.into(), &has_tree));
                if let Some(block) = vectorized!(board.instructions, |simd| self.waves.block(
                    simd,
                    adjacency,
                    &mut self.wave,
                    pieces,
                    levels
                )) {
                    break block;
                }
            }
        });
        if !work.pairs.is_empty() {
            self.run_waves(&mut work, u32::MAX).expect("no limit is set");
        }
    }

    pub fn run_on_tree(&mut self, kernel: Kernel, tree: &Elimination, mut work: Work) {
        if kernel == Kernel::Sweep {
            let instructions = work.board.instructions;
            work.look_up(kernel, |pieces| {
                vectorized!(instructions, |simd| self.sweep.block(simd, tree, pieces))
            });
            if work.pairs.is_empty() {
                return;
            }
        }
        let Work { board, pairs, answers, meter } = work;
        let prepared = (board.grid, board.graph(), tree);
        if kernel == Kernel::Labels {
            meter.prepare(|| board.labels(tree)).solve(
                board.instructions,
                prepared,
                pairs,
                answers,
                meter,
            );
        } else {
            self.climb.solve(prepared, pairs, answers, meter);
        }
    }
}

/// Whether the size of `board` is within the limits of `kernel`.
pub(super) fn check(kernel: Kernel, board: Indexed) -> Result<(), Error> {
    let cells = board.grid.cells();
    Err(kernel.cannot(match kernel {
        Kernel::Lockstep if !lockstep::fits(board.grid) => "takes sides up to 14",
        Kernel::Bitboard if !bitboard::fits(board.grid) => "takes sides up to 126",
        Kernel::ManySource | Kernel::Table | Kernel::Sweep if cells > MAX_WAVE_CELLS => {
            "takes up to 2^18 cells"
        }
        Kernel::Table | Kernel::Sweep if board.shape().pieces > MAX_PIECES => {
            "takes up to 8,192 pieces"
        }
        Kernel::Labels | Kernel::Climb if cells > MAX_GRAPH_CELLS => "takes up to 2^24 cells",
        _ => return Ok(()),
    }))
}
