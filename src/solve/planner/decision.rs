//! Which kernel runs next, and for how long: a pure function of the offers and the counted work.
//!
//! Guesses only order the candidates. Four rules bound what a wrong one can cost:
//!
//! 1. Once a kernel has answered pairs, what it was counted to cost replaces its guess.
//! 2. A kernel that pays in advance may spend only a share of what the next best would cost.
//! 3. It starts only once the searches have given some evidence of the pairs.
//! 4. A kernel that may be guessed too dear still gets a small share of what the others spend,
//!    or are about to spend in advance.

use crate::solve::interface::{Cost, Offer, PendingPairs, Role};

/// Rule 1: a search that has not been counted must promise this many times better to take over.
const DOUBT: f64 = 1.25;
/// A pair's first levels can be its dearest, so a count of fewer than this stands only for itself.
const FIRST_LEVELS: f64 = 64.0;
/// Rule 2: the share that is risked in one turn. A kernel may always pass its own price by `OVERRUN`.
const RISKED_SHARE: f64 = 0.6;
const OVERRUN: f64 = 1.5;
/// Rule 3: the evidence is so many pairs, or searches that have cost a share of the index's price.
/// That share is the price over that of searching, so the more an index promises, the less it needs.
/// It is squared once a pair has finished, and is never below the least share.
const LEAST_EVIDENCE_SHARE: f64 = 1.0 / 32.0;
const EVIDENCE_PAIRS: f64 = 16.0;
/// Rule 4: the share of a kernel that is priced like the best. One that is dearer gets less in
/// proportion, down to the least share.
const TRIAL_SHARE: f64 = 1.0 / 16.0;
const LEAST_TRIAL_SHARE: f64 = 1.0 / 128.0;
/// No trial is made if it could not win even at these costs for a pair.
const LEAST_SEARCH: Cost = 60.0;
const LEAST_LOOK_UP: Cost = 20.0;
/// A search runs for this share of what its slice has cost, before the next decision.
const TURN_SHARE: f64 = 0.5;

/// The work that one kernel has been counted to do on a board.
#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    /// On answering, apart from preparing.
    pub cost: Cost,
    pub pairs: f64,
    pub levels: f64,
    /// How far it has got with the pair that is unfinished.
    pub levels_into_pair: f64,
    /// On trials, preparing included.
    pub trial_cost: Cost,
    /// What all the kernels had spent when its last turn ended.
    pub idle_since: Cost,
    /// Whether it has turned out unable to take the board, or these pairs.
    pub is_out: bool,
}

impl Account {
    pub fn per_pair(&self) -> Option<Cost> {
        (self.pairs > 0.0).then(|| self.cost / self.pairs)
    }

    /// Adds a turn that cost so much on answering, and answered `pairs` of those `at_hand`.
    pub fn add(&mut self, cost: Cost, levels: f64, pairs: f64, at_hand: f64) {
        if pairs == 0.0 && levels == 0.0 && cost > 0.0 {
            // It gave up with nothing to show, and is taken to have been half way.
            (self.cost, self.pairs) = (2.0 * cost, at_hand);
        } else {
            (self.cost, self.levels, self.pairs) =
                (self.cost + cost, self.levels + levels, self.pairs + pairs);
        }
    }

    pub fn per_level(&self) -> Option<Cost> {
        (self.levels > 0.0).then(|| self.cost / self.levels)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub offer: Offer,
    pub account: Account,
}

#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub pending: PendingPairs,
    /// By all the kernels, on the board and on the slice at hand.
    pub spent: Cost,
    pub spent_on_slice: Cost,
    /// Less than this is not worth a turn.
    pub least_turn: Cost,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Decision {
    /// An index into the candidates.
    pub choice: usize,
    pub allowance: Cost,
    pub is_trial: bool,
}

impl Candidate {
    fn is_search(&self) -> bool {
        self.offer.role == Role::Search
    }

