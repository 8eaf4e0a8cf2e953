//! What a user asks of a profile.

use std::time::Duration;

use super::scope::Scope;
use crate::toolkit::judge::submission::Submission;

pub(crate) struct ProfileOptions {
    /// The program, with the judge's limits.
    pub submission: Submission,
    /// What the user called the program.
    pub name: String,
    pub scope: Scope,
    pub seed: u64,
    /// The time for the whole profile, by the clock.
    pub budget: Duration,
}
