//! What contenders are ranked and compared by.

use serde::{Deserialize, Serialize};

use crate::toolkit::output::report::figures;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Metric {
    /// Time by the clock
    #[default]
    Wall,
    /// User and system time, over all threads; it leaves out the wait for a core
    Cpu,
    /// Instructions executed, by hardware counters or else by valgrind; no load changes them
    Instructions,
}

impl Metric {
    pub(super) fn is_time(self) -> bool {
        self != Self::Instructions
    }

    /// `amount` as people read it.
    pub(super) fn figure(self, amount: f64) -> String {
        if self.is_time() { figures::seconds(amount) } else { figures::amount(amount) }
    }

    /// As `--metric` and the stored files spell it.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Wall => "wall",
            Self::Cpu => "cpu",
            Self::Instructions => "instructions",
        }
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Wall => "wall-clock time",
            Self::Cpu => "CPU time",
            Self::Instructions => "instructions",
        }
    }
}
