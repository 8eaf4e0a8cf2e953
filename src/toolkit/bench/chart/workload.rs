//! What one panel shows: an input, with its sample standing in for contenders too slow for it.

use std::collections::HashMap;

use crate::toolkit::bench::store::breakdown::Breakdown;
use crate::toolkit::bench::store::manifest::Input;
use crate::toolkit::bench::summary::{Row, Summary};

pub(crate) struct Workload<'a> {
    pub input: &'a Input,
    /// The ranked contenders.
    pub(super) series: Vec<Series<'a>>,
}

/// One contender's figures in a panel.
pub(super) struct Series<'a> {
    /// The contender's place in the manifest, which fixes its colour.
    pub colour_index: usize,
    pub contender: &'a str,
    /// By rising thread count; never empty.
    pub rows: &'a [Row<'a>],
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

pub(crate) fn workloads<'a>(summary: &'a Summary) -> Vec<Workload<'a>> {
    let (manifest, breakdowns) =
        (&summary.results.manifest, &summary.results.breakdowns.breakdowns);
    let ranked: HashMap<_, _> = summary
        .by_input_and_contender()
        .filter(|rows| rows[0].ratio.is_some())
        .map(|rows| ((&*rows[0].input.name, rows[0].contender), rows))
        .collect();
    let workload = |input: &'a Input| {
        let sample =
            manifest.inputs.iter().find(|other| other.sample_of.as_ref() == Some(&input.name));
        let series =
            manifest.contenders.iter().enumerate().filter_map(|(colour_index, contender)| {
                let contender = &*contender.name;
                let rows_on = |input: &'a Input| ranked.get(&(&*input.name, contender)).copied();
                let rows = rows_on(input).or_else(|| rows_on(sample?))?;
                let is_its =
                    |it: &&Breakdown| it.solver == contender && it.input == rows[0].input.name;
                Some(Series {
                    colour_index,
                    contender,
                    rows,
                    breakdown: breakdowns.iter().find(is_its),
                })
            });
        Workload { input, series: series.collect() }
    };
    let inputs = manifest.inputs.iter().filter(|input| input.sample_of.is_none());
    inputs.map(workload).filter(|workload| !workload.series.is_empty()).collect()
}
