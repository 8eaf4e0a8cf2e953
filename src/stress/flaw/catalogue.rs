//! Every known flaw, by name.

use super::field::Heading::{Down, Left, Right, Up};
use super::method::{Flaw, Method};
use super::ray_bfs::TargetCheck;
use super::state_bfs::Bug;
use super::{cell_bfs, memo_dfs, misreading, ray_bfs};
use crate::board::Answer::{Impossible, Segments};

const fn flaw(name: &'static str, summary: &'static str, method: Method) -> Flaw {
    Flaw { name, summary, method }
}

pub(crate) static CATALOGUE: &[Flaw] = &[
    flaw(
        "cell-bfs",
        "BFS by cells, counting the turns of each first visit; tries left, up, right, down",
        Method::Search(|field, from, to| {
            cell_bfs::counting_turns(field, from, to, [Left, Up, Right, Down])
        }),
    ),
    flaw(
        "cell-bfs-reordered",
        "the same, trying left, down, right, up",
        Method::Search(|field, from, to| {
            cell_bfs::counting_turns(field, from, to, [Left, Down, Right, Up])
        }),
    ),
    flaw(
        "memo-dfs",
        "DFS that memoises (cell, heading) while a cycle is still open",
        Method::Search(memo_dfs::search),
    ),
    flaw(
        "ray-bfs-openjudge",
        "BFS by rays that stop at a visited cell; tries up, down, left, right",
        Method::Search(|field, from, to| {
            ray_bfs::search(field, from, to, [Up, Down, Left, Right], TargetCheck::AtEveryStep)
        }),
    ),
    flaw(
        "ray-bfs-poj",
        "the same, trying left, down, right, up",
        Method::Search(|field, from, to| {
            ray_bfs::search(field, from, to, [Left, Down, Right, Up], TargetCheck::WhereItStops)
        }),
    ),
    flaw(
        "cost-per-cell",
        "keeps one cost per cell, with the heading dropped",
        Method::Bug(Bug::CostPerCell),
    ),
    flaw("mark-per-cell", "0-1 BFS with one visited mark per cell", Method::Bug(Bug::MarkPerCell)),
    flaw(
        "closed-on-push",
        "0-1 BFS that closes a state when it is first queued",
        Method::Bug(Bug::ClosedOnPush),
    ),
    flaw(
        "stops-on-push",
        "0-1 BFS that answers when the target is first queued",
        Method::Bug(Bug::StopsOnPush),
    ),
    flaw(
        "plain-queue",
        "BFS over (cell, heading) in order of steps, not of segments",
        Method::Bug(Bug::PlainQueue),
    ),
    flaw(
        "small-queue",
        "has room for one state per cell of a 77x77 array, not four",
        Method::Bug(Bug::Capacity(77 * 77)),
    ),
    flaw(
        "misses-adjacent",
        "needs an empty cell between the two pieces",
        Method::Bug(Bug::FirstStepEmpty),
    ),
    flaw(
        "counts-cells",
        "counts the cells of the shortest path, not segments",
        Method::Search(cell_bfs::counting_cells),
    ),
    flaw(
        "counts-turns",
        "counts turns, one fewer than the segments",
        Method::Count(|count| Segments(count.saturating_sub(1))),
    ),
    flaw(
        "two-turns",
        "allows at most two turns, as the tile-matching game does",
        Method::Count(|count| if count <= 3 { Segments(count) } else { Impossible }),
    ),
    flaw("byte-counter", "counts segments in 8 bits", Method::Count(|count| Segments(count % 256))),
    flaw(
        "infinity-100",
        "takes 100 segments for infinity",
        Method::Count(|count| if count < 100 { Segments(count) } else { Impossible }),
    ),
    flaw(
        "infinity-1000",
        "takes 1000 segments for infinity",
        Method::Count(|count| if count < 1000 { Segments(count) } else { Impossible }),
    ),
    flaw(
        "no-ring",
        "never leaves the board",
        Method::Misread(|field| {
            let (columns, rows) = (1..=field.width, 1..=field.height);
            field.block(|x, y| !columns.contains(&x) || !rows.contains(&y));
        }),
    ),
    flaw(
        "no-ring-left",
        "lacks the ring left of the board",
        Method::Misread(|field| field.block(|x, _| x == 0)),
    ),
    flaw(
        "no-ring-top",
        "lacks the ring above the board",
        Method::Misread(|field| field.block(|_, y| y == 0)),
    ),
    flaw(
        "no-ring-right",
        "lacks the ring right of the board",
        Method::Misread(|field| {
            let width = field.width;
            field.block(|x, _| x > width);
        }),
    ),
    flaw(
        "no-ring-bottom",
        "lacks the ring below the board",
        Method::Misread(|field| {
            let height = field.height;
            field.block(|_, y| y > height);
        }),
    ),
    flaw(
        "no-ring-corners",
        "clears the ring's four sides, but not its corners",
        Method::Misread(|field| {
            let (right, bottom) = (field.width + 1, field.height + 1);
            field.block(|x, y| x % right == 0 && y % bottom == 0);
        }),
    ),
    flaw(
        "small-array",
        "has a 76x76 array, with no room for the far ring of a side of 75",
        Method::Misread(|field| field.block(|x, y| x.max(y) > 75)),
    ),
    flaw(
        "word-rows",
        "keeps a row in 64 bits, and loses the pieces beyond",
        Method::Misread(misreading::keep_one_word),
    ),
    flaw(
        "eats-spaces",
        "loses each row's leading spaces, as after scanf(\"\\n\")",
        Method::Misread(misreading::drop_leading_spaces),
    ),
    flaw(
        "swapped-axes",
        "reads a position as row, then column",
        Method::Search(misreading::swap_axes),
    ),
    flaw(
        "sees-through",
        "answers 1 for pieces in one row or column, whatever stands between",
        Method::Search(misreading::trust_a_shared_line),
    ),
    flaw("stale-ring", "leaves earlier, larger boards in the ring", Method::StaleRing),
    flaw(
        "removes-pairs",
        "takes a joined pair off the board",
        Method::ChangesBoard(misreading::remove_joined_pair),
    ),
    flaw(
        "target-stays-empty",
        "empties the target's cell and never restores it",
        Method::ChangesBoard(misreading::leave_target_empty),
    ),
    flaw(
        "byte-stamps",
        "marks visits with the pair's number in 8 bits, which wraps at pair 256",
        Method::StampsWrap(256),
    ),
];
