//! The ways in which a readable input can miss the judge's exact format.

use std::fmt;

use crate::input::WarningKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Defect {
    ByteOrderMark,
    Utf16,
    CarriageReturn,
    NoFinalLineEnd,
    BlankLine,
    ShortRow,
    LongRow,
    CellSpelling,
    Spacing,
    LeadingZero,
    SideAbove(u16),
    /// What the parser warns of.
    Warned(WarningKind),
}

impl Defect {
    /// What writing the canonical form does about it, unless that would change the test's meaning.
    pub fn remedy(self) -> Option<&'static str> {
        match self {
            Self::SideAbove(_)
            | Self::Warned(WarningKind::EmptyEnd { .. } | WarningKind::SameCell) => None,
            Self::Warned(WarningKind::Title | WarningKind::TextAfterEnd) => Some("left out"),
            Self::Warned(WarningKind::CutShort) => Some("closed where it stops"),
            _ => Some("fixed"),
        }
    }
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::ByteOrderMark => "the file starts with a byte-order mark",
            Self::Utf16 => "the file is UTF-16, not ASCII",
            Self::CarriageReturn => "a line ends in CRLF, not LF",
            Self::NoFinalLineEnd => "the last line has no line end",
            Self::BlankLine => "a blank line stands outside a board's rows",
            Self::ShortRow => "a row is shorter than its board is wide",
            Self::LongRow => "a row has spaces past its board's width",
            Self::CellSpelling => "a row has a cell that is neither `X` nor a plain space",
            Self::Spacing => "numbers are not parted by single spaces alone",
            Self::LeadingZero => "a number has a leading zero",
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
