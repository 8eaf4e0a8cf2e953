use std::fs;
use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::Class;

const C: &[u8] = b"int main(void) { return 0; }\n";
const PYTHON: &[u8] = b"print(0)\n";

type Files<'a> = &'a [(&'a str, &'a [u8])];

fn zipped(files: Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A line for each student: their name, id and lateness, and then their files or their note.
fn lines(class: &Class) -> Vec<String> {
    let line = |hand_in: &super::HandIn| {
        let student = &hand_in.student;
        let late = if student.is_late == Some(true) { " late" } else { "" };
        let files = match &hand_in.source {
            Ok(source) => Vec::from_iter(source.files().map(|file| file.0.display().to_string())),
            Err(note) => vec![note.clone()],
        };
        format!("{} ({}){late}: {}", student.name, student.id, files.join(" "))
    };
    class.hand_ins.iter().map(line).collect()
}

/// Writes `files`, and reads the class that is at `path` among them.
fn read_at(path: &str, files: Files) -> Vec<String> {
    let dir = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let file = dir.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    lines(&Class::read(&dir.path().join(path), &[]).unwrap())
}

fn read_folder(files: Files) -> Vec<String> {
    read_at(".", files)
}

fn read_zip(files: Files) -> Vec<String> {
    read_at("all.zip", &[("all.zip", &zipped(files))])
}

/// A class must read alike as a folder and as a zip, with or without a wrapper.
fn assert_reads_in_every_form(files: Files, expected: &[&str]) {
    let names = Vec::from_iter(files.iter().map(|(name, _)| format!("export/HW 3/{name}")));
    let wrapped = Vec::from_iter(names.iter().zip(files).map(|(name, file)| (&**name, file.1)));
    assert_eq!(read_folder(files), expected);
    assert_eq!(read_zip(files), expected);
    assert_eq!(read_folder(&wrapped), expected);
    assert_eq!(read_zip(&wrapped), expected);
    assert_eq!(read_folder(&[("gradebook_CS_101_2026_HW.zip", &zipped(files))]), expected);
}

#[test]
fn a_canvas_download_has_one_row_for_each_student() {
    let files: Files = &[
        ("a_101_9001_game-1.c", C),
        ("b_LATE_102_9002_main.c", C),
        ("b_LATE_102_9003_solve-2.h", b""),
        ("c_d_103_9004_hw.zip", &zipped(&[("hw/game.c", C), ("__MACOSX/hw/._game.c", b"")])),
        ("e_104_9005_game.ipynb", b"{}"),
        ("f_105_link.html", b""),
        ("g_106_9006_game.c", b"old"),
        ("g_106_9106_game-1.c", C),
        ("h_107_9007_part-1.c", C),
        ("h_107_9008_part-2.c", b""),
        ("i_108_9009_main.c", b"#include \"v-2.h\"\nint main() {}"),
        ("i_108_9010_v-2.h", b""),
        ("LATE_anon_x7Ab1_9011_game_2_1.py", PYTHON),
    ];
    let no_source = "There is no source file in C, C++, Go, Java, Python or Rust. It holds";
    let expected = [
        "a_101 (101): game.c",
        "anon_x7Ab1 (x7Ab1) late: game_2_1.py",
        "b_102 (102) late: main.c solve.h",
        "c_d_103 (103): hw/game.c",
        &format!("e_104 (104): {no_source} game.ipynb."),
        &format!("f_105 (105): {no_source} link.html."),
        "g_106 (106): game.c",
        "h_107 (107): part-1.c part-2.c",
        "i_108 (108): main.c v-2.h",
    ];
    assert_reads_in_every_form(files, &expected);
}

#[test]
fn a_moodle_download_is_read_with_and_without_folders() {
    let files: Files = &[
        ("A B_201_assignsubmission_file/src/game.c", C),
        ("A B_201_assignsubmission_onlinetext/onlinetext.html", b""),
        ("A B_202_assignsubmission_file_/hw.zip", &zipped(&[("game.c", C)])),
        ("C_203_assignsubmission_file_my_game.py", PYTHON),
        ("Default group_assignsubmission_file/game.c", C),
    ];
    let expected = [
        "A B_201 (201): src/game.c",
        "A B_202 (202): game.c",
        "C_203 (203): my_game.py",
        "Default group (): game.c",
    ];
    assert_reads_in_every_form(files, &expected);
    assert_reads_in_every_form(&files[..1], &expected[..1]);
}

#[test]
fn a_blackboard_download_gives_each_last_attempt() {
    let files: Files = &[
        ("CS_1_2_a_attempt_2026-03-01-10-00-00_old.c", C),
        ("CS_1_2_a_attempt_2026-03-02-09-00-00.txt", b""),
        ("CS_1_2_a_attempt_2026-03-02-09-00-00_new.c", C),
        ("CS_1_2_b_a_attempt_2026-03-01-10-00-00_game.py", PYTHON),
    ];
    assert_reads_in_every_form(files, &["CS_1_2_a (a): new.c", "CS_1_2_b_a (a): game.py"]);

    let attempt =
        |name| super::Student { attempt_time: Some(String::new()), ..super::Student::named(name) };
    let mut students = [attempt("CS_1_2_a"), attempt("CS_1_2_b_a")];
    super::correct_blackboard_ids(students.iter_mut());
    assert_eq!(students.map(|student| student.id), ["a", "b_a"]);
}

#[test]
fn plain_names_that_look_like_a_downloads_stay_apart() {
    let files: Files = &[
        ("c/case_1_1_in.txt", b""),
        ("c/case_2_1_in.txt", b""),
        ("c/game.c", C),
        ("hw_1_2_a.c", C),
        ("hw_1_2_b.c", C),
    ];
    let expected = ["c (): game.c", "hw_1_2_a.c (): hw_1_2_a.c", "hw_1_2_b.c (): hw_1_2_b.c"];
    assert_eq!(read_folder(files), expected);
}

#[test]
fn names_that_a_course_prescribes_do_not_make_the_class_one_student() {
    let files = ["lab_3_11_a.c", "lab_3_12_b.c", "lab_3_13_c.c", "lab_3_14_d.c"];
    let folders = ["a/poj_1_2_x.c", "b/poj_1_2_x.c", "c/poj_1_2_x.c", "d/poj_1_2_x.c"];
    for names in [files, folders] {
        assert_eq!(read_folder(&names.map(|name| (name, C))).len(), 4, "{names:?}");
    }
    let mut parts = files.map(|name| (name, &b"void part(void) {}"[..]));
    parts[0].1 = C;
    assert_eq!(read_folder(&parts), ["lab_3 (3): a.c b.c c.c d.c"]);
}

#[test]
fn one_students_zip_cannot_replace_anothers_work() {
    let download = zipped(&[("b_attempt_2099-01-01-00-00-00_other.c", C)]);
    assert_eq!(read_folder(&[("a.zip", &download), ("b/game.c", C)]), ["b (): game.c"]);
}

#[test]
fn a_wrapper_is_told_from_one_students_project() {
    let folders: Files = &[("a/main.c", C), ("b.zip", &zipped(&[("game.py", PYTHON)]))];
    assert_reads_in_every_form(folders, &["a (): main.c", "b.zip (): game.py"]);
    let singles: Files = &[("a.c", C), ("b.c", C), ("c.py", PYTHON), ("d.py", PYTHON)];
    assert_reads_in_every_form(
        singles,
        &["a.c (): a.c", "b.c (): b.c", "c.py (): c.py", "d.py (): d.py"],
    );
    assert_eq!(read_zip(&[("hw/a.c", C), ("hw/b.c", C)]), ["a.c (): a.c", "b.c (): b.c"]);

    let projects: [Files; 5] = [
        &[("a/game.c", C), ("a/gen.py", PYTHON), ("a/slow.c", C)],
        &[("a/src/game.c", C), ("a/tests/check.c", C)],
        &[("a/Makefile", b""), ("a/code/one/game.c", C), ("a/code/two/gen.c", C)],
        &[("a/game/run.c", C), ("a/search/bfs.c", b"void bfs(void) {}")],
        &[
            ("a/p.py", b"import q, r, s\nq.run()"),
            ("a/q.py", b""),
            ("a/r.py", b""),
            ("a/s.py", b""),
        ],
    ];
    for project in projects {
        let rows = read_folder(project);
        assert!(rows.len() == 1 && rows[0].starts_with("a ()"), "{rows:?}");
    }
    assert_eq!(read_zip(&[("game.c", C), ("game.h", b"")]), ["all.zip (): game.c game.h"]);
    assert_eq!(
        read_at("a_1_2_x.zip", &[("a_1_2_x.zip", &zipped(&[("x.c", C)]))]),
        ["a_1 (1): x.c"]
    );
}

#[test]
fn a_folder_with_a_name_like_one_of_canvas_may_be_a_wrapper() {
    let files: Files = &[("cs_101_2026_hw/a/game.c", C), ("cs_101_2026_hw/b/game.c", C)];
    let expected = ["a (): game.c", "b (): game.c"];
    assert_eq!(read_folder(files), expected);
    assert_eq!(read_zip(files), expected);
    assert_eq!(read_at("cs_101_2026_hw", files), expected);
}

#[test]
fn one_students_folder_or_zip_may_be_given_alone() {
    let moodle: Files = &[("A_201_assignsubmission_file/game.c", C)];
    assert_eq!(read_at("A_201_assignsubmission_file", moodle), ["A_201 (201): game.c"]);
    let parts: Files = &[("a/main.c", C), ("a/search.c", b"void bfs(void) {}")];
    assert_eq!(read_at("a", parts), ["a (): main.c search.c"]);
    assert_eq!(read_zip(&[("a/game.c", C), ("a/gen.c", C)]), ["a (): game.c gen.c"]);

    let class: Files = &[("a.c", C), ("main.c", C)];
    assert_eq!(read_folder(class), ["a.c (): a.c", "main.c (): main.c"]);
}

#[test]
fn a_bad_archive_spoils_only_its_own_row() {
    let nested = (0..5).fold(zipped(&[("game.c", C)]), |zip, _| zipped(&[("in.zip", &zip)]));
    let long_name = format!("{}.c", "x".repeat(300));
    let rows = read_zip(&[
        ("a.zip", b"This is no zip."),
        ("b.zip", &zipped(&[("game.c", &vec![b' '; 9 << 20])])),
        ("c.zip", &nested),
        ("d.zip", &zipped(&[("../../x.c", C), ("/etc/y.c", C), ("sub\\z.c", C)])),
        ("e.zip", &zipped(&[("x.c", C), ("x.c/y.c", C)])),
        ("f.zip", &zipped(&[(&long_name, C)])),
        ("g.zip", &zipped(&[("data.bin", &vec![0; 9 << 20]), ("game.c", C)])),
        ("h.rar", b""),
        ("i.kt", b""),
        ("notes.txt", b""),
    ]);
    let expected = [
        "a.zip cannot be read",
        "larger than 8 MiB",
        "more than 4 deep",
        ": etc/y.c sub/z.c x.c",
        ": x.c/y.c",
        "no source file",
        ": game.c",
        "It holds h.rar.",
        "It holds i.kt.",
    ];
    assert_eq!(rows.len(), expected.len(), "{rows:?}");
    for (row, expected) in rows.iter().zip(expected) {
        assert!(row.contains(expected), "{row}");
    }
}
