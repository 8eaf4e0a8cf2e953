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
    let marks = if !format.marks_ends() {
        String::new()
    } else if start == goal {
        format!(" The two ends are free cells, each written \\verb|{start}|.")
    } else {
        format!(" The start is written \\verb|{start}| and the goal \\verb|{goal}|, once each.")
    };
    let rows = format!(
        "A line for each row of the board, the top one first, with a character for each cell: \
         \\verb|{empty}| if it is free and \\verb|{piece}| if it is blocked.{marks}"
    );
    let mut lines = Vec::from_iter(format.above_rows.iter().map(line));
    lines.push(rows);
    lines.extend(format.below_rows.iter().map(line));
    let items = String::from_iter(lines.iter().map(|line| format!("\\item {line}\n")));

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
    let read = |field, _| reading_code(problem, field);
    let check = |field, after| checking_code(problem, field, after);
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
    let mut text = template.to_owned();
    for (name, value) in values {
        text = text.replace(name, &value);
    }
    text
}

/// The statement with which a submission reads `field`. Inside the programs, cells count from 1.
fn reading_code(problem: &Problem, field: Field) -> String {
    let variable = variable(field);
    if matches!(field, Field::Side) {
        "std::cin >> w, h = w;".into()
    } else if problem.conventions.from_zero && !field.is_size() {
        format!("std::cin >> {variable}, {variable}++;")
    } else {
        format!("std::cin >> {variable};")
    }
}

/// The statement with which the validator reads `field`, and checks its range and the character `after` it.
fn checking_code(problem: &Problem, field: Field, after: &str) -> String {
    let variable = variable(field);
    if field.is_size() {
        let (least, most) = problem.promises.sides.clone().into_inner();
        let target = if matches!(field, Field::Side) { "w = h" } else { variable };
        return format!("{target} = between({least}, {most}, {after});");
    }
    let side = if field.is_row() { "h" } else { "w" };
    if problem.conventions.from_zero {
        format!("{variable} = between(0, {side} - 1, {after}) + 1;")
    } else {
        format!("{variable} = between(1, {side}, {after});")
    }
}

/// A line of code for each field. `statement` also gets the character that follows the number, as C++.
fn statements(lines: &[&[Field]], statement: impl Fn(Field, &'static str) -> String) -> String {
    let mut code = String::new();
    for line in lines {
        for (index, &field) in line.iter().enumerate() {
            let after = if index + 1 == line.len() { r"'\n'" } else { "' '" };
            code += &format!("    {}\n", statement(field, after));
        }
    }
    code
}

/// What the templates call `field`.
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
