//! Reading an input of any format on one thread, a board at a time.

use std::collections::VecDeque;
use std::sync::Arc;

use super::any_source::AnySource;
use super::boards::Part;
use super::error::InputError;
use super::in_order::InOrder;
use super::map::Map;
use super::moving_ai::Scenario;
use super::reader::Reader;
use super::warning::Warning;
use crate::board::{Board, Pair};

/// Each board of an input with all its pairs, from [`Input::read_boards`](crate::Input::read_boards).
///
/// A map's water is a board of its own, on which everything else is a piece. So where a scenario's
/// pairs go between land and water, a new item starts. The pairs always keep their order.
///
/// A fault is the last item, and takes the place of the board that it is in.
pub struct ReadBoards<'a> {
    reader: AnyReader<'a>,
    /// The map of the last board that was read, and its pairs that no item has had yet.
    on_map: Option<(Arc<Map>, VecDeque<Pair>)>,
    has_failed: bool,
}

enum AnyReader<'a> {
    Judge(Box<Reader>),
    Scenario(Box<Reader<Scenario>>),
    InOrder(Box<Reader<InOrder<'a>>>),
}

impl<'a> ReadBoards<'a> {
    pub(super) fn new(source: AnySource<'a>) -> Self {
        let reader = match source {
            AnySource::Judge(source) => AnyReader::Judge(Reader::of(source).into()),
            AnySource::Scenario(source) => AnyReader::Scenario(Reader::of(source).into()),
            AnySource::InOrder(source) => AnyReader::InOrder(Reader::of(source).into()),
        };
        Self { reader, on_map: None, has_failed: false }
    }

    /// The input's warnings, one of each kind. They are complete once the last board has been
    /// followed by `None`.
    pub fn warnings(&self) -> &[Warning] {
        match &self.reader {
            AnyReader::Judge(reader) => reader.warnings().as_slice(),
            AnyReader::Scenario(reader) => reader.warnings().as_slice(),
            AnyReader::InOrder(reader) => reader.warnings().as_slice(),
        }
    }

    /// [`Reader::next_part`], for those who must not hold all of a board's pairs at once.
    pub(crate) fn next_part(&mut self) -> Result<Option<Part<'_>>, InputError> {
        match &mut self.reader {
            AnyReader::Judge(reader) => reader.next_part(),
            AnyReader::Scenario(reader) => reader.next_part(),
            AnyReader::InOrder(reader) => reader.next_part(),
        }
    }

    fn next_board(&mut self) -> Result<Option<(Board, Vec<Pair>)>, InputError> {
        if let Some(item) = self.next_on_one_terrain() {
            return Ok(Some(item));
        }
        let mut pairs = Vec::new();
        while let Some(part) = self.next_part()? {
            pairs.extend_from_slice(part.pairs);
            if !part.closes {
                continue;
            }
            let Some(map) = part.map.cloned() else {
                return Ok(Some((part.grid.to_board(), pairs)));
            };
            self.on_map = Some((map, pairs.into()));
            return Ok(self.next_on_one_terrain());
        }
        Ok(None)
    }

    /// The pairs that are left on a map, as far as they keep to land or keep to water.
    fn next_on_one_terrain(&mut self) -> Option<(Board, Vec<Pair>)> {
        let (map, pairs) = self.on_map.as_mut()?;
        let terrain = map.terrain_of(*pairs.front()?);
        let count = pairs.iter().take_while(|&&pair| map.terrain_of(pair) == terrain).count();
        Some((map.grid(terrain).to_board(), pairs.drain(..count).collect()))
    }
}

impl Iterator for ReadBoards<'_> {
    type Item = Result<(Board, Vec<Pair>), InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let read = self.next_board();
        self.has_failed = read.is_err();
        read.transpose()
    }
}

impl std::fmt::Debug for ReadBoards<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ReadBoards").finish_non_exhaustive()
    }
}
