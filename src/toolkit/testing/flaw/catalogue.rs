//! Every known flaw, by name.
//!
//! To add one:
//!
//! 1. Append an entry to [`CATALOGUE`]: a name, a summary, two sentences of advice for a student,
//!    and a [`Method`]. Most methods are a line; a search of its own gets a file in this folder.
//!    `only_if` limits the flaw to the problems in which it can occur.
//! 2. Add its name to `docs/flaws.md`.
//! 3. Run `cargo test --test cli every_flaw`. If the flaw survives the suite, add boards that catch
//!    it to `FIXED_TESTS` in `../suite.rs`, or for a problem of one case to `../counterexamples.rs`.
//!
//! A released flaw keeps its answers, since users measure their tests by them.

use super::capacity::Storage;
use super::field::Heading::{Down, Left, Right, Up};
use super::method::{Flaw, Method};
use super::ray_bfs::TargetCheck;
use super::state_bfs::Bug;
use super::{cell_bfs, fifo, memo_dfs, misreading, ray_bfs, sliding};
use crate::board::Answer::{Impossible, Segments};
use crate::problem::{Problem, Wording};

const fn flaw(
    name: &'static str,
    summary: &'static str,
    advice: &'static str,
    method: Method,
) -> Flaw {
    Flaw { name, summary, advice, method, applies_to: |_| true }
}

impl Flaw {
    /// The flaws that a program for `problem` can have.
    pub fn all_of(problem: &Problem) -> impl Iterator<Item = &'static Self> {
        CATALOGUE.iter().filter(|flaw| (flaw.applies_to)(problem))
    }

    const fn only_if(self, applies_to: fn(&Problem) -> bool) -> Self {
        Self { applies_to, ..self }
    }
}

// The conditions for `only_if`.

fn has_judge_text(problem: &Problem) -> bool {
    !problem.holds_one_case()
}

fn has_ring(problem: &Problem) -> bool {
    !problem.conventions.rules.inside
}

fn has_coordinates(problem: &Problem) -> bool {
    problem.case_format.as_ref().is_none_or(|format| !format.marks_ends())
}

fn names_column_first(problem: &Problem) -> bool {
    has_coordinates(problem) && !problem.conventions.row_first
}

fn counts_segments(problem: &Problem) -> bool {
    !problem.conventions.wording.counts_turns()
}

/// Whether an answer can be this high. A staircase has a segment for every two cells, or more.
fn counts_reach(problem: &Problem, segments: u32) -> bool {
    prints_a_count(problem) && u32::from(problem.longest_side()).pow(2) / 2 >= segments
}

fn prints_a_count(problem: &Problem) -> bool {
    problem.conventions.wording.most_segments().is_none()
}

/// Whether an open board of the largest size puts well over [`ROOM`] cells in a queue at once.
fn has_large_boards(problem: &Problem) -> bool {
    problem.longest_side() >= 75
}

/// The cells that a short queue holds. It is enough for most boards of 75×75, but not for open ones.
const ROOM: usize = 5000;

// Advice that several flaws share.

const CELL_BFS: &str = "Your search keeps only the first path to reach each cell, which has the fewest steps but not always the fewest segments. Search over (cell, direction) in order of segments, so that going straight is free and a turn costs one.";
const RAY_BFS: &str = "Your straight runs stop at a cell that is already visited, so the cells behind it are reached late or never. Let a run pass through visited cells without queueing them again, and stop it only at a piece or the edge.";

