//! Moving AI maps and scenarios, and `--inside`.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::run::{listing, shell};

const YARD: &str = "type octile\nheight 3\nwidth 5\nmap\n.G@SE\n..O.T\n.....\n";
const MOAT: &str = "type octile\nheight 1\nwidth 3\nmap\n.W.\n";
const SCENARIO: &str =
    "version 1\n0\told/yard.map\t5\t3\t0\t0\t3\t0\t5.8\n0\told/yard.map\t5\t3\t0\t2\t4\t2\t4\n";
const ANSWERS: &str = "Board #1:\nPair 1: 3 segments.\nPair 2: 1 segments.\n\n";
/// Its pair takes three segments round the outside.
const JUDGE_TEXT: &str = "3 1\nXXX\n1 1 3 1\n0 0 0 0\n0 0\n";

fn folder_with(scenario: &str, yard: &str) -> TempDir {
    let dir = tempdir().unwrap();
    fs::create_dir(dir.path().join("d")).unwrap();
    let files =
        [("d/a.scen", scenario), ("d/yard.map", yard), ("d/moat.map", MOAT), ("1.in", JUDGE_TEXT)];
    files.iter().for_each(|(name, text)| fs::write(dir.path().join(name), text).unwrap());
    dir
}

fn folder() -> TempDir {
    folder_with(SCENARIO, YARD)
}

#[track_caller]
fn prints(dir: &TempDir, line: &str, expected: &str) {
    let ran = shell(dir, line);
    assert_eq!((ran.code, &*ran.stdout, &*ran.stderr), (Some(0), expected, ""), "{line}");
}

#[track_caller]
fn refuses(dir: &TempDir, line: &str, reason: &str) {
    let ran = shell(dir, line);
    assert!(ran.code == Some(2) && ran.stderr.contains(reason), "{line}: {ran:?}");
}

#[test]
fn files_are_read_as_they_are_saved() {
    let forms: [fn(&str) -> String; 8] = [
        |text| text.into(),
        |text| text.replace('\n', " \r\n\r\n"),
        |text| text.trim_end().into(),
        |text| text.replace("type octile\n", "").replace("version 1\n", ""),
        |text| text.replace('\t', " \t\t"),
        |text| format!("\u{feff}{text}\x1a"),
        |text| text.replace('\t', " ").replace("version 1", "version 1.0"),
        |text| {
            text.replace("old/", "C:\\my maps\\").replace("height 3\nwidth 5", "width 5\nheight 3")
        },
    ];
    for form in forms {
        prints(
            &folder_with(&form(SCENARIO), &form(YARD)),
            "minlink solve --strict d/a.scen",
            ANSWERS,
        );
    }
}

#[test]
fn a_scenario_is_read_as_a_spreadsheet_saves_it() {
    let rows = "0|yard.map|5|3|0|0|3|0|5.8\r\n||||||||\r\n0|yard.map|5|3|0|2|4|2|4\r\n";
    let forms = [
        format!("version 1||||||||\r\n{rows}").replace('|', ","),
        format!("version|1|||||||\r\n{rows}").replace('|', ";").replace("5.8", "5,8"),
        format!("\"version 1\"\n{rows}").replace('|', ",").replace("yard.map", "\"a,b/yard.map\""),
        format!("version 1\n{rows}").replace('|', ", ").replace("5.8", "5.8, 17, a note"),
        format!("version 1\n{rows}").replace("|3|", "|3.0|").replace('|', "\t"),
    ];
    for form in &forms {
        prints(&folder_with(form, YARD), "minlink solve --strict d/a.scen", ANSWERS);
        let titled = form.replacen('\n', "\nbucket,map,w,h,x1,y1,x2,y2,length\n", 1);
        let dir = folder_with(&format!("Routes of 2024\n{titled}"), &format!("Our yard\n{YARD}"));
        let ran = shell(&dir, "minlink solve d/a.scen");
        assert!(ran.stdout == ANSWERS && ran.stderr.contains("skipped (2 lines"), "{ran:?}");
    }
}

