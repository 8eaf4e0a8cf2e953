//! Building programs, with toolchains that have been found and tried beforehand.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::languages::Language;
use super::source_code::{SourceCode, Start};
use super::workshop::{BuildError, Invocation, Tools, Workshop, run_for_text};
use crate::toolkit::system::file::cannot_write;
use crate::toolkit::system::process::{Access, Ending, Limits, Program, Sandbox, Scratch};

const TRIAL_TIME: Duration = Duration::from_secs(20);
const TRIAL_MEMORY: u64 = 256 << 20;

/// Builds programs, which last as long as it does.
pub(crate) struct Builder {
    scratch: Scratch,
    /// For each language that is needed, its tools, or why it has none that work.
    tools: BTreeMap<Language, Result<Tools, String>>,
    is_confined: bool,
}

/// A program that is ready to run.
#[derive(Clone)]
pub(crate) struct Built {
    pub language: Language,
    /// The file in which it starts, from the submission's top.
    pub start: PathBuf,
    /// What the compiler said, which may explain a failure. It is empty if that was nothing.
    pub warnings: String,
    /// The starts of other programs in the submission that may be the one that is meant, since
    /// they answer the sample alike. If this program fails, the author's may not have.
    pub rivals: Vec<PathBuf>,
    invocation: Invocation,
    /// A command with no words yet, which has the program's sandbox, folder and environment.
    surroundings: Box<Program>,
    folder: PathBuf,
}

/// Why source code is no program.
#[derive(Clone)]
pub(crate) struct BuildFailure {
    pub language: Language,
    /// The file in which the program would start, from the submission's top.
    pub start: PathBuf,
    /// For the author.
    pub message: String,
}

