//! The one program that a command tries, as a command or as source code, and its limits.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::console::{note, print};
use super::judging::Judging;
use super::progress::spinner;
use super::units;
use crate::problem::Problem;
use crate::toolkit::judge::start::{Finding, find_program};
use crate::toolkit::judge::submission::Submission;
use crate::toolkit::output::report::figures::printable;
use crate::toolkit::system::compile::{Builder, Language, SourceCode};
use crate::toolkit::system::process::{Limits, Program, Sandbox};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
pub(super) struct Subject {
    /// The CPU time that the program may take for one file [default: 2s, and more for a source file in a slow language]
    #[arg(long, value_name = "TIME", value_parser = units::duration)]
    time_limit: Option<Duration>,
    /// The resident memory that the program may take, over all its processes
    #[arg(long, value_name = "SIZE", default_value = "256M", value_parser = units::memory_limit)]
    memory_limit: u64,
    #[command(flatten)]
    judging: Judging,
    #[arg(conflicts_with = "command", help = format!("A source file, or a folder of them, in {}", Language::list()))]
    source: Option<PathBuf>,
    /// A command to run in place of SOURCE, with its arguments. The program must read standard input and write standard output
    #[arg(last = true, required_unless_present = "source", value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Subject {
    /// The source code to build, which may also stand after `--`.
    pub fn source(&self) -> Result<Option<&Path>> {
        if let Some(path) = &self.source {
            ensure!(
                path.is_dir() || Language::of(path).is_some(),
                "{} is not a source file in a language that minlink builds\n  \
                 hint: to run it as a command, put -- before it",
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
    pub fn build(
        &self,
        problem: &'static Problem,
    ) -> Result<Option<(Submission, Option<Builder>)>> {
        let Some(path) = self.source()? else {
            let program = Program::new(&self.command);
            return Ok(Some((
                self.submission(program, DEFAULT_TIME_LIMIT, self.memory_limit),
                None,
            )));
        };
        let mut source = SourceCode::read(path)?;
        let compiling = spinner("Compiling");
        let has_choice = source.starts().is_ok_and(|starts| starts.len() > 1);
        let sandbox = if has_choice { sandbox_for_trials(&mut source, path)? } else { None };
        let builder = Builder::new([&source], sandbox)?;
        let finding = find_program(&builder, &source, problem)?;
        drop(compiling);

        let built = match finding {
            Finding::Program(built) => built.unconfined(),
            Finding::CompileError(failure) => {
                print("CE (compile error).\n")?;
                for line in failure.message.lines() {
                    print(printable(&line.replace('\t', "    ")) + "\n")?;
                }
                return Ok(None);
            }
            Finding::Unclear(reason) => bail!("{}: {}", path.display(), printable(&reason)),
        };
        if has_choice {
            note(printable(&format!("The program starts in {}.", built.start.display())));
        }
        for rival in &built.rivals {
            note(printable(&format!("warning: {} answers too, and is not tried", rival.display())));
        }
        let program = built.program(Some(self.memory_limit), self.judging.stack_limit);
        let time = DEFAULT_TIME_LIMIT * built.language.time_factor();
        let memory = built.language.memory_limit(self.memory_limit);
        Ok(Some((self.submission(program, time, memory), Some(builder))))
    }

    fn submission(&self, program: Program, default_time: Duration, memory: u64) -> Submission {
        let time = self.time_limit.unwrap_or(default_time);
        Submission {
            program,
            limits: Limits::of_judge(time, Some(memory), self.judging.stack_limit),
            is_lenient: self.judging.lenient,
            is_measured: false,
        }
    }
}

/// Each possible start is run to find the program. The user means to run only that one, and not
/// every script in the folder, so the trials need a sandbox. Without one, only `main` is run.
fn sandbox_for_trials(source: &mut SourceCode, path: &Path) -> Result<Option<Sandbox>> {
    match Sandbox::new(&[]) {
        Ok(sandbox) => Ok(Some(sandbox)),
        Err(_) if source.settle_on_main() => Ok(None),
        Err(error) => Err(error.context(format!(
            "{} holds several programs, which are only tried in a sandbox; name one source file \
             or a command instead",
            path.display()
        ))),
    }
}
