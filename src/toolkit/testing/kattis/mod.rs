//! The suite as a problem package in the legacy Kattis format, which DOMjudge also imports.

mod one_case;

use crate::problem::Problem;
use crate::toolkit::testing::suite::{File, Test};

/// The whole package. The first test is its sample.
pub(crate) fn files(problem: &Problem, tests: &[Test]) -> Vec<File> {
    let (input_and_output, validator, main) = match &problem.case_format {
        None => (
            include_str!("judge_text.tex").into(),
            include_str!("judge_text_validator.cpp").into(),
            include_str!("judge_text_main.cpp").into(),
        ),
        Some(format) => (
            one_case::statement(problem, format),
            one_case::program(include_str!("one_case_validator.cpp"), problem, format),
            one_case::program(include_str!("one_case_main.cpp"), problem, format),
        ),
    };
    let Problem { title, source, task, .. } = problem;
    let settings = "validation: default\nvalidator_flags: case_sensitive\nlimits:\n  memory: 256\n";
    let texts: [(_, String); _] = [
        ("problem.yaml", format!("name: {title}\nsource: After {source}\n{settings}")),
        (
            "problem_statement/problem.en.tex",
            format!("\\problemname{{{title}}}\n\n{task}\n\n{input_and_output}"),
        ),
        ("input_validators/validate.cpp", [include_str!("validator.cpp"), &validator].concat()),
        (
            "submissions/accepted/zero_one_bfs.cpp",
            [include_str!("zero_one_bfs.cpp"), &main].concat(),
        ),
        ("submissions/wrong_answer/ray_bfs.cpp", [include_str!("ray_bfs.cpp"), &main].concat()),
    ];
    let data = tests.iter().zip(1..).flat_map(|(test, number): (_, u32)| {
        let group = if number == 1 { "sample" } else { "secret" };
        test.files(&format!("data/{group}/{number:02}-{}", test.name), ".ans")
    });
    texts.into_iter().map(|(path, text)| (path.into(), text.into())).chain(data).collect()
}

/// Whether Kattis takes the name of `folder` as a problem's.
pub(crate) fn is_short_name(folder: &std::path::Path) -> bool {
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
