//! Faults that any user can cause. `scripts/fault-trial.sh` has the rest.

use crate::run::{listing, shell};

#[test]
fn an_endless_input_is_refused_at_its_first_fault() {
    let dir = tempfile::tempdir().unwrap();
    for command in ["solve", "flaw audit", "bench - --dir out", "stress --input - -- minlink solve"]
    {
        // The limits end a command that would keep the input, in memory or on disk.
        let limits = "ulimit -v 2000000; ulimit -f 100000";
        let ran = shell(&dir, &format!("{limits}; yes 65536 1 | minlink {command}"));
        assert_eq!(ran.code, Some(2), "{command}: {ran:?}");
        assert!(ran.stderr.contains("<stdin>:1: the board's size"), "{command}: {ran:?}");
    }
}

#[test]
fn a_failed_write_leaves_nothing_in_the_way_of_a_rerun() {
    let dir = tempfile::tempdir().unwrap();
    let setup =
        "minlink gen --seed 1 -o in; echo 0 0 >none; minlink shard plan in --parts 1 --dir work";
    assert_eq!(shell(&dir, setup).code, Some(0));
    for (command, folder) in [
        ("bench none --solver auto -j 1 --runs 1 --dir results", "results"),
        ("shard run work 0", "work"),
        ("shard merge work -o work/all", "work"),
    ] {
        let folder = dir.path().join(folder);
        std::fs::create_dir_all(&folder).unwrap();
        let before = listing(&folder);
        let ran = shell(&dir, &format!("ulimit -f 0; minlink {command}"));
        assert!(ran.code == Some(2) && ran.stderr.contains("cannot write"), "{command}: {ran:?}");
        assert_eq!(listing(&folder), before, "{command}");
        assert_eq!(shell(&dir, &format!("minlink {command}")).code, Some(0), "{command}");
    }
}
