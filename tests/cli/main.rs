//! The commands, tested from outside.

mod check;
mod generate;
mod run;
mod show;
mod stress;
mod suite;
mod validate;
