//! Running another program under limits and measuring it, and the signals that end this one.
//!
//! ```text
//! minlink ─► [sandbox ─►] launcher ─► program, and whatever it starts
//! ```
//!
//! Read `program` first: it is the one way to run anything. `run` holds the limits that go in and
//! the measurements that come out. `launcher` enforces them, and `sandbox` confines a program that
//! is not trusted. `interrupt` waits for the signals that tell us to end.

pub(crate) mod allocator;
pub(crate) mod executable;
pub(crate) mod interrupt;
#[cfg_attr(not(target_os = "linux"), path = "no_launcher.rs")]
mod launcher;
mod program;
mod run;
mod sandbox;
mod scratch;
mod stderr;
mod streams;

pub(crate) use launcher::{EventCounter, serve_if_launcher};
pub(crate) use program::Program;
pub(crate) use run::{Ending, LaunchError, Limit, Limits, Meters, Run, Usage};
pub(crate) use sandbox::{Access, Sandbox};
pub(crate) use scratch::Scratch;
pub(crate) use stderr::Stderr;
pub(crate) use streams::{Capture, Content};
