//! The suite as a problem package in the legacy Kattis format, which DOMjudge also imports.
//!
//! The package's statement and programs are put together from the `.tex` and `.cpp` files in this
//! folder. Judge text has fixed ones, and `one_case.rs` fills in templates for the other problems.
//!
//! Read this file first. It puts the package together.

mod one_case;

use crate::problem::Problem;
use crate::toolkit::testing::suite::{File, Test};

const SETTINGS: &str =
    "validation: default\nvalidator_flags: case_sensitive\nlimits:\n  memory: 256\n";

/// The parts of a package that depend on the problem's format.
struct FormatParts {
    /// The statement's sections on input and output.
    input_and_output: String,
    /// The `main` function of the input validator, and that of both submissions.
    validator_main: String,
    submission_main: String,
}

/// The whole package. The first test is its sample.
pub(crate) fn files(problem: &Problem, tests: &[Test]) -> Vec<File> {
    let FormatParts { input_and_output, validator_main, submission_main } = format_parts(problem);
    let Problem { title, source, task, .. } = problem;
    let mut files: Vec<File> = Vec::new();
    let mut add = |path: &str, text: String| files.push((path.into(), text.into()));
    add("problem.yaml", format!("name: {title}\nsource: After {source}\n{SETTINGS}"));
    add(
        "problem_statement/problem.en.tex",
        format!("\\problemname{{{title}}}\n\n{task}\n\n{input_and_output}"),
    );
    add("input_validators/validate.cpp", [include_str!("validator.cpp"), &validator_main].concat());
    add(
        "submissions/accepted/zero_one_bfs.cpp",
        [include_str!("zero_one_bfs.cpp"), &submission_main].concat(),
    );
    add(
        "submissions/wrong_answer/ray_bfs.cpp",
        [include_str!("ray_bfs.cpp"), &submission_main].concat(),
    );
    for (index, test) in tests.iter().enumerate() {
        let group = if index == 0 { "sample" } else { "secret" };
        let stem = format!("data/{group}/{:02}-{}", index + 1, test.name);
        files.extend(test.files(&stem, ".ans"));
    }
    files
}

fn format_parts(problem: &Problem) -> FormatParts {
    match &problem.case_format {
        None => FormatParts {
            input_and_output: include_str!("judge_text.tex").into(),
            validator_main: include_str!("judge_text_validator.cpp").into(),
            submission_main: include_str!("judge_text_main.cpp").into(),
        },
        Some(format) => FormatParts {
            input_and_output: one_case::statement(problem, format),
            validator_main: one_case::program(
                include_str!("one_case_validator.cpp"),
                problem,
                format,
            ),
            submission_main: one_case::program(include_str!("one_case_main.cpp"), problem, format),
        },
    }
}

/// Whether Kattis takes the name of `folder` as a problem's.
pub(crate) fn is_short_name(folder: &std::path::Path) -> bool {
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
