//! Reading the answers out of what a program printed, whatever else is wrong with it.

use std::io::{self, BufRead};

use super::line::{Line, LineKind};
use super::one_word;
use crate::problem::{Reply, Wording};

/// The replies in a program's output, in order.
pub(crate) fn replies(wording: Wording, mut output: impl BufRead) -> io::Result<Vec<Reply>> {
    if wording.is_one_word() {
        let mut text = Vec::new();
        output.read_to_end(&mut text)?;
        return Ok(Vec::from_iter(one_word::reply(&text)));
    }
    let mut line = Line::default();
    let mut replies = Vec::new();
    loop {
        line.read(&mut output)?;
        match line.kind() {
            LineKind::End => return Ok(replies),
            LineKind::Pair(_, reply) => replies.push(reply),
            _ => {}
        }
    }
}
