//! `shard plan`, `run` and `merge`, held against `solve`.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::run::{Ran, listing, minlink, shell};

const MANY_BOARDS: &str = "--size 1..20x1..20 --boards 2000 --pairs 0..12";
const ONE_BOARD: &str = "--family random --size 30x20 --boards 1 --pairs 40000";

/// A folder with the generated file `in`.
fn generated(recipe: &str) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    succeed(&dir, &format!("minlink gen --seed 7 {recipe} -o in"));
    dir
}

fn succeed(dir: impl AsRef<Path>, line: &str) -> Ran {
    let ran = shell(dir, &format!("set -e; {line}"));
    assert_eq!(ran.code, Some(0), "{line}: {}", ran.stderr);
    ran
}

fn refuse(dir: impl AsRef<Path>, line: &str, reason: &str) {
    let ran = shell(dir, line);
    assert_eq!((ran.code, &*ran.stdout), (Some(2), ""), "{line}: {}", ran.stderr);
    assert!(ran.stderr.contains(reason), "{line}: {}", ran.stderr);
}

/// Plans `in` into `work`, and runs every part.
fn finish(dir: &TempDir, parts: u32, flags: &str) -> Ran {
    let plan = format!("minlink shard plan in --parts {parts} --dir work {flags}");
    let runs = format!("for i in $(seq 0 {}); do minlink shard run work $i -q; done", parts - 1);
    succeed(dir, &format!("{plan}; {runs}"))
}

fn assert_merge_equals_solve(dir: &TempDir, part_counts: &[u32], flags: &str) {
    let solved = succeed(dir, &format!("minlink solve in {flags}"));
    for &parts in part_counts {
        assert_eq!(finish(dir, parts, flags).stderr, solved.stderr, "warnings, {parts} parts");
        let merged = succeed(dir, "minlink shard merge work -o out; cat out");
        assert!(merged.stdout == solved.stdout, "{parts} parts, {flags}");
    }
}

fn starts(dir: &TempDir) -> Vec<Value> {
    let text = fs::read(dir.path().join("work/plan")).unwrap();
    let plan: Value =
        serde_json::Deserializer::from_slice(&text).into_iter().next().unwrap().unwrap();
    plan["starts"].as_array().unwrap().clone()
}

fn edit(dir: &TempDir, name: &str, change: impl FnOnce(String) -> String) {
    let path = dir.path().join(name);
    fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
}

fn assert_exact_clean_and_crlf(recipe: &str) {
    let dir = generated(recipe);
    assert_merge_equals_solve(&dir, &[1, 2, 7, 100], "");
    edit(&dir, "in", |text| text.replace('\n', "\r\n"));
    assert_merge_equals_solve(&dir, &[1, 2, 7, 100], "");
}

#[test]
fn many_boards_merge_exactly() {
    assert_exact_clean_and_crlf(MANY_BOARDS);
}

#[test]
fn one_board_with_many_pairs_merges_exactly() {
    assert_exact_clean_and_crlf(ONE_BOARD);
}

#[test]
fn other_formats_and_solvers_merge_exactly() {
    let dir = generated("--size 9x9 --boards 3 --pairs 50");
    assert_merge_equals_solve(&dir, &[7], "--format csv --paths");
    assert_merge_equals_solve(&dir, &[4], "--format csv --shortest");
    assert_merge_equals_solve(&dir, &[7], "--format jsonl --solver reference");
}

#[test]
fn tolerated_forms_merge_exactly_and_warn_alike() {
    let boards =
        "3 1\nx.X\n1,1,3,1\n\n1 1 2 1\n3 1 3 1\n0 0 0 0\n\n1 2\n\n\n0 0 0 0\n2 1\nXX\n1 1 2 1";
    let dir = tempfile::tempdir().unwrap();
    for text in [
        format!("\u{feff}Title\n{boards}"),
        format!("{boards}\n0 0 0 0"),
        format!("{boards}\n0 0 0 0\n0 0\n{boards}\n0 0 0 0\n0 0\n"),
        "0 0\n".into(),
    ] {
        fs::write(dir.path().join("in"), text).unwrap();
        assert_merge_equals_solve(&dir, &[1, 3, 25], "");
    }
}