static CATALOGUE: &[Flaw] = &[
    flaw(
        "cell-bfs",
        "BFS by cells, counting the turns of each first visit; tries left, up, right, down",
        CELL_BFS,
        Method::Search(|field, from, to| {
            cell_bfs::counting_turns(field, from, to, [Left, Up, Right, Down])
        }),
    ),
    flaw(
        "cell-bfs-reordered",
        "the same, trying left, down, right, up",
        CELL_BFS,
        Method::Search(|field, from, to| {
            cell_bfs::counting_turns(field, from, to, [Left, Down, Right, Up])
        }),
    ),
    flaw(
        "memo-dfs",
        "DFS that memoises (cell, heading) while a cycle is still open",
        "Your depth-first search stores a result while the search that it depends on is still open, so a value that is too high becomes final. Paths here have cycles, so use a breadth-first search in order of segments instead.",
        Method::Search(memo_dfs::search),
    ),
    flaw(
        "ray-bfs-openjudge",
        "BFS by rays that stop at a visited cell; tries up, down, left, right",
        RAY_BFS,
        Method::Search(|field, from, to| {
            ray_bfs::search(field, from, to, [Up, Down, Left, Right], TargetCheck::AtEveryStep)
        }),
    ),
    flaw(
        "ray-bfs-poj",
        "the same, trying left, down, right, up",
        RAY_BFS,
        Method::Search(|field, from, to| {
            ray_bfs::search(field, from, to, [Left, Down, Right, Up], TargetCheck::WhereItStops)
        }),
    ),
    flaw(
        "cost-per-cell",
        "keeps one cost per cell, with the heading dropped",
        "You keep one best cost for each cell, but two paths of equal cost differ if only one of them can go straight on. Keep a cost for each cell and direction.",
        Method::Bug(Bug::CostPerCell),
    ),
    flaw(
        "mark-per-cell",
        "0-1 BFS with one visited mark per cell",
        "You visit each cell once, but a later arrival from another direction may save a turn further on. Keep a visited mark for each cell and direction.",
        Method::Bug(Bug::MarkPerCell),
    ),
    flaw(
        "closed-on-push",
        "0-1 BFS that closes a state when it is first queued",
        "You mark a state as done when you first queue it, though a cheaper way to it may still turn up. Mark it when it leaves the queue, or queue it again whenever its cost improves.",
        Method::Bug(Bug::ClosedOnPush),
    ),
    flaw(
        "stops-on-push",
        "0-1 BFS that answers when the target is first queued",
        "You answer as soon as the target is queued, though a cheaper way to it may still be waiting. Answer when the target leaves the queue.",
        Method::Bug(Bug::StopsOnPush),
    ),
    flaw(
        "plain-queue",
        "BFS over (cell, heading) in order of steps, not of segments",
        "Your queue hands out states in order of steps, so the first arrival is the shortest path and not the one with the fewest segments. Put straight moves at the front of a deque and turns at the back, or use a priority queue.",
        Method::Bug(Bug::PlainQueue),
    ),
    flaw(
        "small-queue",
        "has room for one state per cell of a 77x77 array, not four",
        "Your search runs out of room on large open boards, where each cell is met in four directions. Make the queue hold at least four states for each cell, or let it grow.",
        Method::Bug(Bug::GivesUpAfter(77 * 77)),
    ).only_if(has_judge_text),
    flaw(
        "misses-adjacent",
        "needs an empty cell between the two pieces",
        "You miss the direct link between two ends that touch. Check for the target on the very first step too, before you test that the cell is empty.",
        Method::Bug(Bug::FirstStepEmpty),
    ),
    flaw(
        "counts-cells",
        "counts the cells of the shortest path, not segments",
        "You print the number of steps in the shortest path, but the task asks for straight segments. Add one only when the direction changes, and minimise that count.",
        Method::Search(cell_bfs::counting_cells),
    ).only_if(counts_segments),
    flaw(
        "counts-turns",
        "counts turns, one fewer than the segments",
        "You print the number of turns, which is one fewer than the number of segments. Count the first segment too.",
        Method::Count(|count| Segments(count.saturating_sub(1))),
    ).only_if(counts_segments),
    flaw(
        "two-turns",
        "allows at most two turns, as the tile-matching game does",
        "You give up on paths with more than two turns, as the tile-matching game does. This task allows any number of turns, so remove that limit.",
        Method::Count(|count| if count <= 3 { Segments(count) } else { Impossible }),
    ).only_if(prints_a_count),
    flaw(
        "byte-counter",
        "counts segments in 8 bits",
        "Your count of segments wraps round at 256, and answers reach the thousands. Store it in an int.",
        Method::Count(|count| Segments(count % 256)),
    ).only_if(|problem| counts_reach(problem, 256)),
    flaw(
        "infinity-100",
        "takes 100 segments for infinity",
        "You treat 100 segments as unreachable, and answers reach the thousands. Use a far larger value for infinity.",
        Method::Count(|count| if count < 100 { Segments(count) } else { Impossible }),
    ).only_if(|problem| counts_reach(problem, 100)),
    flaw(
        "infinity-1000",
        "takes 1000 segments for infinity",
        "You treat 1000 segments as unreachable, and a winding path can have several thousand. Use a far larger value for infinity.",
        Method::Count(|count| if count < 1000 { Segments(count) } else { Impossible }),
    ).only_if(|problem| counts_reach(problem, 1000)),
    flaw(
        "no-ring",
        "never leaves the board",
        "Your paths never leave the board, though the task allows it. Surround the board with one ring of empty cells, and search columns 0 to w + 1 and rows 0 to h + 1.",
        Method::Misread(|field| {
            let columns = 1..=field.width;
            let rows = 1..=field.height;
            field.block(|x, y| !columns.contains(&x) || !rows.contains(&y));
        }),
    ).only_if(has_ring),
    flaw(
        "no-ring-left",
        "lacks the ring left of the board",
        "Your paths never pass left of the board, though they may leave it on every side. Let the search enter column 0, and make sure that it is empty.",
        Method::Misread(|field| field.block(|x, _| x == 0)),
    ).only_if(has_ring),
    flaw(
        "no-ring-top",
        "lacks the ring above the board",
        "Your paths never pass above the board, though they may leave it on every side. Let the search enter row 0, and make sure that it is empty.",
        Method::Misread(|field| field.block(|_, y| y == 0)),
    ).only_if(has_ring),
    flaw(
        "no-ring-right",
        "lacks the ring right of the board",
        "Your paths never pass right of the board, though they may leave it on every side. Let the search enter column w + 1, and make sure that it is empty.",
        Method::Misread(|field| {
            let width = field.width;
            field.block(|x, _| x > width);
        }),
    ).only_if(has_ring),
    flaw(
        "no-ring-bottom",
        "lacks the ring below the board",
        "Your paths never pass below the board, though they may leave it on every side. Let the search enter row h + 1, and make sure that it is empty.",
        Method::Misread(|field| {
            let height = field.height;
            field.block(|_, y| y > height);
        }),
    ).only_if(has_ring),
    flaw(
        "no-ring-corners",
        "clears the ring's four sides, but not its corners",
        "Your paths can run along each side of the board but cannot turn round its corners. Clear the four corner cells of the outer ring too.",
        Method::Misread(|field| {
            let columns = [0, field.width + 1];
            let rows = [0, field.height + 1];
            field.block(|x, y| columns.contains(&x) && rows.contains(&y));
        }),
    ).only_if(has_ring),
    flaw(
        "small-array",
        "has a 76x76 array, with no room for the far ring of a side of 75",
        "On a board with a side of 75 you lose part of the ring outside it. The board and its ring need 77 cells each way, so enlarge your arrays and bounds.",
        Method::Misread(|field| field.block(|x, y| x.max(y) > 75)),
    ).only_if(has_ring),
    flaw(
        "word-rows",
        "keeps a row in 64 bits, and loses the pieces beyond",
        "You lose the pieces beyond the 63rd cell of a line, as when a line is kept in one 64-bit number. Use an array, or a type with a bit for each cell of the longest line.",
        Method::Misread(misreading::keep_one_word),
    ).only_if(|problem| problem.longest_side() >= 64),
    flaw(
        "eats-spaces",
        "loses each row's leading spaces, as after scanf(\"\\n\")",
        "You lose the spaces at the start of a row, which shifts its pieces. Read each row as a whole line, with nothing before it that skips or strips white space.",
        Method::Misread(misreading::drop_leading_spaces),
    ).only_if(has_judge_text),
    flaw(
        "swapped-axes",
        "reads a position as row, then column",
        "You read each position as row and then column. The input gives the column x first, so index the board as [y][x].",
        Method::Search(misreading::swap_axes),
    ).only_if(names_column_first),
    flaw(
        "sees-through",
        "answers 1 for pieces in one row or column, whatever stands between",
        "You join any two ends in the same row or column by one straight line, even with pieces between them. Remove that shortcut, or check the cells in between.",
        Method::Search(misreading::trust_a_shared_line),
    ),
    flaw(
        "stale-ring",
        "leaves earlier, larger boards in the ring",
        "Pieces of an earlier, larger board stay in your array and block the ring round a later one. Clear the whole array before you read each board.",
        Method::StaleRing,
    ).only_if(has_judge_text),
    flaw(
        "removes-pairs",
        "takes a joined pair off the board",
        "You take a pair off the board once it is joined, which changes the later answers. Every pair is asked of the same board, so leave it as it is.",
        Method::ChangesBoard(misreading::remove_joined_pair),
    ).only_if(has_judge_text),
    flaw(
        "target-stays-empty",
        "empties the target's cell and never restores it",
        "You empty the target's cell for the search and never put the piece back, so later paths go through it. Restore it after every search, whatever the result.",
        Method::ChangesBoard(misreading::leave_target_empty),
    ).only_if(has_judge_text),
    flaw(
        "byte-stamps",
        "marks visits with the pair's number in 8 bits, which wraps at pair 256",
        "You mark visits with the pair's number in one byte, so at pair 256 every cell looks visited. Use an int for the marks, or clear them for each pair.",
        Method::StampsWrap(256),
    ).only_if(has_judge_text),
    flaw(
        "marked-on-pop",
        "BFS by cells that marks a cell when it is popped, and leaves duplicates in the queue",
        "Your search marks a cell when it leaves the queue, so it follows only the paths with the fewest steps, many of them twice, and misses longer paths with fewer segments. Search over (cell, direction) in order of segments, and skip a state that is already done.",
        Method::Search(fifo::marking_on_pop),
    ),
    flaw(
        "best-arrival",
        "BFS over (cell, heading) in order of steps, closed on push, that takes the best arrival",
        "Your queue works in order of steps and closes each (cell, direction) on its first visit, so a longer path with fewer segments is shut out before it reaches the target. Keep the best count for each state and queue it again when that improves, or work in order of segments.",
        Method::Search(fifo::closing_states_on_push),
    ),
    flaw(
        "ray-bfs-reordered",
        "BFS by rays that stop at a visited cell; tries up, left, right, down",
        RAY_BFS,
        Method::Search(|field, from, to| {
            ray_bfs::search(field, from, to, [Up, Left, Right, Down], TargetCheck::AtEveryStep)
        }),
    ).only_if(Problem::holds_one_case),
    flaw(
        "leaves-board",
        "takes the cells round the board for free ones",
        "Your paths go round the outside of the board, though they must stay on it. Check the bounds before each step, or surround the board with blocked cells.",
        Method::Misread(misreading::free_the_ring),
    ).only_if(|problem| !has_ring(problem)),
    flaw(
        "column-first",
        "reads a position as column, then row",
        "You read each position as column and then row. The input gives the row first, so use its first number to choose the line of the board.",
        Method::Search(misreading::swap_axes_of_free_ends),
    ).only_if(|problem| has_coordinates(problem) && problem.conventions.row_first),
    flaw(
        "always-slides",
        "moves as far as it can, and stops only at a piece, the edge or the goal",
        "Each of your moves goes on until a piece or the edge stops it, but a move may end on any free cell on its way. Queue every cell that the move passes.",
        Method::Search(sliding::search),
    ).only_if(|problem| problem.conventions.wording == Wording::Segments),
    flaw(
        "counts-segments",
        "counts segments, one more than the turns",
        "You count straight segments, which are one more than the turns. Let the first step be free, whatever its direction.",
        Method::Count(|count| Segments(count + 1)),
    ).only_if(|problem| !counts_segments(problem)),
    flaw(
        "extra-turn",
        "allows one turn more than the limit",
        "You accept a path with one turn more than the task allows. Check the limit on the last segment too, the one that reaches the goal.",
        Method::Count(|count| Segments(count.saturating_sub(1))),
    ).only_if(|problem| !prints_a_count(problem)),
    flaw(
        "any-turns",
        "accepts any path, however often it turns",
        "You accept every path to the goal, however many turns it has. Keep the number of turns with each cell and direction, and stop at the limit.",
        Method::Count(|_| Segments(1)),
    ).only_if(|problem| !prints_a_count(problem)),
    flaw(
        "short-queue",
        "BFS by rays whose queue takes 5,000 cells in all, and drops the rest",
        "Your queue fills up on large open boards, where a search meets every cell. Give it room for the whole board and any ring round it, or let it grow.",
        Method::ShortOfRoom(Storage::Array, ROOM),
    ).only_if(has_large_boards),
    flaw(
        "small-level",
        "BFS level by level, with room for 5,000 cells in a level",
        "One level of your search runs out of room on large open boards, where two segments reach nearly every cell. Give each level room for the whole board and any ring round it, or let it grow.",
        Method::ShortOfRoom(Storage::ArrayPerLevel, ROOM),
    ).only_if(has_large_boards),
    flaw(
        "wrapping-queue",
        "BFS by rays with a circular queue of 5,000 cells, which overwrites itself",
        "Your circular queue overwrites itself on large open boards, where nearly every cell waits in it at once. Give it room for the whole board and any ring round it, or let it grow.",
        Method::ShortOfRoom(Storage::Circular, ROOM),
    ).only_if(has_large_boards),
];
