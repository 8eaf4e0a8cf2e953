//! The grid of contenders by inputs.

use maud::{Markup, html};

use crate::toolkit::bench::standing::Standing;
use crate::toolkit::bench::store::manifest::{InputRecord, Manifest, Skip};
use crate::toolkit::judge::grid::{self, Cell};
use crate::toolkit::output::report::figures::count;

pub(super) fn grid(manifest: &Manifest, standings: &[Standing]) -> Markup {
    grid::grid(standings.iter().map(|standing| {
        let cells = manifest.inputs.iter().map(|input| cell(manifest, standing, input));
        (html! { b { (standing.contender) } }, cells.collect())
    }))
}

fn cell(manifest: &Manifest, standing: &Standing, input: &InputRecord) -> Cell {
    let cell = |verdict, figure, detail: &str| Cell {
        test: input.name.clone(),
        verdict,
        figure,
        detail: detail.into(),
    };
    let Some(row) = standing.rows.iter().find(|row| row.input.name == input.name) else {
        let is_its =
            |skip: &&Skip| skip.input == input.name && skip.contender == standing.contender;
        return match manifest.skips.iter().find(is_its) {
            Some(skip) => cell(Err("skipped"), String::new(), &skip.reason),
            None => cell(Err("not run"), String::new(), ""),
        };
    };
    match row.outcome {
        Ok(_) => {
            let cost = row.cost().map(|cost| row.metric.figure(cost.median));
            cell(Ok(row.verdict()), cost.unwrap_or_default(), "")
        }
        Err(run) => {
            let wrong = (run.wrong_pairs > 0).then(|| format!("{} wrong", count(run.wrong_pairs)));
            cell(Ok(run.verdict), wrong.unwrap_or_default(), &run.detail)
        }
    }
}
