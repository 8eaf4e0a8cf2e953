//! Finding and building a program in the layouts and dialects that people hand in.

use std::fs;

use tempfile::TempDir;

use crate::grade::has;
use crate::run::{Ran, shell};

/// A case of `typical90-043` whose answer is 0, so that a right program takes one line.
const INPUT: &str = "2 2\n1 1\n1 2\n..\n..\n";
pub const RIGHT_C: &str = "#include <stdio.h>\nint main(void) { getchar(); puts(\"0\"); }\n";
const RIGHT_PYTHON: &str = "input()\nprint(0)\n";

/// A folder with `files` below `class`, and the one test in `tests`.
pub fn folder<T: AsRef<[u8]>>(files: &[(&str, T)]) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = dir.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    fs::create_dir(dir.path().join("tests")).unwrap();
    fs::write(dir.path().join("tests/1.in"), INPUT).unwrap();
    dir
}

/// Tries `files` as one submission, and checks the exit code and some of the words.
#[track_caller]
fn expect<T: AsRef<[u8]>>(files: &[(&str, T)], code: i32, words: &str) -> Ran {
    let dir = folder(files);
    let ran = shell(&dir, "minlink stress --problem typical90-043 --input tests/1.in class");
    let says = ran.stdout.contains(words) || ran.stderr.contains(words);
    assert!(ran.code == Some(code) && says, "{}: {words}\n{ran:#?}", files[0].0);
    ran
}

#[track_caller]
fn passes(files: &[(&str, &str)]) {
    expect(files, 0, "AC");
}

#[test]
fn each_language_is_built_under_any_name_and_in_any_encoding() {
    let sample = include_str!("../../data/sample.in");
    for (tool, name, text) in [
        ("gcc --version", "-a b.c", include_str!("programs/right.c")),
        ("go version", "_a_test.go", include_str!("programs/right.go")),
        ("javac -version", "a b.java", include_str!("programs/right.java")),
        ("python3 --version", "sys.py", include_str!("../../data/class/right.py")),
        ("rustc --version", "a b.rs", include_str!("programs/right.rs")),
    ] {
        if has(tool) {
            let comment: &[u8] = if name == "sys.py" { b"# \xd7\xf3\n" } else { b"// \xd7\xf3\n" };
            let dir = folder(&[(name, [comment, text.as_bytes()].concat())]);
            fs::write(dir.path().join("in"), sample).unwrap();
            let ran = shell(&dir, "minlink stress --input in class/*");
            assert_eq!(ran.code, Some(0), "{name}: {ran:#?}");
        }
    }
    let utf16 = format!("\u{feff}{RIGHT_PYTHON}");
    let utf16 = Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_le_bytes));
    expect(&[("a.py", utf16)], 0, "AC");
}

#[test]
fn old_strict_and_new_c_is_built() {
    if !has("gcc --version") {
        return;
    }
    for code in [
        "char line[9]; void main() { gets(line); puts(\"0\"); }",
        "zero(a) { return a; } main() { printf(\"%d\\n\", zero(0)); }",
        "#include <stdio.h>\nint getline, unix; int main(void) { printf(\"%d\\n\", getline); }",
        "#include <math.h>\nint y1; int main(void) { printf(\"%d\\n\", y1 + !INT_MAX); }",
    ] {
        passes(&[("a.c", code)]);
    }
}

#[test]
fn old_and_new_cpp_is_built() {
    if !has("g++ --version") {
        return;
    }
    for code in [
        "#include <vector>\nusing namespace std; int data; void main() { printf(\"%d\", data); }",
        "#include <cstdio>\nint main() { printf(\"%d\", int(0uz)); if consteval { return 1; } }",
        "#include <cmath>\nint y1, seen[9]; int main() { memset(seen, 0, 9); printf(\"%d\", y1); }",
    ] {
        passes(&[("a.CPP", code)]);
    }
}

