//! Paths, as `show` draws them and as `solve --paths` lists them.

use crate::run::{minlink_with_input, shell};

const INPUT: &[u8] = b"4 3\nXXXX\nXX X\nXXXX\n1 1 4 3\n2 2 1 1\n0 0 0 0\n1 1\n \n0 0 0 0\n0 0\n";

fn printed(args: &str) -> String {
    let ran = minlink_with_input(".", &Vec::from_iter(args.split(' ')), INPUT);
    ran.stdout + &ran.stderr
}

#[test]
fn an_impossible_pair_and_a_board_without_pairs_are_drawn() {
    let expected = "\
Board 1 (4x3), pair 2, A (2, 2) to B (1, 1): impossible
    1 2 3 4

1   B ■ ■ ■
2   ■ A · ■
3   ■ ■ ■ ■

";
    assert_eq!(printed("show --pair 2"), expected);
    assert!(printed("show --board 2").starts_with("Board 2 (1x1), which has no pairs\n"));
}

#[test]
fn a_number_past_the_end_says_how_many_there_are() {
    assert_eq!(printed("show --board 3"), "error: <stdin> has 2 boards, so there is no board 3\n");
    assert_eq!(
        printed("show --pair 3"),
        "error: board 1 of <stdin> has 2 pairs, so there is no pair 3\n"
    );
}

#[test]
fn a_judge_s_board_fits_80_columns_and_a_larger_one_is_cropped() {
    for (size, is_cropped) in [("75x75", false), ("900x700", true), ("65535x4", true)] {
        let drawing = shell(".", &format!("minlink gen --family staircase --size {size} --boards 1 --pairs 1 --seed 1 | minlink show")).stdout;
        assert!(
            drawing.lines().skip(1).all(|line| line.chars().count() <= 80)
                && drawing.lines().count() <= 81
        );
        assert_eq!(
            (drawing.matches('A').count(), drawing.contains("Columns ")),
            (2, is_cropped),
            "{drawing}"
        );
    }
}

#[test]
fn colour_is_only_for_those_who_want_it() {
    let is_coloured = |variables| {
        shell(".", &format!("minlink gen --seed 1 | {variables} minlink show"))
            .stdout
            .contains('\x1b')
    };
    assert_eq!(
        ["CLICOLOR_FORCE=0", "NO_COLOR= CLICOLOR_FORCE=1", "NO_COLOR=1 CLICOLOR_FORCE=1"]
            .map(is_coloured),
        [false, true, false]
    );
}

#[test]
fn an_svg_has_the_caption_the_pieces_and_the_path() {
    let svg = printed("show --svg -");
    assert!(svg.starts_with("<svg xmlns=") && svg.ends_with("</svg>\n"), "{svg}");
    assert!(
        svg.contains(
            "<title>Board 1 (4x3), pair 1, A (1, 1) to B (4, 3): 4 segments, length 9</title>"
        ),
        "{svg}"
    );
    assert!(svg.contains(r#"d="M1 1h4v1h-4zM1 2h2v1h-2zM4 2h1v1h-1zM1 3h4v1h-4z""#), "{svg}");
    assert!(svg.contains(r#"d="M1.5 1.5"#), "{svg}");
}

#[test]
fn tables_list_each_path_s_corners() {
    let input = b"3 3\nXXX\nXXX\nXXX\n1 1 3 1\n2 2 1 1\n0 0 0 0\n0 0\n";
    let table = |format| minlink_with_input(".", &["solve", "--paths", "--format", format], input);
    let csv = "board,pair,x1,y1,x2,y2,segments,path\n1,1,1,1,3,1,3,\"[[1,1],[1,0],[3,0],[3,1]]\"\n1,2,2,2,1,1,,\n";
    assert_eq!(table("csv").stdout, csv);
    let json = r#"{"board":1,"pair":1,"x1":1,"y1":1,"x2":3,"y2":1,"segments":3,"path":[[1,1],[1,0],[3,0],[3,1]]}
{"board":1,"pair":2,"x1":2,"y1":2,"x2":1,"y2":1,"segments":null,"path":null}
"#;
    assert_eq!(table("jsonl").stdout, json);
    assert_eq!(table("judge").code, Some(2));
}

#[test]
fn shortest_adds_the_length_after_the_path_and_before_the_map() {
    let input = b"3 4\n X \n X \nXXX\n   \n1 3 3 3\n2 2 2 2\n0 0 0 0\n3 3\nXXX\nXXX\nXXX\n2 2 1 1\n0 0 0 0\n0 0\n";
    let table = |flags: &str| {
        let arguments = Vec::from_iter(["solve", "--shortest"].into_iter().chain(flags.split(' ')));
        minlink_with_input(".", &arguments, input)
    };
    let csv =
        "board,pair,x1,y1,x2,y2,segments,length\n1,1,1,3,3,3,3,4\n1,2,2,2,2,2,0,0\n2,1,2,2,1,1,,\n";
    assert_eq!(table("--format csv").stdout, csv);
    let json = table("--format jsonl --paths").stdout;
    assert!(json.contains(r#""path":[[1,3],[1,4],[3,4],[3,3]],"length":4}"#), "{json}");
    assert!(json.ends_with("\"path\":null,\"length\":null}\n"), "{json}");
    assert_eq!(table("--format judge").code, Some(2));

    let dir = tempfile::tempdir().unwrap();
    let script = r"printf 'type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n' >a.map
        printf 'version 1\n0 a.map 3 2 0 0 2 0 4\n' >a.scen
        minlink solve a.scen --format csv --shortest";
    let csv = "board,pair,x1,y1,x2,y2,segments,length,map\n1,1,0,0,2,0,3,4,a.map\n";
    assert_eq!(shell(&dir, script).stdout, csv);
}

#[test]
fn listed_paths_fit_their_rows_on_any_number_of_threads() {
    let table = |threads| {
        shell(".", &format!("minlink gen --boards 40 --pairs 0..400 --seed 2 | minlink solve --paths --format jsonl -j {threads}")).stdout
    };
    let rows = table(1);
    assert!(rows.lines().count() > 4000 && rows == table(4));
    for row in rows.lines() {
        let row: serde_json::Value = serde_json::from_str(row).unwrap();
        let points = row["path"].as_array();
        assert_eq!(points.map(|points| points.len() as u64 - 1), row["segments"].as_u64());
        if let Some([first, .., last]) = points.map(Vec::as_slice) {
            assert_eq!(
                [&first[0], &first[1], &last[0], &last[1]],
                ["x1", "y1", "x2", "y2"].map(|key| &row[key])
            );
        }
    }
}
