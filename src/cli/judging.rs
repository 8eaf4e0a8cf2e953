//! The flags that every command which judges a program shares.

use super::units;

/// Hardly any program starts on less, so a user who gives a smaller number has likely left out its unit.
const LEAST_STACK: u64 = 128 << 10;

#[derive(clap::Args)]
pub(super) struct Judging {
    /// The stack that a program gets, such as 8M [default: the memory limit, or 256M without one]
    #[arg(long, value_name = "SIZE", value_parser = stack_limit)]
    pub stack_limit: Option<u64>,
    /// Accept right answers with other spacing, blank lines or letter case
    #[arg(long)]
    pub lenient: bool,
}

fn stack_limit(text: &str) -> Result<u64, String> {
    match units::bytes(text)? {
        ..LEAST_STACK => {
            Err("expected at least 128K; a bare number is bytes, so add a unit, as in 8M".into())
        }
        limit => Ok(limit),
    }
}
