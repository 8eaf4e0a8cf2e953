//! What `stress` prints: a failure, or what a clean run covered.

use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount};

use crate::cli::picture::{Picture, terminal_style};
use crate::problem::Problem;
use crate::toolkit::generate::Case;
use crate::toolkit::judge::comparison::Comparison;
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::submission::Judgement;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::wording::counted;
use crate::toolkit::stress::campaign::Unsettled;
use crate::toolkit::stress::coverage::{Coverage, Uncounted};
use crate::toolkit::system::process::{Ending, Limit, Limits, Program, Stderr};
use crate::toolkit::testing::shrink::{Outcome, Shrunk};

const DRAWN_BOARDS: usize = 3;

pub(super) fn coverage(problem: &Problem, limits: &Limits, coverage: &Coverage) -> String {
    let mut text = String::new();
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
    let ((columns, rows), wording) = (coverage.longest_sides, problem.conventions.wording);
    text += &format!(
        "Boards had up to {} and {}, and answers up to {}; {} had no path.\n",
        counted(columns as u64, "column"),
        counted(rows as u64, "row"),
        counted(wording.measure(coverage.most_segments).into(), wording.unit()),
        counted(coverage.impossible_pairs, "pair"),
    );
    if !problem.holds_one_case() {
        text += &format!(
            "One run took up to {}, and up to {} on one board.\n",
            counted(coverage.most_boards_in_a_file as u64, "board"),
            counted(coverage.most_pairs_on_a_board as u64, "pair"),
        );
    }
    for (verdict, Uncounted { files, first }) in &coverage.uncounted {
        let files = counted(*files, "large file");
        text += &format!(
            "Not counted: {verdict} on {files}. On the first, of {}, the program {}.\n{}",
            first.test_file.size(),
            ending(limits, first.judgement.run.ending),
            standard_error(&first.judgement.run.stderr),
        );
    }
    text
}

/// Says what is open after a campaign of `elapsed`, and how to settle it.
pub(super) fn unsettled(unsettled: &Unsettled, seed: u64, elapsed: Duration) -> String {
    let Unsettled { verdict, time_needed } = unsettled;
    // Twice the estimate, since the files differ.
    let budget = (elapsed + *time_needed * 2).as_secs() + 1;
    format!(
        "{verdict} on a large file is not settled, since time ran out while it was tried in judge-sized parts; \
         run again with --seed {seed} --for {budget}s, or with --boards and no --for"
    )
}

pub(super) fn failure(
    problem: &Problem,
    limits: &Limits,
    shrunk: &Shrunk,
    hint: Option<Hint>,
    presentation_error: Option<&Judgement>,
) -> String {
    let Shrunk { smallest, original, runs, outcome, recurrence } = shrunk;
    let (after, runs) = (smallest.size(), counted(*runs, "run"));
    let shrinking = match problem.holds_one_case() && *original == after {
        true => format!("Shrinking found nothing smaller than {after}, in {runs}.\n"),
        false => format!("Shrunk from {original} to {after}, in {runs}.\n"),
    };
    let mut text = match outcome {
        Outcome::Minimal => shrinking,
        Outcome::OutOfBudget => format!(
            "{shrinking}Shrinking stopped at its limit of runs or time. To go on, pass the saved file as --input, with another --dir.\n"
        ),
        Outcome::NeedsItsSize => format!(
            "{shrinking}Without any sixteenth of that it passes, so the size of the file is likely the cause.\n"
        ),
        Outcome::NeedsItsBytes => {
            "Not shrunk: the same boards in the judge's exact format do not fail in this way.\n\
             `minlink validate` says how the file differs from that format.\n"
                .into()
        }
    };
    if recurrence.is_flaky() {
        let (failures, runs) = (recurrence.failures, counted(recurrence.runs.into(), "more run"));
        text +=
            &format!("The failure is flaky: it came back in {failures} of {runs} on this file.\n");
    }
    let judgement = smallest.judgement();
    text.extend(smallest.cases().map(|cases| drawings(problem, cases, &judgement.comparison)));
    text += "\n";
    text += &symptom(limits, judgement);
    text += &standard_error(&judgement.run.stderr);
    text.extend(hint.map(|hint| format!("Hint: {hint}\n")));
    if let Some(cause) = presentation_error.and_then(|judgement| judgement.comparison.cause()) {
        text += &format!("On another file it earns PE (presentation error), at {cause}\n");
    }
    text
}

/// The board that went wrong, after the ones before it.
fn drawings(problem: &Problem, cases: &[Case], comparison: &Comparison) -> String {
    let wrong = comparison.first_wrong_pair.as_ref();
    let last = wrong.map_or(cases.len(), |wrong| wrong.board as usize);
    let numbers = last.saturating_sub(DRAWN_BOARDS) + 1..=last;
    let draw = |board: usize| {
        let case = &cases[board - 1];
        let number =
            wrong.filter(|_| board == last).map_or(case.pairs.len(), |wrong| wrong.pair as usize);
        let pair = number.checked_sub(1).map(|index| (number as u64, case.pairs[index]));
        format!(
            "\n{}",
            Picture::new(problem.conventions, case.board.grid(), board as u64, pair)
                .text(terminal_style())
        )
    };
    numbers.map(draw).collect()
}

/// Completes "the program …", with the limit that it passed.
fn ending(limits: &Limits, ending: Ending) -> String {
    let limit = match ending {
        Ending::Exceeded(Limit::Cpu) => limits.cpu.map(|time| format!("{time:?}")),
        Ending::Exceeded(Limit::Clock) => limits.clock.map(|time| format!("{time:?}")),
        Ending::Exceeded(Limit::Memory) => limits.memory.map(|bytes| HumanBytes(bytes).to_string()),
        _ => None,
    };
    limit.map_or_else(|| ending.to_string(), |limit| format!("{ending} ({limit})"))
}

fn symptom(limits: &Limits, Judgement { verdict, run, comparison }: &Judgement) -> String {
    if !matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError) {
        let usage = run.usage;
        return format!(
            "The program {}.\nIt had taken {:.2?} of CPU time in {:.2?}, and {} of memory, and had printed {}.\n",
            ending(limits, run.ending),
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

fn standard_error(stderr: &Stderr) -> String {
    // The program's text must not steer the terminal.
    let shown = |line: &String| {
        format!("  | {}\n", line.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}"))
    };
    match &stderr.lines[..] {
        [] => String::new(),
        lines => format!("Its standard error:\n{}", String::from_iter(lines.iter().map(shown))),
    }
}

/// A program that was built from `source` is gone by the time that these are read.
pub(super) fn directions(
    problem: &Problem,
    program: &Program,
    source: Option<&Path>,
    saved: &[PathBuf; 3],
) -> String {
    let [input, right, output] = saved.each_ref().map(|path| Program::new([path]));
    let flag = problem.flag();
    let command = match source {
        Some(source) => format!("minlink stress{flag} --input {input} {}", Program::new([source])),
        None => format!("{program} < {input}"),
    };
    format!(
        "\nSaved {input}, {right} (right) and {output} (the program's).\nReproduce it with: {command}\n"
    )
}
