//! The page for one student. It says nothing of the others, and links to nothing.

use maud::{Markup, PreEscaped, html};

use super::diagnosis::Diagnosis;
use super::exam::Exam;
use super::outcome::{Fault, Grade};
use crate::problem::Wording;
use crate::toolkit::judge::failure::Failure;
use crate::toolkit::judge::submission::Judgement;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::draw::{Scene, svg};
use crate::toolkit::output::report::figures::{self, printable, shortened};
use crate::toolkit::output::report::{grid, page};
use crate::toolkit::output::wording::counted;
use crate::toolkit::system::compile::CompileError;
use crate::toolkit::system::process::{Ending, Limit};

const SHOWN_LINES: usize = 100;
const LONGEST_LINE: usize = 300;

pub(super) fn page(grade: &Grade, exam: &Exam) -> String {
    let (name, verdict, fault) = (printable(&grade.name), grade.verdict(), grade.fault.as_ref());
    let top = html! {
        h1 { (name) }
        p {
            b { (verdict) " (" (verdict.meaning()) ")" } ": passed " (grade.tests_passed()) " of "
            (counted(exam.graded().len() as u64, "test")) "."
        }
    };
    let message = |CompileError(message): &CompileError| text(message.as_bytes(), "message");
    let sections = [
        ("Why it does not compile", grade.built.as_ref().err().map(message)),
        ("The mistake", mistake(&grade.diagnosis, exam.problem.conventions.wording)),
        ("The smallest failing input", fault.map(|fault| smallest(fault, exam))),
        ("Tests", grade.built.is_ok().then(|| tests(grade, exam))),
    ];
    page::page(&format!("{name}: {verdict}"), "", top, &sections)
}

fn mistake(diagnosis: &Diagnosis, wording: Wording) -> Option<Markup> {
    let Diagnosis { flaws, pairs, too_many, too_few, missed_paths, false_paths, .. } = diagnosis;
    let unit = wording.unit();
    let (missed, invented) = match wording {
        Wording::Sentences => {
            ("of “impossible” where there is a path", "with a number where there is no path")
        }
        Wording::Segments | Wording::Turns => {
            ("of “-1” where there is a path", "other than “-1” where there is no path")
        }
        Wording::WithinTurns(_) => {
            ("of “NO” where so few turns are enough", "of “YES” where they are not enough")
        }
    };
    let kinds = [
        (too_many, format!("with too many {unit}s, so a better path was missed")),
        (too_few, format!("with too few {unit}s, so a path crossed a piece or was miscounted")),
        (missed_paths, missed.into()),
        (false_paths, invented.into()),
    ];
    let (wrong, pairs) = (diagnosis.wrong_answers(), counted(*pairs, "pair"));
    (wrong > 0).then(|| html! {
        @match flaws.len() {
            0 => p { "Your answers match no known mistake closely enough to name it. The input below is the place to start." },
            1 => p { "On all " (pairs) " compared, your program answers exactly as one with this mistake does." },
            _ => p { "On all " (pairs) " compared, your program answers exactly as one with any of these mistakes does, so look for each." },
        }
        @for flaw in flaws { p.warning { b { (flaw.name) } ". " (flaw.advice) } }
        p { "Of " (pairs) ", it got " (figures::count(wrong)) " wrong:" }
        ul { @for (&count, kind) in kinds { @if count > 0 { li { (counted(count, "answer")) " " (kind) } } } }
    })
}

fn smallest(fault: &Fault, exam: &Exam) -> Markup {
    let Failure { test_file, judgement, output } = &fault.smallest;
    html! {
        p { "This was cut down from test " (exam.tests[fault.test].name) ". " b { (symptom(fault)) } }
        @if fault.is_flaky {
            p.warning { "It does not fail every time. Look for a variable that is never set, or an index out of bounds." }
        }
        @if let Some(hint) = fault.hint { p.warning { "Hint: " (hint) "." } }
        @if let Some(svg) = drawing(&fault.smallest) { div.drawing { (PreEscaped(svg)) } }
        div.panels {
            div { h3 { "Input" } (text(&test_file.input, "")) }
            div { h3 { "Right output" } (text(&test_file.right, "")) }
            div { h3 { "Your output" } (text(output, "")) }
        }
        @if !judgement.run.stderr.lines.is_empty() {
            h3 { "Your standard error" }
            (text(judgement.run.stderr.lines.join("\n").as_bytes(), "message"))
        }
    }
}

