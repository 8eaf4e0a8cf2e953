//! Rust: a program of one crate, or a Cargo project with a library and no dependencies.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Definition, main_function};
use crate::toolkit::system::compile::toolchain::{Toolchain, ask};
use crate::toolkit::system::compile::workshop::{
    BuildError, EXECUTABLE, Invocation, Workshop, arguments,
};

pub(super) const RUST: Definition = Definition {
    name: "Rust",
    extensions: &["rs"],
    companions: &["cargo.toml"],
    time_factor: 1,
    runtime_bytes: 0,
    command: "rustc",
    package: "rustc",
    locate,
    trial: "fn main() { println!(\"ok\"); }\n",
    entry_points: main_function,
    build,
    limit_flags: None,
    confined_variables: &[],
};

/// In the order in which they are tried, after the one that `Cargo.toml` names.
const EDITIONS: [&str; 4] = ["2021", "2024", "2018", "2015"];
const FLAGS: &str =
    "-O -C codegen-units=1 -C strip=debuginfo --cap-lints warn -A unused -A nonstandard_style";
/// The name goes into a command, which has a limit on its length.
const LONGEST_CRATE_NAME: usize = 200;
const LIBRARY: &str = ".library/libproject.rlib";

fn locate(command: &Path) -> Result<Toolchain> {
    let root = PathBuf::from(ask(command, &["--print", "sysroot"])?);
    Ok(Toolchain::new(root.join("bin/rustc"), vec![root.join("lib"), root.join("lib64")]))
}

fn build(workshop: &mut Workshop) -> Result<Invocation, BuildError> {
    for file in workshop.files {
        workshop.write(&file.path, &file.text)?;
    }
    let start = &workshop.start.path;
    let mut flags = format!("--crate-type bin --crate-name main -o {EXECUTABLE}");
    let mut edition = None;

    let manifest = workshop
        .files
        .iter()
        .find(|file| file.path.ends_with("Cargo.toml") && start.starts_with(file.folder()));
    if let Some(manifest) = manifest {
        let setting = |section, key| setting(&manifest.text, section, key);
        edition = setting("[package]", "edition");
        let name = setting("[lib]", "name").or(setting("[package]", "name"));
        let root = manifest.folder().join(setting("[lib]", "path").unwrap_or("src/lib.rs"));
        if let Some(name) = name.filter(|name| name.len() <= LONGEST_CRATE_NAME)
            && workshop.files.iter().any(|file| file.path == root)
        {
            let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
            workshop.write(".library/.keep", "")?;
            let library_flags = format!("--crate-type rlib --crate-name {name} -o {LIBRARY}");
            compile_crate(workshop, &root, edition, &library_flags)?;
            flags.push_str(&format!(" --extern {name}={LIBRARY}"));
        }
    }
    compile_crate(workshop, start, edition, &flags)?;
    workshop.executable()
}

fn compile_crate(
    workshop: &mut Workshop,
    root: &Path,
    named_edition: Option<&str>,
    flags: &str,
) -> Result<(), BuildError> {
    let mut editions = EDITIONS;
    editions.sort_by_key(|&edition| Some(edition) != named_edition);
    let attempt = |edition| arguments(&format!("--edition {edition} {FLAGS} {flags}"), [root]);
    workshop.compile_by_first_of(editions.map(attempt))
}

/// The text in quotes of a line `key = "…"` in a `section` of a manifest.
fn setting<'a>(manifest: &'a str, section: &str, key: &str) -> Option<&'a str> {
    let from_header = manifest.lines().map(str::trim).skip_while(|line| !line.starts_with(section));
    let lines = from_header.skip(1).take_while(|line| !line.starts_with('['));
    let mut settings = lines.filter_map(|line| line.split_once('='));
    let (_, value) = settings.find(|(name, _)| name.trim() == key)?;
    value.split(['"', '\'']).nth(1)
}
