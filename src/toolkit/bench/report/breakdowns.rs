//! The sections on where our solvers' time goes.

use maud::{Markup, PreEscaped, html};

use super::charts::charts;
use crate::board::Board;
use crate::toolkit::bench::chart::{Workload, board_times, phases};
use crate::toolkit::bench::store::breakdown::{Breakdown, Distribution, SlowBoard};
use crate::toolkit::output::draw::{Scene, svg};
use crate::toolkit::output::report::chart;
use crate::toolkit::output::report::figures::nanoseconds;
use crate::toolkit::output::report::table::Column::{Number, Text};
use crate::toolkit::output::report::table::Table;
use crate::toolkit::output::wording::counted;

pub(super) fn phases(workloads: &[Workload]) -> Option<Markup> {
    let introduction = html! {
        p {
            "Where our solvers' time goes, with each board taken from the quicker of two further passes. "
            "Starting the process and writing the output are not in it."
        }
        (chart::legend(phases::NAMES.into_iter().enumerate()))
    };
    charts(introduction, &phases::panels(workloads), workloads)
}

pub(super) fn board_times(workloads: &[Workload]) -> Option<Markup> {
    let introduction = html! { p { "All four phases of each board, from the same passes." } };
    let histograms = charts(introduction, &board_times::panels(workloads), &[])?;
    let line = |Breakdown { input, solver, per_board, .. }: &Breakdown| {
        let &Distribution { p50_ns, p99_ns, max_ns, .. } = per_board;
        let [p50, p99, max] = [p50_ns, p99_ns, max_ns].map(nanoseconds);
        ([input.clone(), solver.clone(), p50, p99, max], false)
    };
    let columns = [Text("input"), Text("solver"), Number("p50"), Number("p99"), Number("max")];
    let table = Table::new(columns, workloads.iter().flat_map(Workload::breakdowns).map(line));
    Some(html! { (histograms) details { summary { "Every solver" } (table) } })
}

pub(super) fn slowest_boards(workloads: &[Workload]) -> Option<Markup> {
    let breakdowns = workloads.iter().flat_map(Workload::breakdowns);
    let breakdowns = Vec::from_iter(breakdowns.filter(|breakdown| !breakdown.slowest.is_empty()));
    let section = html! {
        @for breakdown in &breakdowns {
            h3 { (breakdown.input) ": " (breakdown.solver) }
            div.panels.boards { @for board in &breakdown.slowest { (figure(board)) } }
        }
    };
    (!breakdowns.is_empty()).then_some(section)
}

fn figure(slow: &SlowBoard) -> Markup {
    let Ok(board) = Board::from_rows(&slow.rows) else { return html! {} };
    let scene = Scene::of(board.grid());
    html! {
        figure {
            (PreEscaped(svg::draw(scene, "")))
            figcaption {
                b { "Board #" (slow.board) ", " (nanoseconds(slow.total_ns)) } ": "
                (slow.width) "×" (slow.height) ", " (counted(slow.pairs, "pair"))
                ", by " (slow.kernel)
                @if (board.width(), board.height()) != (slow.width, slow.height) {
                    "; its top left corner"
                }
            }
        }
    }
}
