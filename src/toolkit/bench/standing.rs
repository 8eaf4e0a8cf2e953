//! Each contender's result over all the inputs.

use std::collections::HashMap;

use super::store::runs::Run;
use super::summary::{Row, Summary};

pub(super) struct Standing<'a> {
    pub contender: &'a str,
    /// One row for each input that it ran: the worst that failed, or else the fastest.
    pub rows: Vec<&'a Row<'a>>,
    /// The geometric mean of its ratios, over the inputs that all ranked
    /// contenders ran, relative to the best such mean.
    pub ratio: Option<f64>,
    /// How many inputs that mean is over.
    pub shared_inputs: usize,
}

impl Standing<'_> {
    pub fn failures(&self) -> impl Iterator<Item = &Run> {
        self.rows.iter().filter_map(|row| row.outcome.err())
    }
}

/// The ranked contenders, best first, and then the others in the order given.
pub(super) fn standings<'a>(summary: &'a Summary) -> Vec<Standing<'a>> {
    let mut rows_of = HashMap::<_, Vec<_>>::new();
    let mut ranked_on = HashMap::<_, usize>::new();
    for rows in summary.by_input_and_contender() {
        let time = |row: &Row| row.cost().map_or(0.0, |cost| cost.median);
        let severity = |row: &Row| row.verdict().severity();
        let row = rows
            .iter()
            .min_by(|a, b| severity(b).cmp(&severity(a)).then(time(a).total_cmp(&time(b))))
            .expect("never empty");
        rows_of.entry(row.contender).or_default().push(row);
        *ranked_on.entry(&row.input.name).or_default() += usize::from(row.ratio.is_some());
    }
    let ranked = rows_of.values().filter(|rows| rows[0].ratio.is_some()).count();

    let standings = summary.results.manifest.contenders.iter().map(|contender| {
        let rows = rows_of.remove(&*contender.name).unwrap_or_default();
        let shared = rows.iter().filter(|row| ranked_on[&row.input.name] == ranked);
        let ratios = Vec::from_iter(shared.filter_map(|row| row.ratio));
        let (ratio, shared_inputs) = (geometric_mean(&ratios), ratios.len());
        Standing { contender: &contender.name, rows, ratio, shared_inputs }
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
