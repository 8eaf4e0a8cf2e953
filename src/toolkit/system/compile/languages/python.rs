//! Python, in the environment of the `python3` on the user's path.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::{Definition, EntryPoint};
use crate::toolkit::system::compile::toolchain::{Toolchain, ask};
use crate::toolkit::system::compile::workshop::{BuildError, Invocation, Workshop, arguments};

pub(super) const PYTHON: Definition = Definition {
    name: "Python",
    extensions: &["py", "py3"],
    companions: &[],
    // Right programs take up to ten seconds on the suite's heaviest test.
    time_factor: 15,
    runtime_bytes: 0,
    command: "python3",
    package: "python3",
    locate,
    trial: "import collections, math\nprint('ok')\n",
    entry_points,
    build,
    limit_flags: None,
    confined_variables: &[("PYTHON_CPU_COUNT", "2"), ("OMP_NUM_THREADS", "2")],
};

const TELL_PLACES: &str =
    "import sys; print(sys.executable, sys.prefix, sys.base_prefix, sep='\\n')";
const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
/// How the lines start that define something, continue a statement, or are none.
const INERT_STARTS: [&str; 14] = [
    "def ",
    "async def ",
    "class ",
    "import ",
    "from ",
    "@",
    "#",
    "\"",
    "'",
    ")",
    "]",
    "}",
    " ",
    "\t",
];

fn locate(command: &Path) -> Result<Toolchain> {
    let places = ask(command, &["-c", TELL_PLACES])?;
    let mut places = places.lines().map(PathBuf::from);
    // In a virtual environment this is a link, and the interpreter must be started through it.
    let interpreter = places.next().context("it does not tell where it is installed")?;
    let parts = places.flat_map(|prefix| ["pyvenv.cfg", "lib", "lib64"].map(|it| prefix.join(it)));
    Ok(Toolchain::new(interpreter, parts.collect()))
}

/// Any file is a possible start, unless all that it does is to define names.
fn entry_points(code: &str) -> Vec<EntryPoint> {
    let is_assignment = |line: &str| {
        let is_control = ["if ", "for ", "while "].iter().any(|keyword| line.starts_with(keyword));
        !is_control && line.split_once('=').is_some_and(|(target, _)| !target.contains('('))
    };
    let is_inert = |line: &str| {
        line.is_empty() || INERT_STARTS.iter().any(|it| line.starts_with(it)) || is_assignment(line)
    };
    if code.lines().all(is_inert) { Vec::new() } else { vec![EntryPoint::File] }
}

fn build(workshop: &mut Workshop) -> Result<Invocation, BuildError> {
    for file in workshop.files {
        workshop.write(&file.path, &file.text)?;
    }
    let start = workshop.start;
    let check = ["-I", "-S", "-c", CHECK_SYNTAX].map(OsString::from);
    workshop.compile([check.into(), arguments("", [&*start.path])].concat())?;

    // The program may have been run from any folder above its start, or installed from `src`.
    let top = workshop.folder();
    let script = top.join(&start.path);
    let mut roots = Vec::new();
    for folder in start.folder().ancestors() {
        roots.extend([top.join(folder), top.join(folder).join("src")]);
    }

    let mut words = vec![workshop.toolchain.compiler.clone().into(), "-B".into()];
    if start.text.lines().any(|line| line.trim_start().starts_with("from .")) {
        // A relative import works only in a module that is started by its name in its package.
        let root = package_root(&script);
        let module = script.strip_prefix(root).expect("it is below").with_extension("");
        words.extend(["-m".into(), module.to_string_lossy().replace('/', ".").into()]);
        roots[0] = root.into();
    } else {
        words.push(script.into());
    }
    let mut invocation = Invocation::new(words);
    // A lone script needs no path, and keeps the user's own. A folder with a colon fits in none.
    if workshop.files.len() > 1
        && let Ok(path) = std::env::join_paths(roots)
    {
        invocation.variables.push(("PYTHONPATH", path));
    }
    Ok(invocation)
}

/// The folder that holds the outermost package of the module at `path`.
fn package_root(path: &Path) -> &Path {
    let mut folders = path.ancestors().skip(2);
    folders.find(|folder| !folder.join("__init__.py").exists()).unwrap_or(Path::new("/"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_only_defines_names_is_no_start() {
        let module = "import sys\n\nSTEPS = [\n    1,\n]\n@cache\ndef solve():\n    print(1)\n";
        assert!(entry_points(module).is_empty());
        for action in ["print(1, end='')", "if __name__ == '__main__':", "while True:"] {
            assert_eq!(entry_points(&format!("{module}{action}")), [EntryPoint::File]);
        }
    }
}
