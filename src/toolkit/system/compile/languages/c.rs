//! C and C++, with GCC or with a Clang that goes by its name.
//!
//! The start is compiled by itself, in the first dialect that takes it, and the other
//! sources are made into a library. The linker takes from that only what the program needs,
//! so unit tests, starter code and a helper's own `main` do no harm.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Definition, Language, main_function};
use crate::toolkit::system::compile::source_file::SourceFile;
use crate::toolkit::system::compile::tokens::tokens;
use crate::toolkit::system::compile::toolchain::{Toolchain, ask};
use crate::toolkit::system::compile::workshop::{
    BuildError, EXECUTABLE, Invocation, Workshop, arguments,
};

pub(super) const C: Definition = Definition {
    name: "C",
    extensions: &["c"],
    companions: &[".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp", ".tcc"],
    time_factor: 1,
    runtime_bytes: 0,
    command: "gcc",
    package: "gcc",
    locate,
    trial: "#include <stdio.h>\nint main(void) { puts(\"ok\"); return 0; }\n",
    entry_points: main_function,
    build: |workshop| build(workshop, Language::C),
    limit_flags: None,
    confined_variables: &[("OMP_NUM_THREADS", "2")],
};

pub(super) const CPP: Definition = Definition {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "C"],
    command: "g++",
    package: "g++",
    trial: "#include <iostream>\nint main() { std::cout << \"ok\"; }\n",
    build: |workshop| build(workshop, Language::Cpp),
    ..C
};

/// The dialects, in the order in which they are tried. A compiler refuses at once one that it does
/// not know. Newer ones refuse some old code, such as a global called `data` under `using namespace
/// std`. Strict ones leave names such as `getline` and `unix` to the program. The two macros switch
/// on parts of `c_prelude.h`.
const C_DIALECTS: &[&str] = &[
    "-std=gnu17",
    "-std=gnu2x",
    "-std=c17",
    "-std=c2x",
    "-std=gnu2y",
    "-std=gnu99 -DOLD_CODE",
    "-std=c99 -DOLD_CODE",
    "-std=gnu99 -DOLD_CODE -DIMPLIED_HEADERS",
    "-std=gnu89 -DOLD_CODE",
];
const CPP_DIALECTS: &[&str] = &[
    "-std=gnu++2a",
    "-std=gnu++2b",
    "-std=gnu++2c",
    "-std=c++17 -fpermissive -DOLD_CODE",
    "-std=gnu++14 -fpermissive -DOLD_CODE",
    "-std=gnu++98 -fpermissive -DOLD_CODE",
    "-std=gnu++2b -DIMPLIED_HEADERS",
    "-std=gnu++17 -fpermissive -DOLD_CODE -DIMPLIED_HEADERS",
    "-std=gnu++14 -fpermissive -DOLD_CODE -DIMPLIED_HEADERS",
    "-std=gnu++98 -fpermissive -DOLD_CODE -DIMPLIED_HEADERS",
];
const FLAGS: &str = "-O2 -pipe -pthread -fcommon -DONLINE_JUDGE -include .prelude.h";
/// The warnings that tend to explain a failure.
const WARNINGS: &str =
    "-Wall -Wno-unused -Wno-unused-result -Wno-sign-compare -Wno-unknown-pragmas";
/// So many folders are searched for headers at most, which bounds the length of the command.
const MOST_HEADER_FOLDERS: usize = 64;

fn locate(command: &Path) -> Result<Toolchain> {
    // ccache is reached through links of the compilers' names, and needs the user's home.
    let name = command.file_name().unwrap_or_default();
    let mut real_paths = which::which_all(name)?.flat_map(|path| path.canonicalize());
    let compiler = real_paths.find(|path| !path.ends_with("ccache")).unwrap_or(command.into());

    // The compiler may be a script that starts another, so its own place tells nothing. Its own
    // headers lie in a folder such as `PREFIX/lib/gcc/x86_64-linux-gnu/14/include`.
    let headers = PathBuf::from(ask(&compiler, &["-print-file-name=include"])?).canonicalize()?;
    let is_lib = |folder: &&Path| folder.ends_with("lib") || folder.ends_with("lib64");
    let prefix = headers.ancestors().find(is_lib).and_then(Path::parent).unwrap_or(&headers);
    let target = ask(&compiler, &["-dumpmachine"])?;
    let folders = ["lib", "lib64", "libexec", "include", &target];
    let mut parts = Vec::from_iter(folders.map(|folder| prefix.join(folder)));
    // Its `bin` may hold anything else that the user has installed.
    for entry in fs::read_dir(prefix.join("bin")).into_iter().flatten().flatten() {
        let tool = entry.file_name().to_string_lossy().into_owned();
        if name == &*tool || ["as", "ld", "ar"].contains(&&*tool) || tool.starts_with(&target) {
            parts.push(entry.path());
        }
    }
    Ok(Toolchain::new(compiler, parts))
}

fn build(workshop: &mut Workshop, language: Language) -> Result<Invocation, BuildError> {
    for file in workshop.files {
        workshop.write(&file.path, &with_int_main(&file.text))?;
    }
    workshop.write(".prelude.h", include_str!("c_prelude.h"))?;
    let start = &workshop.start.path;
    compile(workshop, start, language, "-o .start.o")?;

    // Most programs need only the helpers beside their start, so the rest are compiled on demand.
    let is_helper_nearby = |file: &&SourceFile| {
        file.folder() == workshop.start.folder() && main_function(&file.text).is_empty()
    };
    let (nearby, rest): (Vec<_>, _) = workshop.files[1..].iter().partition(is_helper_nearby);
    let mut library = Library { language, objects: Vec::new(), refusals: Vec::new() };
    library.add(workshop, &nearby)?;
    match link(workshop, &library) {
        Err(BuildError::Refused(_)) if !rest.is_empty() => {
            library.add(workshop, &rest)?;
            link(workshop, &library)
        }
        linked => linked,
    }
}

