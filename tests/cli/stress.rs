//! `minlink stress`, and the runner under it, against small shell programs.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::run::{Ran, listing, minlink, shell};

struct Stressed {
    ran: Ran,
    dir: TempDir,
}

/// Stresses `script`, in which descriptor 3 leads to the test's standard output.
fn stress(flags: &str, script: &str) -> Stressed {
    stress_in(tempdir().unwrap(), flags, script)
}

fn stress_in(dir: TempDir, flags: &str, script: &str) -> Stressed {
    fs::write(dir.path().join("program"), script).unwrap();
    let ran = shell(&dir, &format!("minlink stress {flags} --dir found -- sh program 3>&1"));
    Stressed { ran, dir }
}

fn stress_file(input: &str, script: &str) -> Stressed {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("mine.in"), input).unwrap();
    stress_in(dir, "--input mine.in", script)
}

impl Stressed {
    #[track_caller]
    fn earns(&self, verdict: &str, words: &[&str]) -> &Self {
        let Ran { code, stdout, .. } = &self.ran;
        let says_all = words.iter().all(|word| stdout.contains(word));
        assert!(stdout.starts_with(verdict) && says_all, "{:#?}", self.ran);
        assert_eq!(*code, Some((verdict != "AC").into()));
        self
    }

    fn saved(&self, name: &str) -> String {
        fs::read_to_string(self.dir.path().join("found").join(name)).unwrap()
    }

    /// The cells and pairs of each board of `failure.in`, which must be valid.
    fn shape(&self) -> Vec<(usize, usize)> {
        assert_eq!(minlink(&self.dir, &["validate", "found/failure.in"]).code, Some(0));
        let mut boards = Vec::new();
        for line in self.saved("failure.in").lines().filter(|line| !line.starts_with('0')) {
            match Vec::from_iter(line.split(' ').map_while(|word| word.parse::<usize>().ok()))[..] {
                [width, height] => boards.push((width * height, 0)),
                [_, _, _, _] => boards.last_mut().unwrap().1 += 1,
                _ => {}
            }
        }
        boards
    }
}

const SMALLEST_FILE: &str = "2 1\nXX\n1 1 2 1\n0 0 0 0\n0 0\n";

#[test]
fn a_right_program_passes_and_is_told_what_was_covered() {
    let stressed = stress("--seed 1 --boards 2000", "exec minlink solve -j1");
    stressed
        .earns("AC", &["2,000 boards", "up to 6 cells", "75 columns and 75 rows", "long paths"]);
    assert!(listing(stressed.dir.path().join("found")).is_empty());
}

#[test]
fn a_time_budget_ends_the_campaign() {
    stress("--for 100ms", "exec minlink solve -j1").earns("AC", &["with seed"]);
}

#[test]
fn the_five_classic_flaws_shrink_to_one_pair_on_a_few_cells() {
    for name in ["cell-bfs", "cell-bfs-reordered", "memo-dfs", "ray-bfs-openjudge", "ray-bfs-poj"] {
        let stressed = stress("--seed 1 --boards 2000", &format!("exec minlink flaw run {name}"));
        stressed.earns("WA", &["Right answer: ", "Its answer: ", "sh program < found/failure.in"]);
        assert!(matches!(stressed.shape()[..], [(..=6, 1)]), "{name}");
        let output = |line| shell(&stressed.dir, line).stdout;
        assert_eq!(stressed.saved("failure.ans"), output("minlink solve found/failure.in"));
        assert_eq!(stressed.saved("failure.out"), output("sh program < found/failure.in"));
        assert_ne!(stressed.saved("failure.ans"), stressed.saved("failure.out"));
        assert!(!stressed.ran.stdout.contains("flaky"));
    }
}

#[test]
fn a_bug_that_needs_two_boards_keeps_two() {
    let stressed = stress("--seed 1 --boards 2000", "exec minlink flaw run stale-ring");
    stressed.earns("WA", &["Board 1 (", "Board 2 ("]);
    assert!(matches!(stressed.shape()[..], [(..=9, 1), (..=6, 1)]), "{:?}", stressed.shape());
}

