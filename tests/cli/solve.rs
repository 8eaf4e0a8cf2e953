//! `minlink solve`: its files, signals and exit codes.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::run::{MINLINK, listing, minlink, minlink_with_input, shell};

const SAMPLE: &str = include_str!("../../data/sample.in");
const ANSWERS: &str = include_str!("../../data/sample.ans");

/// A folder with `good.in`, `bad.in` and an earlier `out`.
fn folder() -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("good.in"), SAMPLE).unwrap();
    fs::write(dir.path().join("bad.in"), SAMPLE.replace("\n0 0\n", "\n7\n")).unwrap();
    fs::write(dir.path().join("out"), "earlier").unwrap();
    dir
}

fn read(dir: &TempDir, name: &str) -> String {
    fs::read_to_string(dir.path().join(name)).unwrap()
}

fn assert_untouched(dir: &TempDir) {
    assert_eq!(listing(dir), ["bad.in", "good.in", "out"]);
    assert_eq!((read(dir, "out").as_str(), read(dir, "good.in").as_str()), ("earlier", SAMPLE));
}

#[test]
fn the_stable_solvers_answer_the_shipped_data_on_both_paths() {
    let data = concat!(env!("CARGO_MANIFEST_DIR"), "/data");
    let listed = minlink(data, &["solvers"]).stdout;
    for solver in ["auto", "reference", "ray", "memo"] {
        assert!(listed.lines().any(|line| line.split(' ').next() == Some(solver)));
        for (name, vector) in [("sample", ""), ("edges", ""), ("edges", "portable")] {
            let ran = shell(
                data,
                &format!("MINLINK_VECTOR={vector} minlink solve --solver {solver} < {name}.in"),
            );
            assert_eq!(ran.stdout, fs::read_to_string(format!("{data}/{name}.ans")).unwrap());
            assert_eq!((ran.code, ran.stderr.as_str()), (Some(0), ""));
        }
    }
}

#[test]
fn files_are_written_with_their_headers() {
    let dir = folder();
    let args = ["solve", "-o", "out", "--timings", "boards.csv", "--pair-timings", "pairs.csv"];
    let ran = minlink_with_input(&dir, &args, SAMPLE.as_bytes());
    assert_eq!((ran.code, ran.stdout.as_str(), read(&dir, "out").as_str()), (Some(0), "", ANSWERS));
    let boards = "board,width,height,pairs,impossible,solver,parse_ns,prepare_ns,solve_ns,format_ns,batch\n1,4,3,2,0,";
    assert!(read(&dir, "boards.csv").starts_with(boards));
    let pairs = "board,pair,x1,y1,x2,y2,segments,solver,batch,solve_ns\n1,1,1,1,4,3,3,";
    assert!(read(&dir, "pairs.csv").starts_with(pairs));
}

#[test]
fn a_failure_leaves_earlier_files_and_no_litter() {
    let dir = folder();
    for (line, words) in [
        ("minlink solve bad.in -o out --timings t.csv", "bad.in:"),
        ("minlink solve missing.in -o out", "cannot read missing.in"),
        ("minlink solve good.in -o out --timings /dev/full", "cannot write /dev/full"),
        ("minlink solve good.in -o out --timings nowhere/t.csv", "cannot write nowhere/t.csv"),
        ("minlink solve good.in > /dev/full", "cannot write standard output"),
        ("ulimit -f 0; minlink solve good.in -o out", "cannot write out"),
        ("minlink solve good.in -o ./good.in", "is an input"),
        ("minlink solve -o good.in < good.in", "is an input"),
        ("minlink solve good.in -o out --timings ./out", "two outputs"),
        ("minlink solve good.in bad.in", "--dir"),
        ("minlink solve good.in -o out --timings -", "does not mean standard output"),
        (
            "minlink gen --size 20x20 --seed 1 | minlink solve --solver lockstep -o out",
            "board 1: the lockstep solver cannot take",
        ),
    ] {
        let ran = shell(&dir, line);
        assert!(ran.code == Some(2) && ran.stderr.contains(words), "{line}: {ran:?}");
        assert_untouched(&dir);
    }
}

#[test]
fn a_signal_leaves_earlier_files_and_no_litter() {
    for signal in ["INT", "TERM"] {
        let dir = folder();
        let args = ["solve", "-o", "out", "--timings", "t.csv"];
        let mut child = Command::new(MINLINK)
            .current_dir(&dir)
            .args(args)
            .stdin(Stdio::piped())
            .spawn()
            .unwrap();
        // More than a pipe holds, so this returns only once the files are open.
        let mut input = child.stdin.take().unwrap();
        input.write_all(SAMPLE.replace("\n0 0\n", "\n").repeat(10_000).as_bytes()).unwrap();
        assert_eq!(listing(&dir).len(), 5);
        shell(&dir, &format!("kill -{signal} {}", child.id()));
        assert_eq!(child.wait().unwrap().code(), None);
        assert_untouched(&dir);
    }
}

#[test]
fn a_closed_pipe_is_quiet_unless_a_file_is_lost() {
    let dir = folder();
    for (flags, said) in [("", "0\n"), ("--timings out", "2\n")] {
        let line = format!(
            "minlink gen --seed 1 --size 9x9 --bytes 9M | (minlink solve {flags}; echo $? >&2) | head -n 1"
        );
        let ran = shell(&dir, &line);
        assert!(ran.stderr.ends_with(said) && (ran.stderr == said) == flags.is_empty(), "{ran:?}");
        assert_untouched(&dir);
    }
}

#[test]
fn a_link_is_followed_and_the_mode_is_kept() {
    let dir = folder();
    let line = "chmod 640 out; ln -s out link; umask 022; minlink solve good.in -o link --timings new; ls -l link new out | cut -c 1-10";
    assert_eq!(
        shell(&dir, line).stdout.replace("lrwxr-xr-x", "lrwxrwxrwx"),
        "lrwxrwxrwx\n-rw-r--r--\n-rw-r-----\n"
    );
    assert_eq!(read(&dir, "out"), ANSWERS);
}

#[test]
fn a_file_behind_a_standard_stream_keeps_what_it_holds() {
    for redirected in ["/dev/stdout >> out", "/dev/stderr 2>> out"] {
        let dir = folder();
        let ran = shell(&dir, &format!("minlink solve good.in -o {redirected}"));
        assert_eq!((ran.code, read(&dir, "out")), (Some(0), format!("earlier{ANSWERS}")));
    }
}

#[test]
fn a_bad_input_among_many_does_not_stop_the_rest() {
    let dir = folder();
    for name in ["a.1.in", "a.2.in", "z.in"] {
        fs::write(dir.path().join(name), SAMPLE).unwrap();
    }
    for threads in ["1", "2", "8"] {
        let answers = format!("answers/{threads}");
        let ran = minlink(&dir, &["solve", ".", "missing.in", "--dir", &answers, "-j", threads]);
        assert!(
            ran.code == Some(2) && ran.stderr.contains("bad.in:") && ran.stderr.contains("2 of 6"),
            "{ran:?}"
        );
        assert_eq!(listing(dir.path().join(&answers)), ["a.1.ans", "a.2.ans", "good.ans", "z.ans"]);
        assert_eq!(read(&dir, &format!("{answers}/z.ans")), ANSWERS);
    }
}

#[test]
fn hidden_files_in_a_folder_are_not_inputs() {
    let dir = folder();
    let ran = shell(&dir, "mv bad.in ._good.in && minlink solve . --dir answers");
    assert_eq!(ran.code, Some(0), "{ran:?}");
    assert_eq!(listing(dir.path().join("answers")), ["good.ans"]);
}