#[test]
fn cuts_follow_the_work_and_spare_small_boards() {
    let dir = generated(MANY_BOARDS);
    succeed(&dir, "minlink shard plan in --parts 7 --dir work");
    assert!(starts(&dir).iter().all(|cut| cut["pairs"].is_null()));

    // A few kilobytes of pairs on a stripped board, which are nearly all the work.
    let large = format!("4000 4000\nXX{}{}0 0 0 0\n", "\n".repeat(4000), "1 1 2 1\n".repeat(400));
    edit(&dir, "in", |text| large + &text);
    succeed(&dir, "minlink shard plan in --parts 4 --dir work");
    for (cut, even) in starts(&dir)[1..].iter().zip([100, 200, 300]) {
        assert_eq!(cut["boards"], 1);
        assert!(cut["pairs"].as_u64().unwrap().abs_diff(even) <= 3, "{cut}");
    }
}

#[test]
fn timings_have_one_row_for_a_board_that_was_cut() {
    let dir = generated("--size 12x12 --boards 3 --pairs 300");
    finish(&dir, 7, "--timings --pair-timings");
    let files = "-o out --timings boards --pair-timings pairs";
    let facts =
        "cut -d, -f1-5 boards; cut -d, -f1-7 pairs; head -qn1 boards pairs; rm boards pairs";
    let merged = succeed(&dir, &format!("minlink shard merge work {files}; {facts}"));
    assert_eq!(merged.stdout, succeed(&dir, &format!("minlink solve in {files}; {facts}")).stdout);

    finish(&dir, 2, "");
    refuse(&dir, "minlink shard merge work --timings boards", "without --timings");
}

#[test]
fn merge_lists_missing_and_damaged_parts_and_a_rerun_mends_them() {
    let dir = generated(MANY_BOARDS);
    finish(&dir, 10, "");
    edit(&dir, "work/part-2.answers", |text| text.replacen("1 segments", "2 segments", 1));
    edit(&dir, "work/part-3.answers", |text| text[..text.len() / 2].into());
    succeed(&dir, "cd work; rm part-0.*; : >part-4.answers; cp part-6.answers part-7.answers");
    refuse(&dir, "minlink shard merge work -o out", "parts: 0,2-4,7\n");
    refuse(&dir, "minlink shard merge work", "parts: 0,2-4,7\n");
    assert_eq!(listing(&dir), ["in", "work"]);

    succeed(&dir, "for i in 0 2 3 4 7; do minlink shard run work $i; done");
    succeed(&dir, "minlink shard merge work >out; minlink solve in | cmp - out");
}

#[test]
fn the_same_plan_keeps_finished_parts_and_another_does_not() {
    let dir = generated(MANY_BOARDS);
    finish(&dir, 2, "");
    let again =
        succeed(&dir, "minlink shard plan in --parts 2 --dir work -j 1; minlink shard run work 1");
    assert_eq!(again.stderr, "part 1 is already finished\n");
    succeed(&dir, "minlink shard plan in --parts 2 --dir work --format csv");
    refuse(&dir, "minlink shard merge work", "parts: 0-1\n");
}

#[test]
fn a_part_can_run_several_times_at_once() {
    let dir = generated(ONE_BOARD);
    succeed(&dir, "minlink shard plan in --parts 1 --dir work");
    succeed(
        &dir,
        "for i in 1 2 3 4; do minlink shard run work 0 & all=\"$all $!\"; done; for id in $all; do wait $id; done",
    );
    assert_eq!(listing(dir.path().join("work")), ["part-0.answers", "plan"]);
    succeed(&dir, "minlink shard merge work >out; minlink solve in | cmp - out");
}

#[test]
fn a_changed_input_is_refused_even_with_its_old_size_and_time() {
    let dir = tempfile::tempdir().unwrap();
    let text = format!("3 1\nX X\n{}3 1 1 1\n0 0 0 0\n0 0\n", "1 1 3 1\n".repeat(20));
    fs::write(dir.path().join("in"), &text).unwrap();
    succeed(&dir, "touch -r in time; minlink shard plan in --parts 2 --dir work");
    for (old, new) in [("X X", "XXX"), ("3 1 1 1", "1 1 3 1"), ("\n0 0\n", "\n0 0\n\n")] {
        edit(&dir, "in", |_| text.replace(old, new));
        refuse(&dir, "touch -r time in; minlink shard run work 1", "has changed");
    }
    edit(&dir, "in", |_| text);
    refuse(&dir, "touch -t 200001010000 in; minlink shard run work 1", "has changed");
    assert_eq!(listing(dir.path().join("work")), ["plan"]);
    succeed(&dir, "touch -r time in; minlink shard run work 1");
}

