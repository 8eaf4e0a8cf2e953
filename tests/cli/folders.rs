//! How every command reads a folder.

use std::fs;

use tempfile::TempDir;

use crate::run::shell;

/// In the order in which they should be read.
const TESTS: [&str; 5] = ["2.in", "10.in", "group2/1.in", "group10/1.in", "group10/deep/a.IN"];

/// The tests in `d`, among things that are none.
fn folder() -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    for name in TESTS.into_iter().chain([".git/1.in", "group2/.1.in", "group2/notes.txt"]) {
        let path = dir.path().join("d").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, include_str!("../../data/sample.in")).unwrap();
    }
    let odd =
        "mkfifo d/pipe.in; ln -s .. d/group2/up; ln -s absent d/broken; ln -s absent d/.#2.in";
    assert_eq!(shell(&dir, odd).code, Some(0));
    dir
}

#[test]
fn tests_are_found_at_any_depth_in_natural_order() {
    let dir = folder();
    let ran = shell(&dir, "minlink validate d");
    let names = ran.stdout.lines().filter_map(|line| line.strip_prefix("d/")?.split(':').next());
    assert_eq!((ran.code, Vec::from_iter(names)), (Some(0), TESTS.into()), "{ran:?}");
    assert_eq!(ran.stderr, "warning: d/pipe.in is left out: not a regular file\n");
}

#[test]
fn a_linked_folder_is_read_and_a_broken_link_to_a_test_is_an_error() {
    let dir = folder();
    let ran = shell(&dir, "mkdir e; ln -s ../d/group10 e/linked; minlink validate e");
    assert!(ran.code == Some(0) && ran.stdout.contains("2 of 2 inputs"), "{ran:?}");
    let ran = shell(&dir, "ln -s absent e/3.in; minlink validate e");
    assert!(ran.code == Some(2) && ran.stderr.contains("cannot read e/3.in"), "{ran:?}");
}

#[test]
fn answers_mirror_the_layout() {
    let line =
        "minlink solve d/ d/group2/1.in --dir out && cd out && find . -type f | LC_ALL=C sort";
    let expected =
        "./1.ans\n./10.ans\n./2.ans\n./group10/1.ans\n./group10/deep/a.ans\n./group2/1.ans\n";
    let dir = folder();
    assert_eq!(shell(&dir, line).stdout, expected);
}

#[test]
fn bench_and_audit_read_nested_tests_and_programs() {
    let dir = folder();
    let ran = shell(
        &dir,
        "mkdir -p p/accepted; printf '#!/bin/sh\\nexec minlink solve\\n' > p/accepted/a; chmod +x p/accepted/a
         minlink bench d --programs p --runs 1 --warmup 0 --dir results",
    );
    assert!(ran.code == Some(0) && ran.stdout.contains("5 of 5"), "{ran:?}");
    assert!(ran.stdout.contains("accepted/a"), "{ran:?}");
    let ran = shell(&dir, "echo nonsense > d/group10/deep/a.IN; minlink flaw audit d");
    assert!(ran.code == Some(2) && ran.stderr.contains("deep/a.IN:1:"), "{ran:?}");
}

#[test]
fn a_pipe_with_the_name_of_one_of_our_files_is_refused() {
    let dir = folder();
    for (pipe, command) in [
        ("2.ans", "solve d --dir out"),
        ("minlink.1", "man --dir out"),
        ("1.in", "suite --dir out"),
        ("bench.json", "report out"),
    ] {
        let ran = shell(&dir, &format!("mkdir -p out; mkfifo out/{pipe}; minlink {command}"));
        assert!(ran.code == Some(2) && ran.stderr.contains(pipe), "{command}: {ran:?}");
    }
}
