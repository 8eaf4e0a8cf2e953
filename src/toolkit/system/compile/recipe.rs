//! How each language is compiled and started.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::language::Language;
use super::source_code::{SourceFile, is_called_main};
use super::tokens::{JavaClasses, has_main, tokens, with_int_main};

/// What a compiler writes. No source has this name, since hidden files are not read.
const PRODUCT: &str = ".built";
const OLD_C_HEADER: &str = ".old.h";
/// The C library still has `gets`, but no longer declares it.
const OLD_C: &str = "#ifdef __cplusplus\nextern \"C\"\n#endif\nchar *gets(char *);\n";
/// Newer standards refuse some old code, such as a global called `data` under `using namespace std`.
const CPP_DIALECTS: [&str; 3] =
    ["-std=gnu++2a", "-std=gnu++14 -fpermissive", "-std=gnu++98 -fpermissive"];
const C_DIALECTS: [&str; 2] = ["-std=gnu17", "-std=gnu99 -fpermissive"];
/// The JVM sizes its pools of threads by the cores, and so would vary from machine to machine.
const JVM_FLAGS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:ActiveProcessorCount=2", "-XX:-UsePerfData"];
const CHECK_PYTHON: &str = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub(super) struct Recipe {
    /// What to write into the folder that it is built in.
    pub files: Vec<SourceFile>,
    /// Arguments for the compiler, to be tried in turn until one set succeeds.
    pub attempts: Vec<Vec<OsString>>,
    pub start: Start,
}

/// How a built program is started. Paths are within its folder.
#[derive(Clone)]
pub(super) enum Start {
    Binary,
    Script(PathBuf),
    Class(String),
}

impl Recipe {
    /// Fails with a message for the author if it is unclear where the program starts.
    pub fn new(language: Language, mut files: Vec<SourceFile>) -> Result<Self, String> {
        let is_source = |file: &&SourceFile| match Language::of(&file.path) {
            Some(Language::C) => matches!(language, Language::C | Language::Cpp),
            other => other == Some(language),
        };
        if language == Language::Java {
            name_after_classes(&mut files);
        }
        let sources = Vec::from_iter(files.iter().filter(is_source));
        let (attempts, start) = match language {
            Language::C | Language::Cpp => (c_attempts(language, &sources), Start::Binary),
            Language::Go => {
                let main = entry(&sources, |file| has_main(&file.text))?;
                let mut package = sources.clone();
                package.retain(|file| file.path.parent() == main.path.parent());
                package.retain(|file| !file.path.to_string_lossy().ends_with("_test.go"));
                (vec![arguments(&format!("build -p 2 -o {PRODUCT}"), &package)], Start::Binary)
            }
            Language::Java => {
                let main = entry(&sources, |file| JavaClasses::of(&file.text).main.is_some())?;
                let class = JavaClasses::of(&main.text).main.unwrap_or("Main".into());
                let flags = format!(
                    "-J{} -J-XX:TieredStopAtLevel=1 -J-Xmx1g -encoding UTF-8 -proc:none -nowarn -cp . -d .",
                    JVM_FLAGS.join(" -J")
                );
                (vec![arguments(&flags, &sources)], Start::Class(class))
            }
            Language::Python => {
                let main = entry(&sources, |file| !is_imported(file, &sources))?;
                let check = ["-I", "-c", CHECK_PYTHON].map(OsString::from).into_iter();
                let check = check.chain(arguments("", &[main]));
                (vec![check.collect()], Start::Script(main.path.clone()))
            }
            Language::Rust => {
                let main = entry(&sources, |file| has_main(&file.text))?;
                let attempt = |edition| {
                    let flags = format!(
                        "--edition {edition} -O -C codegen-units=1 -C strip=debuginfo -A warnings --crate-name main -o {PRODUCT}"
                    );
                    arguments(&flags, &[main])
                };
                ([2021, 2024, 2015].map(attempt).into(), Start::Binary)
            }
        };
        if matches!(language, Language::C | Language::Cpp) {
            for file in &mut files {
                if let Some(mended) = with_int_main(&file.text) {
                    file.text = mended;
                }
            }
            files.push(SourceFile { path: OLD_C_HEADER.into(), text: OLD_C.into() });
        }
        Ok(Self { files, attempts, start })
    }
}

