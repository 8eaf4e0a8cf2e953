//! From text to text: every input form, with chunk boundaries at every offset, mapped and streamed.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::*;
use crate::board::{Board, Pair};
use crate::engine::Engine;
use crate::input::{CHUNK_BYTES, Input, InputError, JudgeInput, Reader, Source, Warnings};
use crate::solve::Kernel;

const CLEAN: &str = "4 3\nX  X\n  X \nX  X\n1 1 4 3\n1 1 4 1\n0 0 0 0\n\
                     3 4\n X \n   \nXXX\nXXX\n2 1 2 4\n3 3 2 3\n0 0 0 0\n0 0\n";
const ANSWERS: &str = "Board #1:\nPair 1: 3 segments.\nPair 2: 1 segments.\n\n\
                       Board #2:\nPair 1: 4 segments.\nPair 2: 1 segments.\n\n";

/// The answers, and the warnings or the refusal.
type Outcome = (String, Result<String, String>);

fn run(source: Source, strict: bool, chunk_bytes: usize, engine: &Engine) -> Outcome {
    let name = source.name().clone();
    let mut text = Vec::new();
    let input = JudgeInput::new(source).strict(strict).in_chunks_of(chunk_bytes);
    let summary = Printer::default().run(input, engine, |_, printed| {
        text.extend_from_slice(printed.answers());
        Ok::<(), InputError>(())
    });
    let unnamed = |message: String| message.replace(&*name, "in");
    let said = summary.map(|summary| unnamed(lines(&summary.warnings)));
    (String::from_utf8(text).unwrap(), said.map_err(|error| unnamed(format!("{error:#}"))))
}

fn lines(warnings: &Warnings) -> String {
    warnings.iter().map(|warning| format!("{warning}\n")).collect()
}

/// The one outcome that every way of reading `input` must have.
fn outcome(input: impl AsRef<[u8]>, strict: bool) -> Outcome {
    let input = input.as_ref();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let whole = run(
        Source::from_bytes("<test>", input),
        strict,
        CHUNK_BYTES,
        &Engine::new().with_threads(1),
    );
    for chunk_bytes in (0..input.len().min(160)).chain([CHUNK_BYTES]) {
        let run = |source| {
            run(source, strict, chunk_bytes, &Engine::new().with_threads(1 + chunk_bytes % 3))
        };
        let streamed = Source::from_reader("<test>", std::io::Cursor::new(input.to_vec()));
        assert_eq!(run(streamed), whole, "streamed by {chunk_bytes}");
        assert_eq!(run(Source::open(file.path()).unwrap()), whole, "mapped by {chunk_bytes}");
    }
    let mut reader = Reader::new(Source::from_bytes("in", input), strict);
    let mut pairs = 0;
    let read = loop {
        match reader.next_part() {
            Ok(Some(part)) => pairs += part.pairs.len(),
            Ok(None) => break Ok(lines(reader.warnings())),
            Err(error) => break Err(format!("{error:#}")),
        }
    };
    assert_eq!((pairs, &read), (whole.0.matches("Pair").count(), &whole.1));
    whole
}

fn each_line(change: impl Fn(&str, bool) -> String) -> String {
    CLEAN.lines().map(|line| change(line, line.starts_with(['X', ' '])) + "\n").collect()
}

#[test]
fn ordinary_forms_are_read_silently() {
    let crlf = CLEAN.replace('\n', "\r\n");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        Vec::from_iter(format!("\u{feff}{crlf}").encode_utf16().flat_map(bytes))
    };
    let in_numbers =
        |gap| each_line(|line, is_row| line.replace(' ', if is_row { " " } else { gap }));
    let forms = [
        CLEAN.to_owned(),
        crlf.clone(),
        CLEAN.replacen('\n', "\r\n", 3),
        format!("\u{feff}{CLEAN}"),
        each_line(|line, _| line.trim_end().into()),
        each_line(|line, _| format!("{line} ")),
        each_line(|line, _| format!("{line:40}")),
        each_line(|line, is_row| line.replace(' ', if is_row { "." } else { " " })),
        CLEAN.trim_end().into(),
        format!("\n{}\n\n", CLEAN.replace("0 0 0 0\n", "\n0 0 0 0\n \t\n")),
        CLEAN.to_lowercase(),
        CLEAN.replace(' ', "\u{a0}"),
        CLEAN.replace("1 1 4 3", "  01 001 4 0003"),
        in_numbers("\t"),
        in_numbers(","),
        in_numbers(",  "),
        in_numbers("\u{3000}"),
        CLEAN.replace('4', "４").replace("1 1 ", "１，１ "),
        format!("{CLEAN}\x1a"),
        format!("{}\x1a\x1a", CLEAN.trim_end()),
        CLEAN.replace("3 4\n", "\u{feff}3 4\n"),
        CLEAN.replace("3 4\n", "\x1a3 4\n"),
    ];
    for form in forms
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        assert_eq!(
            outcome(&form, true),
            (ANSWERS.into(), Ok(String::new())),
            "{}",
            form.escape_ascii()
        );
    }
    assert_eq!(outcome("0 0\n", true), (String::new(), Ok(String::new())));
    assert_eq!(outcome("1 1\n\n0 0 0 0\n0 0", true).0, "Board #1:\n\n");
}

