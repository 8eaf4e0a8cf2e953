//! Every kernel against `reference`, under both rules and on every instruction set.

mod answers;
mod boards;
mod panel;
mod paths;
mod plans;
