//! The conventions by which judging systems call a validator or a checker.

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
    let [_, name, arguments @ ..] = words else { return None };
    let command = parser.find_subcommand(name)?;
    command.get_arguments().find(|argument| argument.get_id() == "protocol")?;
    let name = (0..arguments.len()).find_map(|index| match arguments[index].to_str()? {
        "--protocol" => arguments.get(index + 1)?.to_str(),
        word => word.strip_prefix("--protocol="),
    })?;
    let protocol = Protocol::from_str(name, false).ok()?;
    match protocol {
        Protocol::Testlib => testlib::translate(arguments),
        Protocol::Kattis => kattis::translate(command, arguments),
    }
    Some(protocol)
}
