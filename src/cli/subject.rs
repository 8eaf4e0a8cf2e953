//! The one program that a command tries, as a command or as source code, and its limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};

use super::console::print;
use super::judging::Judging;
use super::progress::spinner;
use super::units;
use crate::toolkit::judge::submission::Submission;
use crate::toolkit::output::report::figures::printable;
use crate::toolkit::system::compile::{Builder, CompileError, Language, SourceCode};
use crate::toolkit::system::process::{Limits, Program};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(super) struct Subject {
    /// The CPU time that the program may take for one file [default: 2s, and more for a source file in a slow language]
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    time_limit: Option<Duration>,
    /// The resident memory that the program may take
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = units::memory_limit)]
    memory_limit: u64,
    #[command(flatten)]
    judging: Judging,
    /// A source file, or a folder of them, in C, C++, Go, Java, Python or Rust
    #[arg(conflicts_with = "command")]
    source: Option<PathBuf>,
    /// The program and its arguments; it reads standard input and writes standard output
    #[arg(last = true, required_unless_present = "source", value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Subject {
    /// The source code to build, which may also stand after `--`.
    pub fn source(&self) -> Result<Option<&Path>> {
        if let Some(path) = &self.source {
            ensure!(
                path.is_dir() || Language::of(path).is_some(),
                "{} is no source file in a language that we know; a command goes after --",
                path.display()
            );
        }
        Ok(match &self.command[..] {
            [word] => Some(Path::new(word)).filter(|path| SourceCode::is_file(path)),
            _ => self.source.as_deref(),
        })
    }

    /// The program under its limits. One that was built lasts as long as its builder.
    /// If it does not compile, this prints the verdict and returns `None`.
    pub fn build(&self) -> Result<Option<(Submission, Option<Builder>)>> {
        let (mut program, mut memory) = (Program::new(&self.command), self.memory_limit);
        let (mut time, stack) = (DEFAULT_TIME_LIMIT, self.judging.stack_limit);
        let mut builder = None;
        if let Some(path) = self.source()? {
            let (code, _spinner) = (SourceCode::read(path)?, spinner("Compiling"));
            let built = match builder.insert(Builder::new([&code], None)?).build(&code)? {
                Ok(built) => built,
                Err(CompileError(message)) => {
                    let lines =
                        message.lines().map(|line| printable(&line.replace('\t', "    ")) + "\n");
                    print(format_args!("CE (compile error).\n{}", String::from_iter(lines)))?;
                    return Ok(None);
                }
            };
            program = built.program(Some(memory), stack);
            memory = built.language.memory_limit(memory);
            time *= built.language.time_factor();
        }
        let submission = Submission {
            program,
            limits: Limits::of_judge(self.time_limit.unwrap_or(time), Some(memory), stack),
            is_lenient: self.judging.lenient,
            is_measured: false,
        };
        Ok(Some((submission, builder)))
    }
}
