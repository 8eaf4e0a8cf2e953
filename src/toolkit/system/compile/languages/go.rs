//! Go.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Definition, Language, main_function};
use crate::toolkit::system::compile::source_file::SourceFile;
use crate::toolkit::system::compile::toolchain::{Toolchain, ask};
use crate::toolkit::system::compile::workshop::{
    BuildError, EXECUTABLE, Invocation, Workshop, arguments,
};

pub(super) const GO: Definition = Definition {
    name: "Go",
    extensions: &["go"],
    companions: &["go.mod"],
    time_factor: 2,
    runtime_bytes: 0,
    command: "go",
    package: "golang-go",
    locate,
    trial: "package main\nimport \"fmt\"\nfunc main() { fmt.Println(\"ok\") }\n",
    entry_points: main_function,
    build,
    limit_flags: None,
    confined_variables: &[("GOMAXPROCS", "2")],
};

/// These keep the compiler to two threads, and from fetching anything.
const SETTINGS: [(&str, &str); 6] = [
    ("GOMAXPROCS", "2"),
    ("GOPROXY", "off"),
    ("GOTOOLCHAIN", "local"),
    ("GOWORK", "off"),
    ("GOFLAGS", "-mod=mod"),
    ("CGO_ENABLED", "0"),
];

fn locate(command: &Path) -> Result<Toolchain> {
    let root = PathBuf::from(ask(command, &["env", "GOROOT"])?);
    let parts = ["pkg", "src", "lib", "VERSION", "go.env"].map(|part| root.join(part));
    let mut toolchain = Toolchain::new(root.join("bin/go"), parts.into());
    toolchain.variables.push(("GOROOT", root.into()));
    Ok(toolchain)
}

fn build(workshop: &mut Workshop) -> Result<Invocation, BuildError> {
    for (name, value) in SETTINGS {
        workshop.set_variable(name, value);
    }
    // Go compiles its standard library on first use.
    workshop.share_cache_through("GOCACHE");

    for file in workshop.files {
        if file.path.ends_with("go.mod") {
            let installed = workshop.ask_compiler("env GOVERSION")?;
            workshop.write(&file.path, &plain_module_file(&file.text, &installed))?;
        } else {
            workshop.write(&file.path, &file.text)?;
        }
    }
    let start = workshop.start;
    let package = workshop.files.iter().filter(|file| is_built_with(file, start));
    let names = package.map(|file| Path::new(file.path.file_name().unwrap_or_default()));
    let mut words = arguments("build -p 2 -o", [&*workshop.folder().join(EXECUTABLE)]);
    words.extend(arguments("", names));
    // The compiler looks for `go.mod` from the folder that it runs in.
    workshop.work_in(start.folder());
    workshop.compile(words)?;
    workshop.executable()
}

/// The program is its start, and the files beside that which are neither tests nor other programs.
fn is_built_with(file: &SourceFile, start: &SourceFile) -> bool {
    let is_helper = Language::of(&file.path) == Some(Language::Go)
        && file.folder() == start.folder()
        && !file.path.to_string_lossy().ends_with("_test.go")
        && main_function(&file.text).is_empty();
    is_helper || file.path == start.path
}

/// A `go.mod` with only the module's name, and a version of Go no newer than the `installed` one.
/// Editors write down their own version whatever the code needs, and an older Go refuses that.
fn plain_module_file(text: &str, installed: &str) -> String {
    let setting = |key: &str| {
        let mut lines = text.lines().map(|line| line.split_whitespace());
        lines.find_map(|mut words| if words.next() == Some(key) { words.next() } else { None })
    };
    let name = setting("module").unwrap_or("main");
    let versions = [setting("go"), Some(installed)].into_iter().flatten();
    match versions.filter_map(minor_version).min() {
        Some(minor) => format!("module {name}\ngo 1.{minor}\n"),
        None => format!("module {name}\n"),
    }
}

/// The 21 of `1.21.3`, `go1.21` or `1.21rc2`.
fn minor_version(version: &str) -> Option<u32> {
    let (_, rest) = version.split_once("1.")?;
    rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_keeps_its_version_unless_that_is_too_new() {
        let text =
            "module a/b\r\n\r\ngo 1.22.1\r\ntoolchain go1.23.0\r\nrequire x.org/y v1.0.0\r\n";
        assert_eq!(plain_module_file(text, "go1.19.8"), "module a/b\ngo 1.19\n");
        assert_eq!(plain_module_file(text, "go1.25rc1"), "module a/b\ngo 1.22\n");
    }
}