#[test]
fn a_map_is_found_by_its_whole_name_before_its_last_part() {
    let dir = folder();
    let open_yard = YARD.replace(['@', 'O'], ".");
    let straight = ANSWERS.replace("3 seg", "1 seg");
    fs::create_dir_all(dir.path().join("old/deep")).unwrap();
    fs::write(dir.path().join("old/yard.map"), open_yard).unwrap();
    prints(&dir, "minlink solve d/a.scen", &straight);
    prints(&dir, "cd d; minlink solve a.scen", &straight);
    prints(&dir, "cp d/a.scen old/deep; cd old/deep; minlink solve < a.scen", &straight);
    // A folder that is given is not left.
    prints(&dir, "minlink solve d/a.scen --map d", ANSWERS);
    prints(&dir, "minlink solve d/a.scen --map .", &straight);
    prints(&dir, "gzip old/yard.map; minlink solve d/a.scen --map old", &straight);
    refuses(&dir, "minlink solve d/a.scen --map old/deep", "cannot read the map old/deep/yard.map");
}

#[test]
fn two_names_never_fall_back_on_one_file() {
    for other in ["new/yard.map", "yard.map"] {
        let dir = folder_with(&format!("{SCENARIO}0 {other} 5 3 0 0 3 0 1\n"), YARD);
        let reason = format!("a.scen:4: the maps old/yard.map and {other} would both be read from");
        refuses(&dir, "minlink solve d/a.scen", &reason);
        refuses(&dir, "minlink solve d/a.scen --map d", &reason);
    }
    let dir = folder_with(&format!("{SCENARIO}0 .\\old\\yard.map 5 3 0 0 3 0 1\n"), YARD);
    prints(&dir, "minlink solve d/a.scen | tail -n 2", "Pair 3: 3 segments.\n\n");
}

#[test]
fn water_joins_only_water() {
    let lake = "height 3\nwidth 3\nmap\nW.W\nWWW\n.W.\n";
    let dir = folder_with("0 yard.map 3 3 0 0 2 0 1\n0 yard.map 3 3 0 2 2 2 1\n", lake);
    let answers = "Board #1:\nPair 1: 3 segments.\nPair 2: impossible.\n\n";
    prints(&dir, "minlink solve --strict d/a.scen", answers);
    prints(&dir, "minlink show d/a.scen | tail -n 1", "Path: (0, 0) (0, 1) (2, 1) (2, 0)\n");
}

#[test]
fn tables_name_the_map_as_text() {
    let name = format!("=1+1,\"{}/moat.map", "x/".repeat(200));
    let dir = folder_with(&format!("{SCENARIO}0\t{name}\t3\t1\t0\t0\t2\t0\t0\n"), YARD);
    let table = format!(
        "board,pair,x1,y1,x2,y2,segments,map\n1,1,0,0,3,0,3,old/yard.map\n\
         1,2,0,2,4,2,1,old/yard.map\n2,1,0,0,2,0,,\"'{}\"\n",
        name.replace('"', "\"\"")
    );
    prints(&dir, "minlink solve d/a.scen --format csv", &table);
    let ran = shell(&dir, "minlink solve d/a.scen --format jsonl --paths | tail -n 1");
    let row: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
    assert!(row["map"] == name && row["path"].is_null(), "{row}");
}

#[test]
fn each_board_of_maps_that_take_turns_is_timed_and_answered_up_to_a_refusal() {
    let two = "0 yard.map 5 3 0 0 3 0 1\n0 moat.map 3 1 0 0 2 0 0\n";
    let dir = folder_with(&format!("{}0 moat.map 3 1 0 0 1 0 0\n{two}", two.repeat(50)), YARD);
    shell(&dir, "minlink solve d/a.scen --timings boards --pair-timings pairs");
    let boards = fs::read_to_string(dir.path().join("boards")).unwrap();
    let parse_times = boards.lines().skip(1).map(|row| row.split(',').nth(6).unwrap());
    assert_eq!(parse_times.filter(|&time| time != "0").count(), 102);
    prints(&dir, "tail -n 2 pairs | cut -d, -f1,7", "101,3\n102,\n");
    let ran = shell(&dir, "minlink solve d/a.scen --strict -j 1");
    assert!(ran.stdout.ends_with("\n\nBoard #100:\nPair 1: impossible.\n"), "{ran:?}");
    assert!(ran.stderr.contains("a.scen:101: a pair ends on a piece"), "{ran:?}");
}

