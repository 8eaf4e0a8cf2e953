//! Labelling the nodes of a region with their distances to its chords.

use super::cut::{Chord, LANE};
use super::subgraph::Subgraph;
use crate::simd::{Lanes, Simd, Vector};

/// The sum of two distances, and two more, must fit a lane below [`UNREACHED`].
const MAX_DISTANCE: u16 = 32_000;
pub(super) const UNREACHED: u16 = u16::MAX;

/// Sixteen lanes of one node's label, in one cache line. A chord has a lane for every sixteen crossers.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row {
    /// The turns to the chord's nearest crosser.
    pub distances: Lanes,
    /// Which of the lane's crossers are as near as that.
    pub nearest: Lanes,
}

/// Per node of a region, the same sixteen lanes of its label.
pub(super) type Block = Box<[Row]>;

/// Shares `chords` out among as few blocks as hold their lanes. A chord may be split between two.
pub(super) fn into_blocks(chords: Vec<Chord>) -> Vec<Vec<Chord>> {
    let (mut blocks, mut free_lanes) = (Vec::<Vec<Chord>>::new(), 0);
    for mut chord in chords {
        while !chord.is_empty() {
            if free_lanes == 0 {
                blocks.push(Vec::new());
                free_lanes = LANE;
            }
            let rest = chord.split_off(chord.len().min(free_lanes * LANE));
            free_lanes -= chord.len().div_ceil(LANE);
            blocks.last_mut().expect("just made").push(std::mem::replace(&mut chord, rest));
        }
    }
    blocks
}

/// One worker's buffers for the searches.
#[derive(Default)]
pub(super) struct Labeller {
    queue: Vec<u32>,
    /// Per node, for a chord of one lane: its distance, above sixteen bits for the crossers.
    narrow: Vec<u32>,
    /// Per node, for a longer chord.
    distances: Vec<u16>,
    nearest: Vec<Lanes>,
}

impl Labeller {
    /// The block for `chords` of `graph`, unless a distance is too long for a lane.
    #[inline(always)]
    pub fn block(&mut self, simd: impl Simd, graph: &Subgraph, chords: &[Chord]) -> Option<Block> {
        let mut rows = vec![Row { distances: Lanes::FULL, nearest: Lanes::ZERO }; graph.len()];
        self.queue.resize(graph.len() + 1, 0);
        let mut lane = 0;
        for chord in chords {
            self.queue[..chord.len()].copy_from_slice(chord);
            if chord.len() <= LANE {
                self.search_narrow(graph, chord)?;
                for (row, &label) in rows.iter_mut().zip(&self.narrow) {
                    (row.distances.0[lane % LANE], row.nearest.0[lane % LANE]) =
                        ((label >> 16) as u16, label as u16);
                }
            } else {
                self.search_wide(simd, graph, chord, lane)?;
                let mut others = Lanes::FULL;
                others.0[lane..lane + chord.len().div_ceil(LANE)].fill(0);
                for ((row, &distance), nearest) in
                    rows.iter_mut().zip(&self.distances).zip(&self.nearest)
                {
                    row.distances = (simd.load(&row.distances)
                        & (simd.splat(distance) | simd.load(&others)))
                    .lanes();
                    row.nearest = (simd.load(&row.nearest) | simd.load(nearest)).lanes();
                }
            }
            lane += chord.len().div_ceil(LANE);
        }
        Some(rows.into_boxed_slice())
    }

    /// Each node hands its crossers on to its neighbours in the next level. Such chords lie among
    /// short runs, where a branch on whether a neighbour is new would often be mispredicted.
    #[inline(always)]
    fn search_narrow(&mut self, graph: &Subgraph, chord: &Chord) -> Option<()> {
        const NEW: u32 = (UNREACHED as u32) << 16;
        self.narrow.clear();
        self.narrow.resize(graph.len(), NEW);
        let (labels, queue, mut queued) = (&mut self.narrow[..], &mut self.queue[..], chord.len());
        for (bit, &crosser) in chord.iter().enumerate() {
            labels[crosser as usize] = 1 << bit;
        }
        for next in 0.. {
            if next == queued {
                break;
            }
            let node = queue[next] as usize;
            let onward = labels[node] + (1 << 16);
            if onward >> 16 > MAX_DISTANCE.into() {
                return None;
            }
            for &neighbour in graph.neighbours(node) {
                let label = &mut labels[neighbour as usize];
                queue[queued] = neighbour;
                queued += usize::from(*label == NEW);
                *label = std::hint::select_unpredictable(
                    *label >= onward & NEW,
                    *label & !NEW | onward,
                    *label,
                );
            }
        }
        Some(())
    }

    /// Each node gathers the crossers of all its neighbours. No two nodes of one level are
    /// neighbours, and those of the next level have none yet, so that takes just the right ones.
    #[inline(always)]
    fn search_wide(
        &mut self,
        simd: impl Simd,
        graph: &Subgraph,
        chord: &Chord,
        lane: usize,
    ) -> Option<()> {
        self.distances.clear();
        self.distances.resize(graph.len(), UNREACHED);
        self.nearest.clear();
        self.nearest.resize(graph.len(), Lanes::ZERO);
        let (distances, nearest) =
            (&mut self.distances[..graph.len()], &mut self.nearest[..graph.len()]);
        let (queue, mut queued) = (&mut self.queue[..], chord.len());
        for (bit, &crosser) in (lane * LANE..).zip(chord) {
            distances[crosser as usize] = 0;
            nearest[crosser as usize].set_bit(bit as u8);
        }
        for next in 0.. {
            if next == queued {
                break;
            }
            let node = queue[next] as usize;
            let (onward, mut gathered) = (distances[node] + 1, simd.load(&nearest[node]));
            if onward > MAX_DISTANCE {
                return None;
            }
            for &neighbour in graph.neighbours(node) {
                gathered = gathered | simd.load(&nearest[neighbour as usize]);
                if distances[neighbour as usize] == UNREACHED {
                    (distances[neighbour as usize], queue[queued]) = (onward, neighbour);
                    queued += 1;
                }
            }
            nearest[node] = gathered.lanes();
        }
        Some(())
    }
}
