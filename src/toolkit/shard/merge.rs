//! Joining the parts' files into what one solve would have written.

use std::io::{self, Write};

use anyhow::{Result, ensure};

use super::folder::{Content, Folder};
use crate::engine::pipeline::ordered_map;
use crate::toolkit::output::{Format, table, timings};

/// The parts that are missing or damaged, in order.
pub(crate) fn unfinished(folder: &Folder, threads: usize) -> Result<Vec<u32>> {
    let mut unfinished = Vec::new();
    ordered_map(
        threads,
        0..folder.plan.parts(),
        || (),
        |(), index| (index, folder.is_finished(index)),
        |(index, is_finished)| {
            if !is_finished? {
                unfinished.push(index);
            }
            anyhow::Ok(())
        },
    )?;
    Ok(unfinished)
}

/// Joins one kind of file, such as the answers, from all the parts. They must all be finished.
pub(crate) fn merge(folder: &Folder, content: Content, mut out: impl Write) -> Result<()> {
    let header = match content {
        Content::Answers if folder.plan.options.format != Format::Csv => Vec::new(),
        Content::Answers => {
            let options = &folder.plan.options;
            let columns = table::PathColumns { path: options.paths, length: options.shortest };
            table::header(&columns.all_names())
        }
        Content::Timings => table::header(&timings::BOARD_COLUMNS),
        Content::PairTimings => table::header(&timings::pair_columns()),
    };
    out.write_all(&header)?;
    let concatenate = |out: &mut dyn Write| {
        for index in 0..folder.plan.parts() {
            ensure!(
                folder.copy(index, content, &mut *out)?,
                "part {index} changed during the merge"
            );
        }
        Ok(out.flush()?)
    };
    match content {
        Content::Timings => {
            concatenate(&mut OneRowPerBoard { out, row: Vec::new(), held: Vec::new() })
        }
        _ => concatenate(&mut out),
    }
}

/// Adds up the timing rows of a board that was cut, which follow one another. A flush ends the rows.
struct OneRowPerBoard<W> {
    out: W,
    /// The row that is arriving.
    row: Vec<u8>,
    /// The last whole row, which is held back in case the arriving one is of the same board.
    held: Vec<u8>,
}

impl<W: Write> Write for OneRowPerBoard<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(end) = memchr::memchr(b'\n', bytes) else { return self.row.write(bytes) };
        self.row.extend_from_slice(&bytes[..end]);
        // The parts of a version 1 folder may lack the last column, `batch`: boards were timed singly.
        if fields(&self.row).count() < timings::BOARD_COLUMNS.len() {
            self.row.extend_from_slice(b",1");
        }
        self.row.push(b'\n');
        if fields(&self.row).next() == fields(&self.held).next() {
            self.held = add_rows(&self.held, &self.row).ok_or(io::ErrorKind::InvalidData)?;
        } else {
            self.out.write_all(&self.held)?;
            std::mem::swap(&mut self.held, &mut self.row);
        }
        self.row.clear();
        Ok(end + 1)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.write_all(&std::mem::take(&mut self.held))?;
        self.out.flush()
    }
}

/// No field of a timing row is ever quoted.
fn fields(row: &[u8]) -> impl Iterator<Item = &[u8]> {
    row.trim_ascii_end().split(|&byte| byte == b',')
}

/// The one row for two stretches of a board. It names the solver that answered more of the pairs.
fn add_rows(first: &[u8], second: &[u8]) -> Option<Vec<u8>> {
    let number = |field: &[u8]| str::from_utf8(field).ok()?.parse::<u64>().ok();
    let mut sum = Vec::new();
    let mut second_has_more_pairs = false;
    for (column, (one, other)) in
        timings::BOARD_COLUMNS.into_iter().zip(fields(first).zip(fields(second)))
    {
        if column == "pairs" {
            second_has_more_pairs = number(other)? > number(one)?;
        }
        sum.push(match column {
            "solver" if second_has_more_pairs => other.to_vec(),
            "board" | "width" | "height" | "solver" | "batch" => one.to_vec(),
            _ => number(one)?.checked_add(number(other)?)?.to_string().into_bytes(),
        });
    }
    Some([sum.join(&b','), vec![b'\n']].concat())
}
