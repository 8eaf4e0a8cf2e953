//! The search for the board and pair that cost the program most.
//!
//! A file costs about the sum of its boards and pairs, so the search breeds one board with one
//! pair, and times it on a *probe*: as many copies as make a run long enough. It keeps a few of the
//! costliest and changes them at random. Times are noisy, so a new leader is timed again.

use std::time::Duration;

use anyhow::Result;

use super::findings::{Stage, Worst};
use super::growth::Sample;
use super::mutation::{Copies, Goal, Specimen};
use super::runner::Runner;
use super::scope::{Shape, cells};
use super::start_up::StartUp;
use crate::toolkit::generate::{Family, Rng};
use crate::toolkit::output::statistics::Spread;

const POPULATION: usize = 8;
/// So that one family's boards do not crowd out those that would overtake them later.
const MOST_OF_A_FAMILY: usize = 3;
/// The runs that a leader must have, and the most that count. Older ones may be from another load.
const LEADER_RUNS: usize = 3;
const KEPT_RUNS: usize = 5;
/// The share of the search's time in which it only tries the families' own boards.
const SEEDING: f64 = 0.25;
/// The search leaves the finals time for this many runs of the worst file, within these shares of the budget.
const FINAL_RUNS: f64 = 24.0;
const FINALS_SHARES: (f64, f64) = (0.05, 0.25);
/// The share that one probe may take. A board that needs more is as bad as we can tell.
const LONGEST_RUN: f64 = 0.03;

struct Member {
    specimen: Specimen,
    /// The family of its first ancestor.
    family: Family,
    /// The time beyond start-up of its latest probes.
    times_s: Vec<f64>,
}

struct Search<'a, 'r> {
    runner: &'r mut Runner<'a>,
    start_up: StartUp,
    rng: Rng,
    /// The costliest first.
    population: Vec<Member>,
    /// The one that the findings' worst file is made of.
    published: Option<Specimen>,
    /// The copies of the pair in a probe.
    probe_pairs: usize,
    /// It falls whenever a probe is cut short.
    most_probe_pairs: usize,
    /// Whether the leader was cut short on a probe of one board, so that nothing can beat it.
    is_over: bool,
}

/// Returns the costliest specimens, the worst first, and keeps the findings' worst file up to date.
pub(super) fn search(runner: &mut Runner) -> Result<Vec<Specimen>> {
    let Some(start_up) = runner.findings.start_up else { return Ok(Vec::new()) };
    let families = Vec::from_iter(runner.findings.slowest_first().iter().map(|it| it.family));
    let rng = Rng::new(runner.plan.seed, &[]);
    let population = Vec::new();
    let mut search = Search {
        runner,
        start_up,
        rng,
        population,
        published: None,
        probe_pairs: 1,
        most_probe_pairs: usize::MAX,
        is_over: false,
    };

    search.probe_pairs = search.first_probe_pairs();

    let goals = Goal::ALL.into_iter().cycle();
    let mut seeds = goals.flat_map(|goal| families.iter().map(move |&family| (family, goal)));
    let mut seeds_left = 2 * Goal::ALL.len() * families.len();
    let seeding_ends = search.time_left().mul_f64(1.0 - SEEDING);
    while !search.is_over && search.has_time() {
        let is_seeding = seeds_left > 0 && search.time_left() > seeding_ends;
        seeds_left = seeds_left.saturating_sub(1);
        let choice = search.rng.below(16);
        if is_seeding || search.population.is_empty() || choice == 0 {
            let (family, goal) = seeds.next().expect("a cycle");
            search.try_seed(family, goal)?;
        } else if choice == 1 {
            let leader = search.population.remove(0);
            search.admit(leader)?;
        } else {
            search.try_mutation()?;
        }
        search.settle()?;
    }
    Ok(search.population.into_iter().map(|member| member.specimen).collect())
}

impl Search<'_, '_> {
    fn time_left(&self) -> Duration {
        let findings = &self.runner.findings;
        let file_s = findings.worst.as_ref().map_or(0.0, |worst| worst.estimate_s);
        let share =
            FINAL_RUNS * file_s * self.runner.slowdown() / self.runner.plan.budget.as_secs_f64();
        self.runner.time_until(1.0 - share.clamp(FINALS_SHARES.0, FINALS_SHARES.1))
    }

    /// Without any result, the search may use the time of the finals too.
    fn has_time(&self) -> bool {
        let has_result = self.runner.findings.has_worst();
        let left = if has_result { self.time_left() } else { self.runner.time_left() };
        !left.is_zero()
    }

    /// By what the sweep saw of the slowest family. The search's boards soon cost more, so it takes half.
    fn first_probe_pairs(&self) -> usize {
        let slowest = self.runner.findings.slowest_first()[0].time(&self.start_up);
        let Shape { size, pairs_per_board, .. } = self.runner.plan.scope.full_shape();
        let is_timed =
            |last: &&Sample| last.is_clear && !last.is_lower_bound && last.x == cells(size) as f64;
        let boards = slowest
            .samples
            .last()
            .filter(is_timed)
            .map_or(0.0, |last| self.start_up.ample_s / last.y);
        ((boards * pairs_per_board as f64 / 2.0) as usize).clamp(1, self.most_pairs())
    }

