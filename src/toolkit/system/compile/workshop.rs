//! The folder in which one program is built, and the running of compilers there under limits.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::Read;
use std::mem::take;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::source_file::{EntryPoint, SourceFile};
use super::toolchain::Toolchain;
use crate::toolkit::system::file::cannot_write;
use crate::toolkit::system::process::{Access, Capture, Content, Ending, Limits, Program, Run};

/// What a compiler writes. Like all our files in a workshop it is hidden, which no source is.
pub(super) const EXECUTABLE: &str = ".built";

/// The CPU time for all the compilers' runs on one program.
const TIME_LIMIT: Duration = Duration::from_secs(90);
const MEMORY_LIMIT: u64 = 2 << 30;
const STACK_LIMIT: u64 = 8 << 20;
const OUTPUT_LIMIT: u64 = 32 << 20;
/// So much of a message is kept. The first errors are the ones that help.
const MESSAGE_LINES: usize = 60;
const MESSAGE_BYTES: u64 = 16 << 10;

/// What all the workshops of one language share.
pub(super) struct Tools {
    pub toolchain: Toolchain,
    /// A command with no words yet, whose sandbox and environment suit the toolchain.
    pub surroundings: Program,
    /// A folder for compilers that lasts from one program to the next.
    pub cache: PathBuf,
}

/// What a language's `build` works with.
pub(super) struct Workshop<'a> {
    pub toolchain: &'a Toolchain,
    /// The submission's files, from the start to the one that lies farthest from it.
    /// None is in the folder until the language writes it there.
    pub files: &'a [SourceFile],
    pub start: &'a SourceFile,
    pub entry_point: &'a EntryPoint,
    folder: &'a Path,
    cache: &'a Path,
    /// Those of the [`Tools`], with what this build has added.
    surroundings: Program,
    time_left: Duration,
    warnings: Vec<String>,
}

pub(super) enum BuildError {
    /// The author's fault, with the compiler's message.
    Refused(String),
    /// Our trouble or the machine's.
    Trouble(anyhow::Error),
}

impl From<anyhow::Error> for BuildError {
    fn from(error: anyhow::Error) -> Self {
        Self::Trouble(error)
    }
}

/// How a built program is started.
#[derive(Clone)]
pub(super) struct Invocation {
    pub words: Vec<OsString>,
    pub variables: Vec<(&'static str, OsString)>,
}

impl Invocation {
    pub fn new(words: Vec<OsString>) -> Self {
        Self { words, variables: Vec::new() }
    }
}

impl<'a> Workshop<'a> {
    /// `files` has the start first, and `folder` is empty.
    pub fn new(
        tools: &'a Tools,
        files: &'a [SourceFile],
        entry_point: &'a EntryPoint,
        folder: &'a Path,
    ) -> Self {
        Self {
            toolchain: &tools.toolchain,
            files,
            start: &files[0],
            entry_point,
            folder,
            cache: &tools.cache,
            surroundings: tools
                .surroundings
                .clone()
                .granting(folder, Access::Write)
                .in_folder(folder),
            time_left: TIME_LIMIT,
            warnings: Vec::new(),
        }
    }

    pub fn folder(&self) -> &'a Path {
        self.folder
    }

    /// `path` is within the folder. It may come from the source's own text, as a Java class's does,
    /// so one that no file can have is the author's fault.
    pub fn write(&self, path: impl AsRef<Path>, text: &str) -> Result<(), BuildError> {
        use std::io::ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
        let whole_path = self.folder.join(&path);
        let written = fs::create_dir_all(whole_path.parent().expect("it is in the folder"))
            .and_then(|()| fs::write(&whole_path, text));
        match written.as_ref().map_err(|error| error.kind()) {
            Err(AlreadyExists | InvalidFilename | IsADirectory | NotADirectory) => {
                let name = path.as_ref().display();
                Err(BuildError::Refused(format!("No file can be called {name}.")))
            }
            _ => Ok(written.with_context(|| cannot_write(&whole_path))?),
        }
    }

    /// Has compilers run in `subfolder` from now on.
    pub fn work_in(&mut self, subfolder: &Path) {
        self.surroundings = take(&mut self.surroundings).in_folder(&self.folder.join(subfolder));
    }

    /// Adds to the environment of compilers.
    pub fn set_variable(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.surroundings = take(&mut self.surroundings).with_variables([(name, value)]);
    }

    /// Gives compilers a folder that lasts from one program to the next, and names it in `variable`.
    /// No built program sees it.
    pub fn share_cache_through(&mut self, variable: &'static str) {
        self.surroundings = take(&mut self.surroundings).granting(self.cache, Access::Write);
        self.set_variable(variable, self.cache);
    }

