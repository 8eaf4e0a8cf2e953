//! `grade`: verdicts and feedback, and a folder of grades from one run to the next.

use std::fs;
use std::io::Write;

use tempfile::TempDir;

use crate::run::{Ran, listing, shell};

const C: &str = include_str!("programs/right.c");
const CRASH: &str = "int main() { return 3; }";
const GRADE: &str = "minlink grade --no-sandbox --tests tests --dir marks";
/// One case of this problem is answered by `0`, so a right program for it takes one line.
const ONE_CASE: &str = "--problem typical90-043";
const ZERO: &str = "#include <stdio.h>\nint main(void) { puts(\"0\"); }";
pub const BUBBLEWRAP: &str = "bwrap --unshare-all --unshare-user --ro-bind / / --proc /proc true";

/// Whether `command` succeeds here. If not, the test is skipped aloud, or fails if `MINLINK_SKIP_NOTHING` is set.
pub fn has(command: &str) -> bool {
    let works = shell(".", command).code == Some(0);
    if !works {
        assert!(std::env::var_os("MINLINK_SKIP_NOTHING").is_none(), "`{command}` fails");
        let test = std::thread::current().name().unwrap().to_owned();
        // Unlike `eprintln!`, this is shown for a test that passes.
        _ = writeln!(std::io::stderr(), "skipped {test}, since `{command}` fails");
    }
    works
}

/// A folder with `files` in `class`, and the sample in `tests`.
fn class<T: AsRef<[u8]>>(files: &[(&str, T)]) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = dir.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    fs::create_dir(dir.path().join("tests")).unwrap();
    fs::write(dir.path().join("tests/sample.in"), include_str!("../../data/sample.in")).unwrap();
    dir
}

fn expect(dir: &TempDir, line: &str, code: i32) -> Ran {
    let ran = shell(dir, line);
    assert_eq!(ran.code, Some(code), "{line}: {ran:#?}");
    ran
}

fn read(dir: &TempDir, path: &str) -> String {
    fs::read_to_string(dir.path().join(path)).unwrap()
}

/// Grades the class on the tests, and returns the first six columns of each row.
fn grade(dir: &TempDir, flags: &str, code: i32) -> Vec<String> {
    expect(dir, &format!("{GRADE} class {flags}"), code);
    rows(dir)
}

fn rows(dir: &TempDir) -> Vec<String> {
    let start = |row: &str| Vec::from_iter(row.split(',').take(6)).join(",");
    let mut rows = Vec::from_iter(read(dir, "marks/grades.csv").lines().map(start));
    assert_eq!(rows.remove(0), "submission,language,verdict,tests_passed,tests,mistake");
    rows
}

#[test]
fn each_failure_gets_its_verdict_and_only_a_known_flaw_a_name() {
    if !has("gcc --version") {
        return;
    }
    let no_left = C.replace("x >= 0", "x >= 1");
    let dir = class(&[
        ("=<b>.c", "int main() { return oops; }".into()),
        ("crash.c", "int main() { return 3 / 0; }".into()),
        ("empty/notes.txt", String::new()),
        ("left.c", no_left.clone()),
        ("near.c", no_left.replace("return count;", "return count + (count == 9);")),
        ("right.c", C.into()),
        ("two/a.c", no_left.clone()),
        ("two/b.c", C.into()),
        ("words.c", C.replace("segments.", "steps")),
    ]);
    expect(&dir, "cp tests/sample.in tests/again.in; echo 'Board #7:' > tests/again.out", 0);
    fs::write(dir.path().join("tests/left.in"), "2 3\nXX\nXX\nXX\n1 1 1 3\n0 0 0 0\n0 0\n")
        .unwrap();
    let ran = expect(&dir, &format!("{GRADE} class --seed 27182818"), 1);
    assert!(ran.stderr.contains("again.out has wrong answers"), "{ran:?}");
    assert!(ran.stderr.contains("] left.c: WA, 2/3, no-ring-left\n"), "{ran:?}");
    let expected = [
        "'=<b>.c,C,CE,0,3,",
        "crash.c,C,RTE,0,3,",
        "empty,,UNGRADED,0,3,",
        "left.c,C,WA,2,3,no-ring-left",
        "near.c,C,WA,2,3,",
        "right.c,C,AC,3,3,",
        "two,,UNGRADED,0,3,",
        "words.c,C,WA,0,3,wording",
    ];
    assert_eq!(rows(&dir), expected);
    let tests = read(&dir, "marks/tests.csv");
    assert_eq!(tests.lines().count(), 1 + 8 * 3);
    assert!(tests.contains("\nleft.c,left,WA,0.") && tests.contains("\nempty,left,UNGRADED,,\n"));

    let page = |name: &str| read(&dir, &format!("marks/feedback/{name}.html"));
    let left = page("left.c");
    assert!(left.contains("enter column 0") && left.contains("<svg"), "{left}");
    assert!(left.contains("href=\"data:text/plain,"), "{left}");
    assert!(page("near.c").contains("Like no-ring-left"));
    assert!(page("__b_.c").contains("oops"));
    assert!(page("crash.c").contains("division by zero"));
    assert!(page("empty").contains("notes.txt"));
    let report = read(&dir, "marks/report.html");
    assert!(report.contains("=&lt;b&gt;.c") && report.contains("27182818"));
    expect(&dir, "grep -r 27182818 marks/feedback", 1);

    let again = "minlink grade class --no-sandbox --tests marks/smallest-tests --dir";
    assert!(expect(&dir, &format!("{again} other"), 1).stdout.contains("1 of 8 submissions"));
    assert!(expect(&dir, &format!("{again} marks"), 2).stderr.contains("would be overwritten"));
}

