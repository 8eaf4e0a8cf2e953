//! What differs on a terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::FromRawFd;
use std::process::{Command, Stdio};
use std::ptr::{null, null_mut};

use crate::run::MINLINK;

/// The user's side of a new terminal, and the program's.
fn terminal() -> (File, File) {
    let (mut user, mut program) = (0, 0);
    // SAFETY: the call only fills in two new descriptors, which nothing else owns.
    unsafe {
        assert_eq!(libc::openpty(&mut user, &mut program, null_mut(), null(), null()), 0);
        (File::from_raw_fd(user), File::from_raw_fd(program))
    }
}

#[test]
fn typed_input_ends_at_its_closing_line() {
    let (mut user, program) = terminal();
    user.write_all(include_bytes!("../../data/sample.in")).unwrap();
    let ran = Command::new("timeout").args(["30", MINLINK, "solve"]).stdin(program).output();
    assert_eq!(ran.unwrap().stdout, include_bytes!("../../data/sample.ans"));
}

#[test]
fn the_bar_and_the_summary_are_drawn_unless_quiet() {
    for (flags, is_drawn) in [(&[][..], true), (&["--quiet"], false)] {
        let (mut user, mut program) = terminal();
        let mut solve = Command::new(MINLINK);
        solve.args(["solve", concat!(env!("CARGO_MANIFEST_DIR"), "/data/sample.in")]);
        solve.env("TERM", "xterm").env_remove("NO_COLOR");
        solve
            .args(flags)
            .stdout(Stdio::piped())
            .stderr(program.try_clone().unwrap())
            .output()
            .unwrap();
        program.write_all(b"\0").unwrap();
        let bytes = std::io::BufReader::new(&mut user).bytes().map(Result::unwrap);
        let screen = Vec::from_iter(bytes.take_while(|&byte| byte != 0));
        let screen = String::from_utf8_lossy(&screen);
        assert_eq!(
            [" left", "5 pairs on 2 boards"].map(|words| screen.contains(words)),
            [is_drawn; 2]
        );
    }
}

#[test]
fn a_files_name_cannot_steer_the_terminal() {
    let dir = tempfile::tempdir().unwrap();
    std::fs::create_dir(dir.path().join("d")).unwrap();
    std::fs::write(dir.path().join("d/x\x1b[2J\r\u{9b}.in"), "3 1\nXXX\n1 1 3 1\n").unwrap();
    for command in [
        "validate d",
        "solve d --dir out",
        "solve d/* -o d/*",
        "bench d --runs 1 --dir b",
        "man d/*",
    ] {
        let ran = crate::run::shell(&dir, &format!("minlink {command} 2>&1"));
        assert!(ran.stdout.contains(r"x\u{1b}[2J\r\u{9b}.in"), "{command}: {ran:?}");
        assert!(!ran.stdout.contains(['\x1b', '\r', '\u{9b}']), "{command}: {ran:?}");
    }
    let ran = crate::run::shell(&dir, "CLICOLOR_FORCE=1 minlink solvers d/*");
    assert!(ran.code == Some(2) && !ran.stderr.contains(['\x1b', '\r', '\u{9b}']), "{ran:?}");
}
