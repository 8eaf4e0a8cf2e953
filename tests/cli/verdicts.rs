//! Verdicts of `stress` and `bench` are the worst true ones, and their reports name the cause.

use std::fs;

use tempfile::TempDir;

use crate::bench::columns;
use crate::run::{Ran, listing, shell};

const INPUT: &str = "4 3\nX  X\n  X \nX  X\n1 1 4 3\n1 1 4 1\n0 0 0 0\n0 0\n";
const RIGHT: &str = "minlink solve -j1";
/// The two commands, each set to run `sh program` on `in`.
const STRESS: &str = "minlink stress --input in FLAGS -- sh program";
const BENCH: &str = "minlink bench in --runs 1 --force --dir out --program 'p=sh program' FLAGS";

/// A folder with the file `in`, and `script` as the file `program`.
fn folder(script: &str) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("in"), INPUT).unwrap();
    fs::write(dir.path().join("program"), script).unwrap();
    dir
}

#[track_caller]
fn expect(dir: &TempDir, line: &str, code: i32, words: &[&str]) -> Ran {
    let ran = shell(dir, line);
    let says = |word: &&str| ran.stdout.contains(word) || ran.stderr.contains(word);
    assert!(ran.code == Some(code) && words.iter().all(says), "{line}: {words:?}\n{ran:#?}");
    ran
}

#[track_caller]
fn expect_of_both(script: &str, flags: &str, code: i32, words: &[&str]) -> [Ran; 2] {
    [STRESS, BENCH].map(|line| expect(&folder(script), &line.replace("FLAGS", flags), code, words))
}

fn saved_input(dir: &TempDir) -> String {
    fs::read_to_string(dir.path().join("failure.in")).unwrap()
}

#[test]
fn a_presentation_error_hides_no_wrong_answer() {
    for spoil in ["sed '$d'", "sed G", "tr a-z A-Z", r"sed 's/$/\r/'"] {
        let dir = folder(&format!("minlink flaw run two-turns | {spoil}"));
        let line = "minlink stress --seed 1 --boards 2000 -- sh program";
        let ran = expect(&dir, line, 1, &["earns PE (presentation error), at line"]);
        assert!(ran.stdout.starts_with("WA"), "{}", ran.stdout);
    }
    // The first run has both, and so does not show the presentation error.
    let dir = folder(&format!("{RIGHT} | sed 's/ 3 seg/ 4 seg/; $d'"));
    expect(&dir, "minlink stress --input in -- sh program", 1, &["WA (", "earns PE"]);
}

#[test]
fn a_wrong_answer_that_shrinking_comes_upon_replaces_a_presentation_error() {
    let script = format!(
        "cat >seen; if grep -q '1 1 4 3' seen; then {RIGHT} seen | sed G; else echo no; fi"
    );
    let ran = expect(&folder(&script), &STRESS.replace("FLAGS", "-j1"), 1, &[]);
    assert!(ran.stdout.starts_with("WA"), "{}", ran.stdout);
}

#[test]
fn a_benchmark_gives_the_worst_verdict_over_runs_and_inputs() {
    let dir = folder(&format!("echo >>calls; [ $(wc -l <calls) = 4 ] || {RIGHT} | sed G"));
    let line = "cp in in2; minlink bench in in2 --runs 1 --dir out --program 'p=sh program'";
    let ran = expect(&dir, line, 1, &[]);
    assert_eq!(columns(&dir, "summary.csv", "input verdict"), ["in PE", "in2 WA"]);
    assert!(ran.stdout.split("Overall").nth(1).unwrap().contains(" WA "), "{}", ran.stdout);
}

#[test]
fn a_presentation_error_alone_fails_unless_lenient() {
    let spaced = format!("{RIGHT} | sed G");
    expect_of_both(&spaced, "", 1, &["PE"]);
    expect_of_both(&spaced, "--lenient", 0, &["AC"]);
    expect(
        &folder(&spaced),
        "minlink stress --boards 400 --lenient -- sh program",
        0,
        &["400 boards"],
    );
    expect_of_both("minlink flaw run counts-turns | sed G", "--lenient", 1, &["WA"]);
}

#[test]
fn no_program_passes_for_want_of_time_to_meet_a_large_board() {
    let dir = folder(&format!("cat >seen; grep -qx '75 75' seen && exit 7; {RIGHT} seen"));
    expect(&dir, "minlink stress --for 1ms -j1 -- sh program", 1, &["RTE", "code 7"]);
}

#[test]
fn our_own_trouble_is_no_verdict() {
    expect_of_both("kill -KILL $PPID; sleep 60", "", 2, &["ended early"]);
    expect_of_both("kill -TERM $PPID; sleep 60", "", 2, &["told to end"]);
    for line in [STRESS, BENCH] {
        let line = line.replace("FLAGS", "--lenient");
        // A limit on file size cuts the output short, as a full disk does.
        let dir = folder(&format!("trap '' XFSZ; yes '' | head -n 99999; {RIGHT} || true"));
        expect(&dir, &line, 0, &[]);
        expect(&dir, &format!("ulimit -f 64; {line}"), 2, &["cannot write a temporary file"]);
        expect(&folder(RIGHT), &format!("env --ignore-signal=CHLD {line}"), 0, &[]);
    }
}