/// The sources other than the start, compiled. Of several that define a name, the linker takes the first.
struct Library {
    /// The language of the program that it is for.
    language: Language,
    objects: Vec<String>,
    /// The sources that did not compile, each with the compiler's message.
    refusals: Vec<(PathBuf, String)>,
}

impl Library {
    fn add(&mut self, workshop: &mut Workshop, files: &[&SourceFile]) -> Result<(), BuildError> {
        for file in files {
            // Starter code of the same name must not stand in for a file that does not compile.
            if self.refusals.iter().any(|(path, _)| path.file_name() == file.path.file_name()) {
                continue;
            }
            let languages: &[_] = match (self.language, Language::of(&file.path)) {
                (Language::C, Some(Language::C)) => &[Language::C],
                (Language::Cpp, Some(Language::Cpp)) => &[Language::Cpp],
                // The program may declare this file's functions with or without `extern "C"`.
                (Language::Cpp, Some(Language::C)) => &[Language::C, Language::Cpp],
                _ => &[],
            };
            for &language in languages {
                let number = self.objects.len();
                let object = format!(".{number}.o");
                // A helper's own `main` must not clash with the program's, whichever its type.
                let flags = format!("-Dmain=main_{number} -Dvoid_main=void_{number} -o {object}");
                match compile(workshop, &file.path, language, &flags) {
                    Ok(()) => self.objects.push(object),
                    Err(BuildError::Refused(message)) => {
                        self.refusals.push((file.path.clone(), message))
                    }
                    Err(trouble) => return Err(trouble),
                }
            }
        }
        Ok(())
    }
}

/// Compiles one source into an object, in the first dialect that takes it.
fn compile(
    workshop: &mut Workshop,
    source: &Path,
    language: Language,
    output_flags: &str,
) -> Result<(), BuildError> {
    let (name, dialects) = match language {
        Language::C => ("c", C_DIALECTS),
        _ => ("c++", CPP_DIALECTS),
    };
    let header_flags = header_flags(workshop);
    let attempts = dialects.iter().enumerate().map(|(index, dialect)| {
        // Only the first attempt's errors are shown, so the others may stop at their first.
        let errors = if index == 0 { "" } else { "-Wfatal-errors" };
        let flags = format!("{dialect} {errors} {FLAGS} {WARNINGS} {output_flags} -c -x {name}");
        [header_flags.clone(), arguments(&flags, [source])].concat()
    });
    workshop.compile_by_first_of(attempts)
}

/// Has a header found in any folder of the submission, nearest first. A name in quotes is looked
/// for there before the system's folders, and one in angle brackets after them.
fn header_flags(workshop: &Workshop) -> Vec<OsString> {
    let mut folders = Vec::new();
    for folder in workshop.files.iter().flat_map(|file| file.path.ancestors().skip(1)) {
        if folders.len() < MOST_HEADER_FOLDERS && !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    let flags = |folder| [arguments("-iquote", [folder]), arguments("-idirafter", [folder])];
    folders.into_iter().flat_map(flags).flatten().collect()
}

fn link(workshop: &mut Workshop, library: &Library) -> Result<Invocation, BuildError> {
    let mut flags = format!("-pthread -o {EXECUTABLE} .start.o");
    if !library.objects.is_empty() {
        let archiver = workshop.ask_compiler("-print-prog-name=ar")?;
        let members = library.objects.join(" ");
        workshop.run(archiver.as_ref(), arguments(&format!("rcs .others.a {members}"), []))?;
        flags.push_str(" .others.a");
    }
    // The real name of `g++` may not say that it links C++.
    flags.push_str(if library.language == Language::C { " -lm" } else { " -lstdc++ -lm" });
    match workshop.compile(arguments(&flags, [])) {
        Ok(()) => workshop.executable(),
        Err(BuildError::Refused(complaint)) => {
            // What the linker misses is most likely in one of the nearest files that did not compile.
            let nearest = library.refusals.iter().take(2);
            let mut messages = Vec::from_iter(nearest.map(|(_, message)| message.as_str()));
            messages.push(&complaint);
            Err(BuildError::Refused(messages.join("\n")))
        }
        Err(trouble) => Err(trouble),
    }
}

/// `code` with its `void main`, if it has one, called from an `int main`. C++ compilers refuse the
/// former, and in C its exit code is whatever a register held.
fn with_int_main(code: &str) -> String {
    let tokens = tokens(code);
    let Some(at) = tokens.windows(3).position(|three| three == ["void", "main", "("]) else {
        return code.into();
    };
    let mut parameters = tokens[at..].iter().take_while(|&&token| token != ")");
    let arguments = if parameters.any(|&token| token == ",") { "argc, argv" } else { "" };
    // Each token is a slice of `code`, so its address tells its place.
    let (before, after) = code.split_at(tokens[at + 1].as_ptr().addr() - code.as_ptr().addr());
    // The macro is undone because `#define int long long` is a common reason for a `void main`.
    format!(
        "{before}void_{after}\n#undef int\n\
         int main(int argc, char **argv) {{ void_main({arguments}); return 0; }}\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_void_main_is_mended() {
        let fine = "// void main()\nint main() {}";
        assert_eq!(with_int_main(fine), fine);
        let mended = with_int_main("void  main(int n, char **v) {}");
        assert!(mended.contains("void  void_main(") && mended.contains("void_main(argc, argv)"));
    }
}
