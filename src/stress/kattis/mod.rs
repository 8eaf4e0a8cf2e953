//! The suite as a problem package in the legacy Kattis format, which DOMjudge also imports.

use super::suite::{File, Test};

/// Each file's place in the package, and its text.
const FIXED_FILES: [(&str, &str); 5] = [
    ("problem.yaml", include_str!("problem.yaml")),
    ("problem_statement/problem.en.tex", include_str!("problem.en.tex")),
    ("input_validators/validate.cpp", include_str!("validate.cpp")),
    (
        "submissions/accepted/zero_one_bfs.cpp",
        concat!(include_str!("zero_one_bfs.cpp"), include_str!("main.cpp")),
    ),
    (
        "submissions/wrong_answer/ray_bfs.cpp",
        concat!(include_str!("ray_bfs.cpp"), include_str!("main.cpp")),
    ),
];

/// The whole package. The first test is its sample.
pub(crate) fn files(tests: &[Test]) -> Vec<File> {
    let data = tests.iter().zip(1..).flat_map(|(test, number): (_, u32)| {
        let group = if number == 1 { "sample" } else { "secret" };
        test.files(&format!("data/{group}/{number:02}-{}", test.name), ".ans")
    });
    FIXED_FILES.into_iter().map(|(path, text)| (path.into(), text.into())).chain(data).collect()
}

/// Whether Kattis takes the name of `folder` as a problem's.
pub(crate) fn is_short_name(folder: &std::path::Path) -> bool {
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}
