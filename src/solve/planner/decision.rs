//! Which kernel runs next, and for how long: a pure function of the offers and the counted work.
//!
//! The cheapest kernel for the pairs that are left gets the turn. Four rules bound what a wrong
//! guess can cost:
//!
//! 1. **Counting.** Once a kernel has answered pairs, what it was counted to cost replaces its guess.
//! 2. **Evidence.** An index is begun only once the searches have shown what the pairs are like.
//! 3. **Probing.** Before an index is paid for, a close rival whose price is uncertain may find it out.
//! 4. **Allowances.** Every turn has a limit, and then the kernels are compared again.

use super::account::Account;
use crate::solve::interface::{Cost, Offer, PendingPairs};
use crate::solve::registry::Kernel;

/// Evidence: so many pairs are enough, whatever they have cost.
const EVIDENCE_PAIRS: f64 = 16.0;
/// Probing: a rival is close if it is guessed to be at most so many times as dear as the choice,
/// and its probe may cost this share of the choice's price.
const CLOSE_RIVAL: f64 = 4.0;
const PROBE_SHARE: f64 = 0.125;
/// Allowances: an index may cost so many times its own guess.
const OVERRUN: f64 = 2.0;
/// One that can pause and go on stops sooner, at this share of what searching would cost.
const RISKED_SHARE: f64 = 0.25;

/// A kernel that has made an offer.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub kernel: Kernel,
    offer: Offer,
    /// What it would take for all the pairs that are left.
    pub price: Cost,
    /// The greater of its guess and its count, for one pair.
    most_per_pair: Cost,
}

#[derive(Clone, Copy)]
pub(super) struct Situation {
    pub pending: PendingPairs,
    /// What all the kernels have spent on the board, and on the pairs of this call.
    pub spent: Cost,
    pub spent_in_call: Cost,
    /// No turn is shorter than this.
    pub least_turn: Cost,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) struct Decision {
    pub kernel: Kernel,
    pub allowance: Cost,
    /// In words for the log.
    pub reason: &'static str,
}

impl Candidate {
    pub fn new(kernel: Kernel, offer: Offer, account: &Account, pending: &PendingPairs) -> Self {
        let answered_again = if offer.takes_all_pairs { pending.searched } else { 0.0 };
        let pairs = pending.expected + answered_again;
        let levels = pending.sample.levels_for(pending.expected);
        let answering = match (account.per_level(), account.per_pair()) {
            (Some(counted), _) => counted * levels,
            (None, Some(counted)) => counted * pairs,
            (None, None) => offer.per_pair * pairs + offer.per_level * levels,
        };
        let most_per_pair = offer.per_pair.max(account.per_pair().unwrap_or(0.0));
        Self { kernel, offer, price: offer.setup + answering, most_per_pair }
    }
}

/// Adds to the price of a kernel that covers only some pairs what the best other would take for the rest.
pub(super) fn charge_for_uncovered_pairs(candidates: &mut [Candidate]) {
    let covering_all = candidates.iter().filter(|candidate| candidate.offer.coverage.is_none());
    let fallback = cheapest(covering_all).price;
    for candidate in candidates {
        if let Some(coverage) = candidate.offer.coverage {
            candidate.price += (1.0 - coverage) * fallback;
        }
    }
}

/// At least one of `candidates` is a search.
pub(super) fn decide(candidates: &[Candidate], situation: &Situation) -> Decision {
    let best = cheapest(candidates.iter());
    let search = cheapest(candidates.iter().filter(|candidate| !candidate.kernel.is_index()));
    let turn_for = |choice: &Candidate, reason| {
        let allowance = allowance(choice, search.price, situation);
        Decision { kernel: choice.kernel, allowance, reason }
    };
    let is_to_be_built = best.kernel.is_index() && best.offer.setup > 0.0;
    if is_to_be_built && !has_evidence(best.price, search.price, situation) {
        return turn_for(search, "to gather evidence");
    }
    if is_to_be_built {
        for rival in candidates {
            if let Some(allowance) = rival.offer.probe
                && rival.kernel != best.kernel
                && rival.price <= CLOSE_RIVAL * best.price
                && allowance <= PROBE_SHARE * best.price
            {
                return Decision { kernel: rival.kernel, allowance, reason: "as a probe" };
            }
        }
    }
    turn_for(best, "as the cheapest")
}

fn cheapest<'a>(candidates: impl Iterator<Item = &'a Candidate>) -> &'a Candidate {
    candidates.min_by(|one, other| one.price.total_cmp(&other.price)).expect("there is a search")
}

/// The more an index promises, the less the searches need have spent: all of its price if it saves
/// nothing, a quarter if it halves the cost, and a hundredth if it cuts the cost to a tenth.
fn has_evidence(index_price: Cost, search_price: Cost, situation: &Situation) -> bool {
    situation.pending.sample.pairs() >= EVIDENCE_PAIRS
        || situation.spent >= index_price * (index_price / search_price).powi(2)
}

