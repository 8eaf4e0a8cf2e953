//! Every kernel against `reference`, under both rules and on every instruction set.

mod answers;
mod boards;
mod distances;
mod panel;
mod paths;
mod plans;
mod prepared_board;
mod shortest;
