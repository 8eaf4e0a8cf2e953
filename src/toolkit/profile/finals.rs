//! The finals choose the worst input, by timing whole judge's files against each other.
//!
//! The search's best boards are laid out in a file in a few ways, since a program may remember its
//! answers, or pay most for many pairs on one board. Each family's own file runs too.

use std::time::Duration;

use anyhow::Result;

use super::measurement::{FileCost, Measurement, Stage};
use super::runner::Runner;
use super::scope::Scope;
use super::specimen::{Copies, Specimen};
use crate::toolkit::generate::{Case, Family};

/// Every finalist runs in this many rounds. Then only the costliest few families and layouts go on.
const OPEN_ROUNDS: usize = 2;
const KEPT_OF_EACH_KIND: usize = 2;
const MOST_ROUNDS: usize = 15;
/// How many of the search's best boards take part.
const SPECIMENS: usize = 3;
/// The finals compare the slowest family's file with the search's best layout. These two *leaders*
/// stand first, and are run even if a slow program leaves time for nothing else.
const LEADERS: usize = 2;

/// A file that takes part.
struct Finalist {
    /// `None` for a layout of the search's boards.
    family: Option<Family>,
    cases: Vec<Case>,
    runs: Vec<Measurement>,
}

/// Runs the finals, and enters the result in the findings. `best` are the search's boards, the costliest first.
pub(super) fn choose_worst(runner: &mut Runner, best: &[Specimen]) -> Result<()> {
    if best.is_empty() || !runner.findings.has_worst() {
        return Ok(());
    }
    let mut finalists = finalists(runner, best);
    for round in 0..MOST_ROUNDS {
        if round == OPEN_ROUNDS {
            keep_the_costliest(&mut finalists);
        }
        run_round(runner, &mut finalists)?;
        if finalists.iter().any(Finalist::is_unbeatable) {
            break;
        }
    }

    finalists.retain(|finalist| !finalist.runs.is_empty());
    sort_costliest_first(&mut finalists);
    let worst = runner.findings.worst.as_mut().expect("checked above");
    worst.slowest_family =
        finalists.iter().find_map(|finalist| finalist.family.zip(finalist.cost()));
    // If no layout has run, the search's own file stays, with its estimate.
    if finalists.iter().any(Finalist::is_layout) {
        let winner =
            finalists.iter().find(|finalist| finalist.is_unbeatable()).unwrap_or(&finalists[0]);
        worst.file = runner.options.scope.file(winner.cases.clone());
        worst.cost = winner.cost();
    }
    Ok(())
}

/// The finalists, in the order in which they run: the two leaders, the second slowest family, the
/// other layouts, and then the other families.
fn finalists(runner: &Runner, best: &[Specimen]) -> Vec<Finalist> {
    let scope = &runner.options.scope;
    let of_layout = |cases| Finalist { family: None, cases, runs: Vec::new() };
    let of_family = |family| Finalist {
        family: Some(family),
        cases: scope.generate(family, scope.full_shape(), runner.options.seed),
        runs: Vec::new(),
    };
    let mut layouts = layouts(best, scope).into_iter().map(of_layout);
    let mut families = runner.findings.slowest_families().into_iter().map(of_family);
    let mut finalists = Vec::new();
    finalists.extend(families.next());
    finalists.extend(layouts.next());
    finalists.extend(families.next());
    finalists.extend(layouts);
    finalists.extend(families);
    finalists
}

/// Distinct judge's files that are made of the `best` boards.
fn layouts(best: &[Specimen], scope: &Scope) -> Vec<Vec<Case>> {
    let pairs_per_board = scope.full_shape().pairs_per_board;
    let full_file = |specimen: &Specimen| specimen.cases(scope.boards, pairs_per_board, scope);
    let as_found = best.iter().take(SPECIMENS).map(full_file);
    let with_other_copies = Copies::ALL.map(|copies| full_file(&best[0].with_copies(copies)));
    let on_one_board = best[0].cases(1, scope.pairs, scope);
    let mut layouts = Vec::new();
    for layout in as_found.chain(with_other_copies).chain([on_one_board]) {
        if !layouts.contains(&layout) {
            layouts.push(layout);
        }
    }
    layouts
}

/// Among equals the earlier stays first, since it was expected to cost more.
fn sort_costliest_first(finalists: &mut [Finalist]) {
    let cpu_s = |finalist: &Finalist| finalist.cost().map_or(0.0, |cost| cost.cpu_s.median);
    finalists.sort_by(|one, other| cpu_s(other).total_cmp(&cpu_s(one)));
}

fn keep_the_costliest(finalists: &mut Vec<Finalist>) {
    sort_costliest_first(finalists);
    let mut layouts_seen = 0;
    let mut families_seen = 0;
    finalists.retain(|finalist| {
        let seen = if finalist.is_layout() { &mut layouts_seen } else { &mut families_seen };
        *seen += 1;
        *seen <= KEPT_OF_EACH_KIND
    });
}

/// Runs each finalist once, unless it is unlikely to end in time.
fn run_round(runner: &mut Runner, finalists: &mut [Finalist]) -> Result<()> {
    // The longest run of the finalists so far, which is what one that has not run yet may take.
    let mut longest = Duration::ZERO;
    for (place, finalist) in finalists.iter_mut().enumerate() {
        let is_leader = place < LEADERS;
        let time_left = runner.time_left();
        let expected = match finalist.runs.last() {
            Some(last) if last.is_cut_short => Duration::MAX,
            Some(last) => last.usage.wall,
            None if is_leader => Duration::ZERO,
            None => longest,
        };
        if expected < time_left {
            // The very first run must leave half of the time to the other leader.
            let is_very_first = place == 0 && finalist.runs.is_empty();
            let timeout =
                if is_very_first { time_left.div_f64(2.0 * runner.slowdown()) } else { time_left };
            let file = runner.options.scope.file(finalist.cases.clone());
            let run = runner.run(Stage::Finals, finalist.family, &file, timeout)?;
            // Drop a run that the end of the budget cut short, unless it is of one of the leaders.
            if is_leader || !runner.is_out_of_time() {
                finalist.runs.extend(run);
            }
        }
        if finalist.is_unbeatable() {
            break;
        }
        for run in &finalist.runs {
            longest = longest.max(run.usage.wall);
        }
    }
    Ok(())
}

impl Finalist {
    fn is_layout(&self) -> bool {
        self.family.is_none()
    }

    fn cost(&self) -> Option<FileCost> {
        FileCost::of(&self.runs)
    }

    /// Whether it is a layout on which every run had to be stopped. No file can be shown to cost
    /// more, since the time of a stopped run says only how long we waited.
    fn is_unbeatable(&self) -> bool {
        self.is_layout() && self.cost().is_some_and(|cost| cost.is_lower_bound())
    }
}
