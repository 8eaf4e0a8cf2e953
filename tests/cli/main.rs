//! The commands, tested from outside.

mod run;
