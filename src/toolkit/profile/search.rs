//! The search for the board and pair that cost the program most.
//!
//! A file costs about the sum of its boards and pairs. So the search breeds *specimens*, each one
//! board with one pair, and times each on a *probe*: a file with as many copies of it as make a run
//! long enough. It keeps a small population of the costliest, and changes them at random. Times
//! are noisy, so a new *leader*, the costliest of all, is timed again.

use std::time::Duration;

use anyhow::Result;

use super::curve::Dimension;
use super::findings::WorstInput;
use super::measurement::Stage;
use super::mutation;
use super::runner::Runner;
use super::scope::{Shape, cells};
use super::specimen::{Copies, Goal, Specimen};
use super::start_up::StartUp;
use crate::toolkit::generate::{Family, Rng};
use crate::toolkit::output::statistics::Spread;

const POPULATION: usize = 8;
/// So that one family's boards do not crowd out those that would overtake them later.
const MOST_OF_A_FAMILY: usize = 3;
/// A leader must have been timed this often.
const LEADER_RUNS: usize = 3;
/// Only this many of a specimen's latest times count. Older ones may be from another load.
const KEPT_RUNS: usize = 5;
/// The share of the search's time in which it only tries the families' own boards.
const SEEDING_SHARE: f64 = 0.25;
/// The search leaves the finals time for this many runs of the worst file, within two shares of the budget.
const FINAL_RUNS: f64 = 24.0;
const LEAST_FINALS_SHARE: f64 = 0.05;
const MOST_FINALS_SHARE: f64 = 0.25;
/// The share of the budget that one probe may take. A board that needs more is as bad as we can tell.
const PROBE_TIMEOUT_SHARE: f64 = 0.03;
/// The probe is resized when it is this many times too long or too short for the leader.
const RESIZE_RATIO: usize = 3;

/// A specimen in the population.
struct Member {
    specimen: Specimen,
    /// The family of its first ancestor.
    family: Family,
    /// The work of its latest probes.
    times_s: Vec<f64>,
}

struct Search<'a, 'r> {
    runner: &'r mut Runner<'a>,
    start_up: StartUp,
    rng: Rng,
    /// The costliest first.
    population: Vec<Member>,
    /// The specimen that the findings' worst input is made of.
    published: Option<Specimen>,
    /// The copies of the pair in a probe.
    probe_pairs: usize,
    /// A bound on that, which falls whenever a probe is cut short.
    most_probe_pairs: usize,
    /// Whether the leader was cut short on a probe of one board, so that nothing can beat it.
    is_over: bool,
}

/// Returns the costliest specimens, the worst first, and keeps the findings' worst input up to date.
pub(super) fn search(runner: &mut Runner) -> Result<Vec<Specimen>> {
    let mut search = Search {
        start_up: runner.start_up(),
        rng: Rng::new(runner.options.seed, &[]),
        runner,
        population: Vec::new(),
        published: None,
        probe_pairs: 1,
        most_probe_pairs: usize::MAX,
        is_over: false,
    };
    search.run()?;
    Ok(search.population.into_iter().map(|member| member.specimen).collect())
}

impl Search<'_, '_> {
    fn run(&mut self) -> Result<()> {
        self.probe_pairs = self.first_probe_pairs();

        // A *seed* is a new board of a family, with one of the goals. The slowest families go first.
        let families = self.runner.findings.slowest_families();
        let mut kinds_of_seed = Vec::new();
        for goal in Goal::ALL {
            kinds_of_seed.extend(families.iter().map(|&family| (family, goal)));
        }
        let mut seeds = kinds_of_seed.iter().cycle();
        let time_left_after_seeding = self.time_left().mul_f64(1.0 - SEEDING_SHARE);

        let mut steps = 0;
        while !self.is_over && self.has_time() {
            // The search opens with each kind of seed twice, as far as the time for seeding goes.
            let is_seeding =
                steps < 2 * kinds_of_seed.len() && self.time_left() > time_left_after_seeding;
            steps += 1;
            // After that, one step in 16 is still a seed, and one times the leader again.
            let choice = self.rng.below(16);
            if is_seeding || self.population.is_empty() || choice == 0 {
                let &(family, goal) = seeds.next().expect("a cycle");
                self.try_seed(family, goal)?;
            } else if choice == 1 {
                self.time_leader_again()?;
            } else {
                self.try_mutation()?;
            }
            self.confirm_leader()?;
        }
        Ok(())
    }