impl Builder {
    /// Finds the toolchain for each language of `sources`, and builds and runs a trial program with
    /// it. Fails, naming what to install or mend, if none works for one of the `sources`.
    pub fn new<'a>(
        sources: impl IntoIterator<Item = &'a SourceCode>,
        sandbox: Option<Sandbox>,
    ) -> Result<Self> {
        let scratch = Scratch::new("build")?;
        let mut builder = Self { scratch, tools: BTreeMap::new(), is_confined: sandbox.is_some() };
        let mut faults = BTreeSet::new();
        for languages in sources.into_iter().map(SourceCode::languages) {
            for &language in &languages {
                if !builder.tools.contains_key(&language) {
                    let tools = builder.working_tools(language, sandbox.clone());
                    builder.tools.insert(language, tools.map_err(|error| format!("{error:#}")));
                }
            }
            // A stray file in a language that is missing need not stop the rest of a submission.
            let own_faults =
                Vec::from_iter(languages.iter().filter_map(|&it| builder.fault_of(it)));
            if own_faults.len() == languages.len() {
                faults.extend(own_faults.into_iter().map(String::from));
            }
        }
        ensure!(faults.is_empty(), Vec::from_iter(faults).join("\n"));
        Ok(builder)
    }

    /// Why programs in `language` cannot be built here, if they cannot.
    pub fn fault_of(&self, language: Language) -> Option<&str> {
        self.tools.get(&language)?.as_ref().err().map(String::as_str)
    }

    /// Builds the program that begins at `start`. `source` must be one of those that the builder was
    /// made for. The outer error is our trouble or the machine's, and the inner one is the author's.
    pub fn build(&self, source: &SourceCode, start: &Start) -> Result<Result<Built, BuildFailure>> {
        match &self.tools[&start.language] {
            Ok(tools) => self.build_with(tools, source, start),
            Err(fault) => Err(anyhow!("{fault}")),
        }
    }

    fn build_with(
        &self,
        tools: &Tools,
        source: &SourceCode,
        start: &Start,
    ) -> Result<Result<Built, BuildFailure>> {
        let language = start.language;
        let folder = self.new_folder()?;
        let files = source.files_from(start);
        let mut workshop = Workshop::new(tools, &files, &start.entry_point, &folder);
        let start = start.path.clone();
        let invocation = match (language.definition().build)(&mut workshop) {
            Ok(invocation) => invocation,
            Err(BuildError::Refused(message)) => {
                return Ok(Err(BuildFailure { language, start, message }));
            }
            Err(BuildError::Trouble(error)) => return Err(error),
        };
        let warnings = workshop.warnings();
        let surroundings = tools.surroundings.clone();
        let surroundings = if self.is_confined {
            let variables = language.definition().confined_variables.iter().copied();
            surroundings.granting(&folder, Access::Read).with_variables(variables)
        } else {
            surroundings.in_folder(&folder)
        };
        Ok(Ok(Built {
            language,
            start,
            warnings,
            rivals: Vec::new(),
            invocation,
            surroundings: Box::new(surroundings),
            folder,
        }))
    }

    /// Finds the toolchain of `language`, and tries it.
    fn working_tools(&self, language: Language, sandbox: Option<Sandbox>) -> Result<Tools> {
        let definition = language.definition();
        let command = definition.command;
        let found = which::which(command).ok().context("it is not in PATH");
        let toolchain = found.and_then(|path| (definition.locate)(&path)).with_context(|| {
            let package = definition.package;
            format!("{language} needs {command}; install it, as with `apt install {package}`")
        })?;

        let mut surroundings = Program::default().with_variables(toolchain.variables.clone());
        if let Some(sandbox) = sandbox {
            surroundings = surroundings
                .in_sandbox(Some(sandbox.with_software(&toolchain.parts)))
                .with_variables(toolchain.library_path().map(|path| ("LD_LIBRARY_PATH", path)));
        }
        let tools = Tools { toolchain, surroundings, cache: self.new_folder()? };
        self.run_trial(language, &tools).with_context(|| {
            let compiler = tools.toolchain.compiler.display();
            let place = if self.is_confined { " in the sandbox" } else { "" };
            format!("{compiler} cannot build and run even a trial {language} program{place}")
        })?;
        Ok(tools)
    }

    fn run_trial(&self, language: Language, tools: &Tools) -> Result<()> {
        let source = SourceCode::trial(language);
        let starts = source.starts().expect("a trial has a start");
        let built = match self.build_with(tools, &source, &starts[0])? {
            Ok(built) => built,
            Err(failure) => bail!(failure.message),
        };
        let limits = Limits::of_judge(TRIAL_TIME, None, None);
        let (run, output) = run_for_text(&built.program(Some(TRIAL_MEMORY), None), &limits)?;
        let complaint = run.stderr.lines.join("\n");
        ensure!(run.ending == Ending::Exited(0), "it {}: {output}{complaint}", run.ending);
        ensure!(output == "ok", "it prints {output:?} in place of \"ok\"");
        Ok(())
    }

    fn new_folder(&self) -> Result<PathBuf> {
        let folder = self.scratch.file();
        fs::create_dir(&folder).with_context(|| cannot_write(&folder))?;
        Ok(folder)
    }
}

impl Built {
    /// The program, for a run with these limits on its own memory and stack.
    pub fn program(&self, memory: Option<u64>, stack: Option<u64>) -> Program {
        let mut words = self.invocation.words.clone();
        if let Some(limit_flags) = self.language.definition().limit_flags {
            words.splice(1..1, limit_flags(memory, stack));
        }
        let surroundings = Program::clone(&self.surroundings);
        surroundings.with_variables(self.invocation.variables.clone()).run_by(words)
    }

    /// The same program, to run with the user's own rights.
    pub fn unconfined(self) -> Self {
        Self { surroundings: Box::new(Program::default().in_folder(&self.folder)), ..self }
    }
}

impl BuildFailure {
    /// The first line that reports an error, or else the last line.
    pub fn cause(&self) -> &str {
        let first_error = self.message.lines().find(|line| line.contains("error"));
        first_error.or(self.message.lines().next_back()).unwrap_or_default()
    }
}
