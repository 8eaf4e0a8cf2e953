//! The commands, tested from outside.

mod bench;
mod check;
mod generate;
mod report;
mod run;
mod show;
mod stress;
mod suite;
mod validate;
