//! Every kernel against `reference`, under both rules and on every instruction set.
//!
//! Read `panel.rs` first, which runs the solvers side by side. `boards.rs` makes the boards.

mod answers;
mod boards;
mod distances;
mod panel;
mod paths;
mod plans;
mod prepared_board;
mod shortest;