    fn try_seed(&mut self, family: Family, goal: Goal) -> Result<()> {
        let scope = &self.runner.plan.scope;
        let shape = Shape { boards: 1, ..scope.full_shape() };
        let mut case = scope.generate(family, shape, self.rng.word()).remove(0);
        // The first pair is the one that the board was drawn for, if there is one.
        if self.rng.below(3) == 0 {
            self.rng.shuffle(&mut case.pairs);
        }
        let copies = if self.rng.below(3) == 0 { Copies::Scrolled } else { Copies::Exact };
        let Some(specimen) = Specimen::new(case, goal, copies, scope, &mut self.rng) else {
            return Ok(());
        };
        self.admit(Member { specimen, family, times_s: Vec::new() })
    }

    fn try_mutation(&mut self) -> Result<()> {
        let mut pick = || self.rng.below(self.population.len());
        let (parent, other) = (pick().min(pick()).min(pick()), pick());
        let (parent, other) = (&self.population[parent], &self.population[other].specimen.case);
        let child = parent.specimen.mutated(&other.board, &self.runner.plan.scope, &mut self.rng);
        let Some(specimen) = child else { return Ok(()) };
        self.admit(Member { specimen, family: parent.family, times_s: Vec::new() })
    }

    /// Times `member` once more, and gives it its place in the population if it has one.
    fn admit(&mut self, mut member: Member) -> Result<()> {
        let scope = &self.runner.plan.scope;
        let (boards, pairs_per_board) = self.probe();
        let file = scope.file(member.specimen.cases(boards, pairs_per_board, scope));
        let patience =
            self.runner.plan.budget.mul_f64(LONGEST_RUN).max(self.start_up.least_patience);
        let run = self.runner.run(Stage::Search, None, &file, patience)?;
        // A run that the end of the budget stopped must not displace a leader.
        let run = run.filter(|_| !self.runner.time_left().is_zero() || self.published.is_none());
        member.times_s.extend(run.map(|run| self.start_up.work_s(&run).max(0.0)));
        member.times_s.drain(..member.times_s.len().saturating_sub(KEPT_RUNS));
        if run.is_some_and(|run| run.is_cut_short) {
            // Its time is only a lower bound, so it leads whatever the others took.
            self.is_over = boards == 1;
            self.most_probe_pairs = self.probe_pairs / 4;
            self.population.insert(0, member);
            self.publish_leader();
            return if self.is_over { Ok(()) } else { self.resize_probe(pairs_per_board) };
        }
        let place = self.population.partition_point(|other| other.time_s() >= member.time_s());
        self.population.insert(place, member);
        let family = self.population[place].family;
        let mut kin = 0;
        self.population.retain(|other| {
            kin += usize::from(other.family == family);
            other.family != family || kin <= MOST_OF_A_FAMILY
        });
        self.population.truncate(POPULATION);
        Ok(())
    }

    /// Times the leader until it has proved itself, and fits the probe to it.
    fn settle(&mut self) -> Result<()> {
        while let Some(leader) = self.population.first().filter(|_| !self.is_over) {
            let (time_s, runs) = (leader.time_s(), leader.times_s.len());
            self.publish_leader();
            if self.time_left().is_zero() {
                break;
            }
            let scale = self.start_up.ample_s / time_s.max(self.start_up.time_noise_s());
            let pairs = ((self.probe_pairs as f64 * scale) as usize).clamp(1, self.most_pairs());
            if runs < LEADER_RUNS {
                let leader = self.population.remove(0);
                self.admit(leader)?;
            } else if pairs.max(self.probe_pairs) >= 3 * pairs.min(self.probe_pairs) {
                self.resize_probe(pairs)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Times on other probes do not compare, so everyone is timed anew.
    fn resize_probe(&mut self, pairs: usize) -> Result<()> {
        self.probe_pairs = pairs;
        for member in std::mem::take(&mut self.population) {
            if self.is_over || (self.time_left().is_zero() && !self.population.is_empty()) {
                break;
            }
            self.admit(Member { times_s: Vec::new(), ..member })?;
        }
        Ok(())
    }

    fn most_pairs(&self) -> usize {
        let Shape { size, pairs_per_board, .. } = self.runner.plan.scope.full_shape();
        let most = self.runner.most_boards(size, pairs_per_board) * pairs_per_board;
        most.min(self.most_probe_pairs.max(pairs_per_board))
    }

    /// The boards of a probe, and the pairs on each.
    fn probe(&self) -> (usize, usize) {
        let pairs = self.probe_pairs.min(self.most_pairs());
        let pairs_per_board = pairs.min(self.runner.plan.scope.full_shape().pairs_per_board);
        (pairs / pairs_per_board, pairs_per_board)
    }

    fn publish_leader(&mut self) {
        let (scope, leader) = (&self.runner.plan.scope, &self.population[0]);
        if leader.times_s.is_empty() {
            return;
        }
        let (full, (boards, pairs_per_board)) = (scope.full_shape(), self.probe());
        let probes = scope.pairs as f64 / (boards * pairs_per_board) as f64;
        let estimate_s = self.start_up.cpu_s.median + leader.time_s() * probes;
        let worst = &mut self.runner.findings.worst;
        let is_unchanged = self.published.as_ref() == Some(&leader.specimen);
        let file =
            worst.take().filter(|_| is_unchanged).map(|worst| worst.file).unwrap_or_else(|| {
                self.published = Some(leader.specimen.clone());
                scope.file(leader.specimen.cases(full.boards, full.pairs_per_board, scope))
            });
        *worst = Some(Worst { file, estimate_s, cost: None, slowest_family: None });
    }
}

impl Member {
    fn time_s(&self) -> f64 {
        Spread::of(self.times_s.iter().copied()).map_or(0.0, |times| times.median)
    }
}