#[test]
fn odd_forms_warn_once_and_strict_refuses_them() {
    let same_cell = ANSWERS.replace("2: 1 seg", "2: 0 seg");
    let cases = [
        (
            format!("\nSample Input\n\nPart 2\n{CLEAN}"),
            ANSWERS,
            2,
            "above the first header; skipped (2 lines",
        ),
        (CLEAN[..CLEAN.len() - 4].into(), ANSWERS, 15, "cut short"),
        (CLEAN[..CLEAN.len() - 12].into(), ANSWERS, 14, "cut short"),
        (format!("{CLEAN}\n{CLEAN}"), ANSWERS, 18, "follows the closing"),
        (
            CLEAN.replace("1 1 4 1", "1 1 2 1").replace("3 3 2 3", "3 3 3 2"),
            ANSWERS,
            6,
            "empty cell; answered as if both ends were pieces (2 pairs",
        ),
        (CLEAN.replace("3 3 2 3", "3 3 3 2").replace("\n   \n", "\n\n"), ANSWERS, 14, "collapsed"),
        (
            CLEAN.replace("1 1 4 1", "1 1 1 1").replace("3 3 2 3", "3 3 3 3"),
            &same_cell,
            6,
            "one cell",
        ),
    ];
    for (input, answers, line, words) in cases {
        let (text, said) = outcome(&input, false);
        let said = said.unwrap();
        assert_eq!((text.as_str(), said.lines().count()), (answers, 1), "{input}");
        assert!(
            said.starts_with(&format!("warning: in:{line}: ")) && said.contains(words),
            "{said}"
        );
        let (text, said) = outcome(&input, true);
        assert!(said.unwrap_err().starts_with(&format!("in:{line}: ")), "{input}");
        assert_eq!(
            text.matches("Pair").count(),
            [5, 6, 13, 14]
                .iter()
                .filter(|&&pair| pair < line + usize::from(words == "cut short"))
                .count()
        );
    }
}

