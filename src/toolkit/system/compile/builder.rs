//! Running compilers, under limits of their own.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::language::Language;
use super::recipe::{Recipe, Start};
use super::source_code::SourceCode;
use super::toolchain::Toolchain;
use crate::toolkit::system::file::cannot_write;
use crate::toolkit::system::process::{
    Access, Capture, Content, Ending, Limits, Program, Sandbox, Scratch,
};

const TIME_LIMIT: Duration = Duration::from_secs(60);
const MEMORY_LIMIT: u64 = 2 << 30;
const OUTPUT_LIMIT: u64 = 8 << 20;
/// The first errors are the ones that help.
const MESSAGE_LINES: usize = 60;
const MESSAGE_BYTES: u64 = 16 << 10;

/// Builds programs, which last as long as it does.
pub(crate) struct Builder {
    scratch: Scratch,
    sandbox: Option<Sandbox>,
    toolchains: BTreeMap<Language, CheckedToolchain>,
    /// Go compiles its standard library on first use. Only compilers see this folder.
    go_cache: PathBuf,
}

/// A toolchain, with what it says of an empty program, once that has been tried.
type CheckedToolchain = (Toolchain, OnceLock<Option<CompileError>>);

/// Why source code is no program, in words for its author.
#[derive(Clone)]
pub(crate) struct CompileError(pub String);

impl CompileError {
    /// The first line that reports an error, or else the last line.
    pub fn cause(&self) -> &str {
        let lines = || self.0.lines();
        lines().find(|line| line.contains("error")).or(lines().next_back()).unwrap_or_default()
    }
}

/// A program that is ready to run.
#[derive(Clone)]
pub(crate) struct Built {
    pub language: Language,
    start: Start,
    compiler: PathBuf,
    folder: PathBuf,
    sandbox: Option<Sandbox>,
}

impl Builder {
    /// Fails, naming what to install, unless there is a compiler for each of `sources`.
    pub fn new<'a>(
        sources: impl IntoIterator<Item = &'a SourceCode>,
        sandbox: Option<Sandbox>,
    ) -> Result<Self> {
        let languages = sources.into_iter().filter_map(SourceCode::language);
        let (mut toolchains, mut missing) = (BTreeMap::new(), Vec::new());
        for language in std::collections::BTreeSet::from_iter(languages) {
            match Toolchain::find(language) {
                Ok(toolchain) => _ = toolchains.insert(language, (toolchain, OnceLock::new())),
                Err(error) => missing.push(format!("{error:#}")),
            }
        }
        if !missing.is_empty() {
            bail!(missing.join("\n"));
        }
        let scratch = Scratch::new("build")?;
        let go_cache = scratch.file();
        fs::create_dir(&go_cache).with_context(|| cannot_write(&go_cache))?;
        Ok(Self { scratch, sandbox, toolchains, go_cache })
    }

    /// The outer error is our trouble or the machine's, and the inner one is the author's.
    pub fn build(&self, source: &SourceCode) -> Result<Result<Built, CompileError>> {
        let result = self.compile(source)?;
        if let (Err(_), Some(language)) = (&result, source.language()) {
            let (toolchain, trial) = &self.toolchains[&language];
            if trial.get().is_none() {
                let empty = SourceCode::of_text(language, language.empty_program().into());
                _ = trial.set(self.compile(&empty)?.err());
            }
            if let Some(Some(CompileError(message))) = trial.get() {
                let compiler = toolchain.compiler.display();
                bail!("{compiler} cannot build even an empty {language} program:\n{message}");
            }
        }
        Ok(result)
    }

    fn compile(&self, source: &SourceCode) -> Result<Result<Built, CompileError>> {
        let recipe = (source.language.clone())
            .and_then(|language| Ok((language, Recipe::new(language, source.files.clone())?)));
        let (language, Recipe { files, attempts, start }) = match recipe {
            Ok(recipe) => recipe,
            Err(reason) => return Ok(Err(CompileError(reason))),
        };
        let folder = self.scratch.file();
        for file in files {
            let path = folder.join(file.path);
            fs::create_dir_all(path.parent().expect("it is in the folder"))
                .and_then(|()| fs::write(&path, file.text))
                .with_context(|| cannot_write(&path))?;
        }
        let (Toolchain { compiler, root }, _) = &self.toolchains[&language];
        let sandbox = self.sandbox.clone().map(|sandbox| sandbox.granting(root, Access::Read));
        let mut first_message = None;
        for arguments in attempts {
            let command = self.command(language, compiler, arguments, &folder, sandbox.clone());
            let (ending, message) = run_compiler(&command)?;
            if ending == Ending::Exited(0) {
                let sandbox = sandbox.map(|sandbox| sandbox.granting(&folder, Access::Read));
                return Ok(Ok(Built {
                    language,
                    start,
                    compiler: compiler.clone(),
                    folder,
                    sandbox,
                }));
            }
            first_message.get_or_insert(message);
            if matches!(ending, Ending::Exceeded(_)) {
                break;
            }
        }
        Ok(Err(CompileError(first_message.expect("there is an attempt"))))
    }

    fn command(
        &self,
        language: Language,
        compiler: &Path,
        arguments: Vec<OsString>,
        folder: &Path,
        sandbox: Option<Sandbox>,
    ) -> Program {
        // A run keeps only a few lines of standard error, so the message is sent to the output.
        let shell = ["/bin/sh", "-c", r#"exec "$0" "$@" 2>&1"#].map(OsString::from);
        let mut command = Program::new(shell.into_iter().chain([compiler.into()]).chain(arguments));
        let mut sandbox = sandbox.map(|sandbox| sandbox.granting(folder, Access::Write));
        if language == Language::Go {
            sandbox = sandbox.map(|sandbox| sandbox.granting(&self.go_cache, Access::Write));
            command = command
                .with_variable("GOCACHE", &self.go_cache)
                .with_variable("GOMAXPROCS", "2")
                .with_variable("GOPROXY", "off")
                .with_variable("GOTOOLCHAIN", "local")
                .with_variable("CGO_ENABLED", "0");
        }
        command.in_folder(folder).in_sandbox(sandbox)
    }
}

fn run_compiler(command: &Program) -> Result<(Ending, String)> {
    let limits = Limits::of_judge(TIME_LIMIT, Some(MEMORY_LIMIT), Some(8 << 20));
    let limits = Limits { output: Some(OUTPUT_LIMIT), ..limits };
    let output = Capture::new(0)?;
    let ending = command.run(Content::Bytes(b"").to_file()?, output.writer()?, &limits)?.ending;
    if ending != Ending::Exited(0) {
        output.ensure_room()?;
    }
    let mut bytes = Vec::new();
    output.reader()?.take(MESSAGE_BYTES).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = Vec::from_iter(text.lines().take(MESSAGE_LINES).map(String::from));
    if lines.is_empty() || !matches!(ending, Ending::Exited(_)) {
        lines.push(format!("The compiler {ending}."));
    }
    Ok((ending, lines.join("\n")))
}

impl Built {
    /// The program, for a run with these limits on its own memory and stack.
    pub fn program(&self, memory: Option<u64>, stack: Option<u64>) -> Program {
        let program = Program::new(self.start.words(&self.compiler, &self.folder, memory, stack));
        match &self.sandbox {
            // Go would start a thread for each core, of which there may be more than a sandbox allows.
            Some(_) => program.with_variable("GOMAXPROCS", "2").in_sandbox(self.sandbox.clone()),
            None => program.in_folder(&self.folder),
        }
    }
}
