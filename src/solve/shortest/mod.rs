//! The shortest of the paths with the fewest segments.
//!
//! A search from the pair's `from` gives each cell its *level*: the fewest segments that reach it.
//! A path of the fewest segments is then any way back from `to` whose corners have levels that
//! fall by one. The walk back follows all such ways at once, a level at a time, and keeps the
//! least length to each corner.
//!
//! In open country those corners fill whole areas, but few of them need be tried. A middle segment
//! can slide sideways, towards the corner before it, and the path gets no longer. It cannot slide
//! all the way, since the path would lose a segment. So some shortest path has every middle
//! segment pressed against a piece:
//!
//! ```text
//! to ─────┐          to ─┐
//!         │              │
//!    X    │             X│
//!         └── from       └─────── from
//! ```
//!
//! The walk therefore turns only where the next segment passes a piece on the side that it came
//! from, and does not end that segment before the piece. It costs O(n log n) in the n corners that
//! are left. The levels are the same from any search, and so the path is too.
//!
//! Read `walk.rs` first. `tracer.rs` runs the search for it, and `lines.rs` finds the pieces along
//! and beside a segment.

mod lines;
mod tracer;
mod walk;

pub(super) use tracer::ShortestTracer;
