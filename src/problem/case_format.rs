//! The layout of a file that holds one case: lines of numbers, the board's rows, and more numbers.

/// The size comes before any coordinate. Without coordinates, the rows mark the ends with letters.
pub(crate) struct CaseFormat {
    /// Each line of numbers above the rows, as what its numbers say.
    pub above_rows: &'static [&'static [Field]],
    /// The same for the lines below the rows.
    pub below_rows: &'static [&'static [Field]],
}

/// What one number says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Field {
    Width,
    Height,
    /// Both the width and the height.
    Side,
    StartRow,
    StartColumn,
    GoalRow,
    GoalColumn,
}

impl CaseFormat {
    /// Whether letters in the rows give the ends, and not coordinates.
    pub fn marks_ends(&self) -> bool {
        !self.has(Field::StartRow)
    }

    pub(super) fn has(&self, field: Field) -> bool {
        self.above_rows.iter().chain(self.below_rows).any(|line| line.contains(&field))
    }
}

impl Field {
    /// As it reads after "the".
    pub fn name(self) -> &'static str {
        match self {
            Self::Width => "width",
            Self::Height => "height",
            Self::Side => "side",
            Self::StartRow => "start's row",
            Self::StartColumn => "start's column",
            Self::GoalRow => "goal's row",
            Self::GoalColumn => "goal's column",
        }
    }

    pub fn is_size(self) -> bool {
        matches!(self, Self::Width | Self::Height | Self::Side)
    }

    pub fn is_row(self) -> bool {
        matches!(self, Self::StartRow | Self::GoalRow)
    }
}
