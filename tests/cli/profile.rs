//! `minlink profile`.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;
use tempfile::{TempDir, tempdir};

use crate::bench::{columns, expect, json, text};
use crate::run::listing;

fn distinct(dir: &TempDir, names: &str) -> BTreeSet<String> {
    columns(dir, "profile.csv", names).into_iter().collect()
}

#[test]
fn a_right_program_gets_its_curves_and_a_valid_worst_input() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("<b>.c"), include_str!("programs/right.c")).unwrap();
    let ran =
        expect(&dir, 0, "minlink profile '<b>.c' --dir out --for 5s --max-size 14x9 --seed 1");
    assert!(ran.stdout.starts_with("No wrong answer in"), "{}", ran.stdout);
    let files =
        ["findings.json", "profile.csv", "report.html", "worst.ans", "worst.in", "worst.svg"];
    assert_eq!(listing(dir.path().join("out")), files);
    let header = "family,width,height,boards,pairs,verdict,cpu_s,peak_rss_bytes";
    assert!(text(&dir, "out/profile.csv").starts_with(header));
    assert!(
        distinct(&dir, "stage")
            .is_superset(&["start-up", "size", "search"].map(String::from).into())
    );

    expect(
        &dir,
        0,
        "minlink validate out/worst.in && minlink solve out/worst.in | cmp - out/worst.ans",
    );
    let (input, answers) = (text(&dir, "out/worst.in"), text(&dir, "out/worst.ans"));
    let boards = answers.matches("Board").count();
    assert!((1..=10).contains(&boards) && answers.matches("Pair").count() == 40, "{answers}");
    assert_eq!(input.lines().filter(|&line| line == "14 9").count(), boards);

    let findings = json(&dir, "out/findings.json");
    assert_eq!((&findings["format"], &findings["finished"]), (&1.into(), &true.into()));
    let page = text(&dir, "out/report.html");
    assert!(page.contains(">Worst input</h2>") && page.contains("&lt;b&gt;.c"));
    for outside in ["<script", "<link", "src=", "url(", "href=\"http", "NaN"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn a_wrong_program_gets_its_verdict_and_the_file_that_shows_it() {
    let dir = tempdir().unwrap();
    for (verdict, program) in [
        ("WA", "sh -c 'minlink solve | sed s/3.seg/4\\ seg/'"),
        ("PE", "sh -c 'minlink solve | tr P p'"),
        ("RTE", "false"),
        ("TLE", "sh -c 'while :; do :; done'"),
    ] {
        let flags = format!("--time-limit 0.5s -- {program}");
        let ran = expect(&dir, 1, &format!("minlink profile --dir out --seed 1 {flags}"));
        assert!(ran.stdout.starts_with(verdict), "{}", ran.stdout);
        assert_eq!(columns(&dir, "profile.csv", "verdict").pop().unwrap(), verdict);
        assert_eq!(json(&dir, "out/findings.json")["failure"], verdict);
        expect(&dir, 0, "minlink solve out/failure.in | cmp - out/failure.ans");
        if verdict == "WA" {
            expect(&dir, 1, &format!("{program} < out/failure.in | cmp - out/failure.ans"));
        }
    }
    let ran = expect(&dir, 1, "echo broken > a.c; minlink profile a.c --dir other");
    assert!(ran.stdout.starts_with("CE"), "{}", ran.stdout);
}

#[test]
fn a_program_that_hangs_on_some_files_is_stopped_and_not_called_wrong() {
    let dir = tempdir().unwrap();
    let script =
        "read size; [ \"$size\" = '2 1' ] || exec sleep 600; { echo $size; cat; } | minlink solve";
    fs::write(dir.path().join("hang.sh"), script).unwrap();
    expect(&dir, 0, "minlink profile --dir out --for 4s --time-limit 1m -- sh hang.sh");
    assert_eq!(distinct(&dir, "verdict"), ["AC", "stopped"].map(String::from).into());
}

#[test]
fn a_spike_is_measured_again_on_the_same_file_and_does_not_end_its_curve() {
    let dir = tempdir().unwrap();
    // It stalls once, on the first file after those that measure start-up.
    let script = "cat >seen; cksum <seen >>log; read size <seen
        [ \"$size\" != '2 1' ] && mkdir stalled 2>/dev/null && echo stall >>log && exec sleep 600
        exec minlink solve -j1 seen";
    fs::write(dir.path().join("stall.sh"), script).unwrap();
    expect(&dir, 0, "minlink profile --dir out --for 4s --max-size 9x9 -- sh stall.sh");
    let log = text(&dir, "log");
    let (before, after) = log.split_once("stall\n").unwrap();
    assert_eq!(before.lines().last(), after.lines().next());
    assert!(!text(&dir, "out/report.html").contains("random, 9 cells: over"));
}

#[test]
fn a_crash_on_more_than_a_judges_boards_counts() {
    let dir = tempdir().unwrap();
    let script = "cat >seen; [ $(grep -c '^0 0 0 0' seen) -le 10 ] && exec minlink solve -j1 seen";
    fs::write(dir.path().join("few.sh"), script).unwrap();
    let ran = expect(&dir, 1, "minlink profile --dir out --max-size 5x5 -- sh few.sh");
    assert!(ran.stdout.starts_with("RTE"), "{}", ran.stdout);
}

#[test]
fn an_interrupted_profile_keeps_what_it_has_measured() {
    let dir = tempdir().unwrap();
    let ran = expect(
        &dir,
        128 + 15,
        "mkdir tmp; TMPDIR=$PWD/tmp minlink profile --dir out --for 1h -- minlink solve &
         timeout 60 sh -c 'until [ -f out/findings.json ]; do sleep 0.1; done'; kill $!; wait $!",
    );
    assert_eq!(listing(dir.path().join("out")), ["findings.json", "profile.csv", "report.html"]);
    assert_eq!(json(&dir, "out/findings.json")["finished"], Value::Bool(false));
    assert!(distinct(&dir, "verdict").contains("AC"));
    assert!(text(&dir, "out/report.html").contains("did not finish"), "{}", ran.stderr);
    assert_eq!(listing(dir.path().join("tmp")), [""; 0]);
}

#[test]
fn only_an_earlier_profile_is_replaced() {
    let dir = tempdir().unwrap();
    expect(&dir, 1, "minlink profile --dir out -- false");
    let earlier = text(&dir, "out/profile.csv");
    for (line, message) in [
        ("minlink profile --dir out -- ./missing", "cannot run ./missing"),
        ("minlink profile --dir out --max-size 1x1 -- true", "cannot hold a pair"),
        ("minlink profile --dir out --max-size 5000 -- true", "2048x2048"),
        ("echo mine > out/worst.in; minlink profile --dir out -- true", "add --force"),
    ] {
        assert!(expect(&dir, 2, line).stderr.contains(message), "{line}");
        assert_eq!(text(&dir, "out/profile.csv"), earlier);
    }
    assert_eq!(text(&dir, "out/worst.in"), "mine\n");
}
