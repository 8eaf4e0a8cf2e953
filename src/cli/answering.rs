//! The flags that `solve` and `shard plan` share.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::solve::Kernel;
use crate::toolkit::output::Format;

#[derive(clap::Args)]
pub(super) struct Answering {
    /// The algorithm, which changes the speed but never an answer; `minlink solvers` describes each
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = kernel_parser())]
    pub solver: Kernel,
    /// How to write the answers
    #[arg(long, default_value = "judge")]
    pub format: Format,
    /// Add each pair's path, as its ends and corners; needs --format csv or jsonl
    #[arg(long)]
    pub paths: bool,
    /// Add the length of the shortest path that has the fewest segments, and make --paths give that path; needs --format csv or jsonl
    #[arg(long)]
    pub shortest: bool,
    /// Refuse an input that would get a warning
    #[arg(long)]
    pub strict: bool,
}

impl Answering {
    /// Refuses flags that do not go together.
    pub fn checked(self) -> Result<Self> {
        for (flag, is_given) in [("--paths", self.paths), ("--shortest", self.shortest)] {
            ensure!(
                !is_given || self.format != Format::Judge,
                "the judge's format has no place for {flag}; add --format csv or --format jsonl"
            );
        }
        Ok(self)
    }
}

fn kernel_parser() -> impl TypedValueParser<Value = Kernel> {
    PossibleValuesParser::new(Kernel::ALL.map(Kernel::name)).try_map(|name| Kernel::named(&name))
}

impl clap::ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Judge, Self::Csv, Self::JsonLines]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(PossibleValue::new(match self {
            Self::Judge => "judge",
            Self::Csv => "csv",
            Self::JsonLines => "jsonl",
        }))
    }
}
