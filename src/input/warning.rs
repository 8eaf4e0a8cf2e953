//! Forms that are read, but may not be what the author meant.

use std::fmt;
use std::sync::Arc;

use super::error::Diagnosis;

/// What a [`Warning`] is about.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum WarningKind {
    /// Text stands above the first header, or above a scenario's first pair, and is skipped.
    Title,
    /// The input ends without its closing `0 0`.
    CutShort,
    /// Text follows the closing `0 0`, and is ignored.
    TextAfterEnd,
    /// A pair ends on an empty cell, in a format whose ends are pieces.
    #[non_exhaustive]
    EmptyEnd {
        /// Whether such a board also has a row shorter than its width.
        short_row: bool,
    },
    /// Both ends of a pair are one cell.
    SameCell,
    /// A pair ends on a piece, in a format whose ends are empty cells.
    EndOnPiece,
    /// Text follows the case in a file that holds only one, and is ignored.
    TextAfterCase,
    /// No path joins the ends, in a problem that promises one.
    NoPath,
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
            Self::TextAfterCase => (
                "text follows the case, and a file holds only one",
                "ignored from here on, as judges do",
                "time",
            ),
            Self::NoPath => (
                "no path joins the ends, though the problem promises one",
                "answered with -1",
                "pair",
            ),
            Self::SameCell => {
                ("both ends of a pair are one cell", "answered with 0 segments", "pair")
            }
        }
    }

    /// What was found, as a sentence.
    pub(crate) fn found(self) -> &'static str {
        self.words().0
    }

    /// The refusal that `--strict` makes of it.
    pub(super) fn refuse(self, line: Option<&[u8]>) -> Diagnosis {
        Diagnosis::new(self.found(), line).because(Some("without --strict this is only a warning"))
    }
}

/// A form that was read, but may not be what the input's author meant. One warning stands for
/// all of its kind in one input. It displays as the command prints it.
///
/// ```
/// use minlink::{Engine, Input, InputError, WarningKind};
///
/// let text = "2 1\nXX\n1 1 1 1\n2 1 2 1\n0 0 0 0\n0 0\n";
/// let input = Input::from_reader("example", text.as_bytes())?;
/// let summary = Engine::new().solve(input, |_| Ok::<(), InputError>(()))?;
/// let [warning] = summary.warnings() else { panic!() };
/// assert_eq!(warning.kind, WarningKind::SameCell);
/// assert_eq!((warning.first_line, warning.count), (3, 2));
/// # Ok::<(), InputError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Warning {
    pub(super) file: Arc<str>,
    /// What was found.
    pub kind: WarningKind,
    /// The first line on which it was found, from 1.
    pub first_line: u64,
    /// How often it was found.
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

    pub fn as_slice(&self) -> &[Warning] {
        &self.0
    }

    /// Counts a warning. `first_line` is asked only for the first of its kind, as it can be slow.
    pub(super) fn add(
        &mut self,
        file: &Arc<str>,
        kind: WarningKind,
        count: u64,
        first_line: impl FnOnce() -> u64,
    ) {
        // Both forms of `EmptyEnd` count as one kind, and the form that names a cause is kept.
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

    /// Adds the warnings of a `later` stretch of the input.
    pub fn extend(&mut self, later: &Self) {
        for Warning { file, kind, first_line, count } in &later.0 {
            self.add(file, *kind, *count, || *first_line);
        }
    }
}