#[test]
fn a_later_run_judges_only_what_is_new_and_never_mixes_setups() {
    if !has("gcc --version") {
        return;
    }
    let dir = class(&[("a.c", C), ("b.c", CRASH)]);
    let seed = |ran: &Ran| {
        ran.stderr.split_once("with seed ").unwrap().1.lines().next().unwrap().to_owned()
    };
    let first = expect(&dir, &format!("{GRADE} class"), 1);
    let late = expect(&dir, &format!("cp class/a.c c.c; {GRADE} c.c"), 1);
    assert_eq!(seed(&first), seed(&late));
    assert_eq!(rows(&dir), ["a.c,C,AC,1,1,", "b.c,C,RTE,0,1,", "c.c,C,AC,1,1,"]);
    assert_eq!(listing(dir.path().join("marks/smallest-tests")), ["1.ans", "1.in"]);

    let before = read(&dir, "marks/grades.csv");
    for flags in ["--time-limit 3s", "--time-limit 3s --force", "--lenient"] {
        let error = expect(&dir, &format!("{GRADE} class {flags}"), 2).stderr;
        assert!(error.contains(" was ") && error.contains("such as c.c"), "{error}");
    }
    assert_eq!(read(&dir, "marks/grades.csv"), before);

    let mended =
        expect(&dir, &format!("cp c.c class/b.c; touch marks/feedback/mine.txt; {GRADE} class"), 0);
    assert!(mended.stderr.contains("[1/1] b.c: AC"), "{mended:?}");
    assert!(listing(dir.path().join("marks/smallest-tests")).is_empty());
    assert!(listing(dir.path().join("marks/failing-inputs")).is_empty());
    let pages = listing(dir.path().join("marks/feedback"));
    assert_eq!(pages, ["a.c.html", "b.c.html", "c.c.html", "mine.txt"]);

    let without_page = expect(&dir, &format!("rm marks/feedback/a.c.html; {GRADE} class"), 0);
    assert!(without_page.stderr.contains("[1/1] a.c: AC"), "{without_page:?}");
    expect(&dir, "mv c.c class; cp tests/sample.in tests/more.in", 0);
    assert_eq!(grade(&dir, "", 0), ["a.c,C,AC,2,2,", "b.c,C,AC,2,2,", "c.c,C,AC,2,2,"]);

    let other = expect(&dir, "minlink grade class/a.c --no-sandbox --tests tests --dir other", 0);
    assert_ne!(seed(&first), seed(&other));
}

#[test]
fn an_interrupted_run_keeps_what_it_had_finished() {
    if !has("gcc --version") {
        return;
    }
    let dir = class(&[("a.c", C)]);
    let wait =
        format!("int main() {{ while (access(\"{}/go\", 0)) usleep(9000);", dir.path().display());
    let waits = "#include <unistd.h>\n".to_owned() + &C.replace("int main() {", &wait);
    fs::write(dir.path().join("class/b.c"), waits).unwrap();
    let line = format!("{GRADE} class -j 1 --time-limit 99s");
    let until_saved = "until grep -qs 'a.c: AC' log || ! kill -0 $!; do sleep 0.05; done";
    shell(&dir, &format!("{line} 2>log & {until_saved}; kill $!; wait"));
    assert_eq!(rows(&dir), ["a.c,C,AC,1,1,", "b.c,,UNGRADED,0,1,"]);
    assert!(expect(&dir, &format!("touch go; {line}"), 0).stderr.contains("[1/1] b.c: AC"));
}

