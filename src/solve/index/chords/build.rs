//! Building the labels, as tasks that any of a board's workers can take.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::cut::{Chord, cut};
use super::forecast::{
    ALL_CUTS, CUT_SEARCHES, Forecast, cost_of_region, guess, numbering_edges, search_edges,
};
use super::label::{Block, Labeller, Row, into_blocks};
use super::nodes::Nodes;
use super::query::Region;
use super::subgraph::{Components, Place, Subgraph};
use crate::simd::vectorized;
use crate::solve::interface::{BoardContext, Budget, Cost, Operation, PAST_MEMORY, Progress};

const TOO_LONG: &str = "takes paths of up to 32,000 segments";

/// A region with fewer nodes is labelled by the task that cuts it.
const LEAST_SHARED_NODES: usize = 1024;

pub(super) struct Index {
    pub regions: Vec<Region>,
    /// The size of the labels of the first cut, which every pair reads.
    pub first_bytes: f64,
    first_blocks: f64,
}

/// A build that is under way.
#[derive(Default)]
struct Build {
    state: Mutex<State>,
    has_changed: Condvar,
}

#[derive(Default)]
struct State {
    is_begun: bool,
    /// Each with a guess at what it and the tasks that follow from it will cost.
    tasks: Vec<(Task, Cost)>,
    /// The sum of those guesses, with the tasks that are running.
    cost_left: Cost,
    running: usize,
    waiting: usize,
    regions: Vec<Region>,
    /// The blocks and the nodes of the region with the largest labels.
    largest: (usize, usize),
    reserved_bytes: usize,
    failure: Option<&'static str>,
}

enum Task {
    /// Number the runs, and make the graph of the whole board.
    Begin,
    Cut {
        region: usize,
        graph: Subgraph,
    },
    Label {
        region: usize,
        graph: Arc<Subgraph>,
        chords: Vec<Chord>,
    },
}

/// What a task has made. The regions in `places` count from the first of `children`.
#[derive(Default)]
struct Made {
    region: usize,
    blocks: Vec<Block>,
    places: Option<Vec<Place>>,
    children: Vec<(Subgraph, Cost)>,
    label_tasks: Vec<(Task, Cost)>,
    /// The blocks and nodes of the region, if it was cut.
    size: (usize, usize),
    freed_bytes: usize,
}

#[derive(Default)]
pub(super) struct Builder {
    labeller: Labeller,
}

impl Builder {
    /// Takes tasks until the index is ready, or until the rest looks to be past the budget.
    pub fn advance(&mut self, board: BoardContext, budget: &mut Budget) -> Progress {
        if board.built::<Index>().is_some() {
            return Progress::Ready;
        }
        let (build, first_guess) = (board.shared::<Build>(), guess(board).cost);
        let _wake_others = WakeOnLeaving(build);
        let mut state = build.lock();
        if !std::mem::replace(&mut state.is_begun, true) {
            (state.tasks, state.cost_left) = (vec![(Task::Begin, first_guess)], first_guess);
        }
        let promised = state.cost_left.max(budget.left());
        loop {
            if let Some(limit) = state.failure {
                return Progress::Unable(limit);
            }
            if budget.spent() > 0.0 && (budget.is_used_up() || state.cost_left > promised) {
                return Progress::Paused;
            }
            let Some((task, cost)) = state.tasks.pop() else {
                if state.running > 0 {
                    state.waiting += 1;
                    state = build.has_changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                    state.waiting -= 1;
                    continue;
                }
                board.build(|| Some(state.take_index()));
                return Progress::Ready;
            };
            state.running += 1;
            drop(state);
            let mut reserved_bytes = 0;
            let mut reserve = |bytes| board.reserve(bytes).map(|()| reserved_bytes += bytes);
            let made = self.run(task, cost, board, budget, &mut reserve);
            state = build.lock();
            (state.running, state.cost_left) = (state.running - 1, state.cost_left - cost);
            state.reserved_bytes += reserved_bytes;
            state.record(made, board);
            // This worker takes one task itself, and wakes the others again when it leaves.
            if state.waiting > 0 && state.tasks.len() > 1 {
                build.has_changed.notify_all();
            }
        }
    }

