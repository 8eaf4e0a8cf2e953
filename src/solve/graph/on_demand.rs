//! Building a board's run graph when a kernel first asks for it, and what that costs.

use super::free_cells::{FreeCells, Shape};
use super::run_graph::RunGraph;
use crate::simd::vectorized;
use crate::solve::interface::{BoardContext, Budget, Cost, Operation, cache_slowdown};

/// What any index costs in allocations, however small its board is, in cells.
const ALLOCATING_CELLS: f64 = 2000.0;

impl<'a> BoardContext<'a> {
    /// These take a bit for each cell, as the board itself does, and count as scratch.
    fn free_cells(self) -> &'a (FreeCells, Shape) {
        let build = || {
            vectorized!(self.instructions, |_simd| {
                let free = FreeCells::new(self.ringed());
                let shape = free.shape(self.grid);
                Some((free, shape))
            })
        };
        self.build(build).expect("it cannot fail")
    }

    pub fn shape(self) -> Shape {
        self.free_cells().1
    }

    /// The run graph, unless it is past the memory budget.
    pub fn build_graph(self, budget: &mut Budget) -> Option<&'a RunGraph> {
        self.build(|| {
            self.reserve(self.graph_bytes())?;
            budget.spend(Operation::GraphCell, self.graph_operations());
            Some(self.new_graph())
        })
    }

    /// A run graph that is the caller's own scratch.
    pub fn new_graph(self) -> RunGraph {
        let (free, shape) = self.free_cells();
        vectorized!(self.instructions, |_simd| RunGraph::new(free, *shape))
    }

    /// The run graph, once it is built.
    pub fn graph(self) -> &'a RunGraph {
        self.built().expect("the kernel is prepared")
    }

    /// What is left to pay for the run graph.
    pub fn graph_cost(self) -> Cost {
        self.built::<RunGraph>()
            .map_or_else(|| Operation::GraphCell.times(self.graph_operations()), |_| 0.0)
    }

    pub fn graph_bytes(self) -> usize {
        let (free, shape) = self.free_cells();
        RunGraph::bytes(free, *shape)
    }

    fn graph_operations(self) -> f64 {
        let ((free, shape), bytes) = (self.free_cells(), self.graph_bytes() as f64);
        ALLOCATING_CELLS + (free.len() as f64 + shape.crossings as f64) * cache_slowdown(bytes)
    }
}
