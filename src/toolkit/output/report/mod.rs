//! The parts that every report is made of: a page, tables, charts, a grid of verdicts, figures and CSV cells.

pub(crate) mod chart;
pub(crate) mod figures;
pub(crate) mod grid;
pub(crate) mod page;
pub(crate) mod spreadsheet;
pub(crate) mod table;