    fn run(
        &mut self,
        task: Task,
        guess: Cost,
        board: BoardContext,
        budget: &mut Budget,
        reserve: &mut impl FnMut(usize) -> Option<()>,
    ) -> Result<Made, &'static str> {
        match task {
            Task::Begin => begin(board, guess, budget, reserve).ok_or(PAST_MEMORY),
            Task::Label { region, graph, chords } => {
                let blocks = vec![self.label(board, &graph, &chords, budget)?];
                let freed_bytes = Arc::into_inner(graph).map_or(0, |graph| graph.bytes());
                Ok(Made { region, blocks, freed_bytes, ..Made::default() })
            }
            Task::Cut { region, graph } => {
                let (chords, components) = cut(board.built().expect("it has begun"), &graph);
                let (searches, blocks) = (chords.len() as f64, into_blocks(chords));
                let mut made =
                    Made { region, size: (blocks.len(), graph.len()), ..Made::default() };
                let bytes = blocks.len() * graph.len() * size_of::<Row>();
                if blocks.len() > 2 && !board.has_room_for((ALL_CUTS * bytes as f64) as usize) {
                    return Err(PAST_MEMORY);
                }
                reserve(bytes).ok_or(PAST_MEMORY)?;
                if let Some(mut components) = components {
                    budget.spend(Operation::ChordEdge, CUT_SEARCHES * search_edges(&graph));
                    let guess = |child: &Subgraph| {
                        let shrinkage = (child.len() as f64 / graph.len() as f64).sqrt();
                        cost_of_region(
                            search_edges(child),
                            child.len() as f64,
                            searches * shrinkage,
                        )
                    };
                    made.split(&graph, &mut components, guess, reserve).ok_or(PAST_MEMORY)?;
                }
                if graph.len() < LEAST_SHARED_NODES {
                    for chords in &blocks {
                        made.blocks.push(self.label(board, &graph, chords, budget)?);
                    }
                    made.freed_bytes = graph.bytes();
                } else {
                    let (search, graph) =
                        (Operation::ChordEdge.times(search_edges(&graph)), Arc::new(graph));
                    made.label_tasks.extend(blocks.into_iter().map(|chords| {
                        let cost = search * chords.len() as f64;
                        (Task::Label { region, graph: graph.clone(), chords }, cost)
                    }));
                }
                Ok(made)
            }
        }
    }

    fn label(
        &mut self,
        board: BoardContext,
        graph: &Subgraph,
        chords: &[Chord],
        budget: &mut Budget,
    ) -> Result<Block, &'static str> {
        budget.spend(Operation::ChordEdge, chords.len() as f64 * search_edges(graph));
        vectorized!(board.instructions, |simd| self.labeller.block(simd, graph, chords))
            .ok_or(TOO_LONG)
    }
}

fn begin(
    board: BoardContext,
    guess: Cost,
    budget: &mut Budget,
    reserve: &mut impl FnMut(usize) -> Option<()>,
) -> Option<Made> {
    let nodes = board.build(|| {
        let ringed = board.ringed();
        board.reserve(Nodes::bytes(ringed, board.shape().all_runs as usize))?;
        Some(vectorized!(board.instructions, |_simd| Nodes::new(ringed)))
    })?;
    let graph = vectorized!(board.instructions, |_simd| Subgraph::whole(nodes, reserve))?;
    budget.spend(Operation::ChordEdge, numbering_edges(board) + search_edges(&graph));
    // The guess counted this work too.
    let guess = (guess - Operation::ChordEdge.times(numbering_edges(board))).max(0.0);
    Some(Made { children: vec![(graph, guess)], ..Made::default() })
}

impl Made {
    fn split(
        &mut self,
        graph: &Subgraph,
        components: &mut Components,
        guess: impl Fn(&Subgraph) -> Cost,
        reserve: &mut impl FnMut(usize) -> Option<()>,
    ) -> Option<()> {
        let (children, places) = graph.split(components);
        reserve(
            size_of_val(&*places)
                + children.iter().map(|child| child.bytes() + REGION_BYTES).sum::<usize>(),
        )?;
        self.places = Some(places);
        self.children.extend(children.into_iter().map(|child| {
            let cost = guess(&child);
            (child, cost)
        }));
        Some(())
    }
}

/// A region, and the allocator's headers and padding for its lists.
const REGION_BYTES: usize = size_of::<Region>() + 128;

impl State {
    fn record(&mut self, made: Result<Made, &'static str>, board: BoardContext) {
        let made = match made {
            Ok(made) if self.failure.is_none() => made,
            _ => {
                let failure = self.failure.or(made.err());
                board.release(self.reserved_bytes);
                *self = Self {
                    is_begun: true,
                    running: self.running,
                    waiting: self.waiting,
                    failure,
                    ..Self::default()
                };
                return;
            }
        };
        board.release(made.freed_bytes);
        self.reserved_bytes -= made.freed_bytes;
        self.largest =
            std::cmp::max_by_key(self.largest, made.size, |(blocks, nodes)| blocks * nodes);
        let first_child = self.regions.len();
        self.regions.resize_with(first_child + made.children.len(), Region::default);
        self.regions[made.region].blocks.extend(made.blocks);
        if let Some(mut places) = made.places {
            places
                .iter_mut()
                .for_each(|place| place.region = place.region.saturating_add(first_child as u32));
            self.regions[made.region].places = places;
        }
        // Labelling comes next, while the graph is in the cache, and frees it.
        let cuts = (first_child..)
            .zip(made.children)
            .map(|(region, (graph, cost))| (Task::Cut { region, graph }, cost));
        for (task, cost) in cuts.chain(made.label_tasks) {
            self.tasks.push((task, cost));
            self.cost_left += cost;
        }
    }

    fn take_index(&mut self) -> Index {
        let (first_blocks, nodes) = (self.largest.0 as f64, self.largest.1 as f64);
        let first_bytes = first_blocks * nodes * size_of::<Row>() as f64;
        Index { regions: std::mem::take(&mut self.regions), first_bytes, first_blocks }
    }
}

impl Build {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Keeps the other workers from waiting for one that has left, even by a panic.
struct WakeOnLeaving<'a>(&'a Build);

impl Drop for WakeOnLeaving<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.lock().failure = Some("has failed");
        }
        self.0.has_changed.notify_all();
    }
}

/// `None` if the build has failed.
pub(super) fn forecast(board: BoardContext) -> Option<Forecast> {
    if let Some(&Index { first_blocks, first_bytes, .. }) = board.built() {
        return Some(Forecast { cost: 0.0, first_blocks, first_bytes });
    }
    let guess = guess(board);
    let Some(state) = board.find::<Build>().map(Build::lock) else { return Some(guess) };
    let cost = if state.is_begun { state.cost_left.max(1.0) } else { guess.cost };
    state.failure.is_none().then_some(Forecast { cost, ..guess })
}