    /// The time until the finals must begin.
    fn time_left(&self) -> Duration {
        let file_s = self.runner.findings.worst.as_ref().map_or(0.0, |worst| worst.estimate_s);
        let finals_s = FINAL_RUNS * file_s * self.runner.slowdown();
        let finals_share = finals_s / self.runner.options.budget.as_secs_f64();
        self.runner.time_until(1.0 - finals_share.clamp(LEAST_FINALS_SHARE, MOST_FINALS_SHARE))
    }

    /// Until it has any result, the search may use the time of the finals too.
    fn has_time(&self) -> bool {
        if self.runner.findings.has_worst() {
            !self.time_left().is_zero()
        } else {
            !self.runner.is_out_of_time()
        }
    }

    /// Sizes the probe by what the sweep saw of the slowest family on the largest board. The
    /// search's boards soon cost more than that, so it takes half as many.
    fn first_probe_pairs(&self) -> usize {
        let Shape { size, pairs_per_board, .. } = self.runner.options.scope.full_shape();
        let slowest = self.runner.findings.slowest_curves(Dimension::Size).next();
        let largest = slowest.and_then(|curve| curve.time(&self.start_up).samples.pop());
        let Some(largest) = largest else { return 1 };
        if largest.x != cells(size) as f64 || !largest.is_clear || largest.is_lower_bound {
            return 1;
        }
        let boards = self.start_up.target_work_s / largest.y / 2.0;
        ((boards * pairs_per_board as f64) as usize).clamp(1, self.most_pairs())
    }

    fn try_seed(&mut self, family: Family, goal: Goal) -> Result<()> {
        let scope = &self.runner.options.scope;
        let shape = Shape { boards: 1, ..scope.full_shape() };
        let mut case = scope.generate(family, shape, self.rng.word()).remove(0);
        // A specimen takes the first pair. That is mostly left as the one that the board was drawn for.
        if self.rng.below(3) == 0 {
            self.rng.shuffle(&mut case.pairs);
        }
        let copies = if self.rng.below(3) == 0 { Copies::Scrolled } else { Copies::Exact };
        match Specimen::new(case, goal, copies, scope, &mut self.rng) {
            Some(specimen) => self.time_and_rank(Member { specimen, family, times_s: Vec::new() }),
            None => Ok(()),
        }
    }

    fn try_mutation(&mut self) -> Result<()> {
        let mut any_member = || self.rng.below(self.population.len());
        // The best of three is the parent, which favours the costliest.
        let parent = &self.population[any_member().min(any_member()).min(any_member())];
        let donor = &self.population[any_member()].specimen.case.board;
        let family = parent.family;
        match mutation::mutated(&parent.specimen, donor, &self.runner.options.scope, &mut self.rng)
        {
            Some(specimen) => self.time_and_rank(Member { specimen, family, times_s: Vec::new() }),
            None => Ok(()),
        }
    }

    fn time_leader_again(&mut self) -> Result<()> {
        let leader = self.population.remove(0);
        self.time_and_rank(leader)
    }

    /// Times `member` once more, and gives it its place in the population if it has earned one.
    fn time_and_rank(&mut self, mut member: Member) -> Result<()> {
        let options = self.runner.options;
        let Shape { boards, pairs_per_board, .. } = self.probe();
        let file =
            options.scope.file(member.specimen.cases(boards, pairs_per_board, &options.scope));
        let timeout = options.budget.mul_f64(PROBE_TIMEOUT_SHARE).max(self.start_up.least_timeout);
        let mut run = self.runner.run(Stage::Search, None, &file, timeout)?;
        // A run that the end of the budget stopped must not displace a leader.
        if self.runner.is_out_of_time() && self.published.is_some() {
            run = None;
        }
        if let Some(run) = &run {
            member.add_time(self.start_up.work_s(run).max(0.0));
        }
        if !run.is_some_and(|run| run.is_cut_short) {
            self.rank(member);
            return Ok(());
        }
        // Its time is only a lower bound, so it leads whatever the others took.
        self.population.insert(0, member);
        self.most_probe_pairs = self.probe_pairs / 4;
        self.publish_leader();
        if boards == 1 {
            self.is_over = true;
            return Ok(());
        }
        self.resize_probe(pairs_per_board)
    }

