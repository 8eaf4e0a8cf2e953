use std::fs;

use tempfile::{TempDir, tempdir};

use crate::run::{listing, shell};

const CLEAN: &str = "3 2\nX X\nX  \n1 1 3 1\n0 0 0 0\n0 0\n";

fn folder() -> TempDir {
    let dir = tempdir().unwrap();
    let files = [
        ("clean.in", CLEAN.into()),
        ("pasted.in", CLEAN.replace("X  ", "X").replace('\n', "\r\n")),
        ("empty-end.in", CLEAN.replace("3 1", "2 1")),
        ("refused.in", CLEAN.replace("3 1", "4 1")),
    ];
    files
        .iter()
        .for_each(|(name, text): &(_, String)| fs::write(dir.path().join(name), text).unwrap());
    dir
}

#[test]
fn each_kind_of_fault_has_its_first_place_and_count() {
    let dir = folder();
    let ran = shell(&dir, "minlink validate clean.in pasted.in");
    let expected = "\
clean.in: valid, 1 pair on 1 board
pasted.in:1: a line ends in CRLF, not LF (6 lines, first here)
pasted.in:3: a row is shorter than its board is wide (1 line)
pasted.in: not valid; --fix -o FILE writes a valid copy
1 of 2 inputs are valid
";
    assert_eq!((ran.code, &*ran.stdout), (Some(1), expected));
}

#[test]
fn a_missing_file_is_an_error_and_the_rest_are_still_examined() {
    let dir = folder();
    let ran = shell(&dir, "minlink validate absent.in .");
    assert!(ran.code == Some(2) && ran.stderr.contains("absent.in"), "{ran:?}");
    assert!(ran.stdout.contains("refused.in:4: the pair is off the board"), "{ran:?}");
}

#[test]
fn a_flag_raises_the_side_limit() {
    let code =
        |flags| shell(".", &format!("minlink gen --size 3x76 | minlink validate {flags}")).code;
    assert_eq!([code(""), code("--max-side 76")], [Some(1), Some(0)]);
}

#[test]
fn fix_writes_what_it_can_and_reports_the_rest() {
    let dir = folder();
    let fix = |input, output| shell(&dir, &format!("minlink validate {input} --fix -o {output}"));
    assert_eq!(fix("pasted.in", "a.txt").code, Some(0));
    assert_eq!(fs::read_to_string(dir.path().join("a.txt")).unwrap(), CLEAN);
    let ran = fix("empty-end.in", "b.txt");
    assert!(
        ran.code == Some(1) && ran.stdout.contains("empty cell (1 line): cannot be fixed"),
        "{ran:?}"
    );
    assert_eq!(
        [fix("refused.in", "c.txt").code, fix("pasted.in", "pasted.in").code],
        [Some(1), Some(2)]
    );
    assert_eq!(
        listing(&dir),
        ["a.txt", "b.txt", "clean.in", "empty-end.in", "pasted.in", "refused.in"]
    );
}

#[test]
fn protocols_have_their_judges_exit_codes() {
    let dir = folder();
    let calls = [
        ("testlib < clean.in", 0, ""),
        ("testlib --testset tests --group 1 --testOverviewLogFileName log < clean.in", 0, ""),
        ("testlib < pasted.in", 3, "FAIL <stdin>:1:"),
        ("testlib absent.in", 3, "FAIL cannot read"),
        ("kattis < clean.in", 42, ""),
        ("kattis --constraints_file x max_n=5 -h 75 small --group < clean.in", 42, ""),
        ("kattis small --max-side 2 < clean.in", 43, "<stdin>:1:"),
        ("kattis - pasted.in . < clean.in", 42, ""),
        ("kattis pasted.in --other < clean.in", 43, "pasted.in:1:"),
        ("kattis absent.in < clean.in", 2, "error: cannot read"),
        ("kattis < refused.in", 43, "<stdin>:4:"),
        ("kattis < /dev/null", 43, "<stdin>:1:"),
    ];
    for (call, code, start) in calls {
        let ran = shell(&dir, &format!("minlink validate --protocol {call}"));
        assert!(
            ran.code == Some(code) && ran.stderr.starts_with(start) && ran.stdout.is_empty(),
            "{call}: {ran:?}"
        );
    }
}

#[test]
fn a_testlib_validator_writes_the_markup_and_the_test_case() {
    let dir = folder();
    let (first, second) = ("2 1\nXX\n1 1 2 1\n0 0 0 0\n", CLEAN);
    fs::write(dir.path().join("two.in"), [first, second].concat()).unwrap();
    let validate =
        |flags| shell(&dir, &format!("minlink validate --protocol testlib {flags} < two.in"));
    let read = |name| fs::read(dir.path().join(name)).unwrap();
    let ran = validate(
        "--testOverviewLogFileName log --testMarkupFileName markup --testCase 2 --testCaseFileName case",
    );
    assert_eq!(ran.code, Some(0), "{ran:?}");
    let tagged = format!("!c1;{first}!c2;{second}");
    assert_eq!(read("markup"), [b"MU\xf3\x01", tagged.as_bytes()].concat());
    assert_eq!((read("log"), read("case")), (Vec::new(), CLEAN.into()));
    assert_eq!(validate("--testCase 1").stdout, format!("{first}0 0\n"));
    assert!(validate("--testMarkupFileName stderr").stderr.ends_with(&tagged));
    assert_eq!(validate("--testMarkupFileName two.in").code, Some(3));
}