fn symptom(Fault { smallest, limits, .. }: &Fault) -> String {
    let Judgement { run, comparison, .. } = &smallest.judgement;
    let wrong = comparison.first_wrong_pair.as_ref();
    let limit = match run.ending {
        Ending::Exited(0) => {
            return match wrong.and_then(|wrong| Some((wrong, wrong.given?))) {
                Some((wrong, given)) if smallest.test_file.problem.holds_one_case() => {
                    format!("The right answer is “{}”, and yours is “{given}”.", wrong.right)
                }
                Some((wrong, given)) => format!(
                    "For pair {} of board {} the right answer is “{}”, and yours is “{given}”",
                    wrong.pair, wrong.board, wrong.right
                ),
                None => comparison
                    .cause()
                    .map(|cause| format!("Your output, {cause}."))
                    .unwrap_or_default(),
            };
        }
        Ending::Exceeded(Limit::Cpu) => limits.cpu.map(|time| figures::seconds(time.as_secs_f64())),
        Ending::Exceeded(Limit::Clock) => {
            limits.clock.map(|time| figures::seconds(time.as_secs_f64()))
        }
        Ending::Exceeded(Limit::Memory) => limits.memory.map(figures::bytes),
        _ => None,
    };
    let limit = limit.map(|limit| format!(" ({limit})")).unwrap_or_default();
    format!("Your program {}{limit}.", run.ending)
}

/// The first pair that went wrong, or else the last pair, with a right path.
fn drawing(Failure { test_file, judgement, .. }: &Failure) -> Option<String> {
    let wrong = judgement.comparison.first_wrong_pair.as_ref();
    let board = wrong.map_or(test_file.cases.len(), |wrong| wrong.board as usize);
    let case = test_file.cases.get(board.checked_sub(1)?)?;
    let number = wrong.map_or(case.pairs.len(), |wrong| wrong.pair as usize);
    let pair = number.checked_sub(1).map(|index| case.pairs[index]);
    let path = pair.and_then(|pair| test_file.problem.solver().path(&case.board, pair).ok()?);
    let caption = match (pair, &path) {
        (None, _) => format!("Board {board}"),
        (_, None) if test_file.problem.holds_one_case() => "No path".into(),
        (_, Some(_)) if test_file.problem.holds_one_case() => "A best path".into(),
        (_, None) => format!("Board {board}, pair {number}: no path"),
        (_, Some(_)) => format!("Board {board}, pair {number}: a best path"),
    };
    let (conventions, grid) = (test_file.problem.conventions, case.board.grid());
    Some(svg::draw(Scene { conventions, grid, pair, path: path.as_ref() }, &caption))
}

fn tests(grade: &Grade, exam: &Exam) -> Markup {
    let not_run = exam.graded().len() - grade.runs.len();
    // Each verdict is explained once, by the first test that earned it.
    let mut seen = std::collections::BTreeSet::from([Verdict::Accepted]);
    let firsts = grade.runs.iter().zip(exam.graded()).filter(|(run, _)| seen.insert(run.verdict));
    html! {
        (grid::cells(&grade.cells(exam)))
        @for (run, test) in firsts {
            p { b { (run.verdict) } " means " (run.verdict.meaning()) ". On test " (test.name) ", " (run.detail) "." }
        }
        @if not_run > 0 {
            p { "Not run, since the program kept timing out: " (counted(not_run as u64, "test")) "." }
        }
    }
}

/// The start of what a program read or wrote.
fn text(bytes: &[u8], class: &str) -> Markup {
    let text = String::from_utf8_lossy(bytes);
    let more = text.lines().count().saturating_sub(SHOWN_LINES);
    let shown = |line: &str| shortened(&line.replace('\t', "    "), LONGEST_LINE);
    html! {
        // A browser drops one line end at the start.
        @if !text.is_empty() { pre class=(class) { "\n" @for line in text.lines().take(SHOWN_LINES) { (shown(line)) "\n" } } }
        @if text.is_empty() { p.faint { "Nothing." } }
        @if more > 0 { p.faint { "And " (counted(more as u64, "more line")) "." } }
    }
}
