//! Java.
//!
//! Only the files whose classes the program mentions are compiled. So the layout of the folders
//! does not matter, and neither do unit tests whose libraries are missing.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{Definition, EntryPoint, Language};
use crate::toolkit::system::compile::source_file::SourceFile;
use crate::toolkit::system::compile::tokens::tokens;
use crate::toolkit::system::compile::toolchain::{Toolchain, output_of};
use crate::toolkit::system::compile::workshop::{BuildError, Invocation, Workshop, arguments};

pub(super) const JAVA: Definition = Definition {
    name: "Java",
    extensions: &["java"],
    companions: &[],
    time_factor: 3,
    runtime_bytes: 128 << 20,
    command: "javac",
    package: "default-jdk-headless",
    locate,
    trial: "class Main { public static void main(String[] words) { System.out.println(\"ok\"); } }\n",
    entry_points,
    build,
    limit_flags: Some(limit_flags),
    confined_variables: &[],
};

/// The JVM sizes its pools of threads by the cores, and so would vary from machine to machine.
const JVM_FLAGS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:ActiveProcessorCount=2", "-XX:-UsePerfData"];
const COMPILER_FLAGS: &str = "-J-XX:TieredStopAtLevel=1 -J-Xmx1g -encoding UTF-8 -proc:none \
    -Xlint:divzero,empty,fallthrough,overrides -cp .classes -d .classes";
/// A *compact* file has its `main` outside any class. Its class takes the file's name, so the file
/// is given this one.
const COMPACT_CLASS: &str = "Main";
const DEFAULT_STACK: u64 = 64 << 20;

fn locate(command: &Path) -> Result<Toolchain> {
    // The JVM prints its settings on standard error.
    let output =
        output_of(Command::new(command).args(["-J-XshowSettings:properties", "-version"]))?;
    let settings = String::from_utf8_lossy(&output.stderr);
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    let mut home = Path::new(home.context("it does not tell where it is installed")?);
    // Up to Java 8, that is a folder within the JDK.
    if home.ends_with("jre") {
        home = home.parent().unwrap_or(home);
    }
    let mut parts = Vec::from_iter(["bin/java", "lib", "conf", "jre"].map(|part| home.join(part)));
    // A distribution keeps the JDK's settings in a folder such as `/etc/java-17-openjdk`.
    for entry in std::fs::read_dir("/etc").into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(b"java") {
            parts.push(entry.path());
        }
    }
    Ok(Toolchain::new(home.join("bin/javac"), parts))
}

/// Each class with a `main`. If the public class has one, the others are only its author's trials.
fn entry_points(code: &str) -> Vec<EntryPoint> {
    let Outline { package, public_class, mut main_classes, .. } = Outline::of(code);
    if let Some(public) = public_class.filter(|public| main_classes.contains(public)) {
        main_classes = vec![public];
    }
    main_classes.into_iter().map(|class| EntryPoint::Class(format!("{package}{class}"))).collect()
}

fn build(workshop: &mut Workshop) -> Result<Invocation, BuildError> {
    let mut paths: Vec<PathBuf> = Vec::new();
    for (file, outline) in needed_files(workshop) {
        // Java wants a public class in a file of its name.
        let named = outline.public_class.map(|class| file.path.with_file_name(class));
        let mut path = named.as_ref().unwrap_or(&file.path).with_extension("java");
        // If another file has that name already, this one gets a folder of its own.
        if paths.contains(&path) {
            path = Path::new(&format!(".{}", paths.len())).join(path);
        }
        workshop.write(&path, &file.text)?;
        paths.push(path);
    }
    workshop.write(".classes/.keep", "")?;
    let flags = format!("-J{} {COMPILER_FLAGS}", JVM_FLAGS.join(" -J"));
    workshop.compile(arguments(&flags, paths.iter().map(PathBuf::as_path)))?;

    let class = match workshop.entry_point {
        EntryPoint::Class(class) => class,
        EntryPoint::File => COMPACT_CLASS,
    };
    let mut words = vec![workshop.toolchain.compiler.with_file_name("java").into()];
    words.extend(JVM_FLAGS.map(OsString::from));
    words.extend(arguments("-DONLINE_JUDGE=true -cp", [&*workshop.folder().join(".classes")]));
    words.push(class.into());
    Ok(Invocation::new(words))
}

fn limit_flags(memory: Option<u64>, stack: Option<u64>) -> Vec<OsString> {
    // The bounds are those within which a JVM starts.
    let stack_kib = (stack.unwrap_or(DEFAULT_STACK) >> 10).clamp(512, 1 << 20);
    let mut flags = vec![format!("-Xss{stack_kib}k").into()];
    if let Some(bytes) = memory {
        flags.push(format!("-Xmx{}m", (bytes >> 20).max(8)).into());
    }
    flags
}

