//! Eliminating runs of any degree, from lists of neighbours that grow as shortcuts are added.

use std::ops::Range;

use super::{Edge, Log, Shortcut};
use crate::solve::Cost;
use crate::solve::search::Budget;

/// Past this degree the shortcuts cost more than searching does.
const MAX_DEGREE: u32 = 250;
/// The memory budget, of 8 bytes each.
const MAX_SHORTCUTS: usize = 1 << 25;

/// Eliminates all of `runs`, unless that passes a limit.
pub(super) fn eliminate(
    mut runs: Vec<u32>,
    edges: &[Edge],
    log: &mut Log,
    budget: &mut Budget,
) -> Option<()> {
    let mut graph = Shrinking::new(log.runs.len() + runs.len(), &runs, edges);
    for round in 1.. {
        let (mut least, mut sum) = (u32::MAX, 0);
        for &run in &runs {
            least = least.min(graph.lists[run as usize].length);
            sum += u64::from(graph.lists[run as usize].length);
        }
        let Some(below_mean) = (4 * sum).checked_div(5 * runs.len() as u64) else { break };
        let limit = (least + 1).max(below_mean as u32);
        budget.spend(6 * runs.len() as Cost)?;
        if limit > MAX_DEGREE {
            return None;
        }
        let mut kept = 0;
        for index in 0..runs.len() {
            let run = runs[index];
            let list = graph.lists[run as usize];
            if list.length > limit || list.touched_in == round {
                runs[kept] = run;
                kept += 1;
                continue;
            }
            log.runs.push(run);
            log.shortcuts.extend_from_slice(&graph.shortcuts[list.range()]);
            log.starts.push(log.shortcuts.len() as u32);
            budget.spend(graph.eliminate(run, round))?;
            if graph.shortcuts.len() > MAX_SHORTCUTS {
                return None;
            }
        }
        runs.truncate(kept);
    }
    Some(())
}

/// The graph of the runs that are left.
struct Shrinking {
    lists: Vec<List>,
    shortcuts: Vec<Shortcut>,
    /// Per run, its place in the list that was last looked through. Stale for runs not in it.
    places: Vec<u32>,
}

/// One run's part of `shortcuts`.
#[derive(Clone, Copy, Default)]
struct List {
    start: u32,
    length: u32,
    capacity: u32,
    /// The last round in which a neighbour went.
    touched_in: u32,
}

impl List {
    #[inline(always)]
    fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.length) as usize
    }
}

impl Shrinking {
    fn new(run_count: usize, runs: &[u32], edges: &[Edge]) -> Self {
        let mut lists = vec![List::default(); run_count];
        for end in edges.iter().flat_map(|edge| edge.ends) {
            lists[end as usize].capacity += 1;
        }
        let mut total = 0;
        for &run in runs {
            let list = &mut lists[run as usize];
            (list.start, list.capacity) = (total, list.capacity + 2);
            total += list.capacity;
        }
        let mut shortcuts = vec![Shortcut::default(); total as usize];
        for &Edge { ends: [one, other], length } in edges {
            for (from, to) in [(one, other), (other, one)] {
                let list = &mut lists[from as usize];
                shortcuts[list.range().end] = Shortcut { to, length };
                list.length += 1;
            }
        }
        // Two corridors may have joined the same runs, so each list is added again to itself.
        let mut graph = Self { lists, shortcuts, places: vec![0; run_count] };
        for &run in runs {
            let mut list = graph.lists[run as usize];
            let all = list.range();
            list.length = 0;
            for index in all {
                graph.add(&mut list, graph.shortcuts[index]);
            }
            graph.lists[run as usize] = list;
        }
        graph
    }

    #[inline(always)]
    fn eliminate(&mut self, run: u32, round: u32) -> Cost {
        let own = self.lists[run as usize].range();
        let mut steps = 10;
        for index in own.clone() {
            let neighbour = self.shortcuts[index];
            let mut list = self.lists[neighbour.to as usize];
            for (shortcut, place) in self.shortcuts[list.range()].iter().zip(0..) {
                self.places[shortcut.to as usize] = place;
            }
            steps += 15 + list.range().len() + 2 * own.len();
            list.length -= 1;
            let (last, gap) = (self.shortcuts[list.range().end], self.places[run as usize]);
            self.shortcuts[(list.start + gap) as usize] = last;
            self.places[last.to as usize] = gap;

            for other in own.clone().filter(|&other| other != index) {
                let Shortcut { to, length } = self.shortcuts[other];
                self.add(&mut list, Shortcut { to, length: length + neighbour.length });
            }
            self.lists[neighbour.to as usize] = List { touched_in: round, ..list };
        }
        steps as Cost
    }

    /// Adds a shortcut to the list that was last looked through, or shortens the one that it has.
    #[inline(always)]
    fn add(&mut self, list: &mut List, shortcut: Shortcut) {
        let place = &mut self.places[shortcut.to as usize];
        if let Some(known) = self.shortcuts[list.range()].get_mut(*place as usize)
            && known.to == shortcut.to
        {
            known.length = known.length.min(shortcut.length);
            return;
        }
        if list.length == list.capacity {
            let start = self.shortcuts.len();
            self.shortcuts.extend_from_within(list.range());
            (list.start, list.capacity) = (start as u32, 2 * list.capacity);
            self.shortcuts.resize(start + list.capacity as usize, Shortcut::default());
        }
        self.shortcuts[list.range().end] = shortcut;
        *place = list.length;
        list.length += 1;
    }
}