    /// Inserts `member` by its time, and drops whoever is then one too many.
    fn rank(&mut self, member: Member) {
        let family = member.family;
        let place = self.population.partition_point(|other| other.time_s() >= member.time_s());
        self.population.insert(place, member);
        let mut relatives = 0;
        self.population.retain(|other| {
            if other.family != family {
                return true;
            }
            relatives += 1;
            relatives <= MOST_OF_A_FAMILY
        });
        self.population.truncate(POPULATION);
    }

    /// Times the leader until it has proved itself, and fits the probe to it.
    fn confirm_leader(&mut self) -> Result<()> {
        while !self.is_over && !self.population.is_empty() {
            self.publish_leader();
            if self.time_left().is_zero() {
                break;
            }
            let leader = &self.population[0];
            if leader.times_s.len() < LEADER_RUNS {
                self.time_leader_again()?;
                continue;
            }
            let scale =
                self.start_up.target_work_s / leader.time_s().max(self.start_up.time_noise_s());
            let fitting = ((self.probe_pairs as f64 * scale) as usize).clamp(1, self.most_pairs());
            if fitting.max(self.probe_pairs) < RESIZE_RATIO * fitting.min(self.probe_pairs) {
                break;
            }
            self.resize_probe(fitting)?;
        }
        Ok(())
    }

    /// Times on probes of other sizes do not compare, so everyone is timed anew.
    fn resize_probe(&mut self, pairs: usize) -> Result<()> {
        self.probe_pairs = pairs;
        for member in std::mem::take(&mut self.population) {
            if self.is_over || (self.time_left().is_zero() && !self.population.is_empty()) {
                break;
            }
            self.time_and_rank(Member { times_s: Vec::new(), ..member })?;
        }
        Ok(())
    }

    /// The most pairs that a probe may have.
    fn most_pairs(&self) -> usize {
        let Shape { size, pairs_per_board, .. } = self.runner.options.scope.full_shape();
        let room = self.runner.most_boards(size, pairs_per_board) * pairs_per_board;
        room.min(self.most_probe_pairs.max(pairs_per_board))
    }

    /// A probe has as many pairs on a board as a judge's file, unless it has fewer in all.
    fn probe(&self) -> Shape {
        let full = self.runner.options.scope.full_shape();
        let pairs = self.probe_pairs.min(self.most_pairs());
        let pairs_per_board = pairs.min(full.pairs_per_board);
        Shape { boards: pairs / pairs_per_board, pairs_per_board, ..full }
    }

    /// Makes a judge's file of the leader the findings' worst input.
    fn publish_leader(&mut self) {
        let scope = &self.runner.options.scope;
        let leader = &self.population[0];
        if leader.times_s.is_empty() {
            return;
        }
        let probe = self.probe();
        let probes_in_a_file = scope.pairs as f64 / (probe.boards * probe.pairs_per_board) as f64;
        let estimate_s = self.start_up.cpu_s.median + leader.time_s() * probes_in_a_file;
        if self.published.as_ref() == Some(&leader.specimen)
            && let Some(worst) = &mut self.runner.findings.worst
        {
            worst.estimate_s = estimate_s;
            return;
        }
        let Shape { boards, pairs_per_board, .. } = scope.full_shape();
        let file = scope.file(leader.specimen.cases(boards, pairs_per_board, scope));
        self.runner.findings.worst =
            Some(WorstInput { file, estimate_s, cost: None, slowest_family: None });
        self.published = Some(leader.specimen.clone());
    }
}

impl Member {
    fn add_time(&mut self, work_s: f64) {
        if self.times_s.len() == KEPT_RUNS {
            self.times_s.remove(0);
        }
        self.times_s.push(work_s);
    }

    /// The median of its times, or 0 if it has none.
    fn time_s(&self) -> f64 {
        Spread::of(self.times_s.iter().copied()).map_or(0.0, |times| times.median)
    }
}