/// The start, the files whose classes it mentions, those whose classes they mention, and so on.
/// Of several files that declare one class, the nearest is taken.
fn needed_files<'a>(workshop: &Workshop<'a>) -> Vec<(&'a SourceFile, Outline<'a>)> {
    let sources = workshop.files.iter().filter(|it| Language::of(&it.path) == Some(Language::Java));
    // The start is the nearest file, and so the first.
    let mut others = Vec::from_iter(sources.map(|file| (file, Outline::of(&file.text))));
    let mut needed: Vec<(_, Outline)> = Vec::new();
    let mut mentioned = BTreeSet::new();
    let mut declared = BTreeSet::new();
    let mut next = Some(0);
    while let Some(index) = next {
        let (file, outline) = others.remove(index);
        mentioned.extend(tokens(&file.text));
        declared.extend(outline.classes.iter().map(|&class| (outline.package.clone(), class)));
        needed.push((file, outline));
        next = others.iter().position(|(_, outline)| {
            let is_declared = |&class: &&str| declared.contains(&(outline.package.clone(), class));
            // To use a class, a file must import its package or be in it.
            let is_in_reach = match outline.package.rsplit('.').nth(1) {
                Some(last_part) => mentioned.contains(last_part),
                None => needed[0].1.package.is_empty(),
            };
            let is_missing = |class| mentioned.contains(class) && !is_declared(class);
            is_in_reach && outline.classes.iter().any(is_missing)
        });
    }
    needed
}

/// What a Java file declares.
#[derive(Debug, Default, PartialEq)]
struct Outline<'a> {
    /// With a dot at its end, unless it is empty.
    package: String,
    /// Those at the top level.
    classes: Vec<&'a str>,
    /// The class that the file must be named after.
    public_class: Option<String>,
    /// The classes with a `main`, as the JVM names them within the package.
    main_classes: Vec<String>,
}

impl<'a> Outline<'a> {
    fn of(code: &'a str) -> Self {
        let tokens = tokens(code);
        let mut outline = Self::default();
        let mut is_public = false;
        // The class whose name has been read, and whose body is yet to start.
        let mut declared = None;
        // For each open brace, the class whose body it starts, if any.
        let mut open: Vec<Option<&str>> = Vec::new();
        for at in 0..tokens.len() {
            match tokens[at..] {
                ["package", ..] if outline.package.is_empty() => {
                    let name = tokens[at + 1..].iter().copied().take_while(|&token| token != ";");
                    outline.package = name.chain(["."]).collect();
                }
                ["public", ..] => is_public = open.is_empty(),
                ["class" | "interface" | "enum", name, ..] | ["record", name, "(" | "<", ..]
                    if name.starts_with(|first: char| first.is_alphabetic() || first == '_') =>
                {
                    declared = Some(name);
                    if open.is_empty() {
                        outline.classes.push(name);
                    }
                    if std::mem::take(&mut is_public) {
                        outline.public_class.get_or_insert(name.into());
                    }
                }
                ["{", ..] => open.push(declared.take()),
                ["}", ..] => _ = open.pop(),
                ["void", "main", "(", ..] if open.is_empty() => return Self::of_compact_file(),
                ["void", "main", "(", ..] => {
                    let class = Vec::from_iter(open.iter().flatten().copied()).join("$");
                    if !outline.main_classes.contains(&class) {
                        outline.main_classes.push(class);
                    }
                }
                _ => {}
            }
        }
        outline
    }

    /// No other file can use the classes of a compact one.
    fn of_compact_file() -> Self {
        Self {
            public_class: Some(COMPACT_CLASS.into()),
            main_classes: vec![COMPACT_CLASS.into()],
            ..Self::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_known_by_its_classes() {
        let code = "package a.b; // public class No\nclass P { public class Q {} }
            public final class Game { static class In { public static void main(String[] a) {} } }";
        let outline = Outline::of(code);
        assert_eq!(outline.classes, ["P", "Game"]);
        assert_eq!(outline.public_class.unwrap(), "Game");
        assert_eq!(entry_points(code), [EntryPoint::Class("a.b.Game$In".into())]);

        let compact = "record Cell(int x) {}\nvoid main() { IO.println(0); }";
        assert_eq!(entry_points(compact), [EntryPoint::Class(COMPACT_CLASS.into())]);
    }
}
