use std::fs;

use tempfile::{TempDir, tempdir};

use crate::run::shell;

const RIGHT: &str = "Board #1:\nPair 1: 1 segments.\nPair 2: 3 segments.\n\n";

fn folder() -> TempDir {
    let dir = tempdir().unwrap();
    let utf16 = format!("\u{feff}{RIGHT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(_, Vec<u8>); _] = [
        ("a.in", "3 2\nXXX\nX X\n1 2 3 2\n1 1 3 1\n0 0 0 0\n0 0\n".into()),
        ("bad.in", "3 2\nXXX\n".into()),
        ("right", RIGHT.into()),
        ("wrong", RIGHT.replace("3 seg", "4 seg").into()),
        ("spaced", RIGHT.replace(".\n", ". \n").into()),
        ("utf16", utf16),
        ("blank", "\u{feff}\r\n".into()),
    ];
    files.iter().for_each(|(name, bytes)| fs::write(dir.path().join(name), bytes).unwrap());
    dir
}

#[test]
fn a_wrong_answer_is_counted_and_disproved() {
    let dir = folder();
    let ran = shell(&dir, "minlink check a.in - < wrong");
    let expected = r#"<stdin>: wrong answer: 1 of 2 pairs wrong, first board 1 pair 2: expected "3 segments.", found "4 segments."
line 3: expected "Pair 2: 3 segments.\n", found "Pair 2: 4 segments.\n"

Board 1 (3x2), pair 2, A (1, 1) to B (3, 1): 3 segments
    1 2 3
    ┌───┐
1   A ■ B
2   ■ · ■

Path: (1, 1) (1, 0) (3, 0) (3, 1)
"#;
    assert_eq!((ran.code, &*ran.stdout), (Some(1), expected));
}

#[test]
fn each_outcome_has_its_exit_code_and_message() {
    let dir = folder();
    let calls = [
        ("a.in right", 0, "right: accepted: 2 pairs on 1 board"),
        ("a.in utf16", 0, "utf16: accepted"),
        (
            "a.in spaced",
            1,
            r#"spaced: presentation error: no pair is wrong, but at line 2: expected "Pair 1: 1 segments.\n", found "Pair 1: 1 segments. \n""#,
        ),
        ("a.in spaced --lenient", 0, "spaced: accepted"),
        ("a.in wrong --lenient", 1, "wrong: wrong answer"),
        ("a.in /dev/null", 1, "found the end of the output"),
        ("a.in right wrong", 1, "The answer file wrong: wrong answer"),
        ("a.in right spaced", 0, "The answer file spaced: presentation error"),
        ("a.in right ''", 0, "accepted"),
        ("a.in absent", 2, "cannot read absent"),
        ("bad.in right", 2, "bad.in:3:"),
        ("- -", 2, "only one file"),
    ];
    for (call, code, message) in calls {
        let ran = shell(&dir, &format!("minlink check {call} 2>&1"));
        assert!(ran.code == Some(code) && ran.stdout.contains(message), "{call}: {ran:?}");
    }
}

#[test]
fn it_is_a_testlib_checker() {
    let dir = folder();
    let calls = [
        ("a.in right right", 0, "ok "),
        ("a.in wrong right", 1, "wrong answer "),
        ("a.in utf16 right", 1, "wrong answer "),
        ("a.in spaced right", 2, "wrong output format "),
        ("a.in absent right", 2, "wrong output format "),
        ("a.in wrong wrong", 3, "FAIL "),
        ("bad.in right right", 3, "FAIL "),
        ("a.in", 3, "FAIL "),
        ("--testset tests --group 1 a.in right right", 0, "ok "),
        ("a.in wrong --group '' right --testset pretests", 1, "wrong answer "),
        ("a.in right /dev/null", 0, "ok "),
        ("a.in right right >> a.in", 3, "FAIL standard output is an input"),
        ("a.in right right report && cat report >&2", 0, "ok "),
    ];
    for (call, code, start) in calls {
        let ran = shell(&dir, &format!("minlink check --protocol testlib {call}"));
        assert!(ran.code == Some(code) && ran.stderr.starts_with(start), "{call}: {ran:?}");
    }
}

