//! What the sandbox keeps from a program, and what it leaves to it.
//!
//! Each program here answers rightly only if the guard that it tries holds.

use std::fs;
use std::net::TcpListener;

use tempfile::TempDir;

use crate::building::{RIGHT_C, folder};
use crate::grade::{BUBBLEWRAP, has};
use crate::run::shell;

const GRADE: &str = "minlink grade class --dir marks --problem typical90-043 --tests tests";

fn has_sandbox() -> bool {
    has(BUBBLEWRAP) && has("gcc --version")
}

/// A right C program, which exits with 1 instead if `escapes` is true.
fn unless(escapes: &str) -> String {
    let headers = ["arpa/inet", "fcntl", "sched", "stdlib", "sys/mman", "unistd"];
    let headers = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    let check = format!("getchar(); if ({escapes}) return 1;");
    format!("#define _GNU_SOURCE\n{headers}{}", RIGHT_C.replace("getchar();", &check))
}

/// Grades the class afresh, with shell text around the command, and lists the verdicts.
#[track_caller]
fn verdicts(dir: &TempDir, before: &str, after: &str) -> String {
    let ran = shell(dir, &format!("rm -rf marks; {before} {GRADE} {after}"));
    assert!(matches!(ran.code, Some(0 | 1)), "{ran:#?}");
    let rows = fs::read_to_string(dir.path().join("marks/grades.csv")).unwrap();
    Vec::from_iter(rows.lines().skip(1).map(|row| row.split(',').nth(2).unwrap())).join(" ")
}

/// Shell text that puts a `script` on the path as the command `name`.
fn with_command(name: &str, script: &str) -> String {
    format!(
        "mkdir -p local/bin; cat >local/bin/{name} <<'END'\n#!/bin/sh\n{script}\nEND\n\
         chmod +x local/bin/{name}; export PATH=$PWD/local/bin:$PATH;"
    )
}

#[test]
fn programs_and_compilers_are_kept_in() {
    if !has_sandbox() {
        return;
    }
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let address =
        format!("&(struct sockaddr_in){{AF_INET, htons({port}), {{htonl(INADDR_LOOPBACK)}}}}");
    let dir = folder(&[("a.c", RIGHT_C)]);
    let root = dir.path().display();
    let programs = [
        unless(&format!("!connect(socket(AF_INET, SOCK_STREAM, 0), (void *){address}, 16)")),
        unless(&format!("!access(\"{root}/home/secret\", R_OK) || getenv(\"SECRET\")")),
        unless(&format!("!access(\"{root}/class/a.c\", R_OK) || !access(\"{root}/tests\", R_OK)")),
        unless(&format!("creat(\"{root}/planted\", 0600) >= 0 || creat(\"scratch\", 0600) < 0")),
        unless("fcntl(7, F_GETFD) >= 0"),
        format!("#include \"{root}/class/a.c\""),
    ];
    for (index, program) in programs.iter().enumerate() {
        fs::write(dir.path().join(format!("class/b{index}.c")), program).unwrap();
    }
    let before = "mkdir -p home; exec 7>home/secret; HOME=$PWD/home SECRET=1";
    assert_eq!(verdicts(&dir, before, ""), "AC AC AC AC AC AC CE");
    assert!(!dir.path().join("planted").exists());
    assert_eq!(verdicts(&dir, before, "--no-sandbox"), "AC RTE RTE RTE RTE RTE AC");
}

#[test]
fn a_program_cannot_change_its_test() {
    if has_sandbox() {
        let dir = folder(&[("a.c", unless("creat(\"/proc/self/fd/0\", 0600), 0"))]);
        assert_eq!(verdicts(&dir, "", ""), "AC");
        assert_ne!(fs::read(dir.path().join("tests/1.in")).unwrap(), b"");
    }
}

#[test]
fn files_processes_and_namespaces_are_bounded_with_an_old_bubblewrap_too() {
    if !has_sandbox() {
        return;
    }
    let fill = |path| format!("posix_fallocate(creat(\"{path}\", 0600), 0, 70 << 20)");
    let forks = |count| {
        unless(&format!(
            "({{ int id = 1; for (int i = 0; i < {count} && id > 0; i++) id = fork();
                 sleep(id ? {count} / 70 : 20); id < 0; }})"
        ))
    };
    let dir = folder(&[
        ("a.c", unless(&fill("one"))),
        ("b.c", unless(&format!("{} || {}", fill("one"), fill("/dev/shm/two")))),
        ("c.c", forks(5)),
        ("d.c", forks(140)),
        ("e.c", unless("!unshare(CLONE_NEWUSER) || memfd_create(\"a\", 0) >= 0")),
    ]);
    let real = shell(".", "command -v bwrap").stdout;
    let old = format!(
        "for word; do case $word in --disable-userns|--size) exit 1;; esac; done; exec {} \"$@\"",
        real.trim()
    );
    assert_eq!(verdicts(&dir, &with_command("bwrap", &old), ""), "AC RTE AC RTE AC");
}