impl Start {
    /// The command for a program that was built in `folder`. A JVM has to be told its limits.
    pub fn words(
        &self,
        compiler: &Path,
        folder: &Path,
        heap: Option<u64>,
        stack: Option<u64>,
    ) -> Vec<OsString> {
        match self {
            Self::Binary => vec![folder.join(PRODUCT).into()],
            Self::Script(script) => vec![compiler.into(), "-B".into(), folder.join(script).into()],
            Self::Class(class) => {
                let stack_kib = (stack.unwrap_or(64 << 20) >> 10).clamp(512, 1 << 20);
                let mut words = vec![compiler.with_file_name("java").into()];
                words.extend(JVM_FLAGS.map(OsString::from));
                words.extend(heap.map(|bytes| format!("-Xmx{}m", (bytes >> 20).max(8)).into()));
                words.extend([format!("-Xss{stack_kib}k").into(), "-DONLINE_JUDGE=true".into()]);
                words.extend(["-cp".into(), folder.into(), class.into()]);
                words
            }
        }
    }
}

/// Each path starts with `./`, so that none is taken for a flag.
fn arguments(flags: &str, files: &[&SourceFile]) -> Vec<OsString> {
    let paths = files.iter().map(|file| Path::new(".").join(&file.path).into());
    flags.split_whitespace().map(OsString::from).chain(paths).collect()
}

fn c_attempts(language: Language, sources: &[&SourceFile]) -> Vec<Vec<OsString>> {
    // A file that another one includes must not be compiled by itself too.
    let is_included = |file: &SourceFile| {
        let quoted = format!("{}\"", file.path.file_name().unwrap_or_default().display());
        let mut lines = sources.iter().flat_map(|source| source.text.lines());
        lines.any(|line| {
            let path = line.trim().strip_suffix(&quoted);
            path.is_some_and(|path| path.starts_with("#include") && path.ends_with(['"', '/']))
        })
    };
    let units = Vec::from_iter(sources.iter().copied().filter(|file| !is_included(file)));
    let dialects = if language == Language::C { &C_DIALECTS[..] } else { &CPP_DIALECTS };
    // The real name of `g++` may not say that it links C++.
    let libraries = if language == Language::C { "-lm" } else { "-lstdc++ -lm" };
    let attempt = |dialect| {
        let flags = format!(
            "{dialect} -O2 -w -pipe -pthread -DONLINE_JUDGE -I. -include {OLD_C_HEADER} -o {PRODUCT}"
        );
        [arguments(&flags, &units), arguments(libraries, &[])].concat()
    };
    dialects.iter().map(attempt).collect()
}

/// Java wants each public class in a file of its name.
fn name_after_classes(files: &mut [SourceFile]) {
    for index in 0..files.len() {
        let SourceFile { path, text } = &files[index];
        if Language::of(path) == Some(Language::Java) {
            let named = JavaClasses::of(text).public.map(|class| path.with_file_name(class));
            let wanted = named.as_ref().unwrap_or(path).with_extension("java");
            if files.iter().all(|file| file.path != wanted) {
                files[index].path = wanted;
            }
        }
    }
}

fn is_imported(module: &SourceFile, sources: &[&SourceFile]) -> bool {
    let name = module.path.file_stem().unwrap_or_default();
    let lines = sources.iter().flat_map(|source| source.text.lines()).map(tokens);
    let mut imports = lines.filter(|line| matches!(line.first(), Some(&("import" | "from"))));
    name == "__init__" || imports.any(|line| line.iter().any(|&word| name == word))
}

/// The file in which the program starts: the only one, the only one that `may_start`, or `main`.
fn entry<'a>(
    sources: &[&'a SourceFile],
    may_start: impl Fn(&SourceFile) -> bool,
) -> Result<&'a SourceFile, String> {
    let starts = Vec::from_iter(sources.iter().copied().filter(|file| may_start(file)));
    match (sources, &starts[..]) {
        ([only], _) | (_, [only]) => Ok(only),
        _ => (sources.iter().copied().find(|file| is_called_main(&file.path)))
            .ok_or("It is unclear in which file the program starts. Call that file main.".into()),
    }
}
