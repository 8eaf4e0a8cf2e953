//! Every kernel by name, and the memory that they may take.

use super::index::{Chords, Climb, Labels, Landmarks, ManySource, Sweep, TableByBfs};
use super::interface::{BoardContext, Budget, Cost, Method, Offer, PendingPairs, Progress, Work};
use super::search::{Bitboard, Lockstep, Memo, OneByOne, Ray, Reference, Tiles};
use crate::board::{Error, Position};

macro_rules! kernels {
    ($($variant:ident, $field:ident: $method:ty, $name:literal, $summary:literal;)*) => {
        #[derive(Clone, Copy, PartialEq, Debug, Default)]
        pub(crate) enum Kernel {
            #[default]
            Auto,
            $($variant,)*
        }

        impl Kernel {
            pub const ALL: [Self; 1 + [$($name),*].len()] = [Self::Auto, $(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                ["auto", $($name,)*][self as usize]
            }

            #[cfg(feature = "cli")]
            pub fn summary(self) -> &'static str {
                ["the fastest of the others for each board (the default)", $($summary,)*][self as usize]
            }

            pub(super) fn is_index(self) -> bool {
                [false, $(<$method>::IS_INDEX,)*][self as usize]
            }

            /// The limit that `board` is past, if any.
            pub(super) fn limit(self, board: BoardContext) -> Option<&'static str> {
                match self {
                    Self::Auto => None,
                    $(Self::$variant => <$method>::limit(board),)*
                }
            }
        }

        /// One worker's buffers for every kernel. Its methods are those of [`Method`], for any but `auto`.
        #[derive(Default)]
        pub(super) struct Kernels {
            $(pub $field: $method,)*
        }

        impl Kernels {
            pub fn offer(&self, kernel: Kernel, board: BoardContext, pending: &PendingPairs) -> Option<Offer> {
                match kernel {
                    $(Kernel::$variant if kernel.limit(board).is_none() => self.$field.offer(board, pending),)*
                    _ => None,
                }
            }

            pub fn unload(&mut self) {
                $(Method::unload(&mut self.$field);)*
            }

            pub fn set_piece(&mut self, position: Position, is_piece: bool) {
                $(Method::set_piece(&mut self.$field, position, is_piece);)*
            }

            fn prepare(&mut self, kernel: Kernel, board: BoardContext, budget: &mut Budget) -> Progress {
                match kernel {
                    Kernel::Auto => unreachable!("the planner names a kernel"),
                    $(Kernel::$variant => self.$field.prepare(board, budget),)*
                }
            }

            fn answer(&mut self, kernel: Kernel, work: &mut Work, budget: &mut Budget) {
                match kernel {
                    Kernel::Auto => unreachable!("the planner names a kernel"),
                    $(Kernel::$variant => self.$field.answer(work, budget),)*
                }
            }
        }
    };
}

kernels! {
    Reference, reference: Reference, "reference", "plain 0-1 BFS over (cell, heading); the oracle";
    Ray, ray: OneByOne<Ray>, "ray", "BFS whose step is a whole straight ray";
    Memo, memo: Memo, "memo", "the memoised recurrence over (cell, heading)";
    Lockstep, lockstep: Lockstep, "lockstep", "sixteen flood fills in one vector; boards up to 14x14";
    Bitboard, bitboard: OneByOne<Bitboard>, "bitboard", "flood fill of the whole board; boards up to 126x126";
    Tiles, tiles: OneByOne<Tiles>, "tiles", "flood fill of the frontier's 16x16 tiles; large boards";
    Landmarks, landmarks: Landmarks, "landmarks", "that fill, bounded by distances from the edges; large boards with many pairs";
    ManySource, many_source: ManySource, "many-source", "256 searches at once; hundreds of pairs a board";
    Table, table: TableByBfs, "table", "all answers in advance; far more pairs than pieces";
    Sweep, sweep: Sweep, "sweep", "that table, filled from an elimination tree; mazes";
    Labels, labels: Labels, "labels", "distances to ancestors in an elimination tree; mazes";
    Climb, climb: Climb, "climb", "a climb up an elimination tree; large mazes";
    Chords, chords: Chords, "chords", "distances to the chords that cut the board apart; real maps";
}

/// What a kernel did with one budget.
pub(super) struct Outcome {
    pub progress: Progress,
    /// The part of the budget that went on preparing.
    pub setup: Cost,
}

impl Kernels {
    /// Lets `kernel` prepare and, if it gets ready, answer.
    pub fn run(&mut self, kernel: Kernel, work: &mut Work, budget: &mut Budget) -> Outcome {
        let spent_before = budget.spent();
        let progress = work.meter.prepare(|| self.prepare(kernel, work.board, budget));
        let setup = budget.spent() - spent_before;
        if progress == Progress::Ready {
            work.meter.switch_to(kernel.name());
            self.answer(kernel, work, budget);
        }
        if work.meter.is_running() {
            budget.publish();
        }
        Outcome { progress, setup }
    }
}

/// The memory budget of a board's indexes. It grows with the board and its pairs, from the least
/// to the usual most, and passes that only where the board itself is huge.
const LEAST_INDEX_BYTES: usize = 1 << 20;
const USUAL_MOST_INDEX_BYTES: usize = 192 << 20;
const MOST_INDEX_BYTES: usize = 1 << 30;
const INDEX_BYTES_PER_CELL: std::ops::RangeInclusive<usize> = 64..=4096;

impl Kernel {
    pub fn named(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|kernel| kernel.name() == name);
        found.ok_or_else(|| Error::UnknownSolver { name: name.into() })
    }

    /// Whether it goes cell by cell, and so is orders of magnitude slower than the rest.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Reference | Self::Ray | Self::Memo)
    }

    /// Roughly the memory that one worker needs for a board of `cells`, apart from shared indexes.
    pub fn scratch_bytes(self, cells: usize) -> usize {
        match self {
            Self::Memo => 18 * cells,
            _ => 3 * cells,
        }
    }

    /// The memory budget for all the indexes of a board with so many cells and pairs.
    pub fn index_bytes(self, cells: usize, pairs: u64) -> usize {
        let (least, most) = INDEX_BYTES_PER_CELL.into_inner();
        let per_cell = match self {
            _ if self.is_plain() || pairs == 0 => return 0,
            Self::Auto if pairs == 1 => return 0,
            Self::Auto => (least as u64 + pairs / 2).min(most as u64) as usize,
            _ => most,
        };
        let ceiling = cells.saturating_mul(least).clamp(USUAL_MOST_INDEX_BYTES, MOST_INDEX_BYTES);
        (LEAST_INDEX_BYTES + cells.saturating_mul(per_cell)).min(ceiling)
    }
}
