//! How every command reads a folder, and fills the one that `--dir` names.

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
        "minlink solve d/ d/group2/1.in --dir out && cd out && find * -type f | LC_ALL=C sort";
    let expected = "1.ans\n10.ans\n2.ans\ngroup10/1.ans\ngroup10/deep/a.ans\ngroup2/1.ans\n";
    let dir = folder();
    assert_eq!(shell(&dir, line).stdout, expected);
}

#[test]
fn bench_and_audit_read_nested_tests_and_programs() {
    let dir = folder();
    let ran = shell(
        &dir,
        "mkdir -p p/accepted; printf '#!/bin/sh\\nexec minlink solve\\n' > p/accepted/a; chmod +x p/accepted/a
         minlink bench d --programs p --no-sandbox --runs 1 --warmup 0 --dir results",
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

/// A command that writes into `out`, one that gives other bytes there, and a file that they write.
const WRITERS: [(&str, &str, &str); 6] = [
    ("gen --boards 2 --seed 1", "gen --boards 2 --seed 2", "2.in"),
    ("suite --seed 1", "suite --seed 2", "24.ans"),
    ("suite --format kattis", "suite --format kattis", "problem.yaml"),
    ("solve d --format csv", "solve d --format csv --paths", "group2/1.csv"),
    ("shard plan d/2.in --parts 1", "shard plan d/2.in --parts 2", "plan"),
    ("man", "man", "minlink-solve.1"),
];

#[test]
fn a_command_replaces_its_own_files_and_others_only_by_force() {
    for (first, second, name) in WRITERS {
        let dir = folder();
        let run = |line: &str| shell(&dir, line);
        let state = || run("find out -type f -exec cksum {} + | sort; find out | sort").stdout;
        let path = dir.path().join("out").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();

        // The first time, the user has made the file. The second time, they have changed ours.
        for command in [first, second] {
            run(&format!("echo mine >> out/{name}"));
            let before = state();
            let ran = run(&format!("minlink {command} --dir out"));
            assert_eq!(ran.code, Some(2), "{command}: {ran:?}");
            assert!(ran.stderr.contains(name) && ran.stderr.contains("--force"), "{ran:?}");
            assert_eq!(state(), before, "{command}");
            assert_eq!(run(&format!("minlink {command} --dir out --force")).code, Some(0));
            assert!(!fs::read_to_string(&path).unwrap().contains("mine\n"), "{command}");
        }
        let ran = run(&format!("mv out moved; minlink {first} --dir moved"));
        assert_eq!(ran.code, Some(0), "{first}: {ran:?}");
    }
}

#[test]
fn an_official_answer_that_agrees_with_ours_stays_the_users() {
    let dir = folder();
    let ran =
        shell(&dir, "minlink solve d/2.in > d/2.ans; chmod a-w d/2.ans; minlink solve d --dir d");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    let ran = shell(&dir, "minlink gen --seed 1 | tee d/2.in > d/10.in; minlink solve d --dir d");
    assert!(ran.code == Some(2) && ran.stderr.contains("d/2.ans"), "{ran:?}");
    assert!(!ran.stderr.contains("10.ans"), "{ran:?}");
}

#[test]
fn solves_may_share_a_folder_and_its_record_does_not_depend_on_their_order() {
    let dir = folder();
    let ran = shell(
        &dir,
        "set -e; mkdir e; for n in $(seq 12); do cp d/2.in e/$n.in; done
         for n in $(seq 12); do minlink solve e/$n.in --dir shared --inside & done; wait
         minlink solve e --dir shared -j 4; minlink solve e --dir alone -j 1; diff -r shared alone",
    );
    assert_eq!(ran.code, Some(0), "{ran:?}");
}

#[test]
fn a_report_that_was_edited_is_kept() {
    let dir = folder();
    let ran = shell(
        &dir,
        "minlink bench d/2.in -j 1 --runs 1 --dir out && minlink report out || exit 9
         echo note >> out/summary.csv; minlink report out",
    );
    assert!(ran.code == Some(2) && ran.stderr.contains("out/summary.csv"), "{ran:?}");
    assert_eq!(shell(&dir, "minlink report out --force").code, Some(0));
}
