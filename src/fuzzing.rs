//! What must hold for any bytes. The targets in `tests/fuzz` call these.

use std::fs;
use std::io::{BufReader, Cursor, Write};
use std::path::{Component, Path};
use std::sync::LazyLock;

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::engine::Engine;
use crate::input::{CHUNK_BYTES, Input, InputError, JudgeInput, ReadOptions, Scenario, Source};
use crate::problem::Wording;
use crate::solve::Kernel;
use crate::toolkit::grade::Class;
use crate::toolkit::judge::compare::compare;
use crate::toolkit::judge::verdict::Verdict;
use crate::toolkit::output::Printer;
use crate::toolkit::shard::{self, Folder, Plan};

/// The answers, warnings and refusal do not depend on where the input is cut into chunks.
pub fn input(bytes: &[u8]) {
    assert_alike_in_any_chunks(bytes, |source, strict, chunk_bytes| {
        JudgeInput::new(source).strict(strict).in_chunks_of(chunk_bytes).into()
    });
}

/// The same for a scenario, however few of its maps are kept. Its lines may name `yard.map` and `lake.map`.
pub fn scenario(bytes: &[u8]) {
    static MAPS: LazyLock<TempDir> = LazyLock::new(|| {
        let folder = tempfile::tempdir().unwrap();
        let write = |name, text| fs::write(folder.path().join(name), text).unwrap();
        write("yard.map", "type octile\nheight 3\nwidth 5\nmap\n..@..\n..@.T\n.....\n");
        write("lake.map", "height 2\nwidth 4\nmap\nWWWW\n.W..\n");
        folder
    });
    assert_alike_in_any_chunks(bytes, |source, strict, chunk_bytes| {
        let options = ReadOptions::new().with_strict(strict).with_map(MAPS.path());
        Scenario::new(source, Path::new("in"), &options).with_sizes(chunk_bytes, chunk_bytes).into()
    });
}

/// `open` gets the source of `bytes`, whether to be strict, and the size of a chunk.
fn assert_alike_in_any_chunks(bytes: &[u8], open: impl Fn(Source, bool, usize) -> Input<'static>) {
    let outcome = |chunk_bytes| {
        let strict = bytes.len().is_multiple_of(4);
        let input = open(Source::from_bytes("in", bytes), strict, chunk_bytes);
        let mut text = Vec::new();
        let ending = Printer::default().run(input, &Engine::new().with_threads(1), |_, printed| {
            text.extend_from_slice(printed.answers());
            Ok::<(), InputError>(())
        });
        let totals = ending.map(|all| (all.boards, all.pairs, format!("{:?}", all.warnings)));
        (String::from_utf8(text), totals.map_err(|error| format!("{error:#}")))
    };
    let whole = outcome(CHUNK_BYTES);
    for chunk_bytes in [1, 2 + bytes.len() % 23, 100 + bytes.len() % 101] {
        assert_eq!(outcome(chunk_bytes), whole, "chunks of {chunk_bytes}");
    }
}

/// Only the right bytes are accepted, and the comparison does not depend on how they arrive.
pub fn output(bytes: &[u8]) {
    const RIGHT: &[u8] =
        b"Board #1:\nPair 1: 3 segments.\nPair 2: impossible.\nPair 3: 1732 segments.\n\n\
        Board #2:\n\n\
        Board #3:\nPair 1: 1 segments.\n\n\
        ";
    let whole = compare(Wording::Sentences, bytes, RIGHT).unwrap();
    assert_eq!(whole.verdict() == Verdict::Accepted, bytes == RIGHT);
    assert_eq!((whole.boards, whole.pairs), (3, 4));
    assert!(whole.wrong_pairs <= whole.pairs);
    assert_eq!(whole.wrong_pairs > 0, whole.first_wrong_pair.is_some());
    assert!(whole.wrong_pairs == 0 || whole.verdict() == Verdict::WrongAnswer);
    assert!(whole.cause().is_none_or(|cause| !cause.to_string().contains(char::is_control)));
    for capacity in [1, 2 + bytes.len() % 37] {
        let [output, right] = [bytes, RIGHT].map(|text| BufReader::with_capacity(capacity, text));
        assert_eq!(
            compare(Wording::Sentences, output, right).unwrap(),
            whole,
            "buffers of {capacity}"
        );
    }
}

/// A download gives each student one row and only paths that stay in their folder, and reading it
/// writes nothing beside it. The bytes are a zip, or else the names in one, a line each.
pub fn download(bytes: &[u8]) {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("download.zip");
    let zip = if bytes.starts_with(b"PK") { bytes.into() } else { zip_of_names(bytes) };
    fs::write(&path, zip).unwrap();
    let class = Class::read(&path, &[]);
    assert_eq!(fs::read_dir(&dir).unwrap().count(), 1);

    let mut names = std::collections::HashSet::new();
    for hand_in in class.iter().flat_map(|class| &class.hand_ins) {
        assert!(names.insert(&hand_in.student.name));
        match &hand_in.source {
            Ok(source) => {
                let mut parts = source.files().flat_map(|(path, _)| path.components());
                assert!(parts.all(|part| matches!(part, Component::Normal(_))));
            }
            Err(note) => assert!(!note.is_empty()),
        }
    }
}

fn zip_of_names(names: &[u8]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in String::from_utf8_lossy(names).lines() {
        // The writer refuses a name that it has had already.
        if zip.start_file(name, SimpleFileOptions::default()).is_ok() {
            zip.write_all(b"int main() {}\n").unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// The input that the seed plan was made for.
const PLANNED_INPUT: &[u8] =
    b"4 3\nX  X\n  X \nX  X\n1 1 4 3\n1 1 4 1\n3 2 1 3\n4 3 1 3\n0 0 0 0\n\
    2 1\nXX\n1 1 2 1\n0 0 0 0\n\
    0 0\n";

/// A plan that is accepted can be stored again, and run and merged without a panic.
pub fn plan(bytes: &[u8]) {
    _ = Plan::from_bytes(bytes);
    // The checksum is added here, since no fuzzer guesses one.
    let Ok(mut plan) = Plan::from_bytes(&Plan::with_checksum(bytes)) else { return };
    assert_eq!(Plan::from_bytes(&plan.to_bytes().unwrap()).unwrap(), plan);

    let dir = tempfile::tempdir().unwrap();
    plan.input = dir.path().join("in");
    write_dated_1970(&plan.input, PLANNED_INPUT);
    Folder::store_plan(dir.path(), &plan.input.clone(), plan.parts(), false, || Ok(plan)).unwrap();
    let folder = Folder::open(dir.path()).unwrap();
    for index in 0..folder.plan.parts() {
        if shard::run(&folder, index, Kernel::Auto, 1, |_| {}).is_ok() {
            assert!(folder.is_finished(index).unwrap());
        }
    }
    if shard::unfinished(&folder, 1).unwrap().is_empty() {
        folder.contents().for_each(|content| {
            shard::merge(&folder, content, std::io::sink()).unwrap();
        });
    }
}

/// As the seed plan's input was.
fn write_dated_1970(path: &Path, bytes: &[u8]) {
    fs::write(path, bytes).unwrap();
    fs::File::options()
        .write(true)
        .open(path)
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
}
