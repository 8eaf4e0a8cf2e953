//! The grid of contenders by inputs.

use maud::{Markup, html};

use crate::bench::figures::{count, seconds};
use crate::bench::standing::Standing;
use crate::bench::store::manifest::{Input, Manifest};

pub(super) fn grid(manifest: &Manifest, standings: &[Standing]) -> Markup {
    html! {
        div.scrolls { table.verdicts {
            thead { tr { th { "contender" } @for input in &manifest.inputs { th { (input.name) } } } }
            tbody { @for standing in standings { tr {
                th scope="row" title=(standing.contender) { (standing.contender) }
                @for input in &manifest.inputs { (cell(manifest, standing, input)) }
            } } }
        } }
    }
}

fn cell(manifest: &Manifest, standing: &Standing, input: &Input) -> Markup {
    let Some(row) = standing.rows.iter().find(|row| row.input.name == input.name) else {
        let mut skips = manifest.skips.iter();
        return match skips.find(|it| it.input == input.name && it.contender == standing.contender) {
            Some(skip) => html! { td.faint title=(skip.reason) { "skipped" } },
            None => html! { td.faint { "not run" } },
        };
    };
    match row.outcome {
        Ok(timing) => html! { td.good { (row.verdict()) small { (seconds(timing.wall.median)) } } },
        Err(run) => html! {
            td.bad title=(run.detail) {
                b { (run.verdict) }
                @if run.wrong_pairs > 0 { small { (count(run.wrong_pairs)) " wrong" } }
            }
        },
    }
}