/// The pipe holds back the answers, and so the reading, until the file has been cut.
#[test]
fn an_input_that_is_cut_meanwhile_is_an_error_and_leaves_no_file() {
    let dir = folder_with(&"0 yard.map 5 3 0 2 4 2 4\n".repeat(1_000_000), YARD);
    let solve = "minlink solve d/a.scen -j 1 --timings d/times; echo $? >&2";
    let ran = shell(&dir, &format!("({solve}) | (head -c 1; : > d/a.scen; cat) > /dev/null"));
    let reason = "the file was cut short while it was being read";
    assert_eq!(ran.stderr, format!("error: cannot read d/a.scen: {reason}\n2\n"));
    assert_eq!(listing(dir.path().join("d")), ["a.scen", "moat.map", "yard.map"]);
}

#[test]
fn a_map_is_found_for_any_kind_of_input() {
    let dir = folder();
    prints(&dir, "cd d; (head -c 4 a.scen; sleep 0.2; tail -c +5 a.scen) | minlink solve", ANSWERS);
    prints(&dir, "minlink solve --map d/yard.map < d/a.scen", ANSWERS);
    prints(&dir, "minlink solve d --dir out && cat out/a.ans", ANSWERS);
}

#[test]
fn tables_paths_and_drawings_count_from_zero() {
    let dir = folder();
    let row = "1,2,0,2,4,2,1";
    prints(
        &dir,
        "minlink solve d/a.scen --format csv --paths | tail -n 1",
        &format!("{row},\"[[0,2],[4,2]]\",old/yard.map\n"),
    );
    let timed =
        "minlink solve d/a.scen -o a --timings b --pair-timings p; tail -n 1 p | cut -d, -f-7";
    prints(&dir, timed, &format!("{row}\n"));
    let map = "Board 1 (3x1), which has no pairs\n  0 1 2\n0 · ■ ·\n";
    prints(&dir, "minlink show d/moat.map", map);
    prints(
        &dir,
        "minlink show d/moat.map --svg - | grep -c 'viewBox=\"1 1 3 1\"\\|>0</text>'",
        "3\n",
    );
}

#[test]
fn each_change_of_map_starts_a_board() {
    let dir = folder_with(&format!("{SCENARIO}0 moat.map 3 1 0 0 2 0 0\n{SCENARIO}"), YARD);
    let expected =
        format!("{ANSWERS}Board #2:\nPair 1: impossible.\n\n{}", ANSWERS.replace("#1", "#3"));
    prints(&dir, "minlink solve d/a.scen", &expected);
    refuses(
        &dir,
        "minlink solve d/a.scen --map d/yard.map",
        "a.scen:4: this line names a second map",
    );
}

#[test]
fn a_long_scenario_spans_batches() {
    let dir =
        folder_with(&format!("version 1\n{}", "0 yard.map 5 3 0 2 4 2 4\n".repeat(50_000)), YARD);
    let answers = String::from_iter((1..=50_000).map(|pair| format!("Pair {pair}: 1 segments.\n")));
    assert!(shell(&dir, "minlink solve d/a.scen -j 3").stdout == format!("Board #1:\n{answers}\n"));
}

#[test]
fn an_end_on_a_piece_is_answered_with_a_warning() {
    let dir = folder_with(&format!("{SCENARIO}0 old/yard.map 5 3 0 0 2 0 2\n"), YARD);
    let ran = shell(&dir, "minlink solve d/a.scen");
    assert!(ran.code == Some(0) && ran.stdout.ends_with("Pair 3: 1 segments.\n\n"), "{ran:?}");
    assert!(ran.stderr.starts_with("warning: d/a.scen:4: a pair ends on a piece"), "{ran:?}");
    refuses(&dir, "minlink solve --strict d/a.scen", "a.scen:4: a pair ends on a piece");
}

