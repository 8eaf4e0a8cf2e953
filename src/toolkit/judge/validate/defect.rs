//! The ways in which a readable input can miss the judge's exact format.

use std::fmt;

use crate::input::WarningKind;

/// A departure from the exact format. Each is described by its message, below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Defect {
    ByteOrderMark,
    Utf16,
    InnerByteOrderMark,
    EndOfFileMark,
    FullWidth,
    CarriageReturn,
    NoFinalLineEnd,
    BlankLine,
    ShortRow,
    LongRow,
    CellSpelling,
    Spacing,
    LeadingZero,
    // These two occur only in a file of one case.
    NumbersRearranged,
    RowSpelling,
    SideAbove(u16),
    SideBelow(u16),
    /// What the parser warns of.
    Warned(WarningKind),
}

impl Defect {
    /// What happens to this defect when the input is rewritten in the exact format. It is `None` if
    /// a fix would change the test's meaning.
    pub fn remedy(self) -> Option<&'static str> {
        use WarningKind::*;
        match self {
            Self::SideAbove(_) | Self::SideBelow(_) => None,
            Self::Warned(EmptyEnd { .. } | EndOnPiece | SameCell | NoPath) => None,
            Self::Warned(Title | TextAfterEnd | TextAfterCase) => Some("left out"),
            Self::Warned(CutShort) => Some("closed where it stops"),
            _ => Some("fixed"),
        }
    }
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ByteOrderMark => "the file starts with a byte-order mark",
            Self::Utf16 => "the file is UTF-16, not ASCII",
            Self::InnerByteOrderMark => "a line starts with a byte-order mark",
            Self::EndOfFileMark => "a line has a DOS end-of-file mark (Ctrl-Z)",
            Self::FullWidth => "a line has full-width digits or separators, not ASCII",
            Self::CarriageReturn => "a line ends in CRLF, not LF",
            Self::NoFinalLineEnd => "the last line has no line end",
            Self::BlankLine => "a blank line stands outside a board's rows",
            Self::ShortRow => "a row is shorter than its board is wide",
            Self::LongRow => "a row has spaces past its board's width",
            Self::CellSpelling => "a row has a cell that is neither `X` nor a plain space",
            Self::Spacing => "numbers are not parted by single spaces alone",
            Self::LeadingZero => "a number has a leading zero",
            Self::NumbersRearranged => "a line does not hold the numbers that the format gives it",
            Self::RowSpelling => "a row has spaces, separators or lower-case letters",
            Self::SideBelow(limit) => return write!(f, "a board has a side below {limit}"),
            Self::SideAbove(limit) => return write!(f, "a board has a side above {limit}"),
            Self::Warned(kind) => kind.found(),
        })
    }
}

/// All the places that have one kind of defect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Finding {
    pub defect: Defect,
    pub first_line: u64,
    pub count: u64,
}

impl Finding {
    /// Whether the canonical form is free of this defect.
    pub fn is_fixable(&self) -> bool {
        self.defect.remedy().is_some()
    }
}

/// One finding for each kind of defect, in the order in which they were first met.
#[derive(Default)]
pub(super) struct Findings(pub Vec<Finding>);

impl Findings {
    pub fn add(&mut self, defect: Defect, first_line: u64, count: u64) {
        match self.0.iter_mut().find(|finding| finding.defect == defect) {
            Some(finding) => finding.count += count,
            None => self.0.push(Finding { defect, first_line, count }),
        }
    }

    #[inline]
    pub fn note_if(&mut self, is_present: bool, defect: Defect, line: u64) {
        if is_present {
            self.add(defect, line, 1);
        }
    }

    pub fn extend(&mut self, later: Self) {
        for found in later.0 {
            self.add(found.defect, found.first_line, found.count);
        }
    }
}
