//! No command harms a file.

use std::fs;

use tempfile::TempDir;

use crate::run::{listing, shell};

const INPUT: &str = include_str!("../../data/sample.in");
const ANSWERS: &str = include_str!("../../data/sample.ans");
const BENCH: &str = "bench in --solver auto -j 1 --runs 1 --warmup 0";

fn folder() -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    for (name, text) in [("in", INPUT), ("ans", ANSWERS), ("log", "earlier\n")] {
        fs::write(dir.path().join(name), text).unwrap();
    }
    dir
}

fn read(dir: &TempDir, name: &str) -> String {
    fs::read_to_string(dir.path().join(name)).unwrap()
}

#[test]
fn no_command_appends_to_what_it_reads() {
    let dir = folder();
    let setup = format!(
        "set -e; mkdir -p d/group; ln in d/group/1.in; ln in hard; ln -s in soft
         minlink shard plan in --parts 1 --dir work; minlink shard run work 0; minlink {BENCH} --dir results"
    );
    assert_eq!(shell(&dir, &setup).code, Some(0));
    for (command, victim) in [
        ("solve in", "in"),
        ("solve in --unknown", "in"),
        ("solve < in", "hard"),
        ("solve d --dir answers", "in"),
        ("show soft", "in"),
        ("validate d", "hard"),
        ("validate < in", "soft"),
        ("validate in --fix -o fixed", "in"),
        ("check in ans", "in"),
        ("check in - < ans", "ans"),
        ("check in log ans", "ans"),
        ("flaw run memo-dfs in", "in"),
        ("flaw audit d", "in"),
        ("flaw audit < in", "in"),
        ("stress --input in -- minlink solve", "in"),
        ("bench in --dir other", "in"),
        ("report results", "results/runs.csv"),
        ("shard plan in --parts 1 --dir other", "in"),
        ("shard run work 0", "in"),
        ("shard merge work", "in"),
        ("shard merge work", "work/part-0.answers"),
    ] {
        let before = read(&dir, victim);
        for stream in ["1", "2"] {
            let line = format!("minlink {command} {stream}>> {victim}");
            let ran = shell(&dir, &line);
            assert_eq!(ran.code, Some(2), "{line}: {ran:?}");
            assert!(stream == "2" || ran.stderr.contains("is an input"), "{line}: {ran:?}");
            assert_eq!(read(&dir, victim), before, "{line}");
        }
    }
}

#[test]
fn an_output_is_refused_under_any_name_of_an_input_or_another_output() {
    let dir = folder();
    for (line, words) in [
        ("ln in hard; minlink solve in -o hard", "is an input"),
        ("minlink solve in -o /dev/fd/3 3>> in", "is an input"),
        ("minlink solve in -o log --timings /dev/fd/3 3>> log", "two outputs"),
        ("minlink solve in -o /dev/fd/3 3< log", "cannot write"),
        // Descriptors that the shell has not opened are ours.
        ("minlink solve in -o /dev/fd/3 3>&-", "no such descriptor"),
        ("minlink solve in -o /dev/fd/5 5>&-", "no such descriptor"),
    ] {
        let ran = shell(&dir, line);
        assert!(ran.code == Some(2) && ran.stderr.contains(words), "{line}: {ran:?}");
        assert_eq!([read(&dir, "in"), read(&dir, "log")], [INPUT, "earlier\n"], "{line}");
    }
}

#[test]
fn an_open_descriptor_is_written_through() {
    let mut lines = vec![
        "{ minlink solve in -o /dev/fd/3; echo later >&3; } 3>> log",
        "{ echo earlier >&7; minlink solve in -o /dev/fd/7; echo later >&7; } 7> log",
        "ln -s /dev/fd/3 link; minlink solve in -o link 3>> log; echo later >> log",
    ];
    if cfg!(target_os = "linux") {
        lines.push("exec 3>> log; minlink solve in -o /proc/self/fd/3; echo later >&3");
        lines.push("exec 3>> log; minlink solve in -o /proc/$$/fd/3; echo later >&3");
    }
    for line in lines {
        let dir = folder();
        let ran = shell(&dir, line);
        assert_eq!(read(&dir, "log"), format!("earlier\n{ANSWERS}later\n"), "{line}: {ran:?}");
    }
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let dir = folder();
    for (command, victim) in [
        ("solve in -o log", "log"),
        ("gen --seed 1 -o log", "log"),
        ("show in --svg log", "log"),
        ("validate in --fix -o log", "log"),
        ("solve in --dir . --force", "in.ans"),
        ("man --dir . --force", "minlink.1"),
        (&format!("{BENCH} --force --dir ."), "bench.json"),
    ] {
        let line = format!("cp -n log {victim} 2>&-; chmod a-w {victim}; minlink {command}");
        let ran = shell(&dir, &line);
        assert!(ran.code == Some(2) && ran.stderr.contains("read-only"), "{command}: {ran:?}");
        assert_eq!(read(&dir, victim), "earlier\n", "{command}");
    }
}

/// Stands in for NFS with a full quota: closing a file fails if its path holds `$FULL`.
#[cfg(target_os = "linux")]
const FAILING_CLOSE: &str = r#"
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
int close(int descriptor) {
    char link[32], path[4096] = "";
    sprintf(link, "/proc/self/fd/%d", descriptor);
    int fails = readlink(link, path, sizeof path - 1) > 0 && strstr(path, getenv("FULL"));
    int result = syscall(SYS_close, descriptor);
    return fails ? (errno = EDQUOT, -1) : result;
}
"#;

#[test]
#[cfg(target_os = "linux")]
fn an_error_at_close_is_reported_before_any_file_is_replaced() {
    let dir = folder();
    fs::write(dir.path().join("close.c"), FAILING_CLOSE).unwrap();
    assert_eq!(shell(&dir, "mkdir nfs; cc -shared -fPIC close.c -o close.so").code, Some(0));
    for (full, command) in [
        ("/nfs/", "solve in -o log --timings nfs/times"),
        ("/redirected", "solve in > redirected"),
        ("/redirected", "solve in -o /dev/fd/3 3> redirected"),
        ("/nfs/", &format!("{BENCH} --dir nfs")),
        ("/runs.csv", &format!("{BENCH} --dir results")),
    ] {
        let ran = shell(&dir, &format!("FULL={full} LD_PRELOAD=$PWD/close.so minlink {command}"));
        assert!(ran.code == Some(2) && ran.stderr.contains("uota"), "{command}: {ran:?}");
        assert_eq!(read(&dir, "log"), "earlier\n", "{command}");
        assert!(listing(dir.path().join("nfs")).is_empty(), "{command}");
    }
}

#[test]
fn a_second_benchmark_into_one_folder_is_refused() {
    let dir = folder();
    // The second is started by the first one's contender, so it surely overlaps.
    let second = format!("minlink {BENCH} --force --dir results 2> said; echo $? > code; cat ans");
    fs::write(dir.path().join("second.sh"), second).unwrap();
    let first = "minlink bench in --program 'p=sh second.sh' --runs 1 --warmup 0 --dir results";
    let ran = shell(&dir, &format!("{first} && minlink report results"));
    assert_eq!((ran.code, &*read(&dir, "code")), (Some(0), "2\n"), "{ran:?}");
    assert!(read(&dir, "said").contains("another minlink is writing to results"));
    assert!(listing(dir.path().join("results")).iter().all(|name| !name.starts_with('.')));

    // As `kill -9` leaves it.
    let rerun = format!("touch results/.minlink-lock.tmp; minlink {BENCH} --force --dir results");
    assert_eq!(shell(&dir, &rerun).code, Some(0));
}
