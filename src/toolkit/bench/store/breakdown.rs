//! `profile.json`: where our solvers' time goes, in a size that does not grow with the input.
//!
//! Despite its name, the file has nothing to do with `minlink profile`.

use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Breakdowns {
    #[serde(rename = "profiles")]
    pub breakdowns: Vec<Breakdown>,
}

/// One solver on one input.
#[derive(Serialize, Deserialize)]
pub(crate) struct Breakdown {
    pub input: String,
    pub solver: String,
    pub phases: Phases,
    pub per_board: Distribution,
    /// The slowest boards, worst first. They are kept for only one solver on each input.
    pub slowest: Vec<SlowBoard>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Phases {
    pub parse_ns: u64,
    pub prepare_ns: u64,
    pub solve_ns: u64,
    pub format_ns: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Distribution {
    pub p50_ns: u64,
    pub p99_ns: u64,
    pub max_ns: u64,
    /// In rising order, without the empty ones.
    pub bins: Vec<Bin>,
}

/// The boards that took at least `from_ns` and less than `to_ns`.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bin {
    pub from_ns: u64,
    pub to_ns: u64,
    pub boards: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SlowBoard {
    /// Its number in the input, from 1.
    pub board: u64,
    pub width: usize,
    pub height: usize,
    pub pairs: u64,
    pub kernel: String,
    pub total_ns: u64,
    /// Its rows, in `X` and `.`. Of a large board, only the top left corner is kept.
    pub rows: Vec<String>,
}
