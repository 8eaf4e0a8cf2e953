//! Each contender's result over all the inputs.

use std::collections::HashMap;

use super::store::runs::RunRecord;
use super::summary::{Summary, SummaryRow};

pub(super) struct Standing<'a> {
    pub contender: &'a str,
    /// One row for each input that it ran: the worst that failed, or else the fastest.
    pub rows: Vec<&'a SummaryRow<'a>>,
    /// The geometric mean of its ratios, over the inputs that all ranked
    /// contenders ran, relative to the best such mean.
    pub ratio: Option<f64>,
    /// How many inputs that mean is over.
    pub shared_inputs: usize,
}

impl Standing<'_> {
    pub fn failures(&self) -> impl Iterator<Item = &RunRecord> {
        self.rows.iter().filter_map(|row| row.failure())
    }
}

/// The ranked contenders, best first, and then the others in the order given.
pub(super) fn standings<'a>(summary: &'a Summary) -> Vec<Standing<'a>> {
    let mut rows_of = HashMap::<_, Vec<_>>::new();
    // For each input, how many ranked contenders ran it.
    let mut ranked_on = HashMap::<_, usize>::new();
    for rows in summary.by_input_and_contender() {
        let row = worst_or_fastest(rows);
        rows_of.entry(row.contender).or_default().push(row);
        *ranked_on.entry(&row.input.name).or_default() += usize::from(row.ratio.is_some());
    }
    let ranked_contenders = rows_of.values().filter(|rows| rows[0].ratio.is_some()).count();

    let standings = summary.results.manifest.contenders.iter().map(|contender| {
        let rows = rows_of.remove(&*contender.name).unwrap_or_default();
        let shared = rows.iter().filter(|row| ranked_on[&row.input.name] == ranked_contenders);
        let ratios = Vec::from_iter(shared.filter_map(|row| row.ratio));
        Standing {
            contender: &contender.name,
            rows,
            ratio: geometric_mean(&ratios),
            shared_inputs: ratios.len(),
        }
    });
    let mut standings = Vec::from_iter(standings);
    let order = |standing: &Standing| standing.ratio.unwrap_or(f64::INFINITY);
    standings.sort_by(|a, b| order(a).total_cmp(&order(b)));
    let best = standings.first().map_or(1.0, order);
    for standing in &mut standings {
        standing.ratio = standing.ratio.map(|ratio| ratio / best);
    }
    standings
}

/// The row that stands for a contender on an input, among those of its thread counts.
fn worst_or_fastest<'a>(rows: &'a [SummaryRow<'a>]) -> &'a SummaryRow<'a> {
    let severity = |row: &SummaryRow| row.verdict().severity();
    let cost = |row: &SummaryRow| row.cost().map_or(0.0, |cost| cost.median);
    let chosen = rows.iter().min_by(|one, other| {
        let worse_first = severity(other).cmp(&severity(one));
        worse_first.then(cost(one).total_cmp(&cost(other)))
    });
    chosen.expect("a group has a row")
}

fn geometric_mean(values: &[f64]) -> Option<f64> {
    let logarithms: f64 = values.iter().map(|value| value.ln()).sum();
    (!values.is_empty()).then(|| (logarithms / values.len() as f64).exp())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolkit::bench::example::{results, run, wrong_run};

    #[test]
    fn only_shared_inputs_and_right_contenders_count() {
        let results = results([
            wrong_run("1.in", "a", 0.001),
            run("1.in", "b", 8.0),
            run("2.in", "b", 1.0),
            run("1.in", "c", 1.0),
            run("2.in", "c", 2.0),
            run("3.in", "c", 50.0),
        ]);
        let summary = Summary::of(&results);
        let line = |standing: &Standing| format!("{} {:.3?}", standing.contender, standing.ratio);
        let lines = Vec::from_iter(standings(&summary).iter().map(line));
        assert_eq!(lines, ["c Some(1.000)", "b Some(2.000)", "a None"]);
    }
}
