use tempfile::tempdir;

use crate::run::{listing, minlink, shell};

#[test]
fn every_family_passes_validate_from_the_least_size_to_the_greatest() {
    for family in [
        "random",
        "maze",
        "spiral",
        "staircase",
        "rooms",
        "full",
        "sparse",
        "ring",
        "mixed",
        "caves",
        "streets",
    ] {
        let sizes = "1x2 2x1 1..5x1..5 1x75 75x1 1..75x1..75 75x75";
        let line = format!(
            "set -e; for size in {sizes}; do minlink gen --family {family} --size $size --boards 30 --seed 1 | minlink validate; done"
        );
        let ran = shell(".", &line);
        assert_eq!(
            (ran.code, ran.stdout),
            (Some(0), "<stdin>: valid, 600 pairs on 30 boards\n".repeat(7)),
            "{family}"
        );
    }
}

#[test]
fn the_defaults_are_frozen_too() {
    assert_eq!(shell(".", "minlink gen --seed 1 | cksum").stdout, "1539404718 25243\n");
}

#[test]
fn a_printed_seed_makes_the_same_file_again() {
    let first = minlink(".", &["gen"]);
    let seed = first.stderr.strip_prefix("seed: ").unwrap().trim();
    let again = minlink(".", &["gen", "--seed", seed, "-j", "3"]);
    assert_eq!((again.stdout, again.stderr), (first.stdout, String::new()));
}

#[test]
fn an_impossible_request_is_explained_and_writes_nothing() {
    let dir = tempdir().unwrap();
    let requests = [
        ("--size 1x1", "two distinct pieces"),
        ("--size 9000x9000", "past the limits"),
        ("--pairs 5..2", "backwards"),
        ("--density 30", "30%"),
        ("--family maze --density 0.3", "--family random"),
        ("--boards 1 --bytes 1M", "cannot be used with"),
    ];
    for (flags, explanation) in requests {
        let ran = shell(&dir, &format!("minlink gen {flags} -o a.in"));
        assert!(ran.code == Some(2) && ran.stderr.contains(explanation), "{ran:?}");
    }
    assert!(listing(&dir).is_empty());
    let ran = shell(&dir, "minlink gen --family full --size 1x1 --pairs 0 --boards 1");
    assert_eq!(ran.stdout, "1 1\nX\n0 0 0 0\n0 0\n");
}

#[test]
fn a_closed_pipe_ends_an_endless_file_quietly() {
    for flags in ["--bytes 1000T", "--pairs 18446744073709551615", "--boards 18446744073709551615"]
    {
        let ran = shell(
            ".",
            &format!("(minlink gen --seed 1 --size 3x2 {flags}; echo $? >&2) | head -n 1"),
        );
        assert_eq!((&*ran.stdout, &*ran.stderr), ("3 2\n", "0\n"));
    }
}

#[test]
fn empty_ends_are_frozen_too() {
    assert_eq!(
        shell(".", "minlink gen --seed 1 --ends empty | cksum").stdout,
        "2131943711 25265\n"
    );
}
