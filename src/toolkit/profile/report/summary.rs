//! The findings in words. The terminal and the page show the same sentences.

use super::resource::Resource;
use super::{growth, limits, table};
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::report::figures::{self, printable, seconds, shortened};
use crate::toolkit::output::wording::counted;
use crate::toolkit::profile::curve::Dimension;
use crate::toolkit::profile::findings::{FailedRun, Findings, WorstInput};
use crate::toolkit::profile::measurement::{FileCost, Measurement};
use crate::toolkit::profile::scope::size_in_words;
use crate::toolkit::profile::start_up::StartUp;

/// The most characters that are shown of what went wrong.
const LONGEST_CAUSE: usize = 300;

/// What is printed on the terminal.
pub(crate) fn summary(findings: &Findings) -> String {
    let mut text = format!("{}\n", printable(&verdict(findings)));
    let Some(start_up) = start_up_unless_wrong(findings) else { return text };
    text += &format!("\n{}\n", conclusions(findings, start_up).join("\n"));
    text += &format!("\n{}", table::families(findings, Dimension::Size, start_up));
    if let Some(worst) = &findings.worst {
        text += &format!("\n{}\n", worst_input(worst));
    }
    text
}

pub(crate) fn warnings(findings: &Findings) -> Vec<String> {
    let mut warnings = Vec::new();
    if !findings.is_finished {
        warnings.push("the profile did not finish; this is what it had measured".into());
    }
    if let Some(run) = &findings.uncounted_run {
        let failure = format!("{}: {}", headline(run), cause(run));
        warnings.push(format!("not counted, since the judge sends no such file: {failure}"));
    }
    warnings
}

/// The start-up cost, if there are costs to report. How quickly a program gives wrong answers is of no interest.
pub(super) fn start_up_unless_wrong<'a>(findings: &'a Findings) -> Option<&'a StartUp> {
    if findings.has_failed() { None } else { findings.start_up.as_ref() }
}

/// Whether the program was right, in one line.
pub(super) fn verdict(findings: &Findings) -> String {
    let seed = findings.options.seed;
    if let Some(run) = &findings.failed_run {
        return format!("{}, with seed {seed}: {}", headline(run), cause(run));
    }
    if findings.start_up.is_none() {
        return "No run reached its end.".into();
    }
    format!("No wrong answer in {}, with seed {seed}.", counted(findings.runs.len() as u64, "run"))
}

/// Sentences on start-up, on growth and on the limits.
pub(super) fn conclusions(findings: &Findings, start_up: &StartUp) -> Vec<String> {
    let mut sentences = vec![format!(
        "Start-up takes {} ± {} of CPU time and {}. Growth is measured beyond that.",
        seconds(start_up.cpu_s.median),
        seconds(start_up.cpu_s.mad),
        figures::bytes(start_up.rss_bytes.median as u64),
    )];
    sentences.extend(growth::sentences(findings, start_up));
    sentences.push(limits::sentence(findings, Resource::Time, start_up));
    sentences.push(limits::sentence(findings, Resource::Memory, start_up));
    sentences
}

/// What the worst input costs, and how that compares with the slowest family's file.
pub(super) fn worst_input(worst: &WorstInput) -> String {
    let verb = if worst.file.problem.holds_one_case() { "is" } else { "has" };
    let file = format!("The worst input {verb} {}", worst.file.size());
    let estimate = seconds(worst.estimate_s);
    let Some(cost) = worst.cost else {
        return format!("{file}. It was not run whole; its first pair suggests {estimate}.");
    };
    let mut text = format!("{file}, and takes {}.", cost_in_words(&cost));
    if cost.is_lower_bound() && worst.estimate_s > cost.cpu_s.median {
        text += &format!(" Its first pair suggests at least {estimate} for the whole.");
    }
    if let Some((family, family_cost)) = worst.slowest_family {
        let takes = cost_in_words(&family_cost);
        text += &format!(" The slowest family's file, of {family} boards, takes {takes}");
        // Nothing follows from dividing by a lower bound.
        if !family_cost.is_lower_bound() {
            let over = if cost.is_lower_bound() { "over " } else { "" };
            let times = figures::ratio(cost.cpu_s.median / family_cost.cpu_s.median);
            text += &format!(", so the worst costs {over}{times} as much");
        }
        text += ".";
    }
    text
}

fn cost_in_words(cost: &FileCost) -> String {
    let over = if cost.is_lower_bound() { "over " } else { "" };
    let time = seconds(cost.cpu_s.median);
    let memory = figures::bytes(cost.median_run.usage.peak_rss_bytes);
    format!("{over}{time} and {memory} ({})", cost.median_run.verdict_code())
}

/// The verdict of a failed run, and the file that earned it.
fn headline(run: &FailedRun) -> String {
    let Measurement { verdict, family, size, boards, pairs, .. } = run.measurement;
    let verdict = verdict.expect("a failure has a verdict");
    let board = family.map_or("board".into(), |family| format!("{family} board"));
    format!(
        "{verdict} ({}) on {} of {} with {}",
        verdict.meaning(),
        counted(boards as u64, &board),
        size_in_words(size),
        counted(pairs as u64, "pair")
    )
}

fn cause(run: &FailedRun) -> String {
    let cause = shortened(&run.failure.judgement.cause(), LONGEST_CAUSE);
    if let Some(hint) = &run.hint {
        format!("{cause} (hint: {hint})")
    } else if run.failure.verdict() == Verdict::PresentationError {
        format!("{cause} (--lenient accepts that)")
    } else {
        cause
    }
}