#[test]
fn the_failure_does_not_depend_on_the_threads() {
    let [one, five] = [1, 5].map(|threads| {
        stress(&format!("--seed 3 --boards 5000 -j {threads}"), "exec minlink flaw run word-rows")
    });
    one.earns("WA", &[]);
    assert_eq!(one.ran.stdout, five.ran.stdout);
    assert_eq!(one.saved("failure.in"), five.saved("failure.in"));
}

#[test]
fn each_verdict_is_named_with_its_cause() {
    let cases: [(&str, &str, &str, &[&str]); 8] = [
        ("", "minlink solve -j1 | sed '/^$/d'", "PE", &["line 3: expected"]),
        ("", "echo 'last words' >&2; exit 3", "RTE", &["code 3", "| last words"]),
        ("", "minlink solve -j1; kill -SEGV $$", "RTE", &["SIGSEGV"]),
        ("", "seq 300000 >&2; exit 1", "RTE", &["| 300000\n"]),
        ("", "exec yes", "OLE", &["limit on output"]),
        ("--time-limit 20ms", "while :; do :; done", "TLE", &[]),
        (
            "--memory-limit 16M",
            "head -c 40000000 /dev/zero | tail | wc",
            "MLE",
            &["limit on memory"],
        ),
        ("", "true", "WA", &["found the end"]),
    ];
    for (flags, script, verdict, words) in cases {
        let stressed = stress(&format!("--seed 1 --boards 10 {flags}"), script);
        assert_eq!(stressed.earns(verdict, words).saved("failure.in"), SMALLEST_FILE, "{script}");
    }
}

#[test]
fn a_program_that_sleeps_is_stopped_by_the_clock() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("mine.in"), "0 0\n").unwrap();
    stress_in(dir, "--input mine.in --time-limit 50ms", "sleep 60").earns("TLE", &["wall-clock"]);
}

#[test]
fn a_program_that_never_reads_a_large_input_is_judged() {
    let input = minlink(".", &["gen", "--seed", "1", "--size", "75", "--boards", "50"]).stdout;
    assert_eq!(stress_file(&input, "echo Board").earns("WA", &[]).shape(), [(2, 1)]);
}

#[test]
fn a_child_left_running_is_killed() {
    let stressed = stress("--boards 20", "(sleep 20; echo survived >&3) & exec minlink solve -j1");
    assert!(!stressed.earns("AC", &[]).ran.stdout.contains("survived"));
}

#[test]
fn no_program_outlives_an_interrupt_or_a_kill() {
    for (signal, code) in [("INT", 130), ("KILL", 137)] {
        let dir = tempdir().unwrap();
        let program = "(sleep 20; echo survived >&3) & touch started; wait";
        let line = format!(
            "env --default-signal=INT minlink stress --time-limit 1m -- sh -c '{program}' 3>&1 &
             until [ -e started ]; do sleep 0.02; done; kill -{signal} $!; wait $!"
        );
        let ran = shell(&dir, &line);
        assert_eq!((ran.code, &*ran.stdout), (Some(code), ""));
        assert_eq!(listing(&dir), ["started"]);
    }
}

/// A right program, but for doing `deed` on a file with more than `count` lines that match `pattern`.
fn on_more_than(count: usize, pattern: &str, deed: &str) -> String {
    format!(
        "cat >seen.$$; [ $(grep -c '{pattern}' seen.$$) -gt {count} ] && {{ {deed}; }}
         exec minlink solve -j1 seen.$$"
    )
}

const BOARD_END: &str = "^0 0 0 0";

#[test]
fn a_crash_within_the_suites_limits_counts_however_short_the_time() {
    // After its first crash it crashes on every file, which spares the test a long shrinking.
    let on_the_most_boards = on_more_than(1999, BOARD_END, "touch crashed; exit 9");
    stress("--for 1ms -j1", &format!("[ -e crashed ] && exit 9; {on_the_most_boards}"))
        .earns("RTE", &["code 9", "from 2,000 boards"]);
}

#[test]
fn an_excess_of_memory_counts_only_on_a_judges_file() {
    let hog = "echo full >&2; head -c 100000000 /dev/zero | tail";
    stress("--boards 60 --memory-limit 48M", &on_more_than(10, BOARD_END, hog))
        .earns("AC", &["Not counted: MLE on 1 large file", "pairs split up", "  | full"]);
    let one_size = stress("--boards 60 --memory-limit 48M", &on_more_than(0, "^2 2$", hog));
    assert_eq!(one_size.earns("MLE", &[]).shape(), [(4, 1)]);
}