#[test]
fn a_refusal_names_the_first_fault_and_keeps_the_answers_above_it() {
    let replaced = |old, new| CLEAN.replacen(old, new, 1);
    let cases = [
        (replaced("1 1 4 1", "1 1 5 1"), 6, 2, "X from 1 to 4"),
        (replaced("1 1 4 1", "1 4 3 1"), 6, 2, "column comes first"),
        (replaced("1 1 4 1", "0 1 4 1"), 6, 2, "count from 1"),
        (replaced("1 1 4 1", "1 -1 4 1"), 6, 2, "count from 1"),
        (replaced("1 1 4 1", "1 65537 4 1"), 6, 2, "off the board"),
        (replaced("1 1 4 1", "65536 0 0 0"), 6, 2, "off the board"),
        (replaced("1 1 4 1", "1 18446744073709551617 4 1"), 6, 2, "off the board"),
        (replaced("1 1 4 1", "1 1 4"), 6, 2, "found 3 numbers"),
        (replaced("1 1 4 1", "1 1 4 1 1"), 6, 2, "found 5 numbers"),
        (replaced("1 1 4 1", "1 1\r4 1"), 6, 2, "carriage return"),
        (replaced("1 1 4 1", "1 1 9 1").replace("XXX\n2", "?\n2"), 6, 2, "off the board"),
        (replaced("0 0 0 0\n", ""), 7, 3, "`0 0 0 0` that ends the pairs is missing"),
        (replaced("3 4\n", "1 1 4 1\n3 4\n"), 8, 4, "already ended"),
        (replaced("3 4\n", "Next\n3 4\n"), 8, 4, "expected a header"),
        (replaced("3 3 2 3", "3 3 2 9"), 14, 6, "Y from 1 to 4"),
        (replaced("3 3 2 3", "3 3 34 3"), 14, 6, "X from 1 to 3"),
        (replaced("3 3 2 3", "3 3 2 35"), 14, 6, "Y from 1 to 4"),
        (replaced("XXX\n2", "X\rX\n2"), 12, 4, "carriage return"),
        (replaced("  X \n", "  X X\n"), 3, 0, "too long"),
        (replaced("  X \n", "  X .\n"), 3, 0, "too long"),
        (replaced("  X \n", " ?X \n"), 3, 0, "'?' in column 2"),
        (replaced("  X \n", "\tX \n"), 3, 0, "a tab in column 1"),
        (replaced("  X \n", ""), 4, 0, "a row is missing"),
        (replaced("  X \n", "  X \nXXXX\n"), 5, 1, "more rows"),
        (format!("2\n{CLEAN}"), 1, 0, "no count of boards"),
        (replaced("4 3", "4x3"), 1, 0, "expected a header"),
        (replaced("4 3", "-4 3"), 1, 0, "expected a header"),
        (replaced("4 3", "0 3"), 1, 0, "limits"),
        (replaced("4 3", "8193 8192"), 1, 0, "limits"),
        (replaced("4 3\n", ""), 1, 0, "header above it may be missing"),
        (replaced("  X \n", "\u{3000}X\n"), 3, 0, "full-width"),
        (replaced("  X \n", "  Ｘ\n"), 3, 0, "full-width"),
        (replaced("  X \n", "\x1a"), 3, 0, "end-of-file mark"),
        (replaced("0 0 0 0\n", "0 0 0 0\u{feff}"), 7, 3, "two files were joined"),
        (CLEAN[..9].into(), 3, 0, "row 2 of the 4x3 board"),
        (CLEAN.replace('\n', "\r"), 1, 0, "carriage return"),
        ("\n".into(), 1, 0, "empty"),
        ("\nNotes\n".into(), 2, 0, "has none"),
        (format!("\0\x01\x1b[2J\n{CLEAN}"), 1, 0, "binary"),
    ];
    for (input, line, answered_lines, words) in cases {
        let (text, said) = outcome(&input, false);
        let said = said.unwrap_err();
        assert!(said.starts_with(&format!("in:{line}: ")) && said.contains(words), "{said}");
        assert!(!said.contains('\x1b'));
        assert_eq!(
            text,
            String::from_iter(ANSWERS.split_inclusive('\n').take(answered_lines)),
            "{input}"
        );
    }
}

/// The fast paths read past their line, so each needs some text after it, and a chunk of one line
/// takes none of them.
#[test]
fn any_one_changed_byte_is_read_alike_by_the_small_and_the_general_path() {
    let crlf = CLEAN.replace('\n', "\r\n");
    for (text, padding) in [(CLEAN, 100), (CLEAN, 1100), (&crlf, 1100)] {
        for (place, byte) in
            (0..text.len()).flat_map(|place| (0..=u8::MAX).map(move |byte| (place, byte)))
        {
            let mut input = format!("{text}{:padding$}", "").into_bytes();
            input[place] = byte;
            let [small, general] = [CHUNK_BYTES, 0].map(|chunk_bytes| {
                run(
                    Source::from_bytes("in", &input),
                    false,
                    chunk_bytes,
                    &Engine::new().with_threads(1),
                )
            });
            assert_eq!(small, general, "{}", input.escape_ascii());
        }
    }
}

#[test]
fn boards_of_every_shape_and_spelling_are_read_as_they_were_written() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    let mut below = |bound: usize| rng.next_u32() as usize % bound;
    // One board in so many has lines that are stripped, padded or ended in the other way.
    for (line_end, odd_one_in) in [("\n", 50), ("\r\n", 50), ("\n", 1)] {
        let mut text = String::new();
        let mut written = Vec::new();
        for _ in 0..1500 {
            let [width, height] =
                [(); 2].map(|()| [below(13), below(34), below(140)][below(12) / 5] + 2);
            let mut random_row = |_| String::from_iter((0..width).map(|_| ['X', ' '][below(2)]));
            let mut rows = Vec::from_iter((0..height).map(&mut random_row));
            rows[0].replace_range(..2, "XX");
            let board = Board::from_rows(&rows).unwrap();
            let pieces = Vec::from_iter(board.grid().pieces());
            let pair_count = if below(100) == 0 { below(600) } else { below(9) };
            let pairs = Vec::from_iter((0..pair_count).map(|_| {
                let from = below(pieces.len());
                Pair::new(pieces[from], pieces[(from + 1 + below(pieces.len() - 1)) % pieces.len()])
            }));

            let mut lines = vec![format!("{width} {height}")];
            lines.extend(rows);
            lines.extend(
                pairs
                    .iter()
                    .map(|Pair { from, to }| format!("{} {} {} {}", from.x, from.y, to.x, to.y)),
            );
            lines.push("0 0 0 0".into());
            let is_odd = below(odd_one_in) == 0;
            for line in lines {
                text += &match below(4) {
                    0 if is_odd => format!("{}{line_end}", line.trim_end()),
                    1 if is_odd => format!("{line} {line_end}"),
                    2 if is_odd => format!("{line}{}", ["\n", "\r\n"][below(2)]),
                    _ => line + line_end,
                };
            }
            written.push((board, pairs));
        }
        // The fault at the end shows that every line was counted.
        let fault_line = text.lines().count() as u64 + 1;
        let input = JudgeInput::new(Source::from_bytes("in", (text + "?").as_bytes())).strict(true);
        let mut read = Vec::from_iter(Input::from(input).read_boards());
        let last = read.pop().unwrap();
        assert!(matches!(last, Err(InputError::Refused(fault)) if fault.line() == fault_line));
        assert!(read.into_iter().map(Result::unwrap).eq(written));
    }
}

