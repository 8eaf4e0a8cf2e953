//! Files compressed by gzip and zstd.

use std::fs;
use std::io::{Read, Write};

use tempfile::TempDir;

use crate::run::{listing, minlink, minlink_with_input, shell};

const SAMPLE: &[u8] = include_bytes!("../../data/sample.in");
const ENDINGS: [&str; 2] = ["gz", "zst"];

fn compress(ending: &str, text: &[u8]) -> Vec<u8> {
    if ending == "gz" {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        encoder.write_all(text).and_then(|()| encoder.finish()).unwrap()
    } else {
        let mut encoder = zstd::Encoder::new(Vec::new(), 0).unwrap();
        encoder.include_checksum(true).unwrap();
        encoder.write_all(text).and_then(|()| encoder.finish()).unwrap()
    }
}

fn decompress(ending: &str, archive: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut text = Vec::new();
    match ending {
        "gz" => flate2::read::GzDecoder::new(archive).read_to_end(&mut text).map(|_| text),
        _ => zstd::decode_all(archive),
    }
}

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let dir = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = dir.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    dir
}

fn answers() -> Vec<u8> {
    minlink_with_input(".", &["solve"], SAMPLE).stdout.into()
}

/// Each reads the input `in`, whose answers are in `ans`.
const READERS: [&str; 9] = [
    "minlink solve in",
    "minlink solve < in",
    "cat in | minlink solve",
    "minlink show in",
    "minlink validate in",
    "minlink check in ans",
    "minlink flaw run memo-dfs in",
    "minlink flaw audit in",
    "minlink stress --input in -- sh -c 'cmp -s - \"$0\" && cat \"$1\"' $PWD/plain $PWD/ans",
];

#[test]
fn every_command_reads_an_archive_as_it_does_the_text() {
    let (answers, (first, second)) = (answers(), SAMPLE.split_at(30));
    let run = |input: &[u8], command| {
        let dir = folder(&[("in", input), ("plain", SAMPLE), ("ans", &answers)]);
        let ran = shell(&dir, command);
        // Only the first words of `stress` are free of times.
        let length = if command.contains("stress") { 6 } else { usize::MAX };
        (ran.code, String::from_iter(ran.stdout.chars().take(length)), ran.stderr)
    };
    let skippable_frame = b"\x50\x2a\x4d\x18\x01\0\0\0?".to_vec();
    let archives = [
        [compress("gz", first), compress("gz", b""), compress("gz", second)].concat(),
        [skippable_frame, compress("zst", first), compress("zst", second)].concat(),
    ];
    for command in READERS {
        let plain = run(SAMPLE, command);
        assert_eq!(plain.0, Some(command.contains("audit").into()), "{command}: {plain:?}");
        archives.iter().for_each(|archive| assert_eq!(run(archive, command), plain, "{command}"));
    }
}

#[test]
fn damage_is_found_wherever_the_reading_stops() {
    // Long enough that no command has met the archive's end by the time that it stops.
    let filler = b"1 1 1 1\n".repeat(1 << 18);
    let stops: [&[u8]; 4] = [SAMPLE, b"0 0\nmore\n", b"1 1\n?\n", b"1 1\nX\n1 1 9 9\n"];
    for (stop, ending) in stops.iter().flat_map(|stop| ENDINGS.map(|ending| (stop, ending))) {
        let mut archive = compress(ending, &[stop, &filler[..]].concat());
        *archive.last_mut().unwrap() ^= 1;
        let dir = folder(&[("in", &archive), ("ans", &answers())]);
        for command in READERS {
            let ran = shell(&dir, command);
            let is_explained = ran.stderr.contains("archive is damaged");
            assert!(ran.code == Some(2) && is_explained, "{command}: {ran:?}");
        }
    }
}

#[test]
fn an_archive_cut_anywhere_is_refused_and_leaves_no_file() {
    for ending in ENDINGS {
        let archive = compress(ending, SAMPLE);
        for length in 0..archive.len() {
            let dir = folder(&[("in", &archive[..length])]);
            let ran = minlink(&dir, &["solve", "in", "-o", "out.gz"]);
            let is_explained = length < 4 || ran.stderr.contains("archive is cut short");
            assert!(ran.code == Some(2) && is_explained, "{length}: {ran:?}");
            assert_eq!(listing(&dir), ["in"]);
        }
    }
}