#[test]
fn a_c_program_takes_only_the_files_that_it_needs() {
    if !has("g++ --version") {
        return;
    }
    let main = "#include <stdio.h>\n#include \"search.h\"\nint main(void) { getchar(); printf(\"%d\\n\", solve()); }";
    let mut files = [
        ("hw/src/game.c", main),
        ("hw/include/search.h", "int solve(void);"),
        ("hw/src/search.c", "int solve(void) { return 0; } void main() { solve(); }"),
        ("hw/a-starter/search.c", "int solve(void) { return 7; }"),
        ("hw/src/test_search.c", "#include \"unity.h\""),
    ];
    expect(&files, 0, "starts in hw/src/game.c");
    files[2].1 = "int solve(void) { return oops; }";
    expect(&files, 1, "oops");

    let cpp = "#include <cstdio>\nextern \"C\" int a(); int b(); int main() { printf(\"%d\", a() + b()); }";
    passes(&[
        ("main.cpp", cpp),
        ("a.c", "int a() { return 0; }"),
        ("b.c", "int b() { return 0; }"),
    ]);
    let own_index = "int index(void); int main() { printf(\"%d\", index()); }";
    passes(&[("main.c", own_index), ("index.c", "int index(void) { return 0; }")]);
    passes(&[("x/main.cpp", "#include \"y.cpp\""), ("x/y.cpp", RIGHT_C)]);
}

#[test]
fn a_maven_project_is_built_without_its_tests() {
    if has("javac -version") {
        let game = "package a; import b.*; public class Game {
            public static void main(String[] words) { System.out.println(Board.solve()); } }";
        passes(&[
            ("src/main/java/a/Game.java", game),
            (
                "src/main/java/b/Board.java",
                "package b; public class Board { public static int solve() { return new Cell().x; } }",
            ),
            ("src/main/java/b/Parts.java", "package b; class Cell { int x; }"),
            (
                "src/test/java/a/GameTest.java",
                "package a; import org.junit.Test; class GameTest { Game game; }",
            ),
            ("src/main/java/old/Game.java", "package old; public class Game { oops }"),
            ("starter/b/Board.java", "package b; public class Board {}"),
        ]);
    }
}

#[test]
fn a_class_whose_name_no_file_can_have_is_its_authors_fault() {
    if has("javac -version") {
        expect(&[("a.java", format!("public class {} {{}}", "A".repeat(300)))], 1, "CE");
    }
}

#[test]
fn a_full_java_heap_is_a_memory_verdict_in_any_thread() {
    if has("javac -version") {
        let code = "class A { public static void main(String[] words) {
            new Thread(() -> System.out.println(new long[1 << 27].length)).start(); } }";
        let ran = expect(&[("a.java", code)], 1, "MLE");
        assert!(!ran.stdout.contains("-Xmx"), "{}", ran.stdout);
    }
}

#[test]
fn a_cargo_project_is_built_with_its_library() {
    if has("rustc --version") {
        passes(&[
            ("Cargo.toml", "[package]\nname = \"the-game\"\nedition = \"2024\"\n[dependencies]\n"),
            ("src/lib.rs", "#![deny(warnings)]\npub mod board; fn unused() {}"),
            ("src/board.rs", "pub const ANSWER: u8 = 0;"),
            ("src/main.rs", "fn main() { println!(\"{}\", the_game::board::ANSWER); }"),
            ("tests/all.rs", "use proptest::prelude::*;"),
        ]);
    }
}

#[test]
fn a_go_module_is_built_whatever_version_it_names() {
    if has("go version") {
        let main = "package main\nimport \"x.org/game/board\"\nfunc main() { show(board.Answer) }";
        passes(&[
            ("hw/go.mod", "module x.org/game\ngo 1.99.1\nrequire x.org/testify v1.9.0\n"),
            ("hw/cmd/main.go", main),
            ("hw/cmd/show.go", "package main\nimport \"fmt\"\nfunc show(n int) { fmt.Println(n) }"),
            ("hw/cmd/main_test.go", "package main\nimport \"x.org/testify\""),
            ("hw/board/board.go", "package board\nconst Answer = 0"),
        ]);
        expect(&[("a.go", "package game\nfunc main() {}")], 1, "CE");
    }
}