#[test]
fn our_binary_may_be_replaced_during_a_run() {
    let dir = folder(&format!("rm -f ours; echo junk >ours; {RIGHT}"));
    for arguments in [
        "stress --boards 40 -j1 -- sh program",
        "bench in --runs 2 --dir out --solver auto -j1 --program 'p=sh program'",
    ] {
        expect(
            &dir,
            &format!("cp $(command -v minlink) ours; chmod +x ours; ./ours {arguments}"),
            0,
            &[],
        );
    }
}

#[test]
fn a_signal_to_all_our_processes_ends_the_program_and_its_children() {
    for signal in ["TERM", "HUP", "KILL"] {
        let dir = folder("(sleep 20; echo survived >&3) & echo $PPID >new; mv new launcher; wait");
        let line = format!(
            "minlink stress --time-limit 1m -j1 -- sh program 3>&1 &
             until [ -e launcher ]; do sleep 0.02; done; kill -{signal} $! $(cat launcher)"
        );
        assert_eq!(shell(&dir, &line).stdout, "");
    }
}

#[test]
fn an_ignored_interrupt_stays_ignored() {
    let dir = folder(&format!("touch started; until [ -e go ]; do sleep 0.02; done; {RIGHT}"));
    let line = "env --ignore-signal=INT minlink stress --input in --time-limit 1m -- sh program &
                until [ -e started ]; do sleep 0.02; done; kill -INT $!; sleep 0.1; touch go; wait $!";
    expect(&dir, line, 0, &["AC"]);
}

#[test]
fn the_stack_is_the_memory_limit_unless_it_is_set() {
    if shell(".", "ulimit -Hs").stdout != "unlimited\n" {
        return eprintln!("skipped: this system has a hard limit on the stack");
    }
    for (flags, kib) in
        [("", 256 << 10), ("--memory-limit 100M", 100 << 10), ("--stack-limit 512K", 512)]
    {
        for line in [STRESS, BENCH] {
            let line = format!("ulimit -S -s 8192; {}", line.replace("FLAGS", flags));
            expect(&folder("ulimit -s >&2; exit 1"), &line, 1, &[&format!(" {kib}\n")]);
        }
    }
    expect_of_both("", "--stack-limit 8", 2, &["as in 8M"]);
}

#[test]
fn a_sanitizers_finding_is_shown_among_any_other_lines() {
    let script =
        "exec >&2; seq 3000; echo '==9==ERROR: AddressSanitizer: use-after-free'; seq 3000; exit 1";
    expect_of_both(script, "", 1, &["AddressSanitizer: use-after-free"]);
}

#[test]
fn a_seed_beside_an_input_is_only_a_warning() {
    expect(&folder(RIGHT), &STRESS.replace("FLAGS", "--seed 1"), 0, &["AC", "no effect"]);
}

#[test]
fn the_usual_causes_get_a_hint() {
    expect_of_both(&format!("{RIGHT} >out.txt"), "", 1, &["freopen"]);
    let deep = format!("[ $(ulimit -s) -le 1024 ] && kill -SEGV $$; {RIGHT}");
    expect_of_both(&deep, "--stack-limit 1M", 1, &["likely a stack overflow", "1.00 MiB of stack"]);
    let java =
        "echo 'Exception in thread \"main\" java.lang.StackOverflowError' >&2; seq 999 >&2; exit 1";
    expect_of_both(java, "", 1, &["stack overflow", "-Xss"]);
    for ran in expect_of_both("kill -SEGV $$", "", 1, &["SIGSEGV"]) {
        assert!(!ran.stdout.contains("stack"), "{}", ran.stdout);
    }

    let dir = folder("#!/bin/sh\nhead -c 40000000 /dev/zero | tail | wc");
    expect(&dir, "cp program java; chmod +x java", 0, &[]);
    for line in [STRESS, BENCH] {
        let line = line.replace("FLAGS", "--memory-limit 16M").replace("sh program", "./java");
        expect(&dir, &line, 1, &["MLE", "-Xmx8m -XX:+UseSerialGC"]);
    }
}

#[test]
fn a_command_that_needs_a_shell_or_a_path_gets_a_hint() {
    let dir = folder(RIGHT);
    expect(&dir, "cp program a.out; chmod +x a.out", 0, &[]);
    for (command, hint) in [
        ("a.out", "try ./a.out"),
        ("./program", "chmod +x"),
        ("LANG=C ./a.out", "env LANG=C"),
        ("'./a.out<in'", "sh -c"),
        ("'sh program'", "one word"),
    ] {
        expect(&dir, &format!("minlink stress -- {command}"), 2, &[hint]);
        expect(&dir, &format!("minlink bench in --dir out --program \"p={command}\""), 2, &[hint]);
    }
    expect(&dir, "minlink bench in --dir out --program 'LANG=C ./a.out'", 2, &["env LANG=C"]);
    let line = "minlink bench in --dir out --program 'p=sh program 2>/dev/null'";
    expect(&dir, line, 0, &["so 2>/dev/null is passed on", "sh -c"]);
}