#[test]
fn a_fault_has_its_file_and_line() {
    let faults = [
        ("\n", "\r", "a carriage return alone does not end a line"),
        ("version 1", "version 2", "a.scen:1: expected `version 1`"),
        ("yard.map", "none.map", "a.scen:2: cannot read the map d/none.map"),
        ("yard.map", "..", "a.scen:2: the map d/.. is not a regular file"),
        ("yard.map", "a.scen", "a.scen:1: expected a Moving AI map"),
        ("5\t3\t0\t2", "6\t3\t0\t2", "a.scen:3: this line is for a 6x3 map, but d/yard.map is 5x3"),
        ("4\t2\t4", "5\t2\t4", "a.scen:3: the pair is off the map: expected x from 0 to 4"),
        ("4\t2\t4", "-4\t2\t4", "a.scen:3: expected the goal x"),
        ("4\t2\t4", "4\t2", "a.scen:3: expected 9 fields"),
        ("height 3", "height 99999", "yard.map:3: a 5x99999 board is past the limits"),
        ("height 3", "height 4", "yard.map:8: expected row 3 of the 5x4 map, but the file ends"),
        ("height 3", "height 2", "yard.map:7: expected nothing after the last row"),
        ("width 5\n", "", "yard.map:3: expected `width W`"),
        ("octile", "hex", "yard.map:1: expected a map of type `octile`, not `hex`"),
        ("5.8\n", "5.8", "a.scen:2: expected one pair on the line"),
        ("5.8\n", "5.8\nnotes\n", "a.scen:3: expected 9 fields"),
        ("\n0\told", "\nold", "a.scen:2: expected 9 fields"),
        ("O.T", "O.", "yard.map:6: expected row 1 of the 5x3 map, found a row of length 4"),
        ("O.T", "O#T", "yard.map:6: expected row 1 of the 5x3 map, found '#' in column 3"),
    ];
    for (old, new, reason) in faults {
        let dir = folder_with(&SCENARIO.replace(old, new), &YARD.replace(old, new));
        refuses(&dir, "minlink solve d/a.scen", reason);
    }
}

#[test]
fn other_commands_say_what_they_were_given() {
    let dir = folder();
    for command in ["shard plan --parts 2 --dir work", "flaw audit", "flaw run memo-dfs"] {
        refuses(
            &dir,
            &format!("minlink {command} d/a.scen"),
            "a.scen:1: this is a Moving AI scenario",
        );
    }
    refuses(&dir, "minlink solve d/yard.map", "this is a Moving AI map, which has no pairs");
    refuses(&dir, "minlink solve 1.in --map d/yard.map", "takes no --map");
    assert!(shell(&dir, "minlink validate d/yard.map").stdout.contains("this is a Moving AI map"));
}

#[test]
fn a_title_that_looks_like_a_first_line_leaves_judge_text_as_it_is() {
    let dir = folder();
    let ran = shell(&dir, "(echo version 1; echo by hand; cat 1.in) | minlink solve");
    assert_eq!(ran.stdout, "Board #1:\nPair 1: 3 segments.\n\n");
}

#[test]
fn no_output_overwrites_a_map() {
    let dir = folder();
    let lines = [
        "minlink solve d/a.scen -o d/yard.map",
        "minlink solve d/a.scen --timings d/yard.map",
        "cp d/yard.map d/a.ans; minlink solve d --dir d --force",
        "minlink solve d/a.scen --format csv >> d/yard.map",
        "minlink solve d/a.scen 2>> d/yard.map",
        "cd d; cat a.scen | minlink solve -o yard.map",
        "minlink show d/a.scen --svg d/yard.map",
        "minlink check d/a.scen 1.in >> d/yard.map",
        "mkdir out; ln -s ../d/yard.map out/1.ans; minlink solve 1.in d --dir out",
    ];
    for line in lines {
        assert_eq!(shell(&dir, line).code, Some(2), "{line}");
        assert_eq!(fs::read_to_string(dir.path().join("d/yard.map")).unwrap(), YARD, "{line}");
    }
}

#[test]
fn check_takes_a_scenario() {
    let dir = folder();
    let ran =
        shell(&dir, "minlink solve d/a.scen | sed 's/1 seg/2 seg/' | minlink check d/a.scen -");
    assert!(ran.code == Some(1) && ran.stdout.ends_with("Path: (0, 2) (4, 2)\n"), "{ran:?}");
}

#[test]
fn inside_reaches_every_command() {
    let (dir, answers) = (folder(), "Board #1:\nPair 1: impossible.\n\n");
    prints(&dir, "minlink solve 1.in --inside | tee 1.out", answers);
    let code = |flag| shell(&dir, &format!("minlink check 1.in 1.out {flag}")).code;
    assert_eq!([code("--inside"), code("")], [Some(0), Some(1)]);
    let shards = "minlink shard plan 1.in --inside --parts 1 --dir w && minlink shard run w 0 && minlink shard merge w";
    prints(&dir, shards, answers);
    let drawing = "Board 1 (3x1), pair 1, A (1, 1) to B (3, 1): impossible\n  1 2 3\n1 A ■ B\n";
    prints(&dir, "minlink show 1.in --inside", drawing);
}
