//! Choosing the worst file, by timing whole files of the judge's size against each other.
//!
//! The search's best boards are laid out in a few ways, since a program may remember its answers,
//! or pay most for many pairs on one board. Each family's own file runs too.

use std::time::Duration;

use anyhow::Result;

use super::findings::{Cost, Run, Stage};
use super::mutation::{Copies, Specimen};
use super::runner::Runner;
use super::scope::Scope;
use crate::toolkit::generate::{Case, Family};

/// After these first rounds, only the two costliest of the families and of the layouts go on.
const OPEN_ROUNDS: usize = 2;
const MOST_ROUNDS: usize = 15;
/// How many of the search's best take part.
const SPECIMENS: usize = 3;

struct Finalist {
    /// `None` for a layout of the search's boards.
    family: Option<Family>,
    cases: Vec<Case>,
    runs: Vec<Run>,
}

/// `best` are the search's specimens, the costliest first.
pub(super) fn choose_worst(runner: &mut Runner, best: &[Specimen]) -> Result<()> {
    if best.is_empty() || !runner.findings.has_worst() {
        return Ok(());
    }
    let (scope, seed) = (&runner.plan.scope, runner.plan.seed);
    let finalist = |family, cases| Finalist { family, cases, runs: Vec::new() };
    let mut layouts = layouts(best, scope).into_iter().map(|cases| finalist(None, cases));
    let families = Vec::from_iter(runner.findings.slowest_first().iter().map(|it| it.family));
    let families =
        families.iter().map(|&family| (family, scope.generate(family, scope.full_shape(), seed)));
    let mut families = families.map(|(family, cases)| finalist(Some(family), cases));
    // A slow program may have time for the first two only.
    let mut finalists = Vec::from_iter(families.next().into_iter().chain(layouts.next()));
    finalists.extend(families.next().into_iter().chain(layouts).chain(families));

    for round in 0..MOST_ROUNDS {
        if round == OPEN_ROUNDS {
            finalists.sort_by(|a, b| b.cpu_s().total_cmp(&a.cpu_s()));
            let mut kept = [0; 2];
            finalists.retain(|finalist| {
                let kept = &mut kept[usize::from(finalist.family.is_some())];
                *kept += 1;
                *kept <= 2
            });
        }
        run_round(runner, &mut finalists)?;
        if finalists.iter().any(Finalist::is_unbeatable) {
            break;
        }
    }

    // Of equals this takes the first, which was expected to cost more.
    let costliest = |is_wanted: fn(&Finalist) -> bool| {
        let wanted = finalists.iter().filter(|it| is_wanted(it) && !it.runs.is_empty());
        wanted.min_by(|a, b| b.cpu_s().total_cmp(&a.cpu_s()))
    };
    let worst = runner.findings.worst.as_mut().expect("checked above");
    let slowest_family = costliest(|finalist| finalist.family.is_some());
    worst.slowest_family = slowest_family.and_then(|it| it.family.zip(Cost::of(&it.runs)));
    let has_layout = costliest(|finalist| finalist.family.is_none()).is_some();
    if let Some(winner) =
        costliest(Finalist::is_unbeatable).or(costliest(|_| true)).filter(|_| has_layout)
    {
        (worst.file, worst.cost) = (scope.file(winner.cases.clone()), Cost::of(&winner.runs));
    }
    Ok(())
}

/// Runs each finalist once, unless it is unlikely to end in time.
fn run_round(runner: &mut Runner, finalists: &mut [Finalist]) -> Result<()> {
    let mut longest = Duration::ZERO;
    for (place, finalist) in finalists.iter_mut().enumerate() {
        let left = runner.time_left();
        let expected = match finalist.runs.last() {
            Some(last) if last.is_cut_short => Duration::MAX,
            Some(last) => last.usage.wall,
            None if place < 2 => Duration::ZERO,
            None => longest,
        };
        if expected < left {
            let file = runner.plan.scope.file(finalist.cases.clone());
            let is_first = place == 0 && finalist.runs.is_empty();
            let patience = if is_first { left.div_f64(2.0 * runner.slowdown()) } else { left };
            let run = runner.run(Stage::Finals, finalist.family, &file, patience)?;
            // Of a latecomer that the end of the budget stopped, we know less than of the first two.
            finalist.runs.extend(run.filter(|_| place < 2 || !runner.time_left().is_zero()));
        }
        if finalist.is_unbeatable() {
            break;
        }
        longest = finalist.runs.iter().map(|run| run.usage.wall).fold(longest, Duration::max);
    }
    Ok(())
}

impl Finalist {
    /// Whether it is a layout that outlasted our patience. Among such runs, times say only how long we waited.
    fn is_unbeatable(&self) -> bool {
        self.family.is_none() && Cost::of(&self.runs).is_some_and(|cost| cost.run.is_cut_short)
    }

    fn cpu_s(&self) -> f64 {
        Cost::of(&self.runs).map_or(0.0, |cost| cost.cpu_s.median)
    }
}

/// Files of the judge's size, made of the `best` specimens.
fn layouts(best: &[Specimen], scope: &Scope) -> Vec<Vec<Case>> {
    let full = |it: &Specimen| it.cases(scope.boards, scope.full_shape().pairs_per_board, scope);
    let as_found = best.iter().take(SPECIMENS).map(full);
    let otherwise = Copies::ALL.map(|copies| full(&best[0].with_copies(copies)));
    let on_one_board = best[0].cases(1, scope.pairs, scope);
    let mut layouts = Vec::new();
    for layout in as_found.chain(otherwise).chain([on_one_board]) {
        if !layouts.contains(&layout) {
            layouts.push(layout);
        }
    }
    layouts
}
