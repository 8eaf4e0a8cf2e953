//! The conventions by which judging systems call a validator or a checker.

use std::process::ExitCode;

use super::note;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum Protocol {
    /// As Polygon, Codeforces and `oj` call programs built on testlib
    Testlib,
    /// As Kattis and DOMjudge call the programs of a problem package
    Kattis,
}

pub(super) const TESTLIB_WRONG_ANSWER: u8 = 1;
pub(super) const TESTLIB_WRONG_FORMAT: u8 = 2;
/// The input is not valid, or the fault is the checker's or the jury's.
pub(super) const TESTLIB_FAIL: u8 = 3;
pub(super) const KATTIS_ACCEPTED: u8 = 42;
pub(super) const KATTIS_REJECTED: u8 = 43;

/// Our usual exit code for a job that could not be done would blame the contestant under testlib.
pub(super) fn conclude(
    protocol: Option<Protocol>,
    result: anyhow::Result<u8>,
) -> anyhow::Result<ExitCode> {
    match result {
        Err(error) if protocol == Some(Protocol::Testlib) => {
            note(format_args!("FAIL {error:#}"));
            Ok(TESTLIB_FAIL.into())
        }
        result => result.map(ExitCode::from),
    }
}

/// Whether the command line asks for testlib's exit codes, even if it cannot be parsed.
pub(super) fn is_testlib_call() -> bool {
    let words = Vec::from_iter(std::env::args_os());
    words.windows(2).any(|two| two == ["--protocol", "testlib"] || two[1] == "--protocol=testlib")
}
