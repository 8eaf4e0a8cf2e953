//! What `stress` prints: a failure, or what a clean run covered.

use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount};

use crate::cli::picture::{Picture, terminal_style};
use crate::problem::Problem;
use crate::toolkit::generate::Case;
use crate::toolkit::judge::comparison::{Comparison, WrongPair};
use crate::toolkit::judge::hint::Hint;
use crate::toolkit::judge::submission::Judgement;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures::printable_lines;
use crate::toolkit::output::wording::counted;
use crate::toolkit::stress::campaign::Unsettled;
use crate::toolkit::stress::coverage::{Coverage, Uncounted};
use crate::toolkit::system::process::{Ending, Limit, Limits, Program, Stderr};
use crate::toolkit::testing::shrink::{Outcome, Shrunk};

const DRAWN_BOARDS: usize = 3;

/// What a campaign that found no failure has tried.
pub(super) fn coverage(problem: &Problem, limits: &Limits, coverage: &Coverage) -> String {
    let mut text = String::new();
    let row = |boards, kind| format!("{:>11}  {kind}\n", HumanCount(boards).to_string());
    for (category, boards) in &coverage.boards {
        let unsplit = boards - coverage.split_boards.get(category).unwrap_or(&0);
        if unsplit > 0 {
            text += &row(unsplit, category.description());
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
    let wording = problem.conventions.wording;
    text += &format!(
        "Boards had up to {} and {}, and answers up to {}; {} had no path.\n",
        counted(coverage.most_columns as u64, "column"),
        counted(coverage.most_rows as u64, "row"),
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
        "{verdict} on a large file is not settled, since time ran out while it was tried in smaller parts; \
         run again with --seed {seed} --for {budget}s, or with --boards and no --for"
    )
}

/// How shrinking went, the smallest file, and what the program did on it.
pub(super) fn failure(
    problem: &Problem,
    limits: &Limits,
    shrunk: &Shrunk,
    hint: Option<Hint>,
    presentation_error: Option<&Judgement>,
) -> String {
    let mut text = shrinking(shrunk);
    let judgement = shrunk.smallest.judgement();
    if let Some(cases) = shrunk.smallest.cases() {
        text += &drawings(problem, cases, &judgement.comparison);
    }
    text += "\n";
    text += &symptom(limits, judgement);
    text += &standard_error(&judgement.run.stderr);
    if let Some(hint) = hint {
        text += &format!("Hint: {hint}\n");
    }
    if let Some(cause) = presentation_error.and_then(|judgement| judgement.comparison.cause()) {
        text += &format!("On another file it earns PE (presentation error), at {cause}\n");
    }
    text
}

fn shrinking(shrunk: &Shrunk) -> String {
    let size = shrunk.smallest.size();
    let runs = counted(shrunk.runs, "run");
    let progress = if shrunk.is_smaller() {
        format!("Shrunk from {} to {size}, in {runs}.\n", shrunk.original)
    } else {
        format!("Shrinking found nothing smaller than {size}, in {runs}.\n")
    };
    let mut text = match shrunk.outcome {
        Outcome::Minimal => progress,
        Outcome::OutOfBudget => format!(
            "{progress}Shrinking stopped at its limit of runs or time. To go on, pass the saved file as --input, with another --dir.\n"
        ),
        Outcome::OutOfMemory => {
            format!("{progress}There is too little memory to shrink a board this large.\n")
        }
        Outcome::NeedsItsSize => format!(
            "{progress}Without any sixteenth of that it passes, so the size of the file is likely the cause.\n"
        ),
        Outcome::NeedsItsBytes => {
            "Not shrunk: the same boards in the judge's exact format do not fail in this way.\n\
             `minlink validate` says how the file differs from that format.\n"
                .into()
        }
    };
    if shrunk.recurrence.is_flaky() {
        let failures = shrunk.recurrence.failures;
        let runs = counted(shrunk.recurrence.runs.into(), "more run");
        text +=
            &format!("The failure is flaky: it came back in {failures} of {runs} on this file.\n");
    }
    text
}

/// Draws the board that went wrong, after the few before it. If no answer was wrong, as after a
/// crash, that is the last board. Each board shows its wrong pair, or else its last.
fn drawings(problem: &Problem, cases: &[Case], comparison: &Comparison) -> String {
    let wrong = comparison.first_wrong_pair.as_ref();
    let last_board = wrong.map_or(cases.len(), |wrong| wrong.board as usize);
    let mut text = String::new();
    for board in last_board.saturating_sub(DRAWN_BOARDS) + 1..=last_board {
        let case = &cases[board - 1];
        let pair_number = match wrong {
            Some(wrong) if board == last_board => wrong.pair as usize,
            _ => case.pairs.len(),
        };
        let pair = (pair_number > 0).then(|| (pair_number as u64, case.pairs[pair_number - 1]));
        let picture = Picture::new(problem.conventions, case.board.grid(), board as u64, pair);
        text += &format!("\n{}", picture.text(terminal_style()));
    }
    text
}

/// Completes "the program …", with the value of the limit that it exceeded.
fn ending(limits: &Limits, ending: Ending) -> String {
    let limit = match ending {
        Ending::Exceeded(Limit::Cpu) => limits.cpu.map(|time| format!("{time:?}")),
        Ending::Exceeded(Limit::Clock) => limits.clock.map(|time| format!("{time:?}")),
        Ending::Exceeded(Limit::Memory) => limits.memory.map(|bytes| HumanBytes(bytes).to_string()),
        _ => None,
    };
    limit.map_or_else(|| ending.to_string(), |limit| format!("{ending} ({limit})"))
}

/// How the run ended, or else what was wrong with its output.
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
    if let Some(WrongPair { right, given: Some(given), .. }) = &comparison.first_wrong_pair {
        return format!("Right answer: {right}\nIts answer:   {given}\n");
    }
    comparison.cause().map_or_else(String::new, |cause| format!("Its output, {cause}\n"))
}

fn standard_error(stderr: &Stderr) -> String {
    if stderr.lines.is_empty() {
        return String::new();
    }
    let mut text = String::from("Its standard error:\n");
    for line in &stderr.lines {
        // This is printed beside a drawing in colour, so nothing else escapes it.
        text += &format!("  | {}\n", printable_lines(line));
    }
    text
}

/// Where the failure was saved, and how to see it again. A program that was built from `source` is
/// gone by then, so the command builds it anew.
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
