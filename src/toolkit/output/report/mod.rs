//! The parts that the reports of `bench`, `grade` and `profile` are made of.
//!
//! Read `page.rs` first: a report is one HTML file of sections, which hold tables and charts.
//! All markup is built with `maud`, which escapes users' text. `figures.rs` words numbers and
//! names for people, and `spreadsheet.rs` makes names safe in a CSV file.

pub(crate) mod chart;
pub(crate) mod figures;
pub(crate) mod page;
pub(crate) mod spreadsheet;
pub(crate) mod table;
