//! `minlink suite` and `minlink flaw`.

use std::fs;

use tempfile::tempdir;

use crate::run::{listing, minlink, minlink_with_input, shell};

#[test]
fn the_suite_is_small_valid_answered_and_seeded() {
    let dir = tempdir().unwrap();
    let ran = shell(
        &dir,
        "set -e; minlink suite --dir a --seed 5; minlink suite --dir b --seed 5; minlink suite --dir c
         minlink validate a/*.in; minlink solve a --dir solved --solver reference",
    );
    assert_eq!(ran.code, Some(0), "{ran:#?}");
    let read = |folder: &str, name: &str| fs::read(dir.path().join(folder).join(name)).unwrap();
    let names = listing(dir.path().join("a"));
    assert!(names.len() <= 60 && names.contains(&"1.in".into()));
    assert!(names.iter().map(|name| read("a", name).len()).sum::<usize>() <= 2_000_000);
    assert!(names.iter().all(|name| read("a", name) == read("b", name)));
    assert!(names.iter().any(|name| read("a", name) != read("c", name)));
    let mut answers = names.iter().filter(|name| name.ends_with(".ans"));
    assert!(answers.all(|name| read("a", name) == read("solved", name)));
}

#[test]
fn a_new_seed_is_drawn_printed_and_recorded() {
    let dir = tempdir().unwrap();
    let seed_of = |flags: &str| {
        let printed = shell(&dir, &format!("minlink suite --dir a --zip a.zip {flags}")).stdout;
        let seed =
            printed.split("with seed ").nth(1).unwrap().split(' ').next().unwrap().to_owned();
        let record = fs::read_to_string(dir.path().join("a/.minlink-files.csv")).unwrap();
        assert!(record.lines().skip(2).all(|row| row.ends_with(&format!(",{seed}"))), "{record}");
        assert!(fs::read(dir.path().join("a.zip")).unwrap().ends_with(seed.as_bytes()));
        seed
    };
    assert_ne!(seed_of(""), seed_of("--answer-suffix .out"));
    let names = listing(dir.path().join("a"));
    assert!(!names.iter().any(|name| name.ends_with(".ans")), "the first suite's answers are left");
}

#[test]
fn the_files_that_no_seed_changes_catch_every_flaw_in_every_orientation() {
    let dir = tempdir().unwrap();
    let ran = shell(
        &dir,
        "set -e; minlink suite --dir a --seed 8 >&2; minlink suite --dir b --seed 9 >&2
         for n in 1 2 3 4 5 6 7; do [ \"$(cksum < a/$n.in)\" = \"$(cksum < b/$n.in)\" ]; done
         minlink flaw audit --all-orientations a/[1-7].in",
    );
    assert_eq!(ran.code, Some(0), "{ran:#?}");
    let flaws = minlink(&dir, &["flaw", "list"]).stdout.lines().count();
    assert_eq!(ran.stdout.matches("  caught  ").count(), flaws);
}

#[test]
fn the_kattis_package_holds_the_same_tests() {
    let dir = tempdir().unwrap();
    let ran = shell(
        &dir,
        "set -e; minlink suite --seed 1 --dir plain; minlink suite --seed 1 --dir game --format kattis
         minlink suite --seed 1 --dir game --format kattis; minlink gen -q --seed 1 --dir game/more
         [ -z \"$(find game -name '.*')\" ]; rm -r game/more; cd game
         [ \"$(cat data/*/*.in | wc -c)\" = \"$(cat ../plain/*.in | wc -c)\" ]
         ls data/sample/01-sample.ans problem_statement/problem.en.tex submissions/accepted/*.cpp",
    );
    assert_eq!((ran.code, &*ran.stderr), (Some(0), ""));
    let top = [
        "data",
        "input_validators",
        "minlink-files.csv",
        "problem.yaml",
        "problem_statement",
        "submissions",
    ];
    assert_eq!(listing(dir.path().join("game")), top);
}

#[test]
fn an_audit_names_the_survivors_and_the_pair_that_caught_the_rest() {
    let audit = |flags: &[&str], input: &str| {
        minlink_with_input(".", &[&["flaw", "audit"], flags].concat(), input.as_bytes())
    };
    let fate = |stdout: &str, name: &str| {
        let line = stdout.lines().find(|line| line.split(' ').next() == Some(name)).unwrap();
        line[name.len()..].trim().to_owned()
    };
    let over_the_top = "3 2\nXXX\nXXX\n1 1 2 1\n1 1 3 1\n0 0 0 0\n0 0\n";
    let ran = audit(&[], over_the_top);
    assert_eq!(ran.code, Some(1));
    assert_eq!(fate(&ran.stdout, "no-ring-top"), "caught    <stdin>, board 1, pair 2: 5 for 3");
    assert_eq!(fate(&ran.stdout, "no-ring-bottom"), "SURVIVES");
    let turned = audit(&["--all-orientations"], over_the_top);
    assert_eq!(fate(&turned.stdout, "no-ring-top"), "SURVIVES  in 6 of 8 orientations");
    assert_eq!(audit(&[], "2 1\nXX\n1 1 9 9\n").code, Some(2));
}

#[test]
fn compressed_answers_are_written_and_replaced_in_a_folder_but_refused_in_an_archive() {
    let dir = tempdir().unwrap();
    let suite =
        |flags: &str| shell(&dir, &format!("minlink suite --answer-suffix .ans.gz {flags}"));
    for (flags, code) in [("--dir a --seed 1", 0), ("--dir a --seed 2", 0), ("--zip a.zip", 2)] {
        let ran = suite(flags);
        assert_eq!(ran.code, Some(code), "{ran:#?}");
    }
    assert!(fs::read(dir.path().join("a/1.ans.gz")).unwrap().starts_with(&[0x1f, 0x8b]));
}

#[test]
fn a_flaw_is_no_solver_and_a_solver_no_flaw() {
    assert_eq!(minlink(".", &["solve", "--solver", "memo-dfs"]).code, Some(2));
    assert_eq!(minlink(".", &["flaw", "run", "reference"]).code, Some(2));
}

#[test]
fn an_archive_holds_the_same_files_as_the_folder() {
    let dir = tempfile::tempdir().unwrap();
    let suite = |flags: &str| crate::run::shell(&dir, &format!("minlink suite {flags}")).code;
    assert_eq!(suite("--dir plain --zip tests.zip --answer-suffix out"), Some(0));
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(dir.path().join("tests.zip")).unwrap()).unwrap();
    let names = crate::run::listing(dir.path().join("plain"));
    assert!(names.contains(&"24.out".into()) && names.len() == 48 && zip.len() == 48);
    for name in names {
        let unpacked = std::io::read_to_string(zip.by_name(&name).unwrap()).unwrap();
        assert_eq!(unpacked, std::fs::read_to_string(dir.path().join("plain").join(name)).unwrap());
    }
    for refused in
        ["--answer-suffix .in", "--answer-suffix /x", "--answer-suffix .out --format kattis"]
    {
        assert_eq!(suite(&format!("--zip other.zip {refused}")), Some(2), "{refused}");
    }
}