#[test]
fn outputs_are_compressed_by_their_names_alike_on_any_threads() {
    let dir = folder(&[]);
    let read = |name: &str| fs::read(dir.path().join(name)).unwrap();
    let run = |line: String| assert_eq!(shell(&dir, &line).code, Some(0), "{line}");
    let generate = "gen --seed 1 --size 60 --boards 2 --pairs 30000";
    run(format!("minlink {generate} -o in && minlink shard plan in --parts 2 --dir parts"));
    run("minlink shard run parts 0 && minlink shard run parts 1".into());
    for command in [generate, "solve in", "validate in --fix", "shard merge parts"] {
        run(format!("minlink {command} -o out"));
        for ending in ENDINGS {
            run(format!(
                "minlink {command} -j1 -o 1.{ending} && minlink {command} -j3 -o 3.{ending}"
            ));
            let archive = read(&format!("1.{ending}"));
            assert!(decompress(ending, &archive).unwrap() == read("out"), "{command}");
            assert!(archive == read(&format!("3.{ending}")), "{command}");
        }
    }
    run("minlink solve in -o out --timings boards.csv.GZ".into());
    assert!(decompress("gz", &read("boards.csv.GZ")).unwrap().starts_with(b"board,width,"));
}

#[test]
fn a_failed_run_leaves_a_pipe_without_the_end_of_its_archive() {
    let dir = folder(&[("in", b"2 1\nXX\n1 1 2 1\n1 1 9 9\n")]);
    shell(&dir, "mkfifo out.gz; cat out.gz > got & minlink solve in -o out.gz; wait");
    assert!(decompress("gz", &fs::read(dir.path().join("got")).unwrap()).is_err());
}

#[test]
fn check_decompresses_an_output_unless_a_contestant_wrote_it() {
    let whole = compress("gz", &answers());
    let mut damaged = compress("zst", &[&b"wrong\n"[..], &answers().repeat(9000)].concat());
    *damaged.last_mut().unwrap() ^= 1;
    let dir = folder(&[("in", SAMPLE), ("ans", &answers()), ("whole", &whole), ("bad", &damaged)]);
    let code = |arguments| shell(&dir, &format!("minlink check {arguments}")).code.unwrap();
    assert_eq!(["in whole whole", "in - < whole", "in bad", "in ans bad"].map(code), [0, 0, 2, 2]);
    assert_eq!(
        ["--protocol testlib in ans whole", "--protocol testlib in whole ans"].map(code),
        [0, 1]
    );
}

#[test]
fn a_folder_has_each_test_once_whether_it_is_compressed_or_not() {
    let [gz, zst] = ENDINGS.map(|ending| compress(ending, SAMPLE));
    let names = ["d/1.in", "d/1.in.gz", "d/2.in.gz", "d/3.in.zst", "d/notes.gz"];
    let dir = folder(&Vec::from_iter(names.into_iter().zip([SAMPLE, &gz, &gz, &zst, &gz])));
    let ran = minlink(&dir, &["solve", "d", "--dir", "out"]);
    assert_eq!(ran.stderr, "warning: d/1.in.gz is left out: d/1.in is read in its place\n");
    assert_eq!(listing(dir.path().join("out")), ["1.ans", "2.ans", "3.ans"]);
    assert_eq!(fs::read(dir.path().join("out/3.ans")).unwrap(), answers());
}

#[test]
fn a_scenario_finds_its_compressed_map() {
    let scenario = compress("gz", b"version 1\n0 maps/a.map 3 2 0 0 2 1 3\n");
    let map = compress("zst", b"type octile\nheight 2\nwidth 3\nmap\n..@\n@..\n");
    let dir = folder(&[("d/a.scen.gz", &scenario), ("d/a.map.zst", &map)]);
    let ran = shell(&dir, "minlink solve d --dir out && cat out/a.ans");
    assert_eq!(ran.stdout, "Board #1:\nPair 1: 3 segments.\n\n", "{ran:?}");

    fs::write(dir.path().join("d/a.map.zst"), &map[..map.len() - 1]).unwrap();
    let ran = minlink(&dir, &["solve", "d/a.scen.gz"]);
    assert!(ran.code == Some(2) && ran.stderr.contains("archive is cut short"), "{ran:?}");
}

#[test]
fn shard_plan_says_why_it_needs_a_plain_file() {
    let dir = folder(&[("in.zst", &compress("zst", SAMPLE))]);
    let ran = minlink(&dir, &["shard", "plan", "in.zst", "--parts", "2", "--dir", "parts"]);
    assert!(ran.code == Some(2) && ran.stderr.contains("`zstd -dk` makes a plain copy"), "{ran:?}");
}

#[test]
fn graded_and_timed_programs_get_plain_text() {
    let program = include_bytes!("../../data/class/right.py");
    let (input, wrong) = (compress("zst", SAMPLE), compress("gz", b"Board #1:\n"));
    let dir = folder(&[("class/a.py", program), ("t/1.in.zst", &input), ("t/1.ans.gz", &wrong)]);
    let ran = shell(&dir, "minlink grade class --tests t --dir marks --no-sandbox");
    assert!(ran.code == Some(0) && ran.stderr.contains("1.ans.gz has wrong answers"), "{ran:?}");
    let grades = fs::read_to_string(dir.path().join("marks/grades.csv")).unwrap();
    assert!(grades.contains(",AC,1,1,"), "{grades}");

    let ran = shell(&dir, "minlink bench t --program a='python3 class/a.py' --runs 1 --dir times");
    assert_eq!(ran.code, Some(0), "{ran:?}");
}