    /// What it would take for the pairs that it covers.
    pub fn price(&self, pending: &PendingPairs) -> Cost {
        let (Offer { setup, per_pair, per_level, .. }, account) = (self.offer, self.account);
        let sample = &pending.sample;
        // A search that takes a pair over has to catch up first.
        let behind = (sample.unfinished_levels() - account.levels_into_pair).max(0.0);
        let levels = behind + sample.levels_for(pending.pairs);
        let pairs = pending.pairs + if self.is_search() { 0.0 } else { pending.searched };
        setup
            + if let Some(counted) = account.per_level() {
                // The guess stands for the rest of a pair that has hardly been begun.
                let whole =
                    if account.levels < FIRST_LEVELS { sample.levels_for(1.0) } else { 0.0 };
                let unseen = (whole - account.levels).max(0.0);
                let guessed = (DOUBT * per_level).min(counted);
                (account.cost + guessed * unseen) / (account.levels + unseen) * levels
            } else if let Some(counted) = account.per_pair() {
                counted * pairs
            } else {
                (per_pair * pairs + per_level * levels) * if self.is_search() { DOUBT } else { 1.0 }
            }
    }
}

/// One of `candidates` is a search.
pub(super) fn decide<const N: usize>(
    candidates: &[Option<Candidate>; N],
    prices: &[Cost; N],
    situation: &Situation,
) -> Decision {
    let Situation { pending, spent, spent_on_slice, least_turn } = *situation;
    let cheapest = |is_wanted: &dyn Fn(usize, &Candidate) -> bool| {
        let wanted =
            (0..N).filter(|&index| candidates[index].is_some_and(|one| is_wanted(index, &one)));
        wanted.min_by(|&one, &other| prices[one].total_cmp(&prices[other]))
    };
    let mut best = cheapest(&|_, _| true).expect("there is a search");
    let search = cheapest(&|_, candidate| candidate.is_search()).expect("there is a search");
    let share = prices[best] / prices[search];
    let share = if pending.sample.pairs() > 0.0 { share * share } else { share };
    let evidence = prices[best] * share.max(LEAST_EVIDENCE_SHARE);
    let pays_in_advance = candidates[best].is_some_and(|best| best.offer.setup > 0.0);
    if pays_in_advance && spent < evidence && pending.sample.pairs() < EVIDENCE_PAIRS {
        best = search;
    }

    // An index's share comes before another is paid for, since afterwards it would be too late.
    let about_to_be_paid = candidates[best].map_or(0.0, |best| best.offer.setup);
    for (choice, candidate) in candidates.iter().enumerate().filter(|&(index, _)| index != best) {
        let Some(Candidate { offer, account }) = candidate else { continue };
        let (least, least_per_pair, in_advance) = match offer.role {
            Role::Search => (offer.setup + least_turn, LEAST_SEARCH, 0.0),
            Role::UncertainIndex(least) => (least, LEAST_LOOK_UP, about_to_be_paid),
            Role::Index => continue,
        };
        if least + least_per_pair * pending.pairs > prices[best] {
            continue;
        }
        let share =
            (TRIAL_SHARE * prices[best] / prices[choice]).clamp(LEAST_TRIAL_SHARE, TRIAL_SHARE);
        let allowance =
            (share * (spent + in_advance - account.idle_since)).min(TRIAL_SHARE * prices[best]);
        // Each trial is as long as all before it, so that there are few.
        if allowance >= least.max(account.trial_cost) {
            return Decision { choice, allowance, is_trial: true };
        }
    }

    let Candidate { offer, account } = candidates[best].expect("it has a price");
    let allowance = if offer.role == Role::Search {
        let share = if account.cost > 0.0 { TURN_SHARE } else { TRIAL_SHARE };
        offer.setup + least_turn.max(share * spent_on_slice)
    } else {
        let next_best = cheapest(&|index, _| index != best).expect("there is a search");
        // Only the pairs at hand are part of this turn.
        let per_pair = offer.per_pair.max(account.per_pair().unwrap_or(0.0));
        let own = offer.setup + per_pair * (pending.at_hand + pending.searched);
        // Allowances grow with what is spent, so that kernels cannot give up in turn for ever.
        let least = least_turn.max(TURN_SHARE * spent_on_slice);
        let in_all = prices[best].max(offer.setup + per_pair * pending.pairs);
        least.max(own * OVERRUN.max(RISKED_SHARE * prices[next_best] / in_all))
    };
    Decision { choice: best, allowance, is_trial: false }
}

/// What each would take for all the pairs, if the best of the others took those that it does not cover.
pub(super) fn prices<const N: usize>(
    candidates: &[Option<Candidate>; N],
    pending: &PendingPairs,
) -> [Cost; N] {
    let mut prices = [Cost::INFINITY; N];
    let mut fallback = Cost::INFINITY;
    for (price, candidate) in prices.iter_mut().zip(candidates) {
        let Some(candidate) = candidate else { continue };
        *price = candidate.price(pending);
        if candidate.offer.coverage.is_none() {
            fallback = fallback.min(*price);
        }
    }
    for (price, candidate) in prices.iter_mut().zip(candidates) {
        *price += candidate
            .and_then(|one| one.offer.coverage)
            .map_or(0.0, |share| (1.0 - share) * fallback);
    }
    prices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::interface::Sample;

    /// With `sampled` pairs of ten levels each behind it, and `pairs` to come.
    fn situation(sampled: u32, pairs: f64, spent: Cost) -> Situation {
        let mut sample = Sample::default();
        (0..sampled).for_each(|_| sample.add(10.0, true, true));
        let pending =
            PendingPairs { pairs, at_hand: pairs, searched: 0.0, sample, tiles_level: None };
        Situation { pending, spent, spent_on_slice: spent, least_turn: 1000.0 }
    }

    fn guessed(offer: Offer) -> Option<Candidate> {
        Some(Candidate { offer, account: Account::default() })
    }

    /// A search that was guessed to cost 1 a level, and is due no trial.
    fn counted(per_level: Cost) -> Option<Candidate> {
        let account = Account {
            cost: 50.0 * per_level,
            levels: 50.0,
            idle_since: Cost::MAX,
            ..Account::default()
        };
        Some(Candidate { offer: Offer::search(0.0, 0.0, 1.0), account })
    }

    #[test]
    fn a_count_replaces_a_guess() {
        let (rival, situation) = (guessed(Offer::search(0.0, 0.0, 20.0)), situation(5, 100.0, 0.0));
        assert_eq!(decide(&[counted(10.0), rival], &situation).choice, 0);
        assert_eq!(decide(&[counted(100.0), rival], &situation).choice, 1);
    }

    #[test]
    fn one_dear_level_does_not_stand_for_a_whole_pair() {
        let (rival, situation) = (guessed(Offer::search(0.0, 0.0, 20.0)), situation(5, 100.0, 0.0));
        let mut begun = counted(100.0);
        let account = &mut begun.as_mut().unwrap().account;
        (account.cost, account.levels) = (100.0, 1.0);
        assert_eq!(decide(&[begun, rival], &situation).choice, 0);
    }

    #[test]
    fn a_low_guess_does_not_outweigh_a_long_count() {
        let (mut leader, mut dearer) = (counted(100.0), counted(110.0));
        let account = &mut leader.as_mut().unwrap().account;
        (account.cost, account.levels) = (1e6, 1e4);
        let account = &mut dearer.as_mut().unwrap().account;
        (account.cost, account.levels) = (5.5e4, 500.0);
        let mut situation = situation(0, 5.0, 0.0);
        situation.pending.sample.note_unfinished(1e4);
        assert_eq!(decide(&[leader, dearer], &situation).choice, 0);
    }

    #[test]
    fn a_search_keeps_its_last_pair_unless_another_would_also_catch_up() {
        let (mut leader, mut situation) = (counted(100.0), situation(0, 1.0, 0.0));
        leader.as_mut().unwrap().account.levels_into_pair = 50.0;
        situation.pending.sample.note_unfinished(50.0);
        assert_eq!(decide(&[leader, counted(60.0)], &situation).choice, 0);
        assert_eq!(decide(&[leader, counted(40.0)], &situation).choice, 1);
    }

    #[test]
    fn an_index_is_built_for_enough_pairs_and_on_enough_evidence() {
        let candidates = [counted(100.0), guessed(Offer::index(1e6, 10.0))];
        let choice =
            |sampled, pairs, spent| decide(&candidates, &situation(sampled, pairs, spent)).choice;
        assert_eq!(choice(20, 900.0, 2e4), 0);
        assert_eq!(choice(20, 1100.0, 2e4), 1);
        // For 2,000 pairs it costs 1.02e6, which is 51% of searching, so the evidence is 26% of that.
        assert_eq!(choice(2, 2000.0, 2.6e5), 0);
        assert_eq!(choice(2, 2000.0, 2.7e5), 1);
        assert_eq!(choice(2, 1e4, 2e3), 0);
        assert_eq!(choice(2, 1e4, 1e5), 1);
    }

    #[test]
    fn an_index_may_spend_a_share_of_what_the_next_best_would_cost() {
        let candidates =
            [counted(100.0), guessed(Offer::index(1e5, 0.0)), guessed(Offer::index(4e5, 0.0))];
        let decision = decide(&candidates, &situation(20, 1e4, 2e4));
        assert_eq!(
            decision,
            Decision { choice: 1, allowance: RISKED_SHARE * 4e5, is_trial: false }
        );
    }

    #[test]
    fn an_index_that_keeps_giving_up_gets_ever_more_or_is_left() {
        let mut candidates = [counted(1e4), guessed(Offer::index(0.0, 500.0))];
        // Earlier slices were cheap, most pairs are still to come, and this slice needs 1e9.
        candidates[1].as_mut().unwrap().account.add(1e3, 0.0, 1e3, 1e3);
        let mut situation = situation(20, 1e6, 1e3);
        situation.pending.at_hand = 1e3;
        let is_over = (0..40).any(|_| {
            let Decision { choice, allowance, .. } = decide(&candidates, &situation);
            candidates[1].as_mut().unwrap().account.add(allowance, 0.0, 0.0, 1e3);
            situation.spent_on_slice += allowance;
            choice == 0 || allowance > 1e9
        });
        assert!(is_over && situation.spent_on_slice < 1e11);
    }

    #[test]
    fn pairs_that_an_index_does_not_cover_count_against_it() {
        let covering =
            |coverage| [counted(100.0), guessed(Offer { coverage, ..Offer::index(2e6, 0.0) })];
        assert_eq!(decide(&covering(Some(0.9)), &situation(20, 1e4, 2e4)).choice, 1);
        assert_eq!(decide(&covering(Some(0.1)), &situation(20, 1e4, 2e4)).choice, 0);
    }

    #[test]
    fn an_uncertain_index_gets_its_trial_before_another_is_paid_for() {
        let role = Role::UncertainIndex(1e4);
        let uncertain = guessed(Offer { role, ..Offer::index(2e6, 0.0) });
        let mut candidates = [counted(100.0), guessed(Offer::index(1e6, 0.0)), uncertain];
        // Its share of what has been spent is far less than its least trial.
        let situation = situation(20, 1e4, 2e4);
        let Decision { choice, allowance, is_trial } = decide(&candidates, &situation);
        assert!(choice == 2 && is_trial && allowance <= TRIAL_SHARE * 1e6);

        candidates[2].as_mut().unwrap().account =
            Account { trial_cost: allowance, idle_since: situation.spent, ..Account::default() };
        assert_eq!(decide(&candidates, &situation).choice, 1);
    }

    /// An index is guessed far too dear, and is ready once `true_setup` is spent on it.
    /// Returns what the search and the trials cost until then, or until the pairs run out.
    fn play(true_setup: Cost, mut pairs: f64) -> (Cost, Cost) {
        let role = Role::UncertainIndex(1000.0);
        let mut candidates = [counted(100.0), guessed(Offer { role, ..Offer::index(1e30, 0.0) })];
        let (mut searched, mut tried) = (0.0, 0.0);
        while pairs > 0.0 && tried < true_setup {
            let decision = decide(&candidates, &situation(20, pairs, searched + tried));
            if decision.is_trial {
                tried += decision.allowance;
                let account = Account {
                    trial_cost: tried,
                    idle_since: searched + tried,
                    ..Account::default()
                };
                candidates[1].as_mut().unwrap().account = account;
            } else {
                (searched, pairs) =
                    (searched + decision.allowance, pairs - decision.allowance / 1000.0);
            }
        }
        (searched, tried)
    }

    #[test]
    fn a_hopeless_guess_delays_an_index_by_a_bounded_factor_and_trials_cost_little() {
        for true_setup in [1e3, 1e5, 1e7] {
            let (searched, tried) = play(true_setup, 1e12);
            assert!(tried >= true_setup && searched < 4.0 * true_setup / LEAST_TRIAL_SHARE);
        }
        let (searched, tried) = play(Cost::INFINITY, 1e6);
        assert!(tried > 0.0 && tried < 1.1 * LEAST_TRIAL_SHARE * searched);
    }
}
