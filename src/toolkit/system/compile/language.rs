//! The languages, and what a judge allows each of them.

use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Language {
    C,
    Cpp,
    Go,
    Java,
    Python,
    Rust,
}

impl Language {
    pub const ALL: [Self; 6] = [Self::C, Self::Cpp, Self::Go, Self::Java, Self::Python, Self::Rust];

    /// The language that a file's name stands for. A header stands for none.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?;
        let is_known = |language: &Self| {
            language.extensions().iter().any(|known| extension.eq_ignore_ascii_case(known))
        };
        if extension == "C" { Some(Self::Cpp) } else { Self::ALL.into_iter().find(is_known) }
    }

    /// By its name or an extension, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        Self::ALL.into_iter().find(|language| {
            language.to_string().to_lowercase() == name || language.extensions().contains(&&*name)
        })
    }

    /// The usual one comes first.
    pub(super) fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::C => &["c"],
            Self::Cpp => &["cpp", "cc", "cxx", "c++"],
            Self::Go => &["go"],
            Self::Java => &["java"],
            Self::Python => &["py", "py3"],
            Self::Rust => &["rs"],
        }
    }

    /// How many times the time limit it gets. Right Python programs take up to ten seconds on
    /// the suite's heaviest test.
    pub fn time_factor(self) -> u32 {
        match self {
            Self::C | Self::Cpp | Self::Rust => 1,
            Self::Go => 2,
            Self::Java => 3,
            Self::Python => 15,
        }
    }

    /// A limit on memory, with its runtime's own needs added.
    pub fn memory_limit(self, limit: u64) -> u64 {
        match self {
            Self::Java => limit.saturating_add(128 << 20),
            _ => limit,
        }
    }

    /// A program that any working compiler takes.
    pub(super) fn empty_program(self) -> &'static str {
        match self {
            Self::C => "#include <stdio.h>\nint main(void) { return 0; }\n",
            Self::Cpp => "#include <cstdio>\nint main() {}\n",
            Self::Go => "package main\nimport _ \"fmt\"\nfunc main() {}\n",
            Self::Java => "class Main { public static void main(String[] words) {} }\n",
            Self::Python => "pass\n",
            Self::Rust => "fn main() {}\n",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::C => "C",
            Self::Cpp => "C++",
            Self::Go => "Go",
            Self::Java => "Java",
            Self::Python => "Python",
            Self::Rust => "Rust",
        })
    }
}
