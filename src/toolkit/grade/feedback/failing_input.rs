//! The section of a feedback page that shows an input on which the program fails.

use std::io::Read;

use anyhow::Result;
use maud::{Markup, PreEscaped, html};

use super::text;
use crate::toolkit::grade::exam::Exam;
use crate::toolkit::grade::outcome::{Fault, Origin};
use crate::toolkit::judge::submission::Judgement;
use crate::toolkit::output::draw::{Scene, svg};
use crate::toolkit::output::report::figures;
use crate::toolkit::system::process::{Ending, Limit};
use crate::toolkit::testing::shrink::Smallest;

/// An input of up to this size is carried in the page, which can then be handed out alone.
const MOST_CARRIED_BYTES: u64 = 32 << 10;
/// A larger board is not drawn, since nobody could follow a path on it.
const MOST_DRAWN_CELLS: usize = 128 * 128;

pub(super) fn section(fault: &Fault, exam: &Exam) -> Result<Markup> {
    let smallest = &fault.smallest;
    let test = smallest.test();
    let test_name = |index: usize| &exam.tests[index].name;
    let stderr = &smallest.judgement().run.stderr.lines;
    Ok(html! {
        p {
            @match fault.origin {
                Origin::WholeTest(index) => { "This is the whole of test " (test_name(index)) ". " }
                Origin::CutDown(index) => { "This was cut down from test " (test_name(index)) ". " }
                Origin::Trivial => { "This is the smallest input that there is. " }
            }
            b { (symptom(fault)) }
        }
        @if fault.is_flaky {
            p.warning { "It does not fail every time. Look for a variable that is never set, or an index out of bounds." }
        }
        @if let Some(hint) = fault.hint { p.warning { "Hint: " (hint) "." } }
        @if let Some(svg) = drawing(smallest) { div.drawing { (PreEscaped(svg)) } }
        p {
            a href=(download_address(fault)?) download="failing.in" { "Download the input" }
            " to run your program on it. Below, each space is shown as a dot."
        }
        h3 { "Input" }
        (text::with_visible_spaces(test.input.reader()?)?)
        div.panels {
            div { h3 { "Right output" } (text::with_visible_spaces(test.answers.reader()?)?) }
            div { h3 { "Your output" } (text::with_visible_spaces(smallest.output()?)?) }
        }
        @if !stderr.is_empty() {
            h3 { "Your standard error" }
            (text::message(&stderr.join("\n")))
        }
    })
}

/// The input itself as a `data:` address, or the way to its file if it is large.
fn download_address(fault: &Fault) -> Result<String> {
    let input = fault.smallest.test().input;
    if input.size()? > MOST_CARRIED_BYTES {
        return Ok(format!("../{}", fault.input_name));
    }
    let mut address = "data:text/plain,".to_owned();
    for byte in input.reader()?.bytes() {
        match byte? {
            plain if plain.is_ascii_alphanumeric() || plain == b'.' => address.push(plain.into()),
            other => address += &format!("%{other:02X}"),
        }
    }
    Ok(address)
}

/// What went wrong on the input, in one sentence.
fn symptom(fault: &Fault) -> String {
    let Judgement { run, comparison, .. } = fault.smallest.judgement();
    if run.ending != Ending::Exited(0) {
        let seconds = |time: std::time::Duration| figures::seconds(time.as_secs_f64());
        let limit = match run.ending {
            Ending::Exceeded(Limit::Cpu) => fault.limits.cpu.map(seconds),
            Ending::Exceeded(Limit::Clock) => fault.limits.clock.map(seconds),
            Ending::Exceeded(Limit::Memory) => fault.limits.memory.map(figures::bytes),
            _ => None,
        };
        let limit = limit.map(|limit| format!(" ({limit})")).unwrap_or_default();
        return format!("Your program {}{limit}.", run.ending);
    }
    if let Some(wrong) = &comparison.first_wrong_pair
        && let Some(given) = wrong.given
    {
        let right = wrong.right;
        return if fault.smallest.test().problem.holds_one_case() {
            format!("The right answer is “{right}”, and yours is “{given}”.")
        } else {
            let place = format!("pair {} of board {}", wrong.pair, wrong.board);
            format!("For {place} the right answer is “{right}”, and yours is “{given}”")
        };
    }
    comparison.cause().map(|cause| format!("Your output, {cause}.")).unwrap_or_default()
}

/// The first pair that went wrong, or else the last pair, with a right path.
fn drawing(smallest: &Smallest) -> Option<String> {
    let cases = smallest.cases()?;
    let problem = smallest.test().problem;
    let wrong = smallest.judgement().comparison.first_wrong_pair.as_ref();
    // Boards and pairs are numbered from 1.
    let board_number = wrong.map_or(cases.len(), |wrong| wrong.board as usize);
    let case = cases.get(board_number.checked_sub(1)?)?;
    if case.board.width() * case.board.height() > MOST_DRAWN_CELLS {
        return None;
    }
    let pair_number = wrong.map_or(case.pairs.len(), |wrong| wrong.pair as usize);
    let pair = pair_number.checked_sub(1).map(|index| case.pairs[index]);
    let path = pair.and_then(|pair| problem.solver().shortest_path(&case.board, pair).ok()?);
    let caption = match (pair, &path) {
        (None, _) => format!("Board {board_number}"),
        (_, None) if problem.holds_one_case() => "No path".into(),
        (_, Some(_)) if problem.holds_one_case() => "A best path".into(),
        (_, None) => format!("Board {board_number}, pair {pair_number}: no path"),
        (_, Some(_)) => format!("Board {board_number}, pair {pair_number}: a best path"),
    };
    let grid = case.board.grid();
    Some(svg::draw(
        Scene { conventions: problem.conventions, grid, pair, path: path.as_ref() },
        &caption,
    ))
}
