//! Forms that are read, but may not be what the author meant.

use std::fmt;
use std::sync::Arc;

use super::error::Diagnosis;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum WarningKind {
    Title,
    CutShort,
    TextAfterEnd,
    /// `short_row`: on a board that also has a row shorter than its width.
    EmptyEnd {
        short_row: bool,
    },
    SameCell,
    /// In a format whose ends are empty cells.
    EndOnPiece,
}

impl WarningKind {
    /// What was found, what is made of it, and what is counted.
    fn words(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Title => ("text stands above the first header", "skipped", "line"),
            Self::CutShort => (
                "the input ends without its closing `0 0`, and may be cut short",
                "answered as far as it goes",
                "time",
            ),
            Self::TextAfterEnd => (
                "text follows the closing `0 0`, as when two files are joined",
                "ignored from here on, as judges do",
                "time",
            ),
            Self::EmptyEnd { short_row: false } => {
                ("a pair ends on an empty cell", "answered as if both ends were pieces", "pair")
            }
            Self::EmptyEnd { short_row: true } => (
                "a pair ends on an empty cell, and its board has a short row, so spaces may have been collapsed",
                "answered as if both ends were pieces",
                "pair",
            ),
            Self::EndOnPiece => {
                ("a pair ends on a piece", "answered as a path to that piece", "pair")
            }
            Self::SameCell => {
                ("both ends of a pair are one cell", "answered with 0 segments", "pair")
            }
        }
    }

    pub fn found(self) -> &'static str {
        self.words().0
    }

    /// The refusal that `--strict` makes of it.
    pub(super) fn refuse(self, line: Option<&[u8]>) -> Diagnosis {
        Diagnosis::new(self.found(), line).because(Some("without --strict this is only a warning"))
    }
}

/// One kind of warning in one input.
#[derive(Clone, Debug)]
pub(crate) struct Warning {
    pub(super) file: Arc<str>,
    pub kind: WarningKind,
    pub first_line: u64,
    pub count: u64,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { file, kind, first_line, count } = self;
        let (found, outcome, unit) = kind.words();
        write!(f, "warning: {file}:{first_line}: {found}; {outcome} ({count} {unit}")?;
        f.write_str(if *count == 1 { ")" } else { "s, first here)" })
    }
}

/// An input's warnings, one per kind.
#[derive(Clone, Debug, Default)]
pub(crate) struct Warnings(Vec<Warning>);

impl Warnings {
    /// In the order of their first lines.
    pub fn iter(&self) -> impl Iterator<Item = &Warning> {
        self.0.iter()
    }

    /// Counts a warning. `first_line` is asked only for the first of its kind, as it can be slow.
    pub(super) fn add(
        &mut self,
        file: &Arc<str>,
        kind: WarningKind,
        count: u64,
        first_line: impl FnOnce() -> u64,
    ) {
        let variant = std::mem::discriminant(&kind);
        match self.0.iter_mut().find(|known| std::mem::discriminant(&known.kind) == variant) {
            Some(known) => {
                known.count += count;
                if kind == (WarningKind::EmptyEnd { short_row: true }) {
                    known.kind = kind;
                }
            }
            None => {
                self.0.push(Warning { file: file.clone(), kind, first_line: first_line(), count });
                self.0.sort_by_key(|warning| warning.first_line);
            }
        }
    }

    pub fn extend(&mut self, later: &Self) {
        for Warning { file, kind, first_line, count } in &later.0 {
            self.add(file, *kind, *count, || *first_line);
        }
    }
}
