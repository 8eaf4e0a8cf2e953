//! Bytes of an input that several chunks share.

use std::ops::{Deref, Range};
use std::sync::Arc;

use super::mapping::Mapping;

/// A stretch of the input. The memory behind it goes when its last stretch does.
#[derive(Clone)]
pub(in crate::input) struct Text {
    window: Arc<Window>,
    range: Range<usize>,
}

/// The memory that holds some of the input.
pub(super) enum Window {
    Mapped(Mapping),
    Read(Vec<u8>),
}

impl Window {
    fn bytes(&self) -> &[u8] {
        match self {
            Self::Mapped(mapping) => mapping,
            Self::Read(bytes) => bytes,
        }
    }
}

impl From<Window> for Text {
    fn from(window: Window) -> Self {
        Self { range: 0..window.bytes().len(), window: Arc::new(window) }
    }
}

impl Text {
    /// Cuts off the first `count` bytes and returns them.
    pub fn split_to(&mut self, count: usize) -> Self {
        let start = self.range.start;
        self.range.start += count;
        Self { window: self.window.clone(), range: start..start + count }
    }
}

impl Default for Text {
    fn default() -> Self {
        Window::Read(Vec::new()).into()
    }
}

impl Deref for Text {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.window.bytes()[self.range.clone()]
    }
}
