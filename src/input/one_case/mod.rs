//! Files that hold one case, laid out as a problem's [`CaseFormat`](crate::problem::CaseFormat) says.
//!
//! Such a file is small, so it is parsed whole. That also lets each problem's format be tried on
//! a file that another one refuses. `parser.rs` reads a case, and this file tells whose it is.

mod parser;

use std::sync::Arc;

use super::bytes::{Source, Text};
use super::error::{Diagnosis, Fault, InputError};
use super::in_order::InOrder;
use super::judge::starts_with_a_pair;
use super::line_reader::{MOST_FILE_BYTES, parse_lines};
use crate::problem::{GAME, PROBLEMS, Problem};
pub(crate) use parser::OneCase;

/// How much of a file must be exact judge text, for no other problem to be tried on it.
const PLAIN_BYTES: usize = 4096;
/// How far a file is read to tell whose it is. The largest case that a judge allows is within that.
const SNIFFED_BYTES: usize = 1 << 20;

/// The text of a file, as far as it had to be read, and what `problem` makes of it.
pub(crate) struct Parsed {
    pub text: Vec<u8>,
    pub case: Result<OneCase, Fault>,
}

/// Reads `source` as a case of `problem`. A refusal names the problem that the file is for, if any.
pub(crate) fn parse(problem: &Problem, source: &mut Source) -> Result<Parsed, InputError> {
    let (mut case, text) = parse_as(problem, source, MOST_FILE_BYTES)?;
    let text = text.to_vec();
    if case.is_err() {
        source.resume();
        let is_judge_text = starts_with_a_pair(source.peek(SNIFFED_BYTES)?);
        let owner = if is_judge_text { Some(&GAME) } else { owner(source)? };
        if let Some(owner) = owner {
            case = Err(misdirected(source.name(), owner, problem));
        }
    }
    match &case {
        Ok(_) => source.integrity().confirm()?,
        Err(fault) => match source.integrity().explain(fault.clone().into()) {
            InputError::Refused(_) => {}
            damage => return Err(damage),
        },
    }
    Ok(Parsed { text, case })
}

/// The case in `source`, as a source of one board. With `strict`, a warning is a refusal.
pub(super) fn source<'a>(
    problem: &Problem,
    mut source: Source,
    strict: bool,
) -> Result<InOrder<'a>, InputError> {
    let Parsed { text, case } = parse(problem, &mut source)?;
    let OneCase { board, pair, warnings, .. } = case?;
    if strict && let Some(first) = warnings.iter().next() {
        return Err(first.kind.refuse(None).at(source.name(), first.first_line).into());
    }
    Ok(InOrder::of_one_board(source.name(), text.len(), board.grid(), &[pair], warnings))
}

/// Refuses a case of another problem where judge text is due.
pub(super) fn refuse_as_judge_text(source: &mut Source) -> Result<(), InputError> {
    // Exact judge text is spared the parsers, and a pipe of it is not waited for.
    let is_plain = |byte: &u8| matches!(byte, b'0'..=b'9' | b'X' | b' ' | b'\r' | b'\n');
    if source.peek(PLAIN_BYTES)?.iter().all(is_plain) {
        return Ok(());
    }
    match owner(source)? {
        Some(owner) => Err(misdirected(source.name(), owner, &GAME).into()),
        None => Ok(()),
    }
}

/// The problem of which `source` is a case.
fn owner(source: &mut Source) -> Result<Option<&'static Problem>, InputError> {
    for &problem in PROBLEMS.iter().filter(|problem| problem.holds_one_case()) {
        let (case, _) = parse_as(problem, source, SNIFFED_BYTES)?;
        if case.is_ok() {
            return Ok(Some(problem));
        }
    }
    Ok(None)
}

/// The refusal of a file that is an input of `owner`, where one of `asked` was due.
fn misdirected(file: &Arc<str>, owner: &Problem, asked: &Problem) -> Fault {
    let message = format!("this is an input of {owner}, not of {asked}; use --problem {owner}");
    Diagnosis::new(message, None).at(file, 1)
}

fn parse_as(
    problem: &Problem,
    source: &mut Source,
    most_bytes: usize,
) -> Result<(Result<OneCase, Fault>, Text), InputError> {
    parse_lines(source, most_bytes, |lines| parser::parse(problem, lines))
}
