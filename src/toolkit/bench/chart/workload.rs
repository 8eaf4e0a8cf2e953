//! What one panel shows: an input, with its sample standing in for contenders too slow for it.

use std::collections::HashMap;

use crate::toolkit::bench::store::Results;
use crate::toolkit::bench::store::breakdown::Breakdown;
use crate::toolkit::bench::store::manifest::InputRecord;
use crate::toolkit::bench::summary::{Summary, SummaryRow};

pub(crate) struct Workload<'a> {
    pub input: &'a InputRecord,
    /// The ranked contenders.
    pub(super) series: Vec<Series<'a>>,
}

/// One contender's figures in a panel.
pub(super) struct Series<'a> {
    /// The contender's place in the manifest, which fixes its colour.
    pub colour_index: usize,
    pub contender: &'a str,
    /// By rising thread count; never empty.
    pub rows: &'a [SummaryRow<'a>],
    pub breakdown: Option<&'a Breakdown>,
}

impl Series<'_> {
    /// What marks figures that come from the sample.
    pub fn mark(&self) -> &'static str {
        if self.is_from_sample() { " †" } else { "" }
    }

    pub fn is_from_sample(&self) -> bool {
        self.rows[0].input.sample_of.is_some()
    }
}

impl<'a> Workload<'a> {
    pub fn uses_sample(&self) -> bool {
        self.series.iter().any(Series::is_from_sample)
    }

    pub fn breakdowns(&self) -> impl Iterator<Item = &'a Breakdown> {
        self.series.iter().filter_map(|series| series.breakdown)
    }
}

/// A workload for each input that is no sample, and on which some contender is ranked.
pub(crate) fn workloads<'a>(summary: &'a Summary) -> Vec<Workload<'a>> {
    let Results { manifest, breakdowns, .. } = summary.results;
    let mut ranked_rows = HashMap::new();
    for rows in summary.by_input_and_contender().filter(|rows| rows[0].ratio.is_some()) {
        ranked_rows.insert((&*rows[0].input.name, rows[0].contender), rows);
    }

    let mut workloads = Vec::new();
    for input in manifest.inputs.iter().filter(|input| input.sample_of.is_none()) {
        let sample =
            manifest.inputs.iter().find(|other| other.sample_of.as_ref() == Some(&input.name));
        let mut series = Vec::new();
        for (colour_index, contender) in manifest.contenders.iter().enumerate() {
            let contender = &*contender.name;
            let rows_on =
                |input: &'a InputRecord| ranked_rows.get(&(&*input.name, contender)).copied();
            let Some(rows) = rows_on(input).or_else(|| rows_on(sample?)) else { continue };
            let breakdown = breakdowns.breakdowns.iter().find(|breakdown| {
                breakdown.solver == contender && breakdown.input == rows[0].input.name
            });
            series.push(Series { colour_index, contender, rows, breakdown });
        }
        if !series.is_empty() {
            workloads.push(Workload { input, series });
        }
    }
    workloads
}