#[test]
fn numbers_of_every_length_are_read_in_every_place() {
    let values = [1, 9, 10, 99, 100, 708, 1000, 1024];
    let wide = [&values[..], &[9999, 10_000, 65_535]].concat();
    let ends = Vec::from_iter(wide.iter().flat_map(|&x| values.map(|y| (x, y))));
    let pairs = ends.iter().flat_map(|&from| ends.iter().map(move |&to| Pair::new(from, to)));
    let pairs = Vec::from_iter(pairs);
    for (gap, end) in [(" ", "\n"), ("  ", " \r\n"), (" 0", "\n")] {
        let lines = pairs.iter().map(|pair| {
            [pair.from.x, pair.from.y, pair.to.x, pair.to.y].map(|n| n.to_string()).join(gap) + end
        });
        let input = format!("65535 1024\n{}{}", "\n".repeat(1024), String::from_iter(lines));
        let mut reader = Reader::new(Source::from_bytes("in", input.as_ref()), false);
        let mut read = Vec::new();
        while let Some(part) = reader.next_part().unwrap() {
            read.extend_from_slice(part.pairs);
        }
        assert!(read == pairs);
    }
}

/// The test itself holds the pipe open, so a run that waits for more never ends.
#[test]
fn a_pipe_that_stays_open_is_answered_and_refused_as_it_goes() {
    use std::io::Write;
    for threads in [1, 2, 5] {
        let (reader, mut writer) = std::io::pipe().unwrap();
        // A board and the start of the next, cut within a line.
        writer.write_all(&CLEAN.as_bytes()[..CLEAN.find("3 4\n").unwrap() + 6]).unwrap();
        let input = JudgeInput::new(Source::from_reader("in", reader));
        let mut text = Vec::new();
        let refusal =
            Printer::default().run(input, &Engine::new().with_threads(threads), |_, printed| {
                text.extend_from_slice(printed.answers());
                if printed.answers().ends_with(b"\n\n") || printed.answers() == b"\n" {
                    writer.write_all(b"?\n").unwrap();
                }
                Ok::<(), InputError>(())
            });
        assert_eq!(text, ANSWERS.as_bytes()[..ANSWERS.find("Board #2").unwrap()]);
        assert!(refusal.unwrap_err().to_string().starts_with("in:9: expected row 1"));
    }
}

#[test]
fn a_line_may_be_one_mebibyte_and_no_longer() {
    for (line, number) in [("4 3", 1), ("  X ", 3), ("1 1 4 1", 6)] {
        for (extra, end) in [(0, "\n"), (0, "\r\n"), (1, "\n"), (1 << 21, "\n")] {
            let padded = line.to_owned() + &" ".repeat((1 << 20) + extra - line.len()) + end;
            let input = CLEAN.replacen(&format!("{line}\n"), &padded, 1);
            for chunk_bytes in [1, CHUNK_BYTES] {
                let source = Source::from_bytes("in", input.as_bytes());
                match run(source, false, chunk_bytes, &Engine::new().with_threads(2)) {
                    (text, Ok(_)) => assert_eq!((text.as_str(), extra), (ANSWERS, 0)),
                    (_, Err(said)) => assert!(
                        extra > 0 && said.starts_with(&format!("in:{number}: expected a line")),
                        "{said}"
                    ),
                }
            }
        }
    }
}

