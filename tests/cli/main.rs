//! The commands, tested from outside.

mod bench;
mod building;
mod check;
mod compressed;
mod faults;
mod files;
mod folders;
mod gate;
mod generate;
mod grade;
mod manual;
mod maps;
mod problems;
mod profile;
mod report;
mod run;
mod sandbox;
mod shard;
mod show;
#[cfg(target_os = "linux")]
mod slurm;
mod solve;
mod stress;
mod suite;
#[cfg(target_os = "linux")]
mod terminal;
mod transcripts;
mod validate;
mod verdicts;