#[test]
fn a_time_out_shrinks_to_a_small_file_that_times_out_again() {
    // It hangs on a board with four pieces in a row, and stops at once on any other.
    let dir = folder("grep -q XXXX && while :; do :; done");
    let line = "minlink gen --seed 1 --family full --size 40x40 --boards 3 -o big.in
                minlink stress --input big.in --time-limit 300ms -- sh program";
    let ran = expect(&dir, line, 1, &["TLE"]);
    assert!(!ran.stdout.contains("flaky"), "{}", ran.stdout);
    let saved = saved_input(&dir);
    assert!(saved.contains("XXXX"), "{saved}");
    // A loaded machine may end the shrinking early.
    assert!(
        saved.starts_with("4 ") && saved.len() < 40 || ran.stdout.contains("Shrinking stopped"),
        "{saved}"
    );
}

#[test]
fn a_step_that_failed_by_chance_is_taken_back() {
    let script = format!(
        "cat >seen; grep -q '1 1 4 1' seen || {{ [ ! -e once ] && touch once; }} || exec {RIGHT} seen; exit 5"
    );
    let dir = folder(&script);
    let ran = expect(&dir, &STRESS.replace("FLAGS", "-j1"), 1, &["RTE"]);
    assert!(
        !ran.stdout.contains("flaky") && saved_input(&dir).contains("1 1 4 1"),
        "{}",
        ran.stdout
    );
}

/// Writes `big.in`, which is too large to be shrunk in memory, with `in` as its last board.
const WRITE_BIG: &str = "mkdir -p tmp; export TMPDIR=$PWD/tmp
    { printf '2 1\\nXX\\n'; yes '1 1 2 1' | head -n 300000; echo 0 0 0 0; cat in; } >big.in";

#[test]
fn a_large_input_is_cut_down_on_disk() {
    for (script, words) in [
        ("exit 4".into(), "RTE"),
        (format!("{RIGHT} | sed 's/ 3 seg/ 4 seg/'"), "WA"),
        (format!("cat >seen; grep -q '^4 3' seen && exit 3; {RIGHT} seen"), "RTE"),
    ] {
        let dir = folder(&script);
        let line = format!("{WRITE_BIG}; cat big.in | minlink stress --input - -j1 -- sh program");
        expect(&dir, &line, 1, &[words, "from 2 boards and 300,002 pairs to 1 board and 1 pair"]);
        assert!(saved_input(&dir).len() < 50 && listing(dir.path().join("tmp")).is_empty());
    }
}

#[test]
fn a_large_input_that_fails_for_its_size_or_its_bytes_is_saved_whole() {
    for (test, prepare, words) in [
        ("[ $(wc -l <seen) -gt 299000 ]", "", "size of the file"),
        ("grep -q junk seen", "echo junk >>big.in;", "Not shrunk"),
    ] {
        let dir = folder(&format!("cat >seen; {test} && exit 3; {RIGHT} seen"));
        let line = format!("{WRITE_BIG}; {prepare} minlink stress --input big.in -- sh program");
        expect(&dir, &line, 1, &["RTE", words]);
        expect(&dir, "cmp big.in failure.in && minlink solve big.in | cmp - failure.ans", 0, &[]);
    }
}

#[test]
fn an_audit_finds_the_first_mistake_of_each_flaw_on_any_threads() {
    let dir = folder("");
    let write = "{ printf '2 1\\nXX\\n'; yes '1 1 2 1' | head -n 600000; echo 0 0 0 0
                   minlink gen --seed 1 --family random --size 9..20 --boards 8 --pairs 300; } >big.in";
    let [one, five] = [1, 5].map(|threads| {
        expect(&dir, &format!("{write}; minlink flaw audit big.in -j{threads}"), 1, &[]).stdout
    });
    assert_eq!(one, five);
    let right = shell(&dir, "minlink solve big.in").stdout;
    for name in
        ["memo-dfs", "two-turns", "stale-ring", "removes-pairs", "byte-stamps", "small-queue"]
    {
        let given = shell(&dir, &format!("minlink flaw run {name} big.in")).stdout;
        let same =
            right.lines().zip(given.lines()).take_while(|(right, given)| right == given).count();
        let board = right.lines().take(same).filter(|line| line.starts_with("Board")).count();
        let fate = right.lines().nth(same).map_or("SURVIVES".into(), |line| {
            format!("board {board}, {}:", line.split(':').next().unwrap().to_lowercase())
        });
        let line = one.lines().find(|line| line.split(' ').next() == Some(name)).unwrap();
        assert!(line.contains(&fate), "{line}: {fate}");
    }
}