    /// Runs the compiler. What it says on success is kept as warnings.
    pub fn compile(&mut self, arguments: Vec<OsString>) -> Result<(), BuildError> {
        let message = self.run(self.toolchain.compiler.as_ref(), arguments)?;
        if !message.is_empty() && !self.warnings.contains(&message) {
            self.warnings.push(message);
        }
        Ok(())
    }

    /// Runs the compiler with each set of arguments until one succeeds. If none does, the message
    /// is that of the first.
    pub fn compile_by_first_of(
        &mut self,
        attempts: impl IntoIterator<Item = Vec<OsString>>,
    ) -> Result<(), BuildError> {
        let mut first_message = None;
        for arguments in attempts {
            match self.compile(arguments) {
                Err(BuildError::Refused(message)) => _ = first_message.get_or_insert(message),
                done => return done,
            }
        }
        Err(BuildError::Refused(first_message.expect("there is an attempt")))
    }

    /// What the compiler says when it is given these `flags`.
    pub fn ask_compiler(&mut self, flags: &str) -> Result<String, BuildError> {
        self.run(self.toolchain.compiler.as_ref(), arguments(flags, []))
    }

    /// Runs a `tool`, and returns the start of what it printed.
    pub fn run(&mut self, tool: &OsStr, arguments: Vec<OsString>) -> Result<String, BuildError> {
        if self.time_left.is_zero() {
            return Err(BuildError::Refused("The compiler exceeded its limits.".into()));
        }
        // A run keeps only a few lines of standard error, so a shell sends that to the output.
        let mut words =
            Vec::from_iter(["/bin/sh", "-c", r#"exec "$0" "$@" 2>&1"#].map(OsString::from));
        words.push(tool.into());
        words.extend(arguments);
        let limits = Limits::of_judge(self.time_left, Some(MEMORY_LIMIT), Some(STACK_LIMIT));
        let limits = Limits { output: Some(OUTPUT_LIMIT), ..limits };
        let (run, message) = run_for_text(&self.surroundings.clone().run_by(words), &limits)?;

        self.time_left = match run.ending {
            // Another attempt would only exceed the limit again.
            Ending::Exceeded(_) => Duration::ZERO,
            _ => self.time_left.saturating_sub(run.usage.cpu()),
        };
        // Our folder's name would mean nothing to the author.
        let message = message.replace(&format!("{}/", self.folder.display()), "");
        match run.ending {
            Ending::Exited(0) => Ok(message),
            Ending::Exited(_) if !message.is_empty() => Err(BuildError::Refused(message)),
            ending => {
                let message = format!("{message}\nThe compiler {ending}.");
                Err(BuildError::Refused(message.trim_start().into()))
            }
        }
    }

    /// How to start the [`EXECUTABLE`]. A compiler may succeed and write a library in its place.
    pub fn executable(&self) -> Result<Invocation, BuildError> {
        let path = self.folder.join(EXECUTABLE);
        match fs::metadata(&path) {
            Ok(file) if file.mode() & 0o100 != 0 => Ok(Invocation::new(vec![path.into()])),
            _ => Err(BuildError::Refused("The compiler made no program that can be run.".into())),
        }
    }

    pub fn warnings(&self) -> String {
        first_lines(&self.warnings.join("\n"))
    }
}

/// The words of `flags`, and then the `paths`. A relative path gets `./`, so that it cannot be
/// taken for a flag.
pub(super) fn arguments<'a>(
    flags: &str,
    paths: impl IntoIterator<Item = &'a Path>,
) -> Vec<OsString> {
    let paths = paths.into_iter().map(|path| Path::new(".").join(path).into());
    flags.split_whitespace().map(OsString::from).chain(paths).collect()
}

/// Runs `program` with no input, and returns the start of its output too.
pub(super) fn run_for_text(program: &Program, limits: &Limits) -> Result<(Run, String)> {
    let output = Capture::new(0)?;
    let run = program.run(Content::Bytes(b"").to_file()?, output.writer()?, limits)?;
    if run.ending != Ending::Exited(0) {
        output.ensure_room()?;
    }
    let mut bytes = Vec::new();
    output.reader()?.take(MESSAGE_BYTES).read_to_end(&mut bytes)?;
    Ok((run, first_lines(&String::from_utf8_lossy(&bytes))))
}

fn first_lines(text: &str) -> String {
    Vec::from_iter(text.lines().take(MESSAGE_LINES)).join("\n")
}
