//! The ordered stage in the middle of the pipeline.

/// Turns each scan, in order, into any number of jobs.
pub(crate) trait Stitch: Send {
    type Scan: Send;
    type Job: Send;

    /// Takes the next scan, once `pop` has drained the one before. `None` ends them.
    fn push(&mut self, scan: Option<Self::Scan>);
    /// The next job and its weight: the bytes of memory that it may need.
    fn pop(&mut self) -> Option<(Self::Job, usize)>;
    /// Whether later chunks no longer matter.
    fn is_done(&self) -> bool {
        false
    }
}

/// For scans that are already a job and its weight.
pub(crate) struct Unchanged<T>(Option<(T, usize)>);

impl<T> Default for Unchanged<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send> Stitch for Unchanged<T> {
    type Scan = (T, usize);
    type Job = T;

    fn push(&mut self, scan: Option<(T, usize)>) {
        self.0 = scan;
    }

    fn pop(&mut self) -> Option<(T, usize)> {
        self.0.take()
    }
}
