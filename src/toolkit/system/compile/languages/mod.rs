//! The languages: how each is recognised, built and started, and what a judge allows it.
//!
//! To add one, write a file here that holds its [`Definition`], and list it in [`Language`],
//! [`Language::ALL`] and [`Language::definition`] below. `rust.rs` is a short one to start from.

mod c;
mod go;
mod java;
mod python;
mod rust;

use std::ffi::OsString;
use std::fmt;
use std::path::Path;

use anyhow::Result;

use super::source_file::EntryPoint;
use super::toolchain::Toolchain;
use super::workshop::{BuildError, Invocation, Workshop};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Language {
    C,
    Cpp,
    Go,
    Java,
    Python,
    Rust,
}

/// All that sets one language apart from the others.
pub(super) struct Definition {
    pub name: &'static str,
    /// The extensions of its sources. The usual one comes first.
    pub extensions: &'static [&'static str],
    /// How the names end of the other files that a build reads, in lower case.
    pub companions: &'static [&'static str],
    /// How many times the time limit its programs get.
    pub time_factor: u32,
    /// The memory that its runtime gets on top of the limit.
    pub runtime_bytes: u64,
    /// Its compiler or interpreter, and the Debian package that holds it.
    pub command: &'static str,
    pub package: &'static str,
    /// Asks the `command`, at the path given, where it is installed.
    pub locate: fn(&Path) -> Result<Toolchain>,
    /// A program that prints `ok`, to try the toolchain on.
    pub trial: &'static str,
    /// The places in a source file's text where a program could start.
    pub entry_points: fn(&str) -> Vec<EntryPoint>,
    /// Builds the workshop's program, and says how to start it.
    pub build: fn(&mut Workshop) -> Result<Invocation, BuildError>,
    /// For a runtime that has to be told its limits on memory and stack, the flags that tell it.
    pub limit_flags: Option<LimitFlags>,
    /// Variables for its confined programs. Most keep a runtime from starting a thread for each
    /// core, since a machine may have more cores than a sandbox allows threads.
    pub confined_variables: &'static [(&'static str, &'static str)],
}

type LimitFlags = fn(memory: Option<u64>, stack: Option<u64>) -> Vec<OsString>;

impl Language {
    pub const ALL: [Self; 6] = [Self::C, Self::Cpp, Self::Go, Self::Java, Self::Python, Self::Rust];

    pub(super) fn definition(self) -> &'static Definition {
        match self {
            Self::C => &c::C,
            Self::Cpp => &c::CPP,
            Self::Go => &go::GO,
            Self::Java => &java::JAVA,
            Self::Python => &python::PYTHON,
            Self::Rust => &rust::RUST,
        }
    }

    /// The language that a file's name stands for. A header stands for none.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        // Letter case is set aside only after an exact match has failed, since `.C` is C++.
        Self::with_extension(extension).or_else(|| Self::with_extension(&extension.to_lowercase()))
    }

    /// By its name or an extension, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let has_name = |language: &Self| language.definition().name.eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(has_name).or_else(|| Self::with_extension(&name.to_lowercase()))
    }

    fn with_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.definition().extensions.contains(&extension))
    }

    /// The names of all, as in "C, Go or Rust".
    pub fn list() -> String {
        let [others @ .., last] = Self::ALL.map(|language| language.definition().name);
        format!("{} or {last}", others.join(", "))
    }

    /// How many times the time limit it gets.
    pub fn time_factor(self) -> u32 {
        self.definition().time_factor
    }

    /// A limit on memory, with its runtime's own needs added.
    pub fn memory_limit(self, limit: u64) -> u64 {
        limit.saturating_add(self.definition().runtime_bytes)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.definition().name)
    }
}

/// The entry point of a language whose programs start in a function called `main`.
fn main_function(code: &str) -> Vec<EntryPoint> {
    let has_main = super::tokens::tokens(code).windows(2).any(|pair| pair == ["main", "("]);
    if has_main { vec![EntryPoint::File] } else { Vec::new() }
}
