//! `matches`: the moves of a tile-matching game.
//!
//! A move joins two *twins*, which are tiles of one kind, by a path of a few segments. Each tile is
//! tried against its later twins. On a crowded board a tile has many twins and sees little, so it
//! is quickest to look at all that it reaches, which `reach.rs` does. Where that would cost more
//! than asking the solver about each twin, the solver is asked.

mod reach;

use numpy::{PyArray2, PyReadonlyArray1};
use pyo3::prelude::*;

use super::background::{self, Interrupt, Stop};
use super::grids::{Grids, PackedGrids};
use super::results::{pair_row, table};
use crate::board::{Cells, Pair, Position, Ringed};
use crate::engine::pipeline::ordered_map;
use crate::solve::PreparedBoard;
use reach::Reach;

const TILES_PER_JOB: usize = 256;

/// A row for each move, in order. `kinds` has a number for each piece of the grid, row by row.
#[pyfunction]
pub(super) fn matches<'py>(
    py: Python<'py>,
    grids: PackedGrids<'py>,
    kinds: PyReadonlyArray1<'py, i64>,
    max_segments: u32,
    threads: Option<usize>,
) -> PyResult<Bound<'py, PyArray2<i32>>> {
    let grids = Grids::new(grids)?;
    let kinds = kinds.as_slice()?.to_vec();
    let effort = kinds.len() * grids.shape.cells();
    let moves = background::run(py, effort, threads, move |threads, interrupt| {
        let board = grids.board(0);
        let game =
            Game::new(Ringed { grid: board.grid(), rules: grids.rules }, kinds, max_segments);
        game.moves(threads, interrupt)
    })?;
    Ok(table(py, moves))
}

struct Game<'a> {
    board: Ringed<'a>,
    cells: Cells,
    /// In order, so that the later twins of a tile follow it.
    tiles: Vec<Tile>,
    max_segments: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Tile {
    kind: i64,
    /// Its index in the game's [`Cells`], which grows row by row.
    cell: usize,
    position: Position,
}

/// What one thread needs to find moves.
struct Finder {
    reach: Reach,
    /// Made when it is first needed, which on a crowded board is never.
    solver: Option<PreparedBoard>,
}

impl<'a> Game<'a> {
    fn new(board: Ringed<'a>, kinds: Vec<i64>, max_segments: u32) -> Self {
        let mut cells = Cells::default();
        cells.load(board);
        let tile = |(kind, position)| Tile { kind, cell: cells.index(position), position };
        let mut tiles = Vec::from_iter(kinds.into_iter().zip(board.grid.pieces()).map(tile));
        tiles.sort_unstable();
        Self { board, cells, tiles, max_segments }
    }

    fn moves(&self, threads: usize, interrupt: &Interrupt) -> Result<Vec<[i32; 4]>, Stop> {
        let first_tiles = (0..self.tiles.len()).step_by(TILES_PER_JOB);
        let new_finder = || Finder { reach: Reach::new(&self.cells), solver: None };
        let work = |finder: &mut Finder, first: usize| {
            let mut moves = Vec::new();
            for index in (first..self.tiles.len()).take(TILES_PER_JOB) {
                interrupt.check()?;
                self.add_moves_of(index, finder, &mut moves);
            }
            Ok(moves)
        };
        let mut rows = Vec::new();
        let collect = |moves: Result<Vec<Pair>, Stop>| -> Result<(), Stop> {
            rows.extend(moves?.into_iter().map(pair_row));
            Ok(())
        };
        ordered_map(threads, first_tiles, new_finder, work, collect)?;
        rows.sort_unstable();
        rows.dedup();
        Ok(rows)
    }

    /// Adds the moves that join the tile with this `index` to a later twin. Some may come twice.
    fn add_moves_of(&self, index: usize, finder: &mut Finder, moves: &mut Vec<Pair>) {
        let tile = self.tiles[index];
        let later = &self.tiles[index + 1..];
        let twins = &later[..later.partition_point(|other| other.kind == tile.kind)];
        if twins.is_empty() {
            return;
        }
        let pair_with = |twin: &Tile| Pair::new(tile.position, twin.position);

        // The solver takes about as long for a pair as it takes to walk round the board.
        let steps_per_twin = 2 * (self.board.rows() + self.board.columns());
        let max_steps = twins.len() * steps_per_twin;
        if let Some(reached) =
            finder.reach.search(&self.cells, tile.cell, self.max_segments, max_steps)
        {
            for cell in reached {
                if let Ok(found) = twins.binary_search_by_key(cell, |twin| twin.cell) {
                    moves.push(pair_with(&twins[found]));
                }
            }
            return;
        }

        let prepare = || PreparedBoard::new(self.board.grid.to_board(), self.board.rules);
        let solver = finder.solver.get_or_insert_with(prepare);
        let pairs = Vec::from_iter(twins.iter().map(pair_with));
        let answers = solver.solve_all(&pairs).expect("the tiles are on the board");
        for (pair, answer) in pairs.into_iter().zip(answers) {
            if answer.segments().is_some_and(|segments| segments <= self.max_segments) {
                moves.push(pair);
            }
        }
    }
}
