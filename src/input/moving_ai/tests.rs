//! Scenarios from text to answers, however they are cut into chunks and whichever maps are kept.

use std::fs;
use std::io::Write;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use tempfile::TempDir;

use super::Scenario;
use crate::input::bytes::Source;
use crate::{Answer, Board, Engine, Input, InputError, Pair, Point, ReadOptions, Rules, Solver};

const LAKE: [&str; 4] = ["WWW.@.", "W@W...", "WWW.@W", "....@W"];
const YARD: [&str; 3] = [".G@SE", "..O.T", "....."];

fn folder_of(maps: &[(&str, &[&str])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, rows) in maps {
        let header = format!("type octile\nheight {}\nwidth {}\nmap", rows.len(), rows[0].len());
        fs::write(folder.path().join(name), format!("{header}\n{}\n", rows.join("\n"))).unwrap();
    }
    folder
}

fn scenario(folder: &TempDir, text: &[u8], strict: bool) -> Scenario {
    let options = ReadOptions::new().with_strict(strict);
    Scenario::new(Source::from_bytes("in", text), &folder.path().join("in"), &options)
}

/// One pair as the engine hands it on: its board's number, its own, its map, its answer and its path.
type Answered = (u64, u64, String, Pair, Answer, Vec<Point>);

/// The pairs that were answered, and the warnings or the refusal.
fn outcome(scenario: Scenario, engine: &Engine) -> (Vec<Answered>, Result<String, String>) {
    let mut answered = Vec::new();
    let summary = engine.solve(scenario.into(), |part| {
        for (index, path) in part.paths().enumerate() {
            answered.push((
                part.board_number(),
                part.first_pair_number() + index as u64,
                part.map_name().unwrap().into(),
                part.pairs()[index],
                part.answers()[index],
                path.to_vec(),
            ));
        }
        Ok::<(), InputError>(())
    });
    let warnings = summary.map(|summary| format!("{:?}", summary.warnings()));
    (answered, warnings.map_err(|error| error.to_string()))
}

/// The board for `pair` on a map, straight from the rule.
fn board_for(rows: &[&str], pair: Pair) -> Board {
    let cell =
        |end: crate::Position| rows[usize::from(end.y) - 1].as_bytes()[usize::from(end.x) - 1];
    let free = if cell(pair.from) == b'W' && cell(pair.to) == b'W' { "W" } else { ".GSE" };
    let redraw = |row: &&str| {
        String::from_iter(row.chars().map(|c| if free.contains(c) { '.' } else { 'X' }))
    };
    Board::from_rows(&Vec::from_iter(rows.iter().map(redraw))).unwrap()
}

#[test]
fn maps_that_take_turns_get_the_answers_and_paths_of_one_pair_at_a_time() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    let random_row = |_| String::from_iter((0..70).map(|_| ['.', '.', 'W', 'W', 'T'][below(5)]));
    let large = Vec::from_iter((0..40).map(random_row));
    let large = Vec::from_iter(large.iter().map(String::as_str));
    let maps = [("lake.map", &LAKE[..]), ("yard.map", &YARD), ("large.map", &large)];
    let folder = folder_of(&maps);

    let mut text = String::from("version 1\n");
    let mut expected = Vec::<Answered>::new();
    let mut reference = Solver::named("reference").unwrap().with_rules(Rules::INSIDE);
    for _ in 0..400 {
        let (name, rows) = maps[below(3)];
        let size = [rows[0].len(), rows.len()];
        for _ in 0..[1, 1, 1, 2, 30][below(5)] {
            let [x1, y1, x2, y2] = [0, 1, 0, 1].map(|axis| below(size[axis]) as u16);
            text += &format!("0\t{name}\t{}\t{}\t{x1}\t{y1}\t{x2}\t{y2}\t1.5\n", size[0], size[1]);
            let (board_number, pair_number) = match expected.last() {
                Some((board, pair, last_name, ..)) if last_name == name => (*board, pair + 1),
                last => (last.map_or(1, |last| last.0 + 1), 1),
            };
            let pair = Pair::new((x1 + 1, y1 + 1), (x2 + 1, y2 + 1));
            let board = board_for(rows, pair);
            let answer = reference.solve(&board, pair).unwrap();
            let path = reference.path(&board, pair).unwrap().map(|path| path.points().to_vec());
            expected.push((
                board_number,
                pair_number,
                name.into(),
                pair,
                answer,
                path.unwrap_or_default(),
            ));
        }
    }

    for (chunk_bytes, kept_bytes, threads) in [(1 << 20, 1 << 20, 1), (5000, 0, 3), (100, 500, 2)] {
        let scenario =
            || scenario(&folder, text.as_bytes(), false).with_sizes(chunk_bytes, kept_bytes);
        let engine = Engine::new().with_threads(threads);
        let (answered, _) = outcome(scenario(), &engine);
        assert!(answered.iter().map(|one| one.4).eq(expected.iter().map(|one| one.4)));
        assert!(outcome(scenario(), &engine.with_paths(true)).0 == expected);

        let items = Input::from(scenario()).read_boards().map(Result::unwrap);
        let answers = items.flat_map(|(board, pairs)| reference.solve_all(&board, &pairs).unwrap());
        assert!(answers.eq(expected.iter().map(|one| one.4)));
    }

    // A solver that cannot take a map leaves the answers above it and no others.
    let lockstep = Engine::new().with_solver("lockstep").unwrap().with_paths(true);
    let (answered, ending) = outcome(scenario(&folder, text.as_bytes(), false), &lockstep);
    let first_large = expected.iter().position(|one| one.2 == "large.map").unwrap();
    assert!(answered == expected[..first_large]);
    assert!(ending.unwrap_err().starts_with(&format!("in: board {}:", expected[first_large].0)));
}