#[test]
fn a_testlib_report_can_be_xml() {
    let dir = folder();
    for (call, code, result) in [
        ("a.in right right report -appes", 0, r#""accepted">2 pairs on 1 board</result>"#),
        ("a.in wrong right report -APPES", 1, "expected &quot;3 segments.&quot;"),
        ("a.in spaced right report -appes", 2, r#""presentation-error">"#),
        ("bad.in right right report -appes", 3, r#""fail">bad.in:3:"#),
    ] {
        let ran = shell(&dir, &format!("minlink check --protocol testlib {call}"));
        let report = fs::read_to_string(dir.path().join("report")).unwrap();
        assert_eq!(ran.code, Some(code), "{call}: {ran:?}");
        assert!(report.starts_with("<?xml ") && report.contains(result), "{call}: {report}");
    }
}

#[test]
fn lenient_kattis_compares_as_the_default_validator_does() {
    let dir = folder();
    for (filter, flags, code) in [
        ("tr '\\n' ' '", "", 42),
        ("tr ' ' '\\n'", "", 42),
        ("tr -d ' '", "", 43),
        ("sed 's/: /:/'", "", 43),
        ("sed 's/3 seg/4 seg/'", "", 43),
        ("tr a-z A-Z", "", 42),
        ("tr a-z A-Z", "case_sensitive", 43),
        ("tr a-z A-Z", "space_change_sensitive", 42),
        ("sed '$d'", "case_sensitive", 42),
        ("sed '$d'", "float_tolerance 1e-6 space_change_sensitive", 43),
        ("{ cat; yes ''; }", "", 43),
    ] {
        let check = "minlink check --protocol kattis --lenient -- a.in right .";
        let ran = shell(&dir, &format!("{filter} < right | {check} {flags}"));
        assert_eq!(ran.code, Some(code), "{filter} with {flags}: {ran:?}");
    }
}

#[test]
fn it_is_a_kattis_output_validator() {
    let dir = folder();
    let calls = [
        ("right ./ < right", 42, "accepted"),
        ("right . < wrong", 43, "A ■ B"),
        ("right . case_sensitive < spaced", 43, "presentation error"),
        ("right . --group 1 -n 5 -h 75 --x=y -- z < right", 42, "accepted"),
        ("right . --other --lenient < spaced", 42, "accepted"),
        ("/dev/null . < right", 42, "accepted"),
        ("blank . < wrong", 43, "wrong answer"),
        ("absent . < right", 2, "cannot read absent"),
        ("wrong . < wrong", 2, "the answer file is wrong"),
    ];
    for (call, code, message) in calls {
        let ran = shell(&dir, &format!("minlink check --protocol kattis a.in {call}"));
        let written = fs::read_to_string(dir.path().join("judgemessage.txt")).unwrap();
        assert!(ran.code == Some(code) && written.contains(message), "{call}: {ran:?} {written}");
    }
}

#[test]
fn a_wrong_pair_is_found_deep_in_a_long_board() {
    let dir = tempdir().unwrap();
    shell(&dir, "minlink gen --size 6x6 --boards 2 --pairs 40000 --seed 1 -o a.in");
    let right = shell(&dir, "minlink solve a.in").stdout;
    let (before, after) = right.split_at(right.rfind("Pair 39000: ").unwrap());
    let rest = after.split_once('\n').unwrap().1;
    fs::write(dir.path().join("out"), format!("{before}Pair 39000: 99 segments.\n{rest}")).unwrap();
    let picture = shell(&dir, "minlink show a.in --board 2 --pair 39000").stdout;
    // Only `show` gives the length, which is no part of an answer.
    let picture = picture.replace(", length 12", "");
    for threads in [1, 3] {
        let report = shell(&dir, &format!("minlink check a.in out -j {threads}")).stdout;
        assert!(report.contains("1 of 80,000 pairs wrong, first board 2 pair 39000:"), "{report}");
        assert!(picture.starts_with("Board 2") && report.ends_with(&picture), "{report}");
    }
}

#[test]
fn endless_output_gets_a_verdict() {
    let dir = folder();
    for line in [
        "yes 'a line that goes on and on' | minlink check a.in -",
        "minlink check a.in /dev/zero",
        "{ cat right; yes '                    '; } | minlink check --lenient a.in -",
    ] {
        let ran = shell(&dir, line);
        let says = ["wrong answer", "stopped reading"].map(|words| ran.stdout.contains(words));
        assert_eq!((ran.code, says), (Some(1), [true; 2]), "{line}: {ran:?}");
    }
}

#[test]
fn a_bad_flag_never_blames_the_contestant() {
    let dir = folder();
    for (call, code) in [
        ("check --protocol testlib --unknown a.in right", 3),
        ("validate --unknown --protocol=testlib a.in", 3),
        ("check --protocol kattis --unknown a.in right .", 2),
        ("check --protocol testlib --help", 0),
    ] {
        assert_eq!(shell(&dir, &format!("minlink {call}")).code, Some(code), "{call}");
    }
}
