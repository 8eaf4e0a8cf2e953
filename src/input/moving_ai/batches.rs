//! Joining a scenario's pairs to their maps, which are read as they are needed.

use std::collections::HashMap;

use super::map;
use super::scenario::{Scenario, Section};
use crate::board::Board;
use crate::input::error::{Diagnosis, Fault, InputError};
use crate::input::format::ReadOptions;
use crate::input::packer::{CheckedBatch, Packer};
use crate::input::source::Source;
use crate::input::warning::{WarningKind, Warnings};

/// So many maps are kept, for a scenario that goes back and forth among them.
const KEPT_MAPS: usize = 16;

pub(super) struct ScenarioBatches {
    scenario: Scenario,
    strict: bool,
    is_map_given: bool,
    /// By their indexes in [`Scenario::maps`].
    boards: HashMap<usize, Board>,
    packer: Packer,
    /// The next pair to pack, and its section.
    pair: usize,
    section: usize,
    is_done: bool,
}

impl Iterator for ScenarioBatches {
    type Item = CheckedBatch;

    fn next(&mut self) -> Option<CheckedBatch> {
        if self.is_done {
            return None;
        }
        let mut warnings = Warnings::default();
        let packed = self.pack(&mut warnings);
        self.is_done = !matches!(packed, Ok(false));
        let mut batch = self.packer.take();
        batch.input_bytes = if self.is_done { self.scenario.bytes } else { 0 };
        (batch.warnings, batch.failure) = (warnings, packed.err());
        Some(batch)
    }
}

impl ScenarioBatches {
    pub fn new(scenario: Scenario, options: &ReadOptions) -> Self {
        Self {
            scenario,
            strict: options.strict,
            is_map_given: options.map.is_some(),
            boards: HashMap::new(),
            packer: Packer::default(),
            pair: 0,
            section: 0,
            is_done: false,
        }
    }

    /// Packs until the batch is full or the scenario ends, and says whether it ended.
    fn pack(&mut self, warnings: &mut Warnings) -> Result<bool, InputError> {
        while let Some(section) = self.scenario.sections.get(self.section) {
            if !self.boards.contains_key(&section.map) {
                if self.boards.len() == KEPT_MAPS {
                    self.boards.clear();
                }
                self.boards.insert(section.map, self.read_map(section)?);
            }
            let grid = self.boards[&section.map].grid();
            if self.pair == 0 {
                self.require_size(section, (grid.width() as u16, grid.height() as u16))?;
                self.packer.close();
                self.packer.open(grid);
            }
            for &(pair, line) in &section.pairs[self.pair..] {
                if grid.is_piece(pair.from) || grid.is_piece(pair.to) {
                    if self.strict {
                        return Err(self.refuse(line, WarningKind::EndOnPiece.refuse(None)));
                    }
                    warnings.add(&self.scenario.file, WarningKind::EndOnPiece, 1, || line);
                }
                self.packer.push(pair);
                self.pair += 1;
                if self.packer.is_full() {
                    return Ok(false);
                }
            }
            (self.section, self.pair) = (self.section + 1, 0);
        }
        self.scenario.failure.take().map_or(Ok(()), Err)?;
        self.packer.close();
        Ok(true)
    }

    fn read_map(&self, section: &Section) -> Result<Board, InputError> {
        let path = &self.scenario.maps[section.map];
        let refuse = |message: String| {
            let cause = "a map is looked for beside its scenario; --map FILE gives another place";
            // The name is the scenario's text, which must not reach a terminal as commands.
            let message = message.replace(char::is_control, "\u{fffd}");
            let diagnosis =
                Diagnosis::new(message, None).because((!self.is_map_given).then_some(cause));
            self.refuse(section.pairs[0].1, diagnosis)
        };
        // Opening a named pipe would wait for a writer. One that the user gave will have one.
        if !self.is_map_given
            && (path == "-" || path.metadata().is_ok_and(|found| !found.is_file()))
        {
            return Err(refuse(format!("the map {} is not a regular file", path.display())));
        }
        Source::open(path).and_then(map::read).map_err(|error| match error {
            InputError::Unreadable { file, error } => {
                refuse(format!("cannot read the map {file}: {error}"))
            }
            error => error,
        })
    }

    fn require_size(
        &self,
        section: &Section,
        (width, height): (u16, u16),
    ) -> Result<(), InputError> {
        let Section { map, size, pairs } = section;
        if *size == (width, height) {
            return Ok(());
        }
        let path = self.scenario.maps[*map].display();
        let message =
            format!("this line is for a {}x{} map, but {path} is {width}x{height}", size.0, size.1);
        let cause = match *size == (height, width) {
            true => "the width comes before the height",
            false => "the scenario may be for another map, or for another scale of it",
        };
        Err(self.refuse(pairs[0].1, Diagnosis::new(message, None).because(Some(cause))))
    }

    fn refuse(&self, line: u64, diagnosis: Diagnosis) -> InputError {
        Fault { file: self.scenario.file.clone(), line, diagnosis }.into()
    }
}
