//! The names of the files in a folder of grades.

use std::collections::HashSet;

/// All that a later run needs to go on from this one.
pub(super) const GRADEBOOK: &str = "grade.json";
pub(super) const GRADES: &str = "grades.csv";
pub(super) const TESTS: &str = "tests.csv";
pub(crate) const REPORT: &str = "report.html";
pub(super) const FAILING_INPUTS: &str = "failing-inputs";
pub(super) const SMALLEST_TESTS: &str = "smallest-tests";
const FEEDBACK: &str = "feedback";

/// With a number and an extension, a page's name stays within the 255 bytes that a file's may have.
const LONGEST_STEM: usize = 50;

/// Failing inputs are named by their digests, so that students who fail on one share its file.
pub(super) fn failing_input(digest: &str) -> String {
    format!("{FAILING_INPUTS}/{digest}.in")
}

/// The input and the answers of one of the smallest tests, which count from 1.
pub(super) fn smallest_test(number: usize) -> [String; 2] {
    ["in", "ans"].map(|extension| format!("{SMALLEST_TESTS}/{number}.{extension}"))
}

/// A name for the feedback page of `student` that is safe both as a path and as a link.
///
/// It is added to `taken`, which holds the names in lower case, since some file systems ignore case.
pub(super) fn new_page(student: &str, taken: &mut HashSet<String>) -> String {
    let safe = |letter: char| match letter {
        '.' | '-' => letter,
        _ if letter.is_alphanumeric() => letter,
        _ => '_',
    };
    let stem = String::from_iter(student.chars().take(LONGEST_STEM).map(safe));
    let mut page = format!("{FEEDBACK}/{stem}.html");
    let mut number = 1;
    while !taken.insert(page.to_lowercase()) {
        number += 1;
        page = format!("{FEEDBACK}/{stem}-{number}.html");
    }
    page
}
