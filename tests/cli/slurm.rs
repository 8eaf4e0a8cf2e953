//! `scripts/slurm-submit.sh`, with a stand-in for `sbatch`.

use std::fs;

use tempfile::TempDir;

use crate::run::{Ran, shell};

/// Notes its arguments, and runs the job at once: as tasks 0 and 1 if it is an array.
const SBATCH: &str = r#"#!/bin/sh
echo "$*" >> submitted
case "$*" in *--array*) tasks='0 1' ;; *) tasks=0 ;; esac
while [ "$2" != --job ]; do shift; done
for task in $tasks; do SLURM_CPUS_ON_NODE=1 SLURM_ARRAY_TASK_ID=$task "$@" >&2; done
echo 7
"#;

fn submit(arguments: &str) -> (TempDir, Ran) {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("sbatch"), SBATCH).unwrap();
    let root = env!("CARGO_MANIFEST_DIR");
    let setup = format!("chmod +x sbatch; cp '{root}/data/sample.in' in; export PATH=$PWD:$PATH");
    let ran = shell(&dir, &format!("{setup}; '{root}/scripts/slurm-submit.sh' {arguments}"));
    (dir, ran)
}

#[test]
fn an_options_value_is_never_the_job() {
    for (options, passed_on) in [
        ("-J stress", "-J stress"),
        ("--job-name stress -p solve --exclusive", "--job-name stress -p solve --exclusive"),
        (
            "-vJ stress --comment=stress -Jstress --req",
            "-v -J stress --comment=stress -Jstress --req",
        ),
        ("--comment -h -a 0-1:1%2 -QW", "--comment -h -W"),
    ] {
        let (dir, ran) = submit(&format!("{options} solve in out 2 work"));
        let read = |name| fs::read_to_string(dir.path().join(name)).unwrap();
        assert_eq!((ran.code, &*ran.stdout), (Some(0), "7\n"), "{options}: {ran:?}");
        assert_eq!(read("out"), include_str!("../../data/sample.ans"));
        assert_eq!(read("submitted").matches(passed_on).count(), 2, "{}", read("submitted"));
    }
}

#[test]
fn a_thread_count_for_stress_is_honoured() {
    for threads in ["", "-j 2", "--threads=2"] {
        let (_, ran) =
            submit(&format!("stress 1 2 work --boards 3 {threads} -- minlink solve -j 1"));
        assert!(ran.stderr.contains("2 passed, 0 failed, 0 unfinished"), "{threads}: {ran:?}");
    }
}

#[test]
fn what_the_nodes_would_refuse_is_refused_before_submitting() {
    for (arguments, words) in [
        ("stress 1 2 work --seed 3 -- true", "--seed"),
        ("stress 1 2 work --dir=other -- true", "--dir"),
        ("stress 1 2 work --input in -- true", "--input"),
        ("stress 1 2 work --help -- true", "--help"),
        ("stress 1 2 work --for never -- true", "never"),
        ("stress 1 2 work --unknown -- true", "--unknown"),
        ("stress 1 2 work --boards 3 --", "COMMAND"),
        ("stress 1 2 work -- ./absent", "./absent"),
        ("--array 0,2 stress 1 2 work -- true", "task 2"),
        ("--chdir /tmp solve in out 2 work", "--chdir"),
        ("--wrap true solve in out 2 work", "--wrap"),
        ("solve in out 2 work --dir other", "--dir"),
        ("solve in ./in 2 work", "is the input"),
        ("-J solve in out 2 work", "expected solve or stress"),
    ] {
        let (dir, ran) = submit(arguments);
        assert!(ran.code == Some(2) && ran.stderr.contains(words), "{arguments}: {ran:?}");
        assert!(!dir.path().join("submitted").exists(), "{arguments}");
    }
}
