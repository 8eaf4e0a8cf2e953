//! What each kernel's operations cost. Kernels count operations and read no clock, so a worker
//! makes the same plans for the same boards on a busy machine as on an idle one.

/// Work, in nanoseconds of the machine that the prices were fitted on. Only ratios matter.
pub(in crate::solve) type Cost = f64;

macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident = $price:literal,)*) => {
        /// The unit in which a kernel counts one kind of its work.
        #[derive(Clone, Copy, Debug)]
        pub(in crate::solve) enum Operation {
            $($(#[$doc])* $name,)*
        }

        impl Operation {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            #[inline(always)]
            pub fn times(self, count: f64) -> Cost {
                count * match self {
                    $(Self::$name => $price,)*
                }
            }
        }
    };
}

// `scripts/compare --refit` measures these prices, and rewrites them.
operations! {
    /// `bitboard`, `tiles` and `ray`: taking up one pair, and handing its answer in.
    SearchPair = 35.0,
    /// `lockstep`: one row of sixteen searches, for one level.
    LockstepRow = 2.2,
    /// `bitboard`: one vector of the board, for one level.
    BoardVector = 3.0,
    /// `tiles`: one tile that a level reaches.
    Tile = 13.0,
    /// `ray`: one cell that a ray passes.
    RayCell = 1.9,
    /// Building the run graph: one cell or crossing.
    GraphCell = 1.3,
    /// Finding the graph's components, or listing its neighbours: one run or crossing.
    GraphEdge = 2.0,
    /// A breadth-first search from 256 sources: one run or crossing, for one level.
    BfsEdge = 0.41,
    /// `many-source`: giving one pair a source.
    SourcePair = 53.0,
    /// Storing the answers from 256 pieces to one.
    TableRow = 66.0,
    /// Reading one answer from the table.
    LookUp = 5.3,
    /// Elimination: looking at one shortcut.
    Shortcut = 1.2,
    /// `sweep`: taking one shortcut.
    SweepEdge = 0.67,
    /// `labels`: sixteen ancestors of one run.
    LabelVector = 4.8,
    /// `climb`: taking one shortcut.
    ClimbEdge = 0.43,
    /// `chords`: following one crossing, while cutting or labelling.
    ChordEdge = 1.6,
    /// `chords`: comparing sixteen lanes of two labels.
    ChordRow = 10.0,
}

/// What a core's own cache holds, roughly, and how much slower work is once it has wholly left it.
const CACHE_BYTES: f64 = 1.6e6;
const UNCACHED_SLOWDOWN: f64 = 2.3;
/// The cache that the cores share holds about this many times as much.
const SHARED_CACHE_RATIO: f64 = 16.0;

/// How many times over an operation counts, if it reads at random from so many bytes.
#[inline]
pub(in crate::solve) fn cache_slowdown(bytes: f64) -> f64 {
    1.0 + (UNCACHED_SLOWDOWN - 1.0) * (bytes / CACHE_BYTES).min(1.0)
}

/// Likewise for leaving the shared cache, which slows even work that goes through the bytes in order.
pub(in crate::solve) fn memory_slowdown(bytes: f64) -> f64 {
    cache_slowdown(bytes / SHARED_CACHE_RATIO)
}