#[test]
fn plan_refuses_what_solve_refuses() {
    let dir = generated(MANY_BOARDS);
    let good = fs::read_to_string(dir.path().join("in")).unwrap();
    let good = good.strip_suffix("0 0\n").unwrap();
    for (text, flag) in [
        (format!("{good}1 1\nX\n1 1 2 2\n"), "-q"),
        (format!("{good}1 1\n?\n"), "-q"),
        (good.into(), "--strict"),
        (String::new(), "-q"),
    ] {
        edit(&dir, "in", |_| text);
        let solved = minlink(&dir, &["solve", "in", flag]);
        assert_eq!(solved.code, Some(2));
        refuse(&dir, &format!("minlink shard plan in --parts 3 --dir work {flag}"), &solved.stderr);
        assert_eq!(listing(&dir), ["in"]);
    }
}

#[test]
fn plan_refuses_what_it_cannot_map() {
    let dir = generated("--boards 1");
    fs::write(dir.path().join("wide"), b"\xff\xfe0\0 \x000\0").unwrap();
    refuse(&dir, "minlink shard plan wide --parts 2 --dir work", "UTF-16");
    refuse(&dir, "cat in | minlink shard plan - --parts 2 --dir work", "not a regular file");
    refuse(&dir, "mkfifo pipe; minlink shard plan pipe --parts 2 --dir work", "not a regular file");
}

#[test]
fn bad_plans_indexes_and_outputs_are_refused() {
    let dir = generated("--boards 4");
    refuse(&dir, "minlink shard run work 0", "cannot read the plan");
    finish(&dir, 2, "");
    refuse(&dir, "minlink shard run work 2", "parts are 0 to 1");
    for kept in ["in", "work/plan", "work/part-1.answers"] {
        refuse(&dir, &format!("minlink shard merge work -o {kept}"), "would be overwritten");
    }
    edit(&dir, "work/plan", |text| text.replace("\"judge\"", "\"jsonl\""));
    refuse(&dir, "minlink shard run work 0", "damaged");
    edit(&dir, "work/plan", |text| text.replace("\"version\": 2", "\"version\": 4"));
    refuse(&dir, "minlink shard merge work", "needs a later minlink");
}

#[test]
fn a_half_finished_folder_of_version_1_can_be_finished() {
    let dir = tempfile::tempdir().unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/shards-v1");
    for name in listing(&stored) {
        fs::copy(stored.join(&name), dir.path().join(name)).unwrap();
    }
    refuse(&dir, "minlink shard merge .", "parts: 1-2\n");
    succeed(&dir, "TZ=UTC touch -t 197001010000 in; minlink shard run . 1; minlink shard run . 2");
    succeed(&dir, "minlink shard merge . -o out --timings boards; minlink solve in | cmp - out");
}

#[test]
fn a_named_pipe_in_the_folder_is_refused_without_waiting() {
    let dir = tempfile::tempdir().unwrap();
    let plan = "shard plan 1.in --parts 1 --dir work";
    let start = format!("minlink gen --seed 1 -o 1.in; minlink {plan}; mkfifo work/part-0.answers");
    assert_eq!(shell(&dir, &start).code, Some(0));
    let refuses = |command: &str| {
        let ran = shell(&dir, &format!("minlink {command}"));
        let is_explained =
            ["regular file", "named pipe"].iter().any(|words| ran.stderr.contains(words));
        assert!(ran.code == Some(2) && is_explained, "{command}: {ran:?}");
    };
    ["shard run work 0", "shard merge work"].into_iter().for_each(refuses);
    shell(&dir, "rm work/plan; mkfifo work/plan");
    ["shard run work 0", "shard merge work", plan].into_iter().for_each(refuses);
}
