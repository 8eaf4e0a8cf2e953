//! The conventions by which judging systems call a validator or a checker.
//!
//! Their arguments are not always ones that clap can parse, so [`translate`] rewrites the command
//! line first. Each system has a file, with its exit codes and flags.
//!
//! Read this file first, and then `kattis.rs` or `testlib.rs`.

pub(super) mod kattis;
pub(super) mod testlib;

use std::ffi::OsString;

use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Protocol {
    /// As Polygon, Codeforces and `oj` call programs built on testlib
    Testlib,
    /// As Kattis and DOMjudge call the programs of a problem package
    Kattis,
}

/// Returns the protocol that a command line asks for, even if the line cannot be parsed, and
/// rewrites the judging system's arguments as options that `parser` knows.
pub(super) fn translate(parser: &clap::Command, words: &mut [OsString]) -> Option<Protocol> {
    let [_program, command_name, arguments @ ..] = words else { return None };
    let command = parser.find_subcommand(command_name)?;
    if !command.get_arguments().any(|argument| argument.get_id() == "protocol") {
        return None;
    }
    let protocol = Protocol::from_str(protocol_name(arguments)?, false).ok()?;
    match protocol {
        Protocol::Testlib => testlib::translate(arguments),
        Protocol::Kattis => kattis::translate(command, arguments),
    }
    Some(protocol)
}

/// The value of `--protocol NAME` or `--protocol=NAME`.
fn protocol_name(arguments: &[OsString]) -> Option<&str> {
    for (index, word) in arguments.iter().enumerate() {
        if word == "--protocol" {
            return arguments.get(index + 1)?.to_str();
        }
        if let Some(name) = word.to_str().and_then(|word| word.strip_prefix("--protocol=")) {
            return Some(name);
        }
    }
    None
}
