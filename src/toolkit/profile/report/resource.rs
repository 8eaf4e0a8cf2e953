//! Time and memory, which are reported in the same ways.

use crate::toolkit::output::report::figures;
use crate::toolkit::profile::curve::Curve;
use crate::toolkit::profile::growth::Trend;
use crate::toolkit::profile::start_up::StartUp;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Resource {
    /// In seconds of CPU time.
    Time,
    /// In bytes.
    Memory,
}

impl Resource {
    pub fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Memory => "memory",
        }
    }

    pub fn trend(self, curve: &Curve, start_up: &StartUp) -> Trend {
        match self {
            Self::Time => curve.time(start_up),
            Self::Memory => curve.memory(start_up),
        }
    }

    /// An amount with its unit.
    pub fn figure(self, amount: f64) -> String {
        match self {
            Self::Time => figures::seconds(amount),
            Self::Memory => figures::bytes(amount as u64),
        }
    }
}