#[test]
fn rows_of_every_width_are_read_alike_clean_and_stripped() {
    for width in 3..200 {
        for x in 2..=width {
            let row = format!("X{:>gap$}", "X", gap = x - 1);
            let input =
                |row: &str| format!("{width} 2\n{row}\n{row}\n1 1 {x} 2\n0 0 0 0\n0 0\n{:300}", "");
            for row in [format!("{row:width$}"), format!("{row}\r"), row] {
                let mut reader =
                    Reader::new(Source::from_bytes("in", input(&row).as_bytes()), true);
                let grid = reader.next_part().unwrap().unwrap().grid;
                assert_eq!(
                    Vec::from_iter(grid.pieces().map(|piece| usize::from(piece.x))),
                    [1, x, 1, x]
                );
            }
        }
    }
}

/// A row with a dot leaves the path for narrow rows.
#[test]
fn tall_narrow_boards_are_read_alike_with_spaces_and_with_dots() {
    for (width, line_end, short_row) in
        [(2, "\n", 0), (3, "\r\n", 0), (3, "\r\n", 2500), (30, "\n", 4000), (31, "\n", 1)]
    {
        let [spaces, dots] = [' ', '.'].map(|empty| {
            let mut lines = vec![format!("{width} 4000")];
            for y in 1..=4000 {
                let cell = |x| if (x * x + y * y / 7) % 3 == 0 && x > 1 { 'X' } else { empty };
                lines.push((1..=width - usize::from(y == short_row)).map(cell).collect());
            }
            lines.extend((1..4000).step_by(97).map(|y| format!("1 {y} {width} {}", y + 1)));
            let input = lines.join(line_end) + "\n0 0 0 0\n0 0\n";
            run(Source::from_bytes("in", input.as_bytes()), false, CHUNK_BYTES, &Engine::new())
        });
        assert_eq!(spaces, dots);
        assert_eq!(spaces.1.unwrap().contains("short row"), short_row > 0);
    }
}

#[test]
fn stripped_boards_far_larger_than_their_text_are_read_one_by_one() {
    let board = format!("8192 2048\nX{}1 1 8192 2048\n0 0 0 0\n", "\n".repeat(2048));
    let (text, said) = run(
        Source::from_bytes("in", (board.repeat(3) + "?").as_bytes()),
        false,
        CHUNK_BYTES,
        &Engine::new().with_threads(3),
    );
    assert_eq!(
        text,
        String::from_iter((1..=3).map(|n| format!("Board #{n}:\nPair 1: 2 segments.\n\n")))
    );
    assert!(said.unwrap_err().starts_with("in:6154: "));
}

#[test]
fn a_sliced_board_has_the_same_answers_and_one_row_of_timings() {
    let rows = (0..40).map(|y| {
        String::from_iter((0..40).map(|x| if (x * x + y * 7) % 5 < 2 { 'X' } else { ' ' })) + "\n"
    });
    let pairs =
        (0..3000).map(|n| format!("{} {} {} {}\n", n % 40 + 1, n % 37 + 1, n % 31 + 1, n % 29 + 1));
    let input =
        format!("40 40\n{}{}0 0 0 0\n{CLEAN}", String::from_iter(rows), String::from_iter(pairs));
    let source = || Source::from_bytes("in", input.as_bytes());
    let expected = run(
        source(),
        false,
        CHUNK_BYTES,
        &Engine { kernel: Kernel::Reference, ..Engine::new().with_threads(1) },
    );
    for kernel in Kernel::ALL.into_iter().filter(|&kernel| kernel != Kernel::Lockstep) {
        let engine = Engine { kernel, ..Engine::new().with_threads(4) };
        assert_eq!(run(source(), false, 9000, &engine), expected, "{kernel:?}");
        let mut boards = String::new();
        let mut pairs = String::new();
        let layout = Layout { board_timings: true, pair_timings: true, ..Layout::default() };
        let summary = Printer::new(layout).run(
            JudgeInput::new(source()).in_chunks_of(9000),
            &engine,
            |_, printed| {
                boards += str::from_utf8(printed.board_rows()).unwrap();
                pairs += str::from_utf8(printed.pair_rows()).unwrap();
                Ok::<(), InputError>(())
            },
        );
        let impossible = expected.0.matches("impossible").count();
        let starts =
            [format!("1,40,40,3000,{impossible},"), "2,4,3,2,0,".into(), "3,3,4,2,0,".into()];
        assert!(
            boards.lines().count() == 3
                && boards.lines().zip(&starts).all(|(row, start)| row.starts_with(start)),
            "{boards}"
        );
        assert_eq!((pairs.lines().count(), summary.unwrap().pairs), (3004, 3004));
        assert!(
            pairs.lines().take(3000).zip(1..).all(|(row, n)| row.starts_with(&format!("1,{n},")))
        );
    }
}