#[test]
fn a_python_package_is_run_as_its_imports_need() {
    let board = ("src/game/board.py", "ANSWER = 0");
    let package = ("src/game/__init__.py", "");
    passes(&[("src/game/__main__.py", "from .board import ANSWER\nprint(ANSWER)"), board, package]);
    passes(&[("src/game/cli.py", "from game import board\nprint(board.ANSWER)"), board, package]);
    passes(&[("run.py", "from game import board\nprint(board.ANSWER)"), board, package]);
    passes(&[("main.py", "from . import board\nprint(board.ANSWER)"), ("board.py", board.1)]);
}

#[test]
fn the_program_is_the_start_that_answers_the_sample() {
    let others = [
        ("test_game.py", "import unittest\nunittest.main()"),
        ("main.py", "print('Hello')"),
        ("a/generate.py", "print(2, 2)"),
        ("demo.py", "print(5)"),
        ("broken.py", "print("),
    ];
    expect(&[&others[..], &[("z/game.py", RIGHT_PYTHON)]].concat(), 0, "starts in z/game.py");
    // A program that fails is told from the others by reading its input.
    expect(&[("game.py", "input()\n1 / 0"), others[0], others[1]], 1, "RTE");
    expect(&[("a.py", RIGHT_PYTHON), ("b.py", "input()\nprint(1 - 1)")], 0, "b.py answers too");
    let run = "import board\ninput()\nprint(board.ANSWER)";
    let versions = [
        ("a/run.py", run),
        ("a/board.py", "ANSWER = 0"),
        ("b/run.py", run),
        ("b/board.py", "ANSWER = 1 - 1"),
    ];
    expect(&versions, 0, "b/run.py answers too");
    expect(&[("a.py", "print("), ("b.py", "print(")], 1, "CE");
}

#[test]
fn no_verdict_is_given_where_the_program_is_unclear() {
    let stub = ("main.py", "print('Hello')");
    expect(&[("a.py", RIGHT_PYTHON), ("b.py", "input()\nprint(7)")], 2, "unclear");
    expect(&[stub, ("game.py", "print(")], 2, "game.py does not compile");
    expect(&[("game.py", "def solve(): pass"), ("test.py", "assert True")], 2, "prints no answer");
    expect(&[("game.py", "print("), ("starter/game.py", "input()\nprint(7)")], 2, "unclear");
    expect(&[("notes.txt", "")], 2, "no source file");
}

#[test]
fn an_output_file_is_judged_in_place_of_standard_output() {
    let dir = folder(&[("in", "2\n..\n..\n0 0 0 1\n")]);
    for (script, verdict) in [
        ("yes seen | head -c 3000000; echo 1 >$OUTPUT_PATH", "AC"),
        (": >$OUTPUT_PATH; echo 1", "AC"),
        ("echo 1; echo 2 >$OUTPUT_PATH", "WA"),
        ("yes >$OUTPUT_PATH", "OLE"),
        ("yes | head -c 3000000", "OLE"),
    ] {
        let line = format!("minlink stress --problem castle --input class/in -- sh -c '{script}'");
        let ran = shell(&dir, &line);
        assert!(ran.stdout.starts_with(verdict), "{script}: {ran:#?}");
    }
}

#[test]
fn the_memory_of_all_processes_counts_and_a_shared_page_once() {
    let forks = |before: &str, after: &str| {
        format!(
            "import os, time\n{before}\nfor _ in range(3):\n    if not os.fork():\n        {after}\n        \
             time.sleep(1)\n        os._exit(0)\nfor _ in range(3): os.wait()\nprint(0)"
        )
    };
    let hold = "held = b'x' * (40 << 20)";
    let spawns = "import subprocess\nheld = b'x' * (70 << 20)
for _ in range(200): subprocess.run('true')\nprint(0)";
    for (code, verdict) in
        [(spawns.into(), "AC"), (forks(hold, "pass"), "AC"), (forks("", hold), "MLE")]
    {
        let line = "minlink grade class --dir marks --problem typical90-043 --tests tests \
                    --no-sandbox --memory-limit 100M >&2; cat marks/grades.csv";
        let dir = folder(&[("a.py", code)]);
        let ran = shell(&dir, line);
        assert!(ran.stdout.contains(&format!(",{verdict},")), "{ran:#?}");
    }
}
