//! What elimination leaves behind as it goes.

#[derive(Clone, Copy, Default)]
pub(in crate::solve) struct Shortcut {
    pub to: u32,
    /// The turns along it.
    pub length: u32,
}

/// An edge between two runs that are left.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub ends: [u32; 2],
    pub length: u32,
}

/// The runs that have gone, in order, with the shortcuts that each had then.
pub(super) struct Log {
    pub runs: Vec<u32>,
    /// Where the shortcuts of each start, and then where those of the last end.
    pub starts: Vec<u32>,
    pub shortcuts: Vec<Shortcut>,
}

impl Log {
    /// Run 0 stands for no run, and goes first.
    pub fn new() -> Self {
        Self { runs: vec![0], starts: vec![0, 0], shortcuts: Vec::new() }
    }

    /// Makes room for so many runs of two shortcuts each.
    pub fn reserve(&mut self, runs: usize) {
        self.runs.reserve(runs);
        self.starts.reserve(runs);
        self.shortcuts.reserve(2 * runs);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.runs) + size_of_val(&*self.starts) + size_of_val(&*self.shortcuts)
    }
}