#[test]
fn a_download_gives_ids_and_an_older_one_replaces_no_later_attempt() {
    if !has("gcc --version") {
        return;
    }
    let dir = class(&[
        ("a_LATE_101_9001_game-1.c", ZERO),
        ("HW_b_attempt_2026-03-02-10-00-00_game.c", ZERO),
        ("../old/HW_b_attempt_2026-03-01-10-00-00_game.c", CRASH),
    ]);
    fs::write(dir.path().join("tests/sample.in"), "2 2\n1 1\n1 2\n..\n..\n").unwrap();
    expect(&dir, &format!("{GRADE} class {ONE_CASE} && {GRADE} old {ONE_CASE}"), 0);
    assert_eq!(
        expect(&dir, "cut -d, -f1,3,12- marks/grades.csv", 0).stdout,
        "submission,verdict,id,late,start,note\nHW_b,AC,b,,game.c,\na_101,AC,101,true,game.c,\n"
    );
}

#[test]
fn the_users_files_are_neither_lost_nor_shown_and_ours_are_not_graded() {
    if !has("gcc --version") {
        return;
    }
    let dir = class(&[("a.c", C), ("../private.txt", "PRIVATE"), ("../marks/grades.csv", "mine")]);
    assert!(expect(&dir, &format!("{GRADE} class"), 2).stderr.contains("--force"));
    assert_eq!(read(&dir, "marks/grades.csv"), "mine");

    expect(
        &dir,
        "ln -s ../private.txt class/b.c; minlink suite --format kattis --dir class/game",
        0,
    );
    for inside in ["class/out/first", "class"] {
        expect(&dir, &format!("minlink grade class --no-sandbox --tests tests --dir {inside}"), 1);
    }
    assert_eq!(grade(&dir, "--force", 1), ["a.c,C,AC,1,1,", "b.c,,UNGRADED,0,1,"]);
    expect(&dir, "grep -r PRIVATE marks", 1);
}