#[test]
fn a_failure_that_is_left_unsettled_is_no_pass() {
    // It hangs on more than a judge's boards, and is slow enough on fewer to use up the overtime.
    let script = format!("sleep 0.3; {}", on_more_than(10, BOARD_END, "while :; do :; done"));
    let ran = stress("--seed 1 --boards 323 --for 2s --time-limit 200ms -j1", &script).ran;
    assert!(ran.code == Some(2) && ran.stdout.starts_with("No verdict"), "{ran:#?}");
    assert!(ran.stderr.contains("run again with --seed 1 --for "), "{}", ran.stderr);
}

#[test]
fn a_huge_board_is_handled_or_refused_under_a_limit_on_memory() {
    let dir = tempdir().unwrap();
    let write =
        "{ echo 8192 8192; yes X | head -n 8192; printf '1 1 1 2\\n0 0 0 0\\n0 0\\n'; } >huge.in";
    shell(&dir, write);
    for (command, code, words) in [
        ("flaw audit -j2 huge.in", 2, "not available"),
        ("flaw run memo-dfs huge.in", 2, "not available"),
        ("stress -j2 --input huge.in -- false", 1, "too little memory"),
        ("stress -j2 --max-size 8192x8192 -- false", 2, "smaller --max-size"),
    ] {
        let ran = shell(&dir, &format!("ulimit -v 700000; minlink {command} 2>&1"));
        assert!(ran.code == Some(code) && ran.stdout.contains(words), "{ran:#?}");
    }
}

#[test]
fn a_failure_that_does_not_recur_is_called_flaky() {
    let once = "[ -e ran ] || { touch ran; echo noise; }; exec minlink solve -j1";
    stress("--boards 10", once).earns("WA", &["flaky: it came back in 0 of"]);
}

#[test]
fn a_users_failure_is_shrunk_and_can_be_tried_again_in_place() {
    let input = minlink(".", &["gen", "--seed", "2", "--family", "random", "--size", "40"]).stdout;
    let stressed = stress_file(&input.replace('\n', "\r\n"), "exec minlink flaw run ray-bfs-poj");
    assert!(matches!(stressed.earns("WA", &["on mine.in"]).shape()[..], [(..=6, 1)]));
    let again =
        stress_in(stressed.dir, "--input found/failure.in", "exec minlink flaw run ray-bfs-poj");
    again.earns("WA", &[]);
    stress_in(again.dir, "--input found/failure.in", "exec minlink solve").earns("AC", &[]);
}

#[test]
fn a_failure_due_to_the_files_format_is_kept_as_it_is() {
    let input = SMALLEST_FILE.replace('\n', "\r\n");
    let stressed = stress_file(&input, "tr '\\r' '?' | minlink solve");
    assert_eq!(stressed.earns("RTE", &["Not shrunk"]).saved("failure.in"), input);
}

#[test]
fn what_cannot_be_done_is_exit_2_and_loses_nothing() {
    let dir = tempdir().unwrap();
    let mine = "3 1\nX X\n1 1 3 1\n0 0 0 0\n0 0\n";
    fs::write(dir.path().join("failure.in"), mine).unwrap();
    fs::write(dir.path().join("bad.in"), "2 1\nXX\n1 1 9 9\n").unwrap();
    for (arguments, words) in [
        ("-- ./absent", "cannot run ./absent: No such file"),
        ("-- ./bad.in", "cannot run ./bad.in: Permission denied"),
        ("--max-size 1x1 -- true", "cannot hold a pair"),
        ("--input bad.in -- true", "bad.in:3:"),
        ("--input failure.in -- true", "another --dir"),
    ] {
        let ran = shell(&dir, &format!("minlink stress {arguments}"));
        assert!(ran.code == Some(2) && ran.stderr.contains(words), "{ran:#?}");
    }
    assert_eq!(listing(&dir), ["bad.in", "failure.in"]);
    assert_eq!(fs::read_to_string(dir.path().join("failure.in")).unwrap(), mine);
}

#[test]
fn a_limit_that_was_passed_is_stated() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("mine.in"), SMALLEST_FILE).unwrap();
    stress_in(dir, "--input mine.in --time-limit 50ms", "while :; do :; done")
        .earns("TLE", &["limit on CPU time (50ms)"]);
}
