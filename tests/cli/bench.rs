//! `minlink bench`.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use crate::run::{Ran, listing, shell};

const INPUT: &str = "4 3\nX  X\n  X \nX  X\n1 1 4 3\n1 1 4 1\n0 0 0 0\n0 0\n";
const INPUT_SHA256: &str = "5cdcc4f3d1e67d93e6198e481d34a0427494073c1b67604ce0d13101f128ce4b";
const ANSWERS: &str = "Board #1:\nPair 1: 3 segments.\nPair 2: 1 segments.\n\n";

/// A folder with `a.in` and its answers in `a.ans`.
pub fn folder() -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("a.in"), INPUT).unwrap();
    fs::write(dir.path().join("a.ans"), ANSWERS).unwrap();
    dir
}

pub fn expect(dir: &TempDir, code: i32, line: &str) -> Ran {
    let ran = shell(dir, line);
    assert_eq!(ran.code, Some(code), "{line}\n{}{}", ran.stdout, ran.stderr);
    ran
}

/// The named columns of a CSV file in `dir/out`, each row joined by spaces.
pub fn columns(dir: impl AsRef<Path>, file: &str, names: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_path(dir.as_ref().join("out").join(file)).unwrap();
    let header = reader.headers().unwrap().clone();
    let index = |name| header.iter().position(|column| column == name).unwrap();
    let indexes = Vec::from_iter(names.split(' ').map(index));
    let line = |row: csv::StringRecord| Vec::from_iter(indexes.iter().map(|&i| &row[i])).join(" ");
    reader.records().map(|row| line(row.unwrap()).trim_end().into()).collect()
}

pub fn text(dir: &TempDir, path: &str) -> String {
    fs::read_to_string(dir.path().join(path)).unwrap()
}

pub fn json(dir: &TempDir, path: &str) -> Value {
    serde_json::from_str(&text(dir, path)).unwrap()
}

