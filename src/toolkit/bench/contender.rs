//! What is measured: one of our solvers, or an outside program.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::command_text::NamedCommand;
use super::store::manifest::ContenderRecord;
use crate::engine::pipeline::ordered_map;
use crate::problem::Problem;
use crate::solve::Kernel;
use crate::toolkit::judge::start::{Finding, find_program};
use crate::toolkit::system::compile::{Builder, Built, SourceCode};
use crate::toolkit::system::file::cannot_read;
use crate::toolkit::system::process::executable::own_executable_for_others;
use crate::toolkit::system::process::{Access, Program, Sandbox};
use crate::toolkit::system::walk::files_below;

/// In a command, this stands for the thread count.
const THREADS: &str = "{threads}";

pub(crate) struct Contender {
    pub name: String,
    /// `None` for an outside program.
    pub(super) kernel: Option<Kernel>,
    /// The file to run, or the source code to build.
    executable: PathBuf,
    arguments: Vec<String>,
    /// Present for a stranger's program.
    sandbox: Option<Sandbox>,
    /// Present if `executable` is source code, once that has been through [`Self::build_all`].
    /// An error says why it gave no program.
    pub(super) built: Option<Result<Built, String>>,
}

/// What a folder of `--programs` holds.
#[derive(Default)]
pub(crate) struct ProgramFolder {
    pub contenders: Vec<Contender>,
    /// The files that are neither executable nor source code to build.
    pub other_files: Vec<PathBuf>,
    /// The programs that are reached through a link that leaves the folder.
    pub links_out: Vec<PathBuf>,
}

impl Contender {
    fn new(name: String, executable: PathBuf, arguments: Vec<String>) -> Self {
        Self { name, kernel: None, executable, arguments, sandbox: None, built: None }
    }

    /// Our own binary, made to solve with `kernel`.
    pub fn solver(problem: &Problem, kernel: Kernel) -> Result<Self> {
        let name = kernel.name();
        let command = format!("solve --quiet --solver {name} -j {THREADS} {}", problem.flag());
        let arguments = command.split_whitespace().map(String::from).collect();
        let contender = Self::new(name.into(), own_executable_for_others()?, arguments);
        Ok(Self { kernel: Some(kernel), ..contender })
    }

    /// The program that the text of `--program` names, with any warning about that text.
    pub fn program(text: &str) -> Result<(Self, Option<String>)> {
        let NamedCommand { name, executable, arguments, warning } = NamedCommand::parse(text)?;
        Ok((Self::new(name.into(), executable.into(), arguments), warning))
    }

    /// Builds those of `contenders` that are source code. Their programs last as long as the
    /// builders that are returned.
    pub fn build_all(
        contenders: &mut [Self],
        problem: &'static Problem,
        threads: usize,
    ) -> Result<Vec<Builder>> {
        let unbuilt = contenders.iter_mut().filter(|contender| contender.is_source());
        let (confined, free) = unbuilt.partition(|contender| contender.sandbox.is_some());
        Ok(vec![
            build_together(confined, problem, threads)?,
            build_together(free, problem, threads)?,
        ])
    }

    fn is_source(&self) -> bool {
        self.arguments.is_empty() && SourceCode::is_file(&self.executable)
    }

    /// Those of `counts` that it can be told to use. A program that cannot be told counts as one thread.
    pub(super) fn thread_counts<'a>(&self, counts: &'a [usize]) -> &'a [usize] {
        if self.arguments.iter().any(|word| word.contains(THREADS)) { counts } else { &[1] }
    }

    /// How to run it on `threads` threads, if it is not source code.
    pub(super) fn command(&self, threads: usize) -> Result<Program> {
        if let Some(sandbox) = &self.sandbox {
            // It starts in a folder of the sandbox's own, so it needs its whole path.
            let path = self.executable.canonicalize();
            let path = path.with_context(|| cannot_read(&self.executable))?;
            let sandbox = sandbox.clone().granting(&path, Access::Read);
            return Ok(Program::new([path]).in_sandbox(Some(sandbox)));
        }
        let mut words = vec![OsString::from(&self.executable)];
        for argument in &self.arguments {
            words.push(argument.replace(THREADS, &threads.to_string()).into());
        }
        Ok(Program::new(words))
    }

    pub(super) fn record(&self) -> ContenderRecord {
        let executable =
            if self.kernel.is_some() { Path::new("minlink") } else { &self.executable };
        let mut words = vec![executable.as_os_str()];
        words.extend(self.arguments.iter().map(OsStr::new));
        ContenderRecord { name: self.name.clone(), command: Program::new(words).to_string() }
    }
}

impl ProgramFolder {
    /// Finds the executables and source files below `folder`, and names each by its path there.
    /// They are built and run in the `sandbox`, if there is one.
    pub fn read(folder: &Path, sandbox: Option<&Sandbox>) -> Result<Self> {
        ensure!(folder.is_dir(), "cannot read the folder {}", folder.display());
        let real_folder = folder.canonicalize().with_context(|| cannot_read(folder))?;
        let mut found = Self::default();
        for path in files_below(folder)?.into_iter().filter(|path| path.is_file()) {
            let is_inside = path.canonicalize().is_ok_and(|real| real.starts_with(&real_folder));
            if !is_program(&path) {
                found.other_files.push(path);
            } else if sandbox.is_some() && !is_inside {
                // A compiler's message could show the text of whatever a stranger's link leads to.
                found.links_out.push(path);
            } else {
                let name = path.strip_prefix(folder).unwrap_or(&path).display().to_string();
                let contender = Contender::new(name, path, Vec::new());
                found.contenders.push(Contender { sandbox: sandbox.cloned(), ..contender });
            }
        }
        Ok(found)
    }
}

fn is_program(path: &Path) -> bool {
    let is_executable = |path: &Path| which::which(path).is_ok();
    // A source file beside its own binary would be measured twice.
    let is_unbuilt_source = SourceCode::is_file(path) && !is_executable(&path.with_extension(""));
    is_executable(path) || is_unbuilt_source
}

/// Builds `contenders`, which must all be source code, and have one sandbox or none.
fn build_together(
    contenders: Vec<&mut Contender>,
    problem: &'static Problem,
    threads: usize,
) -> Result<Builder> {
    let sandbox = contenders.first().and_then(|contender| contender.sandbox.clone());
    let sources = contenders.iter().map(|contender| SourceCode::read(&contender.executable));
    let sources = sources.collect::<Result<Vec<_>>>()?;
    let builder = Builder::new(&sources, sandbox)?;
    let mut waiting = contenders.into_iter();
    ordered_map(
        threads,
        sources.iter(),
        || (),
        |(), source| find_program(&builder, source, problem),
        |finding| {
            let contender = waiting.next().expect("there is one for each source");
            contender.built = Some(match finding? {
                Finding::Program(built) => Ok(built),
                Finding::CompileError(failure) => Err(failure.cause().into()),
                Finding::Unclear(reason) => Err(reason),
            });
            anyhow::Ok(())
        },
    )?;
    Ok(builder)
}
