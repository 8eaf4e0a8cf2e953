//! The indexes of a scenario's maps, which stay while the maps take turns, within a bound on memory.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use crate::input::{Map, Terrain};
use crate::solve::Shared;

/// The memory that the maps other than the one in use may keep.
const KEPT_BYTES: usize = 128 << 20;
/// What a map counts for even if it is tiny, which bounds how many are kept.
const LEAST_BYTES: usize = 64 << 10;

/// A map's identity, and which of its two grids is meant.
type Key = (u64, Terrain);

/// What has been built for each map in one run of the engine, for all its threads.
///
/// Past the bound, the map that was used longest ago is dropped, and must earn its index again.
/// So however many maps take turns, building costs about as much as searching would, at worst.
#[derive(Default)]
pub(super) struct PreparedMaps {
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    kept: HashMap<Key, Kept>,
    /// The sum of [`Kept::bytes`].
    bytes: usize,
    /// How many uses there have been, which serves as a clock.
    uses: u64,
}

struct Kept {
    shared: Arc<Shared>,
    bytes: usize,
    last_use: u64,
}

impl PreparedMaps {
    /// Lets `answer` use and add to what has been built for one terrain of a map.
    pub fn with<R>(&self, map: &Map, terrain: Terrain, answer: impl FnOnce(&Shared) -> R) -> R {
        let key = (map.identity, terrain);
        let shared = self.lock().get(key);
        let result = answer(&shared);
        // Solvers keep the grid loaded too, in about a byte for each cell.
        let bytes = shared.index_bytes() + map.grid(terrain).cells().max(LEAST_BYTES);
        self.lock().note_size(key, bytes, KEPT_BYTES);
        result
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("never held in a panic")
    }
}

impl State {
    fn get(&mut self, key: Key) -> Arc<Shared> {
        let new = || Kept { shared: Shared::lasting(), bytes: 0, last_use: 0 };
        let kept = self.kept.entry(key).or_insert_with(new);
        self.uses += 1;
        kept.last_use = self.uses;
        kept.shared.clone()
    }

    /// Notes that the map at `key` now takes so many `bytes`, and drops others until they fit.
    fn note_size(&mut self, key: Key, bytes: usize, most_bytes: usize) {
        // Another thread may have dropped it meanwhile.
        let Some(kept) = self.kept.get_mut(&key) else { return };
        self.bytes = self.bytes - kept.bytes + bytes;
        kept.bytes = bytes;
        while self.bytes - bytes > most_bytes {
            let others = self.kept.iter().filter(|&(&other, _)| other != key);
            let (&oldest, _) =
                others.min_by_key(|(_, kept)| kept.last_use).expect("they take bytes");
            self.bytes -= self.kept.remove(&oldest).expect("just found").bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_maps_used_longest_ago_make_way_and_the_one_in_use_never_does() {
        let mut state = State::default();
        let mut use_map = |identity, bytes| {
            let key = (identity, Terrain::Land);
            state.get(key);
            state.note_size(key, bytes, 100);
            let mut kept = Vec::from_iter(state.kept.keys().map(|&(identity, _)| identity));
            kept.sort();
            kept
        };
        use_map(1, 50);
        use_map(2, 50);
        assert_eq!(use_map(3, 50), [1, 2, 3]);
        use_map(1, 50);
        assert_eq!(use_map(4, 900), [1, 3, 4]);
        assert_eq!(use_map(1, 50), [1]);
    }
}
