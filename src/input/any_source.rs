//! The kinds of [`BoardSource`](super::BoardSource) that an input can be.

use super::in_order::InOrder;
use super::judge_input::JudgeInput;
use super::moving_ai::Scenario;

/// An enum and not a trait object, so that each kind has a pipeline compiled for its own types.
pub(crate) enum AnySource<'a> {
    Judge(JudgeInput),
    Scenario(Scenario),
    InOrder(InOrder<'a>),
}
