//! What is prepared once for a board, and shared by the workers on its slices.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::Cost;
use super::graph::{Adjacency, Components, Elimination, FreeCells, RunGraph, Shape, TreeSize};
use super::labels::Labels;
use super::search::Budget;
use super::table::Table;
use crate::board::Grid;
use crate::simd::{InstructionSet, vectorized};

/// The memory budget of the run graph, which takes up to 16 bytes a cell.
pub(super) const MAX_GRAPH_CELLS: usize = 1 << 24;
/// Past this, waves leave the cache and lose to `tiles`, and on a deep board take minutes.
pub(super) const MAX_WAVE_CELLS: usize = 1 << 18;

/// Each is built by the first worker that asks for it.
#[derive(Default)]
pub(crate) struct Indexes {
    identity: Option<u64>,
    free_cells: OnceLock<(FreeCells, Shape)>,
    graph: OnceLock<RunGraph>,
    components: OnceLock<Components>,
    adjacency: OnceLock<Adjacency>,
    table: OnceLock<Table>,
    elimination: OnceLock<Elimination>,
    /// The largest allowance with which elimination has failed.
    failed_allowance: Mutex<Cost>,
    /// Set once the planner has chosen the elimination's kernels.
    chosen_size: OnceLock<TreeSize>,
    is_too_deep_for_waves: AtomicBool,
    labels: OnceLock<Labels>,
}

impl Indexes {
    /// For a board that is solved in slices.
    pub fn for_slices() -> Arc<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self { identity: Some(COUNT.fetch_add(1, Relaxed)), ..Self::default() })
    }

    /// What tells a sliced board from every other.
    pub(super) fn identity(&self) -> Option<u64> {
        self.identity
    }
}

/// A board with its indexes.
#[derive(Clone, Copy)]
pub(super) struct Indexed<'a> {
    pub instructions: InstructionSet,
    pub grid: Grid<'a>,
    pub indexes: &'a Indexes,
}

impl<'a> Indexed<'a> {
    fn free_cells(self) -> &'a (FreeCells, Shape) {
        self.indexes.free_cells.get_or_init(|| {
            vectorized!(self.instructions, |_simd| {
                let free = FreeCells::new(self.grid);
                let shape = free.shape(self.grid);
                (free, shape)
            })
        })
    }

    pub fn shape(self) -> Shape {
        self.free_cells().1
    }

    pub fn graph(self) -> &'a RunGraph {
        let build = || {
            vectorized!(self.instructions, |_simd| RunGraph::new(
                &self.free_cells().0,
                self.shape()
            ))
        };
        self.indexes.graph.get_or_init(build)
    }

    pub fn has_graph(self) -> bool {
        self.indexes.graph.get().is_some()
    }

    pub fn components(self) -> &'a Components {
        self.indexes.components.get_or_init(|| Components::new(self.graph()))
    }

    pub fn adjacency(self) -> &'a Adjacency {
        self.indexes.adjacency.get_or_init(|| Adjacency::new(self.graph(), |_| true))
    }

    pub fn table(self) -> &'a Table {
        self.indexes.table.get_or_init(|| Table::new(self.grid, self.graph()))
    }

    pub fn has_table(self) -> bool {
        self.indexes.table.get().is_some()
    }

    /// The elimination, if it can be had for `allowance`. After a failure it is tried again only
    /// with several times as much, so that all the failures cost little more than the last.
    pub fn elimination(self, allowance: Cost) -> Option<&'a Elimination> {
        let Indexes { elimination, failed_allowance, .. } = self.indexes;
        let mut failed = failed_allowance.lock().unwrap_or_else(PoisonError::into_inner);
        if elimination.get().is_none() && allowance / 4 > *failed {
            let mut budget = Budget::of(allowance);
            match Elimination::new(self.graph(), &mut budget) {
                Some(tree) => _ = elimination.set(tree),
                None if budget.spent <= allowance => *failed = Cost::MAX,
                None => *failed = allowance,
            }
        }
        elimination.get()
    }

    /// Whether another worker is in [`Self::elimination`].
    pub fn is_being_eliminated(self) -> bool {
        self.indexes.failed_allowance.try_lock().is_err()
    }

    /// Spares the board's other slices from planning.
    pub fn choose_tree(self, tree: &Elimination) {
        self.indexes.chosen_size.get_or_init(|| tree.size());
    }

    pub fn chosen_tree(self) -> Option<(&'a Elimination, &'a TreeSize)> {
        self.indexes.elimination.get().zip(self.indexes.chosen_size.get())
    }

    pub fn rule_out_waves(self) {
        self.indexes.is_too_deep_for_waves.store(true, Relaxed);
    }

    pub fn is_too_deep_for_waves(self) -> bool {
        self.indexes.is_too_deep_for_waves.load(Relaxed)
    }

    pub fn has_labels(self) -> bool {
        self.indexes.labels.get().is_some()
    }

    /// The labels of this board's `tree`, which they must [`fit`](Labels::fit).
    pub fn labels(self, tree: &Elimination) -> &'a Labels {
        self.indexes.labels.get_or_init(|| Labels::new(self.instructions, tree))
    }
}