/// A chunk of one line has no earlier line to follow, and so takes the general path.
#[test]
fn any_one_changed_byte_is_read_alike_by_the_quick_and_the_general_path() {
    let folder = folder_of(&[("y", &YARD)]);
    let engine = Engine::new().with_threads(1);
    for (separator, line_end) in [("\t", "\n"), (" ", "\r\n"), (";", "\n")] {
        let line = "12 y 5 3 0 1 4 2 4.5 7".replace(' ', separator) + line_end;
        for place in line.len()..2 * line.len() {
            for &byte in b"\0\t\n\r\x1a \",-.0349;vy\xff" {
                let mut text = line.repeat(5).into_bytes();
                text[place] = byte;
                let [quick, general] = [1 << 20, 1].map(|chunk_bytes| {
                    outcome(
                        scenario(&folder, &text, true).with_sizes(chunk_bytes, 1 << 20),
                        &engine,
                    )
                });
                assert_eq!(quick, general, "{}", text.escape_ascii());
            }
        }
    }
}

/// The test itself holds the pipe open, so a run that waits for more never ends.
#[test]
fn a_pipe_is_answered_as_it_comes() {
    let folder = folder_of(&[("yard.map", &YARD)]);
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(b"version 1\n0 yard.map 5 3 0 0 3 0 5\n0 yard").unwrap();
    let input = ReadOptions::new().with_map(folder.path()).read("in", reader).unwrap();
    let ending = Engine::new().with_threads(2).solve(input, |part| {
        if part.answers() == [Answer::Segments(3)] {
            writer.write_all(b"\n").unwrap();
        }
        Ok::<(), InputError>(())
    });
    assert!(ending.unwrap_err().to_string().starts_with("in:3: expected 9 fields"));
}

/// Each change is made when the first answers come, with most of the file still to be parsed.
#[test]
fn a_file_that_changes_meanwhile_is_an_error_after_right_answers_only() {
    let folder = folder_of(&[("yard.map", &YARD)]);
    let path = folder.path().join("long");
    let scenario = format!("version 1\n{}", "0 yard.map 5 3 0 0 3 0 5.8\n".repeat(200_000));
    let judge_text = format!("3 1\nXXX\n{}0 0 0 0\n0 0\n", "1 1 3 1\n".repeat(500_000));
    for text in [scenario, judge_text] {
        let length = text.len() as u64;
        let changes = [(0, "cut short"), (length - 3, "cut short"), (length + 1, "changed")];
        for (new_length, what_happened) in changes {
            fs::write(&path, &text).unwrap();
            let ending = Engine::new().with_threads(1).solve(Input::open(&path).unwrap(), |part| {
                assert!(part.answers().iter().all(|&answer| answer == Answer::Segments(3)));
                fs::File::options().write(true).open(&path).unwrap().set_len(new_length).unwrap();
                Ok::<(), InputError>(())
            });
            let reason = format!("the file was {what_happened} while it was being read");
            assert_eq!(
                ending.unwrap_err().to_string(),
                format!("cannot read {}: {reason}", path.display())
            );
        }
    }
}
