//! The parts of a package that follow from a problem's case format.

use crate::problem::{CaseFormat, Field, Problem, Symbols, Wording};

/// The statement's sections on input and output.
pub(super) fn statement(problem: &Problem, format: &CaseFormat) -> String {
    let Symbols { empty, piece, ends: [start, goal] } = problem.conventions.symbols;
    let (least, most) = problem.promises.sides.clone().into_inner();
    let line = |fields: &&[Field]| {
        let names = Vec::from_iter(fields.iter().map(|field| format!("the {}", field.name())));
        format!("A line with {}.", names.join(", then "))
    };
    let marks = match format.marks_ends() {
        false => String::new(),
        true if start == goal => {
            format!(" The two ends are free cells, each written \\verb|{start}|.")
        }
        true => {
            format!(" The start is written \\verb|{start}| and the goal \\verb|{goal}|, once each.")
        }
    };
    let rows = format!(
        "A line for each row of the board, the top one first, with a character for each cell: \
         \\verb|{empty}| if it is free and \\verb|{piece}| if it is blocked.{marks}"
    );
    let lines =
        format.above_rows.iter().map(line).chain([rows]).chain(format.below_rows.iter().map(line));
    let items = String::from_iter(lines.map(|line| format!("\\item {line}\n")));

    let first = problem.conventions.number(1);
    let mut limits = format!("Each side of the board is from ${least}$ to ${most}$ cells long.");
    if !format.marks_ends() {
        limits += &format!(
            " The top left cell is in row ${first}$ and column ${first}$. \
             The start and the goal are two different free cells."
        );
    }
    if problem.promises.path_exists {
        limits += " There is a path between the two.";
    }
    let output = match problem.conventions.wording {
        Wording::WithinTurns(turns) => format!(
            "Print \\texttt{{YES}} if there is a path with at most ${turns}$ turns, and otherwise \\texttt{{NO}}."
        ),
        wording => format!("Print one integer: the fewest {}s.", wording.unit()),
    };
    format!(
        "\\section*{{Input}}\n\n\\begin{{itemize}}\n{items}\\end{{itemize}}\n\n{limits}\n\n\
         \\section*{{Output}}\n\n{output}\n"
    )
}

/// A C++ `template` with each `@NAME@` filled in.
pub(super) fn program(template: &str, problem: &Problem, format: &CaseFormat) -> String {
    let Symbols { empty, piece, ends } = problem.conventions.symbols;
    let (least, most) = problem.promises.sides.clone().into_inner();
    // The programs count from 1.
    let (first, shift) = if problem.conventions.from_zero { (0, " + 1") } else { (1, "") };
    let read = |field: Field, _| match field {
        Field::Side => "std::cin >> w, h = w;".into(),
        _ if field.is_size() || first == 1 => format!("std::cin >> {};", variable(field)),
        _ => format!("std::cin >> {0}, {0}++;", variable(field)),
    };
    let check = |field: Field, after| match field {
        Field::Side => format!("w = h = between({least}, {most}, {after});"),
        _ if field.is_size() => format!("{} = between({least}, {most}, {after});", variable(field)),
        _ => {
            let side = if field.is_row() { "h" } else { "w" };
            let last = if first == 0 { format!("{side} - 1") } else { side.into() };
            format!("{} = between({first}, {last}, {after}){shift};", variable(field))
        }
    };
    let reply = match problem.conventions.wording {
        Wording::WithinTurns(turns) => {
            format!(r#"segments > 0 && segments - 1 <= {turns} ? "YES" : "NO""#)
        }
        Wording::Turns => "segments - 1".into(),
        Wording::Segments | Wording::Sentences => "segments".into(),
    };
    let values = [
        ("    @READ_ABOVE@\n", statements(format.above_rows, read)),
        ("    @READ_BELOW@\n", statements(format.below_rows, read)),
        ("    @CHECK_ABOVE@\n", statements(format.above_rows, check)),
        ("    @CHECK_BELOW@\n", statements(format.below_rows, check)),
        ("@MARKS@", ends.into_iter().filter(|_| format.marks_ends()).collect()),
        ("@EMPTY@", empty.into()),
        ("@PIECE@", piece.into()),
        ("@PATH_EXISTS@", problem.promises.path_exists.to_string()),
        ("@REPLY@", reply),
    ];
    values.iter().fold(template.into(), |text, (name, value)| text.replace(name, value))
}

/// A line of code for each field. `statement` also gets the character that follows the number.
fn statements(lines: &[&[Field]], statement: impl Fn(Field, &'static str) -> String) -> String {
    let fields = lines.iter().flat_map(|line| {
        let after = |index| if index + 1 == line.len() { r"'\n'" } else { "' '" };
        line.iter().enumerate().map(move |(index, &field)| (field, after(index)))
    });
    fields.map(|(field, after)| format!("    {}\n", statement(field, after))).collect()
}

fn variable(field: Field) -> &'static str {
    match field {
        Field::Width | Field::Side => "w",
        Field::Height => "h",
        Field::StartRow => "y[0]",
        Field::StartColumn => "x[0]",
        Field::GoalRow => "y[1]",
        Field::GoalColumn => "x[1]",
    }
}
