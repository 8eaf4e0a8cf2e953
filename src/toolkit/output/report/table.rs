//! A table that prints on a terminal and renders in a page.

use std::fmt;

use console::{Alignment, measure_text_width, pad_str};
use maud::{Markup, Render, html};

use super::figures::printable;

pub(crate) struct Table {
    columns: Vec<Column>,
    rows: Vec<TableRow>,
}

struct TableRow {
    cells: Vec<String>,
    /// Whether a page highlights it.
    is_bad: bool,
}

/// A column's title. Text is aligned to the left, and numbers to the right.
#[derive(Clone, Copy)]
pub(crate) enum Column {
    Text(&'static str),
    Number(&'static str),
}

impl Column {
    fn title(self) -> &'static str {
        let (Self::Text(title) | Self::Number(title)) = self;
        title
    }

    fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }
}

impl Table {
    /// Each row comes with whether it is bad news. Columns that are empty throughout are dropped.
    pub fn new<const N: usize>(
        columns: [Column; N],
        rows: impl IntoIterator<Item = ([String; N], bool)>,
    ) -> Self {
        let rows = Vec::from_iter(rows);
        let is_used = |&column: &usize| rows.iter().any(|(cells, _)| !cells[column].is_empty());
        let used = Vec::from_iter((0..N).filter(is_used));
        let rows = rows.iter().map(|(cells, is_bad)| TableRow {
            cells: used.iter().map(|&column| printable(&cells[column])).collect(),
            is_bad: *is_bad,
        });
        Self { columns: used.iter().map(|&column| columns[column]).collect(), rows: rows.collect() }
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            return Ok(());
        }
        let header = Vec::from_iter(self.columns.iter().map(|column| column.title().to_owned()));
        let lines = || std::iter::once(&header).chain(self.rows.iter().map(|row| &row.cells));
        let width = |i: usize| lines().map(|line| measure_text_width(&line[i])).fold(0, usize::max);
        let widths = Vec::from_iter((0..header.len()).map(width));
        for line in lines() {
            let cells = line.iter().zip(&self.columns).zip(&widths);
            let padded = cells.map(|((cell, column), &width)| {
                let alignment = if column.is_number() { Alignment::Right } else { Alignment::Left };
                format!("  {}", pad_str(cell, width, alignment, None))
            });
            writeln!(f, "{}", String::from_iter(padded).trim_end())?;
        }
        Ok(())
    }
}

impl Render for Table {
    fn render(&self) -> Markup {
        html! {
            div.scrolls { table {
                thead { tr { @for column in &self.columns {
                    th.number[column.is_number()] { (column.title()) }
                } } }
                tbody { @for row in &self.rows {
                    tr.bad[row.is_bad] { @for (cell, column) in row.cells.iter().zip(&self.columns) {
                        td.number[column.is_number()] { (cell) }
                    } }
                } }
            } }
        }
    }
}
