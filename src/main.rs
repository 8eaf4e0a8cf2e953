//! The `minlink` command.

fn main() -> std::process::ExitCode {
    minlink::run_command_line()
}