#[test]
fn python_has_its_environment_but_no_minlink() {
    if !has_sandbox() {
        return;
    }
    let ordinary = "import course, getpass, multiprocessing, os, pwd, sys
assert sys.prefix != sys.base_prefix and getpass.getuser() == pwd.getpwuid(os.getuid()).pw_name
print(multiprocessing.Pool(2).apply(abs, [course.ZERO]))";
    let any_binary = "import glob, os
for path in glob.glob('/.*') + glob.glob('/proc/1/fd/*') + glob.glob('/proc/self/fd/*') + ['/proc/1/exe']:
    assert not (os.path.isfile(path) and os.access(path, os.X_OK)), path
print(0)";
    let dir = folder(&[
        ("a.py", ordinary),
        ("b.py", "import minlink\nprint(0)"),
        ("c.py", "import os, sys\nos.execv(sys.prefix + '/lib/minlink', ['minlink'])"),
        ("d.py", any_binary),
        ("e.py", "import os, sys\nos.execv(sys.prefix + '/lib/renamed', ['minlink', '--version'])"),
    ]);
    let install = r"python3 -m venv --without-pip env; packages=$(echo env/lib/*/site-packages)
        mkdir $packages/minlink; touch $packages/minlink/__init__.py; echo ZERO = 0 >$packages/course.py
        printf '#!/bin/sh\necho 0' >env/lib/minlink; chmod +x env/lib/minlink
        cp $(command -v minlink) env/lib/renamed";
    assert_eq!(shell(&dir, install).code, Some(0));
    let activate = ". env/bin/activate;";
    assert_eq!(verdicts(&dir, activate, ""), "AC RTE RTE AC RTE");
    assert!(verdicts(&dir, activate, "--no-sandbox").starts_with("AC AC AC"));
}

#[test]
fn a_compiler_does_not_show_its_neighbours() {
    if !has_sandbox() {
        return;
    }
    let dir = folder(&[("a.c", "")]);
    let notes =
        ["bin", "lib", "share"].map(|part| dir.path().join("local").join(part).join("note"));
    for note in &notes {
        fs::create_dir_all(note.parent().unwrap()).unwrap();
        fs::write(note, "private").unwrap();
    }
    let peeks = notes.map(|note| format!("!access({note:?}, R_OK)")).join(" || ");
    fs::write(dir.path().join("class/a.c"), unless(&peeks)).unwrap();
    let real = shell(".", "command -v gcc").stdout;
    let wrapper = with_command("gcc", &format!("exec {} \"$@\"", real.trim()));
    assert_eq!(verdicts(&dir, &wrapper, ""), "AC");
}

#[test]
fn a_missing_or_broken_tool_is_no_verdict_and_gets_a_remedy() {
    if !has_sandbox() {
        return;
    }
    let real = shell(".", "command -v gcc").stdout;
    let unable_to_start = format!("exec {} \"$@\" -Wl,--dynamic-linker=/missing", real.trim());
    let no_path = "ours=$(command -v minlink); minlink() { $ours \"$@\"; }; PATH=/missing;";
    let refusal = |message| with_command("bwrap", &format!("echo 'bwrap: {message}' >&2; exit 1"));
    for (before, flags, remedy) in [
        (no_path.into(), "", "apt install bubblewrap"),
        (no_path.into(), "--no-sandbox", "apt install gcc"),
        (with_command("gcc", &unable_to_start), "", "even a trial C program"),
        (refusal("setting up uid map: Permission denied"), "", "apparmor_parser"),
        (refusal("No permissions to create new namespace"), "", "seccomp=unconfined"),
    ] {
        let dir = folder(&[("a.c", RIGHT_C)]);
        let ran = shell(&dir, &format!("{before} {GRADE} {flags}"));
        assert!(ran.code == Some(2) && ran.stderr.contains(remedy), "{remedy}: {ran:#?}");
    }
}

#[test]
fn the_first_process_of_a_container_ends_on_sigterm() {
    if has(BUBBLEWRAP) {
        let line = "bwrap --unshare-pid --as-pid-1 --dev-bind / / --proc /proc \
                    minlink stress --time-limit 1m -j1 -- sh -c 'kill -TERM 1; sleep 60'";
        let dir = tempfile::tempdir().unwrap();
        assert_eq!(shell(&dir, line).code, Some(128 + 15));
    }
}

#[test]
fn without_a_sandbox_no_script_but_main_is_tried() {
    let stress = "minlink stress --problem typical90-043 --input tests/1.in class";
    let line = format!("{} export HERE=$PWD; {stress}", with_command("bwrap", "exit 1"));
    let tidies = ("tidy.py", "import os\nos.remove(os.environ['HERE'] + '/tests/1.in')");
    for (name, code) in [("main.py", 0), ("game.py", 2)] {
        let dir = folder(&[(name, "input()\nprint(0)\n"), tidies]);
        let ran = shell(&dir, &line);
        assert_eq!(ran.code, Some(code), "{ran:#?}");
        assert!(dir.path().join("tests/1.in").exists());
    }
}