#[test]
fn a_benchmark_stores_its_runs_its_summary_and_its_setting() {
    let dir = folder();
    let ran = expect(&dir, 0, "minlink bench a.in --solver auto,ray -j 2,1 --runs 2 --dir out");
    let files = ["bench.json", "profile.json", "report.html", "runs.csv", "summary.csv"];
    assert_eq!(listing(dir.path().join("out")), files);
    let runs = "input,contender,threads,run,verdict,pairs,wrong_pairs,wall_s,user_s,system_s,peak_rss_bytes";
    assert!(text(&dir, "out/runs.csv").starts_with(runs));
    let summary = "input,contender,threads,verdict,median_s,mad_s,min_s,max_s,pairs_per_s,ratio";
    assert!(text(&dir, "out/summary.csv").starts_with(summary));
    assert_eq!(columns(&dir, "runs.csv", "input verdict pairs wrong_pairs"), ["a.in AC 2 0"; 8]);
    let rows = ["auto 1 2", "auto 2 2", "ray 1 2", "ray 2 2"];
    assert_eq!(columns(&dir, "summary.csv", "contender threads runs"), rows);

    let manifest = json(&dir, "out/bench.json");
    assert_eq!((&manifest["format"], &manifest["finished"]), (&1.into(), &true.into()));
    assert_eq!(manifest["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(manifest["inputs"][0]["sha256"], INPUT_SHA256);
    assert!(manifest["machine"]["vector_level"].is_string());
    let slowest = &json(&dir, "out/profile.json")["profiles"][0]["slowest"];
    assert_eq!(slowest[0]["rows"], serde_json::json!(["X..X", "..X.", "X..X"]));
    assert!(ran.stdout.starts_with("a.in: 1 board, 2 pairs"), "{}", ran.stdout);
    assert!(ran.stderr.contains("warning: 4 rows marked \"few runs\""), "{}", ran.stderr);
}

#[test]
fn each_failure_gets_its_verdict_and_no_rank_and_the_rest_go_on() {
    let dir = folder();
    let ran = expect(
        &dir,
        1,
        r#"minlink bench a.in --dir out --runs 2 --time-limit 1s --memory-limit 30M \
            --program 'wrong=sed s/3/2/ a.ans' \
            --program 'spaced=sed "s/$/ /" a.ans' \
            --program 'crash=sh -c "cat a.ans; echo oops >&2; exit 3"' \
            --program 'loop=sh -c "while :; do :; done"' \
            --program 'hog=dd if=/dev/zero of=/dev/null bs=64M count=1' \
            --program 'flood=yes' \
            --program 'late=sh -c "echo >> calls; [ $(wc -l < calls) = 3 ] || cat a.ans"' \
            --program 'right=cat a.ans'"#,
    );
    let expected = [
        "wrong WA 1",
        "spaced PE 0",
        "crash RTE 0",
        "loop TLE 2",
        "hog MLE 2",
        "flood OLE 2",
        "late WA 2",
        "right AC 0 1.000",
    ];
    assert_eq!(columns(&dir, "summary.csv", "contender verdict wrong_pairs ratio"), expected);
    assert!(ran.stdout.contains("1 of 2 pairs wrong\n"), "{}", ran.stdout);
    assert!(ran.stdout.contains("wrong: line 2: expected"), "{}", ran.stdout);
    assert!(ran.stdout.contains("exited with code 3: oops"), "{}", ran.stdout);
}

#[test]
fn runs_are_interleaved_after_a_warm_up() {
    let dir = folder();
    expect(
        &dir,
        0,
        r#"minlink bench a.in --dir out --runs 2 --threads 2,3 \
            --program 'a=sh -c "echo a >> order; cat a.ans"' \
            --program 'b=sh -c "echo b{threads} >> order; cat a.ans"'"#,
    );
    assert_eq!(text(&dir, "order").replace('\n', " "), "a b2 b3 b2 b3 a b3 a b2 ");
    let rows = ["b 2 1", "b 3 1", "a 1 1", "b 3 2", "a 1 2", "b 2 2"];
    assert_eq!(columns(&dir, "runs.csv", "contender threads run"), rows);
}

#[test]
fn folders_give_their_inputs_and_their_executables() {
    let dir = folder();
    let ran = expect(
        &dir,
        1,
        r#"mkdir one two subs && cp a.in a.ans one && cp a.in two && cp a.in two/b.in &&
           printf '#!/bin/sh\ncat <<END\n%s\n\nEND\n' "$(cat a.ans)" > 'subs/good one' &&
           printf '#!/no/such/interpreter\n' > subs/broken &&
           chmod +x subs/* && touch subs/notes.txt &&
           minlink bench one two --programs subs --runs 1 --dir out"#,
    );
    let rows = ["one/a.in", "two/a.in", "b.in"]
        .map(|input| [format!("{input} broken RTE"), format!("{input} good one AC")]);
    assert_eq!(columns(&dir, "summary.csv", "input contender verdict"), rows.concat());
    assert!(ran.stderr.contains("subs/notes.txt"), "{}", ran.stderr);
}

#[test]
#[cfg(target_os = "linux")]
fn the_programs_of_a_folder_are_confined_unless_that_is_declined() {
    let dir = folder();
    let marks = || listing(dir.path().join("marks"));
    let source = |name: &str| {
        let mark = dir.path().join("marks").join(name);
        let mark = format!("fopen({mark:?}, \"w\")");
        format!("#include <stdio.h>\nint main(void) {{ {mark}; fputs({ANSWERS:?}, stdout); }}\n")
    };
    expect(&dir, 0, "mkdir subs marks; echo PRIVATE > notes; ln -s ../notes subs/link.c");
    for (path, name) in [("subs/source.c", "source"), ("binary.c", "binary"), ("own.c", "own")] {
        fs::write(dir.path().join(path), source(name)).unwrap();
    }
    let bench = "minlink bench a.in --programs subs --program own.c --runs 1 --force --dir out";
    let ran = expect(&dir, 0, &format!("cc binary.c -o subs/binary && {bench}"));
    assert!(ran.stderr.contains("subs/link.c"), "{}", ran.stderr);
    assert_eq!(marks(), ["own"]);
    expect(&dir, 0, &format!("rm subs/link.c; {bench} --no-sandbox"));
    assert_eq!(marks(), ["binary", "own", "source"]);
}

#[test]
fn a_piped_input_serves_every_run() {
    let dir = folder();
    expect(&dir, 0, "cat a.in | minlink bench - -j 1 --runs 2 --dir out");
    assert_eq!(columns(&dir, "runs.csv", "contender verdict pairs"), ["auto AC 2"; 2]);
    assert_eq!(json(&dir, "out/bench.json")["inputs"][0]["sha256"], INPUT_SHA256);
}

#[test]
fn a_solver_that_cannot_take_a_board_is_skipped() {
    let dir = folder();
    let ran = expect(
        &dir,
        0,
        "minlink gen --size 300x300 --boards 1 --pairs 2 --seed 1 -o wide.in &&
         minlink bench wide.in --solver all -j 1 --runs 1 --warmup 0 --dir out",
    );
    let measured = columns(&dir, "summary.csv", "contender");
    let manifest = json(&dir, "out/bench.json");
    let skips = manifest["skips"].as_array().unwrap();
    assert!(!skips.is_empty() && ran.stdout.contains("cannot take this board"), "{}", ran.stdout);
    assert_eq!(measured.len() + skips.len(), manifest["contenders"].as_array().unwrap().len());

    let unsuited = skips[0]["contender"].as_str().unwrap();
    let ran = expect(&dir, 2, &format!("minlink bench wide.in --solver {unsuited} --dir alone"));
    assert!(ran.stdout.contains(&format!("skipped {unsuited}: board 1")), "{}", ran.stdout);
    assert!(ran.stderr.contains("nothing was measured"), "{}", ran.stderr);
}

#[test]
fn the_standard_set_has_two_sizes_that_gen_can_write_again() {
    let dir = folder();
    expect(
        &dir,
        1,
        "minlink bench --scale 0.001 --solver auto,ray --program silent=true \
         -j 1 --runs 1 --warmup 0 --dir out",
    );
    let rows = ["tiny", "judge", "batch", "flood", "maze", "giant"].map(|shape| {
        ["-small auto AC", "-small ray AC", "-small silent WA", " auto AC"]
            .map(|row| format!("{shape}{row}"))
    });
    let mut rows = rows.concat();
    rows.retain(|row| row != "giant-small silent WA");
    assert_eq!(columns(&dir, "summary.csv", "input contender verdict"), rows);

    let inputs = &json(&dir, "out/bench.json")["inputs"];
    for input in [&inputs[1], &inputs[8]] {
        let ran = expect(&dir, 0, &format!("{} | sha256sum", input["origin"].as_str().unwrap()));
        assert_eq!(ran.stdout[..64], input["sha256"]);
    }
}

#[test]
fn the_stored_folder_does_not_grow_with_the_boards() {
    let dir = folder();
    expect(
        &dir,
        0,
        "minlink gen --family random --size 3x3 --boards 50000 --pairs 0..1 --seed 1 -o many.in &&
         minlink bench many.in -j 2 --runs 1 --warmup 0 --dir out",
    );
    let profile = &json(&dir, "out/profile.json")["profiles"][0];
    let bins = profile["per_board"]["bins"].as_array().unwrap();
    assert_eq!(bins.iter().map(|bin| bin["boards"].as_u64().unwrap()).sum::<u64>(), 50_000);
    assert_eq!(profile["slowest"].as_array().unwrap().len(), 3);
    assert_eq!(profile["slowest"][0]["total_ns"], profile["per_board"]["max_ns"]);
    let sizes = fs::read_dir(dir.path().join("out")).unwrap();
    assert!(sizes.map(|file| file.unwrap().metadata().unwrap().len()).sum::<u64>() < 100_000);
}

#[test]
fn earlier_results_outlive_every_refusal() {
    let dir = folder();
    fs::write(dir.path().join("bad.in"), "2 1\nXX\n1 1 9 9\n").unwrap();
    expect(&dir, 0, "minlink bench a.in -j 1 --runs 1 --dir out");
    let earlier = text(&dir, "out/runs.csv");
    let refusals = [
        ("a.in", "--force"),
        ("a.in bad.in --force", "bad.in:3:"),
        ("missing.in --force", "missing.in"),
        ("a.in a.in --force", "given twice"),
        ("out/runs.csv --force", "would be overwritten"),
        ("a.in --force --program a=./missing", "cannot run ./missing"),
        ("a.in --force --solver auto --program auto=cat", "two contenders"),
        ("a.in --force --programs out", "no executable"),
        ("a.in --force --runs 0", "--runs"),
    ];
    for (arguments, message) in refusals {
        let ran = expect(&dir, 2, &format!("minlink bench {arguments} --dir out"));
        assert!(ran.stderr.contains(message), "{arguments}: {}", ran.stderr);
        assert_eq!(text(&dir, "out/runs.csv"), earlier);
    }
    expect(&dir, 0, "minlink bench a.in --solver memo -j 1 --runs 1 --dir out --force");
    assert_eq!(columns(&dir, "runs.csv", "contender"), ["memo"]);
}

#[test]
fn an_interrupted_benchmark_keeps_its_rows_and_no_temporary_file() {
    let dir = folder();
    expect(
        &dir,
        128 + 15,
        r#"mkdir tmp; mkfifo stuck
           TMPDIR=$PWD/tmp minlink bench a.in --warmup 0 --dir out --program \
             'a=sh -c "echo >> calls; [ $(wc -l < calls) = 3 ] && echo > stuck && sleep 60; cat a.ans"' &
           timeout 60 cat stuck; kill $!; wait $!"#,
    );
    assert_eq!(columns(&dir, "runs.csv", "run verdict"), ["1 AC", "2 AC"]);
    assert_eq!(listing(dir.path().join("tmp")), [""; 0]);
    let ran = expect(&dir, 0, "minlink report out");
    assert!(ran.stderr.contains("did not finish"), "{}", ran.stderr);
}

#[test]
fn names_stay_text() {
    let dir = folder();
    let ran = expect(
        &dir,
        1,
        r#"cp a.in '@<b>.in' && minlink bench '@<b>.in' -j 1,2 --runs 1 --dir out --solver auto \
            --program '=1+1=cat a.ans' --program '<b>=sh -c "cat a.ans" {threads}' \
            --program "$(printf '"><b>\033')=echo <b>""#,
    );
    for file in ["runs.csv", "summary.csv"] {
        let rows = columns(&dir, file, "input contender");
        assert!(rows.contains(&"'@<b>.in '=1+1".into()), "{rows:?}");
    }
    assert!(ran.stdout.contains("  =1+1  ") && !ran.stdout.contains('\u{1b}'), "{}", ran.stdout);
    expect(&dir, 0, "minlink report out --baseline out --threshold 1e12 --svg chart.svg");
    for file in ["out/report.html", "chart.svg"] {
        let page = text(&dir, file);
        assert!(page.contains("@&lt;b&gt;.in") && page.contains(">=1+1<"), "{file}");
        assert_eq!(page.matches("<b>").count(), page.matches("</b>").count(), "{file}");
    }
}

#[test]
fn a_submission_that_cannot_start_misses_every_pair() {
    let dir = folder();
    expect(&dir, 0, r"mkdir all; printf '#!/bin/sh\r\n' > all/dos; chmod +x all/dos");
    expect(&dir, 1, "minlink bench a.in --programs all --dir out");
    assert_eq!(columns(&dir, "summary.csv", "verdict wrong_pairs"), ["RTE 2"]);
    assert!(text(&dir, "out/runs.csv").contains("#! line ends in CRLF"));
    assert!(expect(&dir, 2, "minlink stress -- all/dos").stderr.contains("#! line ends in CRLF"));
}

#[test]
fn shell_operators_and_limits_without_a_unit_are_refused_with_a_hint() {
    let dir = folder();
    for (line, hint) in [
        ("bench a.in --dir out --program 'p=cat a.ans | cat'", "use sh -c"),
        ("bench a.in --dir out --program 'p=cat < a.ans'", "use sh -c"),
        ("bench a.in --dir out --memory-limit 256", "as in 256M"),
        ("stress --memory-limit 256 -- cat", "as in 256M"),
    ] {
        assert!(expect(&dir, 2, &format!("minlink {line}")).stderr.contains(hint), "{line}");
    }
    expect(&dir, 0, r#"minlink bench a.in --dir out --program "p=sh -c 'cat a.ans | cat' '|'""#);
}
