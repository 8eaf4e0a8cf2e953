//! Finding a language's compiler.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::language::Language;

pub(super) struct Toolchain {
    /// The compiler or interpreter itself, and not a version manager's stand-in, which would need the user's home.
    pub compiler: PathBuf,
    /// The folder that it is installed in.
    pub root: PathBuf,
}

impl Toolchain {
    pub fn find(language: Language) -> Result<Self> {
        let (command, package) = match language {
            Language::C => ("gcc", "gcc"),
            Language::Cpp => ("g++", "g++"),
            Language::Go => ("go", "golang-go"),
            Language::Java => ("javac", "default-jdk-headless"),
            Language::Python => ("python3", "python3"),
            Language::Rust => ("rustc", "rustc"),
        };
        let compiler = locate(language, command).with_context(|| {
            format!("{language} needs {command}; install it, as with `apt install {package}`")
        })?;
        let root = compiler.ancestors().nth(2).filter(|root| root.parent().is_some());
        Ok(Self { root: root.unwrap_or(&compiler).into(), compiler })
    }
}

fn locate(language: Language, command: &str) -> Result<PathBuf> {
    let found = which::which(command).ok().context("it is not in PATH")?;
    let installed = |root: &str| Path::new(root.trim()).join("bin").join(command);
    let compiler = match language {
        Language::C | Language::Cpp => {
            // ccache is reached through links of the compilers' names, and needs the user's home.
            let real = which::which_all(command)?.flat_map(|path| path.canonicalize());
            real.into_iter().find(|path| !path.ends_with("ccache")).unwrap_or(found)
        }
        Language::Go => installed(&ask(&found, &["env", "GOROOT"])?),
        Language::Java => {
            let settings = ask(&found, &["-J-XshowSettings:properties", "-version"])?;
            let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
            home.map(installed).filter(|javac| javac.exists()).unwrap_or(found)
        }
        Language::Python => {
            ask(&found, &["-c", "import sys; print(sys.executable)"])?.trim().into()
        }
        Language::Rust => installed(&ask(&found, &["--print", "sysroot"])?),
    };
    compiler.canonicalize().with_context(|| format!("cannot find {}", compiler.display()))
}

/// What a tool prints. The JVM prints its settings on standard error.
fn ask(tool: &Path, arguments: &[&str]) -> Result<String> {
    let output = Command::new(tool).args(arguments).stdin(Stdio::null()).output()?;
    let [stdout, stderr] =
        [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    ensure!(output.status.success(), "{} fails: {}", tool.display(), stderr.trim_end());
    Ok(if tool.ends_with("javac") { stderr } else { stdout }.into())
}
