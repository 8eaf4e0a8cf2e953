//! What `stress` prints: a failure, or what a clean run covered.

use std::path::PathBuf;
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount};

use crate::cli::picture::{Picture, terminal_style};
use crate::judge::verdict::Verdict;
use crate::output::wording::counted;
use crate::process::{Ending, Limit, Limits, Program};
use crate::stress::campaign::{Coverage, Uncounted};
use crate::stress::shrink::{Outcome, Shrunk};
use crate::stress::test_file::{Failure, Submission};

const DRAWN_BOARDS: usize = 3;
const STDERR_LINES: usize = 12;

pub(super) fn size(boards: u64, pairs: u64) -> String {
    format!("{} and {}", counted(boards, "board"), counted(pairs, "pair"))
}

pub(super) fn coverage(
    submission: &Submission,
    coverage: &Coverage,
    seed: u64,
    elapsed: Duration,
) -> String {
    let size = size(coverage.total_boards(), coverage.pairs);
    let mut text = format!("AC (accepted) with seed {seed}: {size} in {elapsed:.1?}.\n\n");
    let row = |boards, kind| format!("{:>11}  {kind}\n", HumanCount(boards).to_string());
    for (category, boards) in &coverage.boards {
        if let whole @ 1.. = boards - coverage.split_boards.get(category).unwrap_or(&0) {
            text += &row(whole, category.description());
        }
    }
    if !coverage.split_boards.is_empty() {
        text += "\nFailed as they were, and passed only with their boards and pairs split up over smaller files:\n";
    }
    for (category, &boards) in &coverage.split_boards {
        text += &row(boards, category.description());
    }
    text += "\n";
    if let Some(cells) = coverage.exhausted_cells {
        text += &format!("Every pair of every board of up to {cells} cells was tried.\n");
    }
    let (columns, rows) = coverage.longest_sides;
    text += &format!(
        "Boards had up to {} and {}, and answers up to {}; {} had no path.\nOne run took up to {}, and up to {} on one board.\n",
        counted(columns as u64, "column"),
        counted(rows as u64, "row"),
        counted(coverage.most_segments.into(), "segment"),
        counted(coverage.impossible_pairs, "pair"),
        counted(coverage.most_boards_in_a_file as u64, "board"),
        counted(coverage.most_pairs_on_a_board as u64, "pair"),
    );
    for (verdict, Uncounted { files, first }) in &coverage.uncounted {
        let files = counted(*files, "large file");
        text += &format!(
            "Not counted: {verdict} on {files}. On the first, of {}, the program {}.\n{}",
            self::size(first.test_file.cases.len() as u64, first.test_file.pairs()),
            ending(submission, first.run.ending),
            standard_error(&first.run.stderr_tail),
        );
    }
    if let Some(verdict) = coverage.unsettled {
        text += &format!(
            "Not settled: {verdict} on one more large file, with no time left to try it in smaller ones.\n"
        );
    }
    text
}

pub(super) fn failure(submission: &Submission, shrunk: &Shrunk) -> String {
    let Shrunk { failure, original: (boards, pairs), runs, outcome, repeats, recurrences } = shrunk;
    let (before, after) = (
        size(*boards, *pairs),
        size(failure.test_file.cases.len() as u64, failure.test_file.pairs()),
    );
    let runs = counted(*runs, "run");
    let mut text = match outcome {
        Outcome::Minimal => format!("Shrunk from {before} to {after}, in {runs}.\n"),
        Outcome::OutOfBudget => format!(
            "Shrunk from {before} to {after}, in {runs}.\nShrinking stopped at its limit of runs or time. To go on, pass the saved file as --input, with another --dir.\n"
        ),
        Outcome::NeedsItsBytes => {
            "Not shrunk: the same boards in the judge's exact format do not fail in this way.\n\
             `minlink validate` says how the file differs from that format.\n"
                .into()
        }
    };
    if recurrences < repeats {
        let repeats = counted((*repeats).into(), "more run");
        text += &format!(
            "The failure is flaky: it came back in {recurrences} of {repeats} on this file.\n"
        );
    }
    text + &drawings(failure)
        + &symptom(submission, failure)
        + &standard_error(&failure.run.stderr_tail)
}

/// The board that went wrong, after the ones before it.
fn drawings(Failure { test_file, comparison, .. }: &Failure) -> String {
    let wrong = comparison.first_wrong_pair.as_ref();
    let last = wrong.map_or(test_file.cases.len(), |wrong| wrong.board as usize);
    let numbers = last.saturating_sub(DRAWN_BOARDS) + 1..=last;
    let draw = |board: usize| {
        let case = &test_file.cases[board - 1];
        let number =
            wrong.filter(|_| board == last).map_or(case.pairs.len(), |wrong| wrong.pair as usize);
        let pair = number.checked_sub(1).map(|index| (number as u64, case.pairs[index]));
        format!("\n{}", Picture::new(case.board.grid(), board as u64, pair).text(terminal_style()))
    };
    numbers.map(draw).collect::<String>() + "\n"
}

/// Completes "the program …", with the limit that it passed.
fn ending(submission: &Submission, ending: Ending) -> String {
    let Submission { time_limit, memory_limit, .. } = *submission;
    match ending {
        Ending::Exceeded(Limit::Cpu) => format!("{ending} ({time_limit:?})"),
        Ending::Exceeded(Limit::Wall) => {
            format!("{ending} ({:?})", Limits::wall_limit_for(time_limit))
        }
        Ending::Exceeded(Limit::Memory) => format!("{ending} ({})", HumanBytes(memory_limit)),
        _ => ending.to_string(),
    }
}

fn symptom(submission: &Submission, Failure { verdict, run, comparison, .. }: &Failure) -> String {
    if !matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError) {
        let usage = run.usage;
        return format!(
            "The program {}.\nIt had taken {:.2?} of CPU time in {:.2?}, and {} of memory, and had printed {}.\n",
            ending(submission, run.ending),
            usage.cpu(),
            usage.wall,
            HumanBytes(usage.peak_rss_bytes),
            HumanBytes(usage.output_bytes),
        );
    }
    match comparison.first_wrong_pair.as_ref().and_then(|wrong| Some((wrong.right, wrong.given?))) {
        Some((right, given)) => format!("Right answer: {right}\nIts answer:   {given}\n"),
        None => {
            comparison.cause().map_or_else(String::new, |cause| format!("Its output, {cause}\n"))
        }
    }
}

fn standard_error(tail: &str) -> String {
    let lines = Vec::from_iter(tail.trim_end().lines());
    let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
    // The program's text must not steer the terminal.
    let shown = |line: &&str| {
        format!("  | {}\n", line.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}"))
    };
    match last {
        [] => String::new(),
        _ => {
            format!("The end of its standard error:\n{}", String::from_iter(last.iter().map(shown)))
        }
    }
}

pub(super) fn directions(program: &Program, saved: &[PathBuf; 3]) -> String {
    let [input, right, output] = saved.each_ref().map(|path| Program::new([path]));
    format!(
        "\nSaved {input}, {right} (right) and {output} (the program's).\nReproduce it with: {program} < {input}\n"
    )
}
