//! A board, with whatever has been built for it.

use std::any::Any;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::board::{Grid, Ringed, Rules};
use crate::simd::InstructionSet;

/// The [limit](super::Method::limit) of a kernel whose index would pass the memory budget.
pub(in crate::solve) const PAST_MEMORY: &str = "would pass the memory budget for indexes";

/// More than the types that all the kernels together keep.
const SLOTS: usize = 20;

/// What is built once for a board and shared by the workers on its slices: one value of each type.
#[derive(Default)]
pub(in crate::solve) struct Store {
    slots: [OnceLock<Box<dyn Any + Send + Sync>>; SLOTS],
    reserved_bytes: AtomicUsize,
}

impl Store {
    pub fn reserved_bytes(&self) -> usize {
        self.reserved_bytes.load(Relaxed)
    }
}

/// A board as a kernel sees it: its cells and rules, and the store of what has been built for it.
#[derive(Clone, Copy)]
pub(in crate::solve) struct BoardContext<'a> {
    pub instructions: InstructionSet,
    pub grid: Grid<'a>,
    pub rules: Rules,
    pub store: &'a Store,
    /// The memory budget for all of its indexes together.
    pub memory_limit: usize,
}

impl<'a> BoardContext<'a> {
    #[inline(always)]
    pub fn ringed(self) -> Ringed<'a> {
        Ringed { grid: self.grid, rules: self.rules }
    }

    /// The board's one `T`, which starts as the default.
    pub fn shared<T: Any + Default + Send + Sync>(self) -> &'a T {
        let mut slots = self.store.slots.iter();
        let own = slots.find_map(|slot| slot.get_or_init(|| Box::new(T::default())).downcast_ref());
        own.expect("a slot for each type")
    }

    /// The board's one `T`, if anything has asked for it.
    pub fn find<T: Any>(self) -> Option<&'a T> {
        self.store.slots.iter().map_while(OnceLock::get).find_map(|value| value.downcast_ref())
    }

    /// The board's one `T`, which the first worker to ask builds. A failure is final.
    pub fn build<T: Any + Send + Sync>(self, build: impl FnOnce() -> Option<T>) -> Option<&'a T> {
        self.shared::<OnceLock<Option<T>>>().get_or_init(build).as_ref()
    }

    /// What [`Self::build`] has built.
    pub fn built<T: Any>(self) -> Option<&'a T> {
        self.find::<OnceLock<Option<T>>>()?.get()?.as_ref()
    }

    pub fn has_room_for(self, bytes: usize) -> bool {
        self.store.reserved_bytes() + bytes <= self.memory_limit
    }

    /// Takes `bytes` from the memory budget, unless it has too few left.
    #[must_use]
    pub fn reserve(self, bytes: usize) -> Option<()> {
        let add = |reserved: usize| Some(reserved + bytes).filter(|&sum| sum <= self.memory_limit);
        self.store.reserved_bytes.fetch_update(Relaxed, Relaxed, add).ok().map(drop)
    }

    /// Reserves or releases the difference between what is `held` and `bytes`.
    #[must_use]
    pub fn reserve_in_all(self, held: &mut usize, bytes: usize) -> Option<()> {
        self.reserve(bytes.saturating_sub(*held))?;
        self.release(std::mem::replace(held, bytes).saturating_sub(bytes));
        Some(())
    }

    pub fn release(self, bytes: usize) {
        self.store.reserved_bytes.fetch_sub(bytes, Relaxed);
    }
}