fn allowance(choice: &Candidate, search_price: Cost, situation: &Situation) -> Cost {
    let Situation { pending, spent_in_call, least_turn, .. } = situation;
    // Turns double, so there are few decisions, and kernels cannot give up in turn for ever.
    let usual = least_turn.max(*spent_in_call);
    let offer = &choice.offer;
    if !offer.takes_all_pairs {
        return offer.setup + usual;
    }
    // Later calls' pairs are no part of this turn.
    let in_call = pending.at_hand + pending.searched;
    let mut allowance = OVERRUN * (offer.setup + choice.most_per_pair * in_call);
    if offer.can_pause {
        allowance = allowance.min(RISKED_SHARE * search_price);
    }
    allowance.max(usual)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::interface::Sample;

    /// With `sampled` pairs of ten levels each behind it, and `pairs` to come.
    fn situation(sampled: u32, pairs: f64, spent: Cost) -> Situation {
        let mut sample = Sample::default();
        (0..sampled).for_each(|_| sample.add(10.0, true, true));
        let pending = PendingPairs {
            expected: pairs,
            at_hand: pairs,
            searched: 0.0,
            sample,
            tiles_per_level: None,
        };
        Situation { pending, spent, spent_in_call: spent, least_turn: 1000.0 }
    }

    /// Decides between `others` and `tiles`, which was guessed to cost 1 a level, and has been
    /// counted to cost `per_level`.
    fn decide_with(per_level: Cost, others: &[(Kernel, Offer)], situation: Situation) -> Decision {
        let pending = &situation.pending;
        let mut account = Account::default();
        account.add(per_level * 100.0, 100.0, 0.0, pending.at_hand);
        let tiles = Candidate::new(Kernel::Tiles, Offer::search(0.0, 0.0, 1.0), &account, pending);
        let mut candidates = vec![tiles];
        for &(kernel, offer) in others {
            candidates.push(Candidate::new(kernel, offer, &Account::default(), pending));
        }
        charge_for_uncovered_pairs(&mut candidates);
        decide(&candidates, &situation)
    }

    /// Against a search that costs 1,000 a pair.
    fn decide_among(others: &[(Kernel, Offer)], situation: Situation) -> Decision {
        decide_with(100.0, others, situation)
    }

    #[test]
    fn a_count_replaces_a_guess() {
        let ray = [(Kernel::Ray, Offer::search(0.0, 0.0, 20.0))];
        let choice = |per_level| decide_with(per_level, &ray, situation(5, 100.0, 0.0));
        assert_eq!(choice(10.0).kernel, Kernel::Tiles);
        assert_eq!(choice(100.0).kernel, Kernel::Ray);
    }

    #[test]
    fn an_index_is_built_for_enough_pairs_and_on_enough_evidence() {
        let chords = [(Kernel::Chords, Offer::index(1e6, 10.0))];
        let is_built = |sampled, pairs, spent| {
            decide_among(&chords, situation(sampled, pairs, spent)).kernel == Kernel::Chords
        };
        assert!(!is_built(20, 900.0, 2e4) && is_built(20, 1100.0, 2e4));
        // For 2,000 pairs it costs 1.02e6, which is 51% of searching, so the evidence is 26% of that.
        assert!(!is_built(2, 2000.0, 2.6e5) && is_built(2, 2000.0, 2.7e5));
        assert!(!is_built(2, 1e4, 2e3) && is_built(2, 1e4, 2e4));
    }

    #[test]
    fn an_index_may_overrun_its_guess_unless_it_can_pause_and_promises_little() {
        let allowance = |can_pause, pairs| {
            let offer = Offer { can_pause, ..Offer::index(1e6, 0.0) };
            decide_among(&[(Kernel::Climb, offer)], situation(20, pairs, 2e4)).allowance
        };
        assert_eq!(allowance(false, 2000.0), OVERRUN * 1e6);
        assert_eq!(allowance(true, 1e5), OVERRUN * 1e6);
        assert_eq!(allowance(true, 2000.0), RISKED_SHARE * 2e6);
    }

    #[test]
    fn an_index_that_keeps_giving_up_gets_ever_more() {
        let offer = [(Kernel::ManySource, Offer::index(0.0, 1.0))];
        let mut situation = situation(20, 1000.0, 1000.0);
        for _ in 0..20 {
            situation.spent_in_call += decide_among(&offer, situation).allowance;
        }
        assert!(situation.spent_in_call > 1e9);
    }

    #[test]
    fn pairs_that_an_index_does_not_cover_count_against_it() {
        let choice = |coverage| {
            let offer = Offer { coverage: Some(coverage), ..Offer::index(2e6, 0.0) };
            decide_among(&[(Kernel::Table, offer)], situation(20, 1e4, 2e4)).kernel
        };
        assert_eq!([choice(0.9), choice(0.1)], [Kernel::Table, Kernel::Tiles]);
    }

    #[test]
    fn only_a_close_rival_with_a_cheap_probe_goes_before_an_index() {
        let choice = |guess, probe| {
            let rival = Offer { probe: Some(probe), ..Offer::index(guess, 0.0) };
            let offers = [(Kernel::Chords, Offer::index(1e6, 0.0)), (Kernel::Labels, rival)];
            let decision = decide_among(&offers, situation(20, 1e4, 2e4));
            (decision.kernel, decision.allowance)
        };
        assert_eq!(choice(2e6, 1e5), (Kernel::Labels, 1e5));
        assert_eq!(choice(9e6, 1e5).0, Kernel::Chords);
        assert_eq!(choice(2e6, 9e5).0, Kernel::Chords);
    }
}