#[test]
fn grades_of_format_1_stay_whole_until_everyone_is_judged_again() {
    if !has("gcc --version") {
        return;
    }
    let grades = "submission,language,verdict,tests_passed,tests,mistake,tests_not_run,failed_test,\
        cpu_s,peak_rss_bytes,feedback\n'-a.c,C,RTE,0,24,,0,1,0.001,1000,feedback/-a.c.html\n";
    let files = r#"["feedback/-a.c.html", "smallest-tests/1.in"]"#;
    let dir = class(&[
        ("-a.c", C),
        ("../late.c", C),
        ("../marks/feedback/-a.c.html", "page"),
        ("../marks/smallest-tests/1.in", "0 0\n"),
        ("../marks/report.html", "report"),
        ("../marks/grades.csv", grades),
        ("../marks/grade.json", &format!(r#"{{"format": 1, "files": {files}}}"#)),
    ]);
    assert!(expect(&dir, &format!("{GRADE} late.c"), 2).stderr.contains("such as -a.c"));
    assert_eq!(read(&dir, "marks/grades.csv"), grades);

    expect(&dir, "mv late.c class", 0);
    assert_eq!(grade(&dir, "", 0), ["'-a.c,C,AC,1,1,", "late.c,C,AC,1,1,"]);
    assert_eq!(listing(dir.path().join("marks/feedback")), ["-a.c.html", "late.c.html"]);
    assert!(listing(dir.path().join("marks/smallest-tests")).is_empty());

    fs::write(dir.path().join("marks/grade.json"), r#"{"format": 3, "files": []}"#).unwrap();
    assert!(expect(&dir, &format!("{GRADE} class --force"), 2).stderr.contains("a newer minlink"));
}

#[test]
fn rows_of_format_1_for_a_downloads_files_give_way_to_their_student() {
    if !has("gcc --version") {
        return;
    }
    let dir = class(&[
        ("a_101_9001_game.c", C),
        ("../marks/grades.csv", "submission\na_101_9001_game.c\na_101_9002_part.c\n"),
        ("../marks/grade.json", r#"{"format": 1, "files": []}"#),
    ]);
    assert_eq!(grade(&dir, "", 0), ["a_101,C,AC,1,1,"]);
}

#[test]
fn an_accepted_row_names_a_program_that_was_passed_over() {
    if !has("gcc --version") {
        return;
    }
    let dir = class(&[("hw/a.c", C.to_owned()), ("hw/b.c", format!("// Another's.\n{C}"))]);
    assert_eq!(grade(&dir, "", 0), ["hw,C,AC,1,1,"]);
    assert!(read(&dir, "marks/grades.csv").contains("b.c answers the sample too"));
}

#[test]
fn a_large_failing_input_gets_a_small_page() {
    if !has("gcc --version") {
        return;
    }
    // It fails on every board of this size, and on no smaller one.
    let text = "int h, w; scanf(\"%d %d\", &h, &w); if (h + w == 2600) return 1; puts(";
    let dir = class(&[("a.c", ZERO.replace("puts(", text))]);
    let board = (".".repeat(1300) + "\n").repeat(1300);
    fs::write(dir.path().join("tests/sample.in"), format!("1300 1300\n1 1\n1 2\n{board}")).unwrap();
    assert_eq!(grade(&dir, ONE_CASE, 1), ["a.c,C,RTE,0,1,"]);
    let page = read(&dir, "marks/feedback/a.c.html");
    assert!(page.len() < 20_000 && page.contains("the whole of test sample"), "{page}");
    assert!(page.contains("href=\"../failing-inputs/"));
    expect(&dir, "cmp marks/failing-inputs/*.in tests/sample.in", 0);
}

#[test]
fn an_endless_program_is_given_up_at_once_and_a_slow_one_after_three_time_outs() {
    if !has("gcc --version") {
        return;
    }
    let slow = C.replace("getchar();", "getchar(); if (w == 3 && h == 3) for (;;);");
    let dir = class(&[("endless.c", "int main() { for (;;); }"), ("slow.c", &slow)]);
    let board = "printf '3 3\\nX  \\n   \\n  X\\n1 1 3 3\\n0 0 0 0\\n0 0\\n'";
    expect(&dir, &format!("rm tests/*; for n in 1 2 3 4; do {board} > tests/$n.in; done"), 0);
    for (flag, [endless, slow]) in [("", [3, 1]), ("--all-tests", [0, 0])] {
        grade(&dir, &format!("--time-limit c=50ms {flag}"), 1);
        let rows = read(&dir, "marks/grades.csv");
        assert!(rows.contains(&format!("endless.c,C,TLE,0,4,,{endless},1,")), "{rows}");
        assert!(rows.contains(&format!("slow.c,C,TLE,0,4,,{slow},1,")), "{rows}");
    }
}

#[test]
fn a_program_that_hangs_on_a_light_input_gets_no_extra_time() {
    if !has("python3 --version") {
        return;
    }
    let text = "if input() == '3 1':\n    while True: pass\nprint('Board #1:')";
    let dir = class(&[("a.py", text)]);
    let pairs = |count| format!("3 1\nX X\n{}0 0 0 0\n0 0\n", "1 1 3 1\n".repeat(count));
    fs::write(dir.path().join("tests/1.in"), pairs(1)).unwrap();
    fs::write(dir.path().join("tests/2.in"), pairs(400)).unwrap();
    grade(&dir, "--time-limit 400ms", 1);
    let tests = read(&dir, "marks/tests.csv");
    assert!(
        tests.contains("a.py,1,TLE,") && tests.contains("a.py,2,,,\na.py,sample,WA,"),
        "{tests}"
    );
}

#[test]
fn stress_and_bench_take_source_files() {
    if !has("gcc --version") {
        return;
    }
    let dir =
        class(&[("bad.c", "oops"), ("right.c", C), ("wrong.c", &C.replace("continue", "break"))]);
    expect(&dir, "minlink stress --boards 50 class/right.c", 0);
    let printed = expect(&dir, "minlink stress --seed 1 -- class/wrong.c", 1).stdout;
    expect(&dir, printed.rsplit_once("Reproduce it with: ").unwrap().1, 1);
    assert!(expect(&dir, "minlink stress class/bad.c", 1).stdout.starts_with("CE (compile error)"));

    let line = "cp tests/sample.in tests/again.in; minlink bench tests --runs 1 --dir out --programs class --program mine=class/right.c";
    let printed = expect(&dir, line, 1).stdout;
    assert_eq!(printed.matches("bad.c: ").count(), 1, "{printed}");
    let runs = read(&dir, "out/runs.csv");
    assert!(
        runs.contains(",CE,") && runs.contains("mine,1,1,AC") && runs.contains("right.c,1,1,AC"),
        "{runs}"
    );
}

#[test]
fn a_pipe_in_place_of_a_saved_failure_is_refused() {
    let line = "mkfifo failure.in; minlink stress --input tests/sample.in -- true";
    assert!(expect(&class::<&str>(&[]), line, 2).stderr.contains("named pipe"));
}
