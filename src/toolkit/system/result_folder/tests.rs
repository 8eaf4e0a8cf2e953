use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::{TempDir, tempdir};

use super::{ResultFolder, files_written_in};

fn open(dir: &TempDir, command: &'static str) -> ResultFolder {
    ResultFolder::open_shared(dir.path(), command, false).unwrap()
}

fn read(dir: &TempDir, name: &str) -> String {
    fs::read_to_string(dir.path().join(name)).unwrap()
}

#[test]
fn only_a_commands_own_unchanged_files_are_replaced_or_removed() {
    let dir = tempdir().unwrap();
    open(&dir, "gen").write(&[("kept", "1"), ("edited", "1"), ("deep/old", "1")]).unwrap();
    open(&dir, "suite").write(&[("another's", "1")]).unwrap();
    fs::write(dir.path().join("edited"), "2").unwrap();
    fs::write(dir.path().join("mine"), "1").unwrap();

    let folder = open(&dir, "gen");
    for name in ["edited", "another's", "mine"] {
        let written = folder.write(&[("kept", "3"), ("new/file", "3"), (name, "3")]);
        let removed = folder.write_and_remove(&[("kept", "3")], &[name.into()]);
        for message in [written, removed].map(|refused| refused.unwrap_err().to_string()) {
            assert!(message.contains(name) && message.contains("--force"), "{message}");
        }
        assert!(read(&dir, "kept") == "1" && !dir.path().join("new").exists());
    }
    folder.write_and_remove(&[("kept", "3")], &["kept".into(), "deep/old".into()]).unwrap();
    assert!(read(&dir, "kept") == "3" && !dir.path().join("deep/old").exists());
    assert_eq!(folder.names(), ["edited", "kept"].map(PathBuf::from));
}

#[test]
fn a_file_that_holds_the_same_bytes_stays_the_users() {
    let dir = tempdir().unwrap();
    fs::write(dir.path().join("official"), "1").unwrap();
    open(&dir, "solve").write(&[("official", "1")]).unwrap();
    assert!(open(&dir, "solve").write(&[("official", "2")]).is_err());

    ResultFolder::open(dir.path(), "solve", true).unwrap().write(&[("official", "2")]).unwrap();
    open(&dir, "solve").write(&[("official", "3")]).unwrap();
}

#[test]
fn the_record_holds_any_name_and_outlives_an_interruption() {
    let dir = tempdir().unwrap();
    let names = [&b"a,\"b\"\nc"[..], b"\xff", b"# x", b"=1"].map(std::ffi::OsStr::from_bytes);
    let interrupted = open(&dir, "solve");
    interrupted.write(&names.map(|name| (name, "1"))).unwrap();
    std::mem::forget(interrupted);
    open(&dir, "solve").write(&names.map(|name| (name, "2"))).unwrap();
    assert_eq!(files_written_in(dir.path()).len(), names.len());
}

#[test]
fn commands_that_share_a_folder_keep_each_others_rows() {
    let dir = tempdir().unwrap();
    let first = open(&dir, "solve");
    let second = open(&dir, "solve");
    first.write(&[("b", "1")]).unwrap();
    second.write(&[("c", "1")]).unwrap();
    drop(second);
    first.write(&[("a", "1")]).unwrap();
    drop(first);
    assert_eq!(open(&dir, "solve").names(), ["a", "b", "c"].map(PathBuf::from));
}

#[test]
fn results_without_a_record_are_known_by_their_manifest_and_their_age() {
    let dir = tempdir().unwrap();
    let manifest = r#"{"format": 1, "files": ["a.html", "b.html", "../outside"]}"#;
    for name in ["a.html", "b.html", "grades.csv", "notes"] {
        fs::write(dir.path().join(name), "1").unwrap();
    }
    assert!(files_written_in(dir.path()).is_empty());
    fs::write(dir.path().join("grade.json"), manifest).unwrap();
    let later = SystemTime::now() + Duration::from_secs(60);
    File::open(dir.path().join("b.html")).unwrap().set_modified(later).unwrap();

    open(&dir, "grade").write(&[("grade.json", "{}")]).unwrap();
    let folder = open(&dir, "grade");
    let is_foreign = |name| folder.is_foreign(Path::new(name)).unwrap();
    assert_eq!(
        ["a.html", "grades.csv", "b.html", "notes"].map(is_foreign),
        [false, false, true, true]
    );
}
